import type { BaseWorkerContext, TaskWorkerContext } from './context.ts';

/** A pool's `config`, which its workers get when they are built. */
export type WorkerConfig = Record<string, any>;

/** What a pool needs of a worker. */
export interface WorkerInterface<Payload = any, Result = any> {
  /** Called before the worker's first task. A throw fails its build. */
  setup?(): unknown;
  /** Called when the worker idles out, is replaced or is shut down; not after a crash. */
  teardown?(): unknown;
  /** Called for each attempt. What it returns is the task's result. */
  run(payload: Payload, context: TaskWorkerContext): Result | PromiseLike<Result>;
}

/** A class of which a pool builds one instance for each worker. */
export type WorkerClass<Payload = any, Result = any> = new (
  config: never,
  workerContext: BaseWorkerContext,
) => WorkerInterface<Payload, Result>;

/** The functions that `expose` takes, by the names that `fn` takes. */
export type Exposed = Readonly<Record<string, (payload: never, context: never) => unknown>>;

/** An optional base class that keeps the two constructor arguments. */
export abstract class BaseWorker<Payload = any, Result = any> implements WorkerInterface<Payload, Result> {
  /** The pool's `config`. */
  protected config: WorkerConfig;
  /** The second argument of the constructor. */
  protected workerContext: BaseWorkerContext | undefined;

  /** A subclass's constructor must hand both of its arguments on. */
  constructor(config: WorkerConfig = {}, workerContext?: BaseWorkerContext) {
    this.config = config;
    this.workerContext = workerContext;
  }

  /** Called before the worker's first task. A throw fails its build. */
  abstract setup(): Promise<void> | void;
  /** Called when the worker idles out, is replaced or is shut down; not after a crash. */
  abstract teardown(): Promise<void> | void;
  /** Called for each attempt. What it returns is the task's result. */
  abstract run(payload: Payload, context?: TaskWorkerContext): Result | PromiseLike<Result>;
}
