import { callback } from '../base/check.ts';
import { Batcher } from '../features/batch/batcher.ts';
import { addResidency } from '../features/residency/residency.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { TaskQueue } from '../kernel/task-queue.ts';
import { chooseLaunch, type ThreadRuntime, WorkerFactory } from '../workers/pool/launch.ts';
import { type BatchOptions, checkPoolOptions, type WorkerManagerOptions } from '../workers/pool/pool-options.ts';
import { THREAD_PARTS } from '../workers/pool/thread-parts.ts';
import type { WorkerClass, WorkerInterface } from '../workers/script/base-worker.ts';
import type { TaskWorkerContext } from '../workers/script/context.ts';
import { WorkerPool } from './worker-pool.ts';

/** A value as structured clone delivers it: a `Buffer` arrives as a `Uint8Array`. */
export type Cloned<T> = 0 extends 1 & T
  ? T
  : T extends Uint8Array & { readUInt8: unknown }
    ? Uint8Array
    : T extends Map<infer Key, infer Value>
      ? Map<Cloned<Key>, Cloned<Value>>
      : T extends Set<infer Item>
        ? Set<Cloned<Item>>
        : T extends Date | RegExp | Error | ArrayBufferLike | ArrayBufferView | Blob | ((...args: never) => unknown)
          ? T
          : T extends string | number | bigint | boolean
            ? T
            : T extends object
              ? { [Key in keyof T]: Cloned<T[Key]> }
              : T;

export type TaskFunction<Payload, Result> = (
  payload: Payload,
  context: TaskWorkerContext,
) => Result | PromiseLike<Result>;

type Batched = WorkerManagerOptions & { batch: BatchOptions };
/** What one task of a batch gives or gets. */
type Each<List> = 0 extends 1 & List ? any : List extends ArrayLike<infer Item> ? Item : never;
type EachResult<List> = 0 extends 1 & Each<List> ? any : Exclude<Each<List>, Error>;

/** `ThreadOptions` are the options that this runtime's threads add, and `FactoryOptions` those for `fromWorker`. */
export interface WorkerManagerConstructor<ThreadOptions = object, FactoryOptions = object> {
  /** An inline pool of this class, whose `run` takes a batch. */
  new <Payloads = any, Results = any>(
    worker: WorkerClass<Payloads, Results>,
    options: Batched,
  ): WorkerPool<Each<Payloads>, EachResult<Results>>;
  /** An inline pool of this class. */
  new <Payload = any, Result = any>(
    worker: WorkerClass<Payload, Result>,
    options?: WorkerManagerOptions,
  ): WorkerPool<Payload, Result>;
  /** An inline pool of the class that this file exports by default. */
  new <Payload = any, Result = any>(
    url: string | URL,
    options: WorkerManagerOptions & { inline: true },
  ): WorkerPool<Payload, Result>;
  /** A thread pool of the class that this file exports by default. */
  new <Payload = any, Result = any>(
    url: string | URL,
    options?: WorkerManagerOptions & ThreadOptions,
  ): WorkerPool<Payload, Cloned<Result>>;
  /** An inline pool that calls one function for each batch. */
  inline<Payload = any, Results extends ArrayLike<unknown> = any>(
    run: TaskFunction<Payload[], Results>,
    options: Omit<Batched, 'inline'>,
  ): WorkerPool<Payload, EachResult<Results>>;
  /** An inline pool that calls one function, `maxConcurrentTasks` times at once. */
  inline<Payload = any, Result = any>(
    run: TaskFunction<Payload, Result>,
    options?: Omit<WorkerManagerOptions, 'inline'>,
  ): WorkerPool<Payload, Result>;
  /** As the next, for a worker whose `run` takes a batch. */
  fromWorker<Worker extends WorkerInterface = WorkerInterface>(
    create: () => unknown,
    options: Omit<Batched, 'inline'> & FactoryOptions,
  ): WorkerPool<Each<Parameters<Worker['run']>[0]>, Cloned<EachResult<Awaited<ReturnType<Worker['run']>>>>>;
  /** A thread pool whose workers load their own code and call `expose`. This is the form that bundlers follow. */
  fromWorker<Worker extends WorkerInterface = WorkerInterface>(
    create: () => unknown,
    options?: Omit<WorkerManagerOptions, 'inline'> & FactoryOptions,
  ): WorkerPool<Parameters<Worker['run']>[0], Cloned<Awaited<ReturnType<Worker['run']>>>>;
  readonly prototype: WorkerPool;
}

/** Makes the `WorkerManager` of a runtime. */
export function bindRuntime<Options extends object, FactoryOptions extends object = object>(
  runtime: ThreadRuntime<Options & FactoryOptions>,
): WorkerManagerConstructor<Options, FactoryOptions> {
  return class WorkerManager extends WorkerPool {
    constructor(source: unknown, options?: unknown) {
      super(
        ...chooseLaunch(source, options, checkPoolOptions(options, runtime.checks), runtime as ThreadRuntime<object>),
        THREAD_PARTS,
      );
    }

    override addFeatures(kernel: Kernel, queue: TaskQueue): void {
      const { batch } = queue.pool.settings;
      addResidency(kernel, queue);
      if (batch) new Batcher(kernel, queue, batch);
    }

    static fromWorker(create: () => unknown, options?: WorkerManagerOptions): WorkerPool {
      return new WorkerManager(new WorkerFactory(create), options);
    }

    static inline(run: unknown, options?: WorkerManagerOptions): WorkerPool {
      const task = callback<TaskFunction<unknown, unknown>>('The task function', run);
      const FunctionWorker = class {
        run = task;
      };
      return new WorkerManager(FunctionWorker, { ...options, maxThreads: options?.maxThreads ?? 1 });
    }
  } as WorkerManagerConstructor<Options, FactoryOptions>;
}
