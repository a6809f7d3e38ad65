import { callback, record } from '../base/check.ts';
import type { Signature } from '../base/options/typed.ts';
import { Batcher } from '../features/batch/batcher.ts';
import { addChildren } from '../features/children/child-runner.ts';
import { addAffinity } from '../features/pinning/affinity.ts';
import { Broadcaster } from '../features/pinning/broadcast.ts';
import { addResidency } from '../features/residency/residency.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { TaskQueue } from '../kernel/task-queue.ts';
import { chooseLaunch, type ThreadRuntime, WorkerFactory, WorkerModule } from '../workers/pool/launch.ts';
import { checkPoolOptions, type WorkerManagerOptions } from '../workers/pool/pool-options.ts';
import { THREAD_PARTS } from '../workers/pool/thread-parts.ts';
import type { WorkerClass, WorkerConfig, WorkerInterface } from '../workers/script/base-worker.ts';
import type { Cloned, DefaultOf, Each, EachResult, ExportsOf, Mode, NoFunctions, TaskFunction } from './pool-types.ts';
import { type PoolFeatures, WorkerPool } from './worker-pool.ts';

type Options<Id extends string = string> = WorkerManagerOptions<Id>;
type Batched<Id extends string = string> = Options<Id> & Required<Pick<Options, 'batch'>>;
type ModulePool<Module, M extends Mode, Id extends string> = WorkerPool<
  DefaultOf<Module, M> extends Signature<infer Payload> ? Payload : never,
  DefaultOf<Module, M> extends { result: infer Result } ? Result : never,
  ExportsOf<Module, M>,
  Id
>;

/** `ThreadOptions` are the options that this runtime's threads add, and `FactoryOptions` those for `fromWorker`. */
export interface WorkerManagerConstructor<ThreadOptions = object, FactoryOptions = object> {
  /** An inline pool of this class, whose `run` takes a batch. */
  new <Payloads = any, Results = any, const Id extends string = string>(
    worker: WorkerClass<Payloads, Results>,
    options: Batched<Id>,
  ): WorkerPool<Each<Payloads>, EachResult<Results>, NoFunctions, Id>;
  /** An inline pool of this class. */
  new <Payload = any, Result = any, const Id extends string = string>(
    worker: WorkerClass<Payload, Result>,
    options?: Options<Id>,
  ): WorkerPool<Payload, Result, NoFunctions, Id>;
  /** An inline pool of the class that this file exports by default. */
  new <Payload = any, Result = any, const Id extends string = string>(
    url: string | URL,
    options: Options<Id> & { inline: true },
  ): WorkerPool<Payload, Result, NoFunctions, Id>;
  /**
   * A thread pool of the class that this file exports by default.
   *
   * @example
   * const hashes = new WorkerManager<string, string>(new URL('./hasher.js', import.meta.url), { maxThreads: 4 });
   */
  new <Payload = any, Result = any, const Id extends string = string>(
    url: string | URL,
    options?: Options<Id> & ThreadOptions,
  ): WorkerPool<Payload, Cloned<Result>, NoFunctions, Id>;
  /** An inline pool that calls one function for each batch. */
  inline<Payload = any, Results extends ArrayLike<unknown> = any, const Id extends string = string>(
    run: TaskFunction<Payload[], Results>,
    options: Omit<Batched<Id>, 'inline'>,
  ): WorkerPool<Payload, EachResult<Results>, NoFunctions, Id>;
  /**
   * An inline pool that calls one function, `maxConcurrentTasks` times at once.
   *
   * @example
   * const pages = WorkerManager.inline((url: string) => fetch(url), { maxConcurrentTasks: 8 });
   */
  inline<Payload = any, Result = any, const Id extends string = string>(
    run: TaskFunction<Payload, Result>,
    options?: Omit<Options<Id>, 'inline'>,
  ): WorkerPool<Payload, Result, NoFunctions, Id>;
  /** An inline pool of this file's functions, which take batches. */
  module<Module = any, const Id extends string = string>(
    url: string | URL,
    options: Batched<Id> & { inline: true },
  ): ModulePool<Module, 'inline batch', Id>;
  /** A thread pool of this file's functions, which take batches. */
  module<Module = any, const Id extends string = string>(
    url: string | URL,
    options: Batched<Id> & ThreadOptions,
  ): ModulePool<Module, 'thread batch', Id>;
  /** An inline pool of this file's functions. */
  module<Module = any, const Id extends string = string>(
    url: string | URL,
    options: Options<Id> & { inline: true },
  ): ModulePool<Module, 'inline', Id>;
  /**
   * A pool of the functions that this file exports, with a thread for each core. `setup` and `teardown` are its hooks.
   *
   * @example
   * const images = WorkerManager.module<typeof import('./images.ts')>(new URL('./images.ts', import.meta.url));
   */
  module<Module = any, const Id extends string = string>(
    url: string | URL,
    options?: Options<Id> & ThreadOptions,
  ): ModulePool<Module, 'thread', Id>;
  /** A thread pool whose workers call `expose` with a class whose `run` takes a batch. */
  fromWorker<Worker extends WorkerInterface = WorkerInterface, const Id extends string = string>(
    create: () => unknown,
    options: Omit<Batched<Id>, 'inline'> & FactoryOptions,
  ): WorkerPool<Each<Parameters<Worker['run']>[0]>, Cloned<EachResult<Awaited<ReturnType<Worker['run']>>>>, any, Id>;
  /**
   * A thread pool whose workers load their own code and call `expose`. This is the form that bundlers follow.
   *
   * @example
   * const pool = WorkerManager.fromWorker(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
   */
  fromWorker<Worker extends WorkerInterface = WorkerInterface, const Id extends string = string>(
    create: () => unknown,
    options?: Omit<Options<Id>, 'inline'> & FactoryOptions,
  ): WorkerPool<Parameters<Worker['run']>[0], Cloned<Awaited<ReturnType<Worker['run']>>>, any, Id>;
  /** A thread pool whose workers call `expose` with an object of functions that take batches. */
  fromWorker<Functions extends object, const Id extends string = string>(
    create: () => unknown,
    options: Omit<Batched<Id>, 'inline'> & FactoryOptions,
  ): ModulePool<Functions, 'thread batch', Id>;
  /** A thread pool whose workers call `expose` with an object of functions. */
  fromWorker<Functions extends object, const Id extends string = string>(
    create: () => unknown,
    options?: Omit<Options<Id>, 'inline'> & FactoryOptions,
  ): ModulePool<Functions, 'thread', Id>;
  /** For `instanceof`. */
  readonly prototype: WorkerPool;
}

