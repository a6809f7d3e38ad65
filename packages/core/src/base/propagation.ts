/** A context as text, such as the headers of W3C Trace Context. */
export type Carrier = Record<string, string>;

/** Takes a context, such as the active span, across to another thread or process. */
export interface Propagator {
  /** The context that is active. */
  inject(): Carrier;
  /** Calls `work` in the context that `inject` gave on the other side. */
  extract<Result>(carrier: Carrier, work: () => Result): Result;
}

/** Shared by every copy of the library: a thread's bootstrap and its worker file each bring one. */
const KEY: unique symbol = Symbol.for('fyflow.propagator');
const shared = globalThis as { [KEY]?: Propagator | undefined };

/** Sets the one propagator of this thread. */
export function setPropagator(propagator: Propagator | undefined): void {
  shared[KEY] = propagator;
}

export function injectContext(): Carrier | undefined {
  return shared[KEY]?.inject();
}

export function inContext<Result>(carrier: Carrier | undefined, work: () => Result): Result {
  const propagator = carrier && shared[KEY];
  return propagator ? propagator.extract(carrier, work) : work();
}
