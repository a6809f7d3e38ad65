import { packageBuild } from '../../tooling/package-build.ts';

export default packageBuild({
  // base-worker is an entry so that it gets a chunk of its own: a worker that imports it bundles nothing else.
  entry: [
    'src/index.ts',
    'src/worker.ts',
    'src/host.ts',
    'src/guest.ts',
    'src/support.ts',
    'src/trace.ts',
    'src/workers/script/base-worker.ts',
  ],
});
