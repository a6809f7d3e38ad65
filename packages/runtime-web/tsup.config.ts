import { inlineBundle } from '../../tooling/inline-bundle.ts';
import { packageBuild } from '../../tooling/package-build.ts';

export default packageBuild({
  entry: ['src/index.ts', 'src/worker.ts'],
  define: { BOOTSTRAP: inlineBundle('src/bootstrap.ts') },
});
