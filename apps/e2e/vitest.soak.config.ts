import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ['soak/*.soak.ts'],
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    // Each file keeps every core busy.
    fileParallelism: false,
    reporters: 'verbose',
    testTimeout: 1_800_000,
  },
});
