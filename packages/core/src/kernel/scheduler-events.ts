import type { Meta } from '../base/options/meta.ts';
import type { SpawnTaskConfig } from '../base/options/task-options.ts';
import type { ProgressData, WorkerKind } from '../workers/pool/pool-events.ts';
import type { FyflowTask, SchedulerStats } from './task.ts';

/** Something that the scheduler cannot mend by itself. */
export interface Stall {
  /**
   * `abandoned`: tasks wait for room that runs hold which ignore their signal. `over-limit`: tasks cost more than a
   * lowered limit. `stuck-worker`: a thread could not be ended at shutdown.
   */
  reason: 'abandoned' | 'over-limit' | 'stuck-worker';
  /** The same in a sentence. */
  message: string;
  /** The name of the pool. */
  workerType: string;
  /** One of the tasks that wait. */
  taskId?: string;
  /** The id of the group that the tasks wait for. */
  group?: string;
  /** The key in that group, if it is keyed. */
  key?: string;
  /** The id of the worker at fault. */
  workerId?: string;
}

/** The `detail` of each event of a scheduler. A task in one is the live object, so copy what you keep. */
export interface SchedulerEvents<Task = FyflowTask> {
  /** An attempt starts. */
  'task.running': Task;
  /** A task succeeded. */
  'task.completed': Task;
  /** Once for a task, when it has no retry left. */
  'task.failed': Task & {
    /** The message of the failure. `cause` is what was thrown. */
    error: string;
  };
  /** Follows `task.failed` for a task that is not optional. */
  'task.user_action': Task & {
    /** The message of the failure. `cause` is what was thrown. */
    error: string;
  };
  /** An attempt failed or was put off, and the task will run again. */
  'task.retrying': Task & {
    /** The message of the failure. `cause` is what was thrown. */
    error: string;
  };
  /** A task was cancelled. */
  'task.cancelled': Task;
  /** A task called `context.sendProgress`. */
  'task.progress': ProgressData;
  /** A task called `context.emit`. */
  'task.message': {
    /** The id of the task. */
    taskId: string;
    /** The id of the worker. */
    workerId: string;
    /** The name that was passed to `emit`. */
    name: string;
    /** The data that was passed to `emit`. */
    data: any;
    /** The task's `meta`, if it has one. */
    meta?: Meta;
  };
  /** A listener that calls `preventDefault()` takes the task over: this scheduler will not run it. */
  'task.spawn_request': {
    /** The task that called `spawnTask`. */
    parentTask: Task;
    /** What was passed to `spawnTask`. */
    spawnConfig: SpawnTaskConfig;
    /** The id of the worker. */
    workerId: string;
    /** The kind of worker, and not the name of the pool. */
    workerType: WorkerKind;
  };
  /** A spawned task was refused, or came late. Printed if nothing listens. */
  'task.spawn_failed': {
    /** The task that called `spawnTask`. */
    parentTask: Task;
    /** What was passed to `spawnTask`. */
    spawnConfig: SpawnTaskConfig;
    /** Why it was not taken. */
    error: Error;
  };
  /** Each time that the last task ends. */
  'scheduler.completed': SchedulerStats;
  /** Once for each cause, while it lasts. Printed if nothing listens. */
  'scheduler.stalled': Stall;
  /** A listener, a group or a `retryIf` threw. Printed if nothing listens. */
  'scheduler.error': {
    /** What was thrown, or what went wrong. */
    error: unknown;
    /** Where it came from, in words. */
    source: string;
  };
}
