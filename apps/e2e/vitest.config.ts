import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ['suites/**/*.e2e.ts'],
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    // Each file starts browsers, servers or installs, and wants the cores to itself.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
