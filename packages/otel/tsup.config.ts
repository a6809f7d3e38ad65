import { packageBuild } from '../../tooling/package-build.ts';

export default packageBuild({ entry: ['src/index.ts', 'src/worker.ts'] });
