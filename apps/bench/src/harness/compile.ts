import { mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';

const app = join(import.meta.dirname, '../..');

/**
 * Compiles all that is measured to plain JavaScript, so that no loader hook runs in a timed process or thread.
 * Every output lies directly in the returned folder. Libraries stay outside it, and load as their users load them.
 */
export async function compile(): Promise<string> {
  await mkdir(join(app, '.cache'), { recursive: true });
  const outdir = await mkdtemp(join(app, '.cache/build-'));
  await build({
    absWorkingDir: app,
    entryPoints: ['src/entries/*.ts'],
    entryNames: '[name]',
    outdir,
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  return outdir;
}
