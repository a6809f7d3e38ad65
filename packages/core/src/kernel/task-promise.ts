// A promise for each of a million tasks, in as few objects as can be.

export type Resolve = (outcome: unknown) => void;

/** Only set for the moment between `new Promise(keepResolve)` and `takeResolve()`. */
let kept: Resolve | undefined;

/** One executor for every promise, in place of a closure each. It drops `reject`: see `rejection`. */
export function keepResolve(resolve: (outcome: never) => void): void {
  kept = resolve as Resolve;
}

export function takeResolve(): Resolve | undefined {
  const resolve = kept;
  kept = undefined;
  return resolve;
}

/** Resolving a promise with this rejects it. `Promise.reject` would too, but by way of Node's costly rejection tracker. */
export function rejection(reason: unknown): object {
  // biome-ignore lint/suspicious/noThenProperty: it is meant to be a thenable
  return { then: (_: unknown, reject: (reason: unknown) => void) => reject(reason) };
}
