import { type Checks, callback, refuse } from '../../base/check.ts';
import { InlineWrapper } from '../inline-wrapper.ts';
import type { WorkerClass } from '../script/base-worker.ts';
import { importWorker, isClass } from '../script/import-worker.ts';
import type { Launch } from '../wrapper.ts';
import type { PoolSettings, WorkerManagerOptions } from './pool-options.ts';
import { toWorkerUrl } from './worker-url.ts';

/** What a runtime package adds: its own options, and how it starts a thread. */
export interface ThreadRuntime<Options> {
  readonly checks: Checks<Options>;
  /** Imports an inline worker, where the runtime can say more of a failure than core. */
  readonly load?: (url: string, isModule?: boolean) => Promise<WorkerClass>;
  /** How many threads the machine can run at once. */
  readonly cores?: () => number;
  /** `source` is the worker's absolute URL, or the function that makes a worker which has loaded its own code. */
  launcher(source: string | (() => unknown), settings: PoolSettings & Partial<Options>): Launch;
}

/** Tells a function that makes a thread from a worker class. */
export class WorkerFactory {
  readonly create: () => unknown;

  constructor(create: () => unknown) {
    callback('The worker factory', create);
    const made = new WeakSet<object>();
    this.create = () => {
      const worker = create();
      if (typeof worker !== 'object' || worker === null) return worker;
      // One that has been killed would never answer.
      if (made.has(worker))
        throw new TypeError('The factory of fromWorker must make a new Worker each time that it is called');
      made.add(worker);
      return worker;
    };
  }
}

/** Tells the URL of a file of functions from that of a class. */
export class WorkerModule {
  readonly url: string;

  constructor(url: unknown) {
    this.url = toWorkerUrl(url);
  }
}

/** How a pool's workers are made, and its settings as that choice leaves them. */
export function chooseLaunch(
  source: unknown,
  options: unknown,
  settings: PoolSettings,
  runtime: ThreadRuntime<object>,
): [PoolSettings, Launch] {
  if (source instanceof WorkerFactory) {
    if (settings.inline) refuse('inline', true, 'false for a pool made by fromWorker');
    return [settings, runtime.launcher(source.create, settings)];
  }
  let load: () => WorkerClass | Promise<WorkerClass>;
  if (isClass(source)) {
    if ((options as WorkerManagerOptions | undefined)?.inline === false) {
      throw new TypeError('A class runs inline. For threads, give the URL of a file that exports it by default');
    }
    load = () => source;
  } else {
    const isModule = source instanceof WorkerModule;
    const url = isModule ? source.url : toWorkerUrl(source);
    if (!settings.inline) {
      const launch = runtime.launcher(url, settings);
      return [settings, (spec, events) => launch({ ...spec, isModule }, events)];
    }
    load = () => (runtime.load ?? importWorker)(url, isModule);
  }
  const threadOption = Object.keys(runtime.checks).find((name) => name in settings);
  if (threadOption) throw new TypeError(`${threadOption} is an option of thread pools, and this pool is inline`);
  return [{ ...settings, inline: true }, (spec, events) => new InlineWrapper(load, spec, events)];
}
