import type { BaseWorkerContext, TaskWorkerContext } from './context.ts';

export type WorkerConfig = Record<string, any>;

/** What a pool needs of a worker. */
export interface WorkerInterface<Payload = any, Result = any> {
  setup?(): unknown;
  teardown?(): unknown;
  run(payload: Payload, context: TaskWorkerContext): Result | PromiseLike<Result>;
}

export type WorkerClass<Payload = any, Result = any> = new (
  config: never,
  workerContext: BaseWorkerContext,
) => WorkerInterface<Payload, Result>;

/** The functions that `expose` takes, by the names that `fn` takes. */
export type Exposed = Readonly<Record<string, (payload: never, context: never) => unknown>>;

/** An optional base class that keeps the two constructor arguments. */
export abstract class BaseWorker<Payload = any, Result = any> implements WorkerInterface<Payload, Result> {
  protected config: WorkerConfig;
  protected workerContext: BaseWorkerContext | undefined;

  constructor(config: WorkerConfig = {}, workerContext?: BaseWorkerContext) {
    this.config = config;
    this.workerContext = workerContext;
  }

  abstract setup(): Promise<void> | void;
  abstract teardown(): Promise<void> | void;
  abstract run(payload: Payload, context?: TaskWorkerContext): Result | PromiseLike<Result>;
}
