/** Deno and Bun run this package through their own `node:` modules. */
export const IS_DENO = 'Deno' in globalThis;
export const IS_NODE = !IS_DENO && !('Bun' in globalThis);

/** Only Node promises that `receiveMessageOnPort` never passes a message that is on its way to a listener. */
export const POLLS_IN_ORDER = IS_NODE;
