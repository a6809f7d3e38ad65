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
  group?: string;
  key?: string;
  workerId?: string;
}

export interface SchedulerEvents<Task = FyflowTask> {
  'task.running': Task;
  'task.completed': Task;
  /** Once for a task, when it has no retry left. */
  'task.failed': Task & { error: string };
  /** Follows `task.failed` for a task that is not optional. */
  'task.user_action': Task & { error: string };
  /** An attempt failed or was put off, and the task will run again. */
  'task.retrying': Task & { error: string };
  'task.cancelled': Task;
  'task.progress': ProgressData;
  'task.message': { taskId: string; workerId: string; name: string; data: any };
  /** A listener that calls `preventDefault()` takes the task over: this scheduler will not run it. */
  'task.spawn_request': { parentTask: Task; spawnConfig: SpawnTaskConfig; workerId: string; workerType: WorkerKind };
  'task.spawn_failed': { parentTask: Task; spawnConfig: SpawnTaskConfig; error: Error };
  /** Each time that the last task ends. */
  'scheduler.completed': SchedulerStats;
  /** Once for each cause, while it lasts. Printed if nothing listens. */
  'scheduler.stalled': Stall;
  /** A listener, a group or a `retryIf` threw. Printed if nothing listens. */
  'scheduler.error': { error: unknown; source: string };
}
