/** The `AsyncLocalStorage` context of some earlier moment. */
export interface AsyncScope {
  runInAsyncScope<This, Args extends unknown[], Result>(
    work: (this: This, ...args: Args) => Result,
    self?: This,
    ...args: Args
  ): Result;
}

// Asked for at run time, because a static import would reach browser bundles.
const AsyncResource = globalThis.process?.getBuiltinModule?.('async_hooks').AsyncResource;

const NO_SCOPE: AsyncScope = { runInAsyncScope: (work, self, ...args) => work.apply(self as never, args) };

export function captureScope(): AsyncScope {
  // Stores are copied whatever the trigger id, and the default one is looked up and boxed for every task.
  return AsyncResource ? new AsyncResource('fyflow', 0) : NO_SCOPE;
}