/** Makes the `WorkerManager` of a runtime. */
export function bindRuntime<ThreadOptions extends object, FactoryOptions extends object = object>(
  given: ThreadRuntime<ThreadOptions & FactoryOptions>,
): WorkerManagerConstructor<ThreadOptions, FactoryOptions> {
  const runtime = given as ThreadRuntime<object>;

  return class WorkerManager extends WorkerPool {
    constructor(source: unknown, options?: unknown) {
      const settings = checkPoolOptions(options, runtime.checks);
      const checkConfig = (config: WorkerConfig): unknown =>
        chooseLaunch(source, options, { ...settings, config }, runtime);
      super(...chooseLaunch(source, options, settings, runtime), THREAD_PARTS, featuresOf(checkConfig));
    }

    static fromWorker(create: () => unknown, options?: Options): WorkerPool {
      return new WorkerManager(new WorkerFactory(create), options);
    }

    static module(url: unknown, options?: Options): WorkerPool {
      const { inline, minThreads, maxThreads } = record('WorkerManager options', options ?? {}) as Options;
      // Inline workers would all share the one instance of the module.
      const usual = Math.max(inline ? 1 : (runtime.cores?.() ?? 1), Number(minThreads) || 0);
      return new WorkerManager(new WorkerModule(url), { ...options, maxThreads: maxThreads ?? usual });
    }

    static inline(run: unknown, options?: Options): WorkerPool {
      const task = callback<TaskFunction<unknown, unknown>>('The task function', run);
      const FunctionWorker = class {
        run = task;
      };
      return new WorkerManager(FunctionWorker, { ...options, maxThreads: options?.maxThreads ?? 1 });
    }
  } as WorkerManagerConstructor<ThreadOptions, FactoryOptions>;
}

function featuresOf(checkConfig: PoolFeatures['checkConfig']): PoolFeatures {
  const features: PoolFeatures = {
    checkConfig,
    attach(kernel: Kernel, queue: TaskQueue) {
      const { batch } = queue.pool.settings;
      let broadcaster: Broadcaster | undefined;
      addResidency(kernel, queue);
      addAffinity(queue);
      addChildren(kernel);
      if (batch) new Batcher(kernel, queue, batch);
      features.broadcast = (payload, options) => {
        broadcaster ??= new Broadcaster(kernel, queue);
        return broadcaster.send(payload, options);
      };
    },
  };
  return features;
}
