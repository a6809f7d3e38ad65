// What the code of a worker needs, and no scheduler.
export {
  CancelledError,
  QueueFullError,
  RetryAfterError,
  ShutdownError,
  type TerminationOptions,
  TimeoutError,
  WorkerCrashError,
  WorkerTerminationError,
} from './errors.ts';
export type { SpawnTaskConfig } from './tasks/task-options.ts';
export { BaseWorker, type WorkerClass, type WorkerConfig, type WorkerInterface } from './worker/base-worker.ts';
export type { BaseWorkerContext, Grants, TaskWorkerContext, WorkerContext } from './worker/context.ts';
