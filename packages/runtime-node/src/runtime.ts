/** Deno and Bun run this package through their own `node:` modules. */
export const IS_DENO = 'Deno' in globalThis;
export const IS_NODE = !IS_DENO && !('Bun' in globalThis);
