// What the code of a worker needs, and no scheduler.
export {
  CancelledError,
  DeadlockError,
  QueueFullError,
  RetryAfterError,
  ShutdownError,
  type TerminationOptions,
  TimeoutError,
  WorkerCrashError,
  WorkerTerminationError,
} from './base/errors.ts';
export type { Meta, MetaValue } from './base/options/meta.ts';
export type { ChildOptions, SpawnTaskConfig } from './base/options/task-options.ts';
export { type Carrier, type Propagator, setPropagator } from './base/propagation.ts';
export { type Quota, type Quotas, readQuota } from './base/quota.ts';
export {
  BaseWorker,
  type Exposed,
  type WorkerClass,
  type WorkerConfig,
  type WorkerInterface,
} from './workers/script/base-worker.ts';
export type { BaseWorkerContext, Grants, TaskWorkerContext, WorkerContext } from './workers/script/context.ts';
