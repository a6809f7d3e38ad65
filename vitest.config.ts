import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,apps}/*/test/**/*.test.ts'],
    // Tests load the built packages as Node does, so that a host and its threads run the same code.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    // Most tests wait for threads and processes, so no core is kept spare.
    maxWorkers: '100%',
    testTimeout: 30_000,
    hookTimeout: 30_000,
  },
});
