import { builtin, threads } from '../builtin.ts';

const TSX_BY_NAME = /^(--import=)?tsx(\/esm)?$/;
const TSX_BY_URL = /file:\S*\/tsx\/dist\/(loader|esm\/index)\.mjs/;

/** tsx hooks into threads by itself only where Node tells them from its own, which is from 22.14 on. */
export async function registerTsx(): Promise<void> {
  if ('isInternalThread' in threads()) return;
  for (const flag of [...process.execArgv, ...(process.env.NODE_OPTIONS?.split(' ') ?? [])]) {
    // The same copy as the host's, which need not be one that this package or the worker could import.
    const base = TSX_BY_NAME.test(flag) ? builtin('node:path').join(process.cwd(), '/') : TSX_BY_URL.exec(flag)?.[0];
    if (base === undefined) continue;
    // Only `require` can resolve from a place of our choice, and only the ES module build of this API finds its hooks.
    const api = builtin('node:module')
      .createRequire(base)
      .resolve('tsx/esm/api')
      .replace(/\.cjs$/, '.mjs');
    (await import(builtin('node:url').pathToFileURL(api).href)).register();
    return;
  }
}
