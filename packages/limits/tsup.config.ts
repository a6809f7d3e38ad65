import { packageBuild } from '../../tooling/package-build.ts';

export default packageBuild({ entry: { index: 'src/index.ts', store: 'src/store/index.ts' } });
