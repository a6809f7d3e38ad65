import type { SpawnTaskConfig } from '../base/options/task-options.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { ProgressData, WorkerKind } from '../workers/pool/pool-events.ts';
import type { SchedulerStats } from './ledger.ts';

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
  /** A listener, a group or a `retryIf` threw. Printed if nothing listens. */
  'scheduler.error': { error: unknown; source: string };
}
