import { buildSync } from 'esbuild';

/** Bundles a worker's bootstrap into a string literal for `define`, so that it travels inside any app's own bundle. */
export function inlineBundle(entry: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
    target: 'es2022',
    platform: 'neutral',
    external: ['node:*'],
    // Names the bootstrap in stack traces, which would otherwise quote all of it as a URL.
    footer: { js: '//# sourceURL=fyflow-worker' },
  });
  return JSON.stringify(outputFiles[0]?.text);
}
