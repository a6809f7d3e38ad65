import { readFileSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { packageBuild } from '../../tooling/package-build.ts';

const BUNDLED = ['preact', 'uplot'];

const { outputFiles } = buildSync({
  entryPoints: ['src/page/main.tsx'],
  outdir: 'dist',
  bundle: true,
  minify: true,
  write: false,
  format: 'esm',
  target: 'es2022',
});

const literalOf = (extension: string): string =>
  JSON.stringify(outputFiles.find(({ path }) => path.endsWith(extension))?.text);

// The page travels as strings in the module, so that it survives any bundler.
export default packageBuild({
  entry: ['src/index.ts'],
  define: { PAGE_SCRIPT: literalOf('.js'), PAGE_STYLE: literalOf('.css') },
  async onSuccess() {
    const notices = BUNDLED.map(
      (name) => `${name}\n\n${readFileSync(`../panels/node_modules/${name}/LICENSE`, 'utf8')}`,
    );
    writeFileSync('dist/THIRD-PARTY-LICENSES.txt', notices.join('\n\n'));
  },
});
