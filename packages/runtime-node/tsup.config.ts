import { inlineBundle } from '../../tooling/inline-bundle.ts';
import { packageBuild } from '../../tooling/package-build.ts';

export default packageBuild({
  entry: ['src/index.ts', 'src/worker.ts'],
  define: {
    THREAD_BOOTSTRAP: inlineBundle('src/thread/bootstrap.ts'),
    PROCESS_BOOTSTRAP: inlineBundle('src/process/bootstrap.ts'),
  },
});
