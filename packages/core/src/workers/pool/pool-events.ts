import type { TerminationOptions } from '../../base/errors.ts';
import type { Meta } from '../../base/options/meta.ts';
import type { SpawnTaskConfig } from '../../base/options/task-options.ts';

export type WorkerKind = 'inline' | 'thread';

/** What a task passed to `context.sendProgress`. */
export interface ProgressData {
  /** The id of the task. */
  taskId: string;
  /** The id of the worker. */
  workerId: string;
  /** From 0 to 1. */
  progress: number;
  /** The task's own words for where it is. */
  message?: string | undefined;
  /** Whatever else the task sent. */
  details?: any;
  /** The task's `meta`, if it has one. */
  meta?: Meta;
}

export interface WorkerEventDetail {
  /** The id of the worker. */
  workerId: string;
  /** The kind of worker, and not the name of the pool. */
  workerType: WorkerKind;
  /** Epoch milliseconds. */
  timestamp: number;
}

export interface TaskEventDetail extends WorkerEventDetail {
  /** The id of the task. */
  taskId: string;
  /** The task's `meta`, if it has one. */
  meta?: Meta;
}

/** The `detail` of each event of a pool. Pools report attempts, where the scheduler reports tasks. */
export interface WorkerManagerEvents<Result = any> {
  /** An attempt starts. */
  'task.started': TaskEventDetail;
  /** An attempt succeeded. */
  'task.completed': TaskEventDetail & {
    /** What the worker returned. */
    result: Result;
    /** Milliseconds inside the worker. */
    executionTime: number;
  };
  /** An attempt failed, also when a retry follows. */
  'task.failed': TaskEventDetail & {
    /** What the attempt failed with, as an `Error`. */
    error: Error;
    /** Milliseconds inside the worker. */
    executionTime: number;
  };
  /** A task called `context.sendProgress`. */
  'task.progress': TaskEventDetail & ProgressData;
  /** A task called `context.spawnTask`. */
  'task.spawn_request': TaskEventDetail & {
    /** What was passed to `spawnTask`. */
    spawnConfig: SpawnTaskConfig;
  };
  /** A running task lost its worker, and waits again. */
  'task.requeue_required': {
    /** The id of the task. */
    taskId: string;
    /** The id of the worker that it lost. */
    workerId: string;
    /** Why it lost the worker. */
    originalError: Error;
  };
  /** A worker that was set up died or terminated itself. */
  'worker.failed': {
    /** The id of the worker. */
    workerId: string;
    /** What it died of. */
    error: Error;
    /** Epoch milliseconds. */
    timestamp: number;
    /** Whether and when the worker may be restarted. */
    metadata: TerminationOptions;
  };
  /** A worker called `terminateWithError`. */
  'worker.self_terminated': {
    /** The id of the worker. */
    workerId: string;
    /** Whether and when the worker may be restarted. */
    metadata: TerminationOptions;
    /** Epoch milliseconds. */
    timestamp: number;
  };
  /** The pool gave up restarting its workers. Printed if nothing listens. */
  'worker.restart_limit_exceeded': {
    /** The id of the worker that failed last. */
    workerId: string;
    /** The restarts in a row so far. */
    poolRestartCount: number;
    /** The pool's `maxWorkerRestarts`. */
    maxRestarts: number;
    /** The last failure. */
    error: Error;
  };
  /** The build of a worker begins. `setup` is its last part. */
  'worker.initialization.started': WorkerEventDetail;
  /** A worker is built and set up. */
  'worker.initialization.completed': WorkerEventDetail & {
    /** Milliseconds for the whole build. */
    duration: number;
  };
  /** A worker could not be built or set up. */
  'worker.initialization.failed': WorkerEventDetail & {
    /** What went wrong. */
    error: Error;
  };
  /** A worker's `setup` begins. */
  'worker.setup.started': WorkerEventDetail;
  /** A worker's `setup` has ended. */
  'worker.setup.completed': WorkerEventDetail & {
    /** Milliseconds that it took. */
    duration: number;
  };
  /** A worker's teardown begins. */
  'worker.teardown.started': WorkerEventDetail;
  /** A worker has been torn down. */
  'worker.teardown.completed': WorkerEventDetail & {
    /** Milliseconds that it took. */
    duration: number;
  };
  /** A worker's `teardown` threw, or passed `teardownTimeoutMs`. */
  'worker.teardown.failed': WorkerEventDetail & {
    /** What went wrong. */
    error: Error;
  };
}
