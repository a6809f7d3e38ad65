import type { WorkerClass, WorkerConfig, WorkerInterface } from './base-worker.ts';
import type { BaseWorkerContext } from './context.ts';
import { type Entry, FUNCTIONS, unknownFunction } from './entry.ts';
import { isThenable } from './instance.ts';

type Exports = Record<string, unknown>;

/** A worker class for the functions of a module. `what` names that in errors. */
export async function moduleWorker(exports: object, what: string): Promise<WorkerClass> {
  const functions = new Map<string, Entry>();
  // CommonJS puts its exports one level down, and a default export of compiled TypeScript two. Either may be a promise.
  const inner = (await (exports as Exports).default) as Exports | undefined;
  const main = inner?.__esModule ? await inner.default : inner;
  for (const holder of [inner, exports]) {
    // Static methods are not enumerable.
    for (const name of Object.getOwnPropertyNames(holder ?? {})) {
      if (name === 'default' || name === 'module.exports' || functions.has(name)) continue;
      const value = (holder as Exports)[name];
      if (typeof value === 'function') functions.set(name, value.bind(holder));
      else if (isThenable(value)) functions.set(name, async (...args) => ((await value) as Entry)(...args));
    }
  }
  const isClass = typeof main === 'function' && /^class\b/.test(String(main));
  const wrongPool = () => new TypeError(`${what} exports a class: use new WorkerManager(url)`);
  if (typeof main === 'function' && !isClass) functions.set('default', main as Entry);
  const [setup, teardown] = ['setup', 'teardown'].map((name) => {
    const hook = functions.get(name) as ((...args: unknown[]) => unknown) | undefined;
    functions.delete(name);
    return hook;
  });
  if (functions.size === 0) throw isClass ? wrongPool() : new TypeError(`${what} has no function to run`);
  const run: Entry =
    functions.get('default') ??
    ((_, { taskId }) => {
      throw isClass ? wrongPool() : unknownFunction(undefined, functions.keys(), taskId);
    });

  return class implements WorkerInterface {
    readonly [FUNCTIONS] = functions;
    readonly run = run;
    readonly setup: () => unknown;
    readonly teardown = (): unknown => teardown?.();

    constructor(config: WorkerConfig, context: BaseWorkerContext) {
      this.setup = () => setup?.(config, context);
    }
  };
}
