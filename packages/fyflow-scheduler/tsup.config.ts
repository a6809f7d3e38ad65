import { build } from 'esbuild';
import { packageBuild } from '../../tooling/package-build.ts';

export default packageBuild({
  entry: ['src/index.ts', 'src/node.ts', 'src/web.ts', 'src/node-worker.ts', 'src/web-worker.ts', 'src/trace.ts'],
  // Files that import nothing, for a page with no bundler and for its workers, which import maps do not reach.
  async onSuccess() {
    await build({
      entryPoints: { 'fyflow-scheduler': 'src/standalone.ts', worker: 'src/web-worker.ts' },
      outdir: 'dist/standalone',
      bundle: true,
      minify: true,
      format: 'esm',
      target: 'es2022',
      platform: 'browser',
    });
  },
});
