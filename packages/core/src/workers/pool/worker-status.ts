import { now } from '../../base/time/clock.ts';
import type { LastError, Place } from './place.ts';
import type { WorkerInstance } from './worker-instance.ts';

/** What a worker is doing. `healthy` is idle, and `terminated` is in teardown. */
export type WorkerInstanceState = 'initializing' | 'healthy' | 'busy' | 'failed' | 'terminated';

/** A snapshot of one worker. */
export interface WorkerStatus {
  /** The id of its place in the pool, which lasts through restarts. */
  id: string;
  /** What a worker is doing. `healthy` is idle, and `terminated` is in teardown. */
  state: WorkerInstanceState;
  /** Runs that succeeded, over every worker that has had this id. */
  tasksCompleted: number;
  /** Failed runs, builds and deaths, over every worker that has had this id. */
  errorCount: number;
  /** Milliseconds since this worker was started. */
  uptime: number;
  /** The ids of the tasks that it is running. */
  currentTasks: string[];
  /** Runs that were told to stop, have lost their slot, and still go on, while there are any. */
  abandoned?: number;
  /** The ids of the groups that it and all those runs hold. */
  resourcesHeld: string[];
  /** Its latest failure, once there has been one. */
  lastError?: LastError;
}

export function isListed(place: Place, worker: WorkerInstance | undefined): boolean {
  return worker !== undefined || place.hasFailed || place.isRebuildAwaited || place.abandoned.size > 0;
}

export function statusOf(place: Place, worker: WorkerInstance | undefined): WorkerStatus {
  const { id, tasksCompleted, errorCount, lastError, abandoned } = place;
  const runs = worker?.slots.runs ?? [];
  const held = [...(worker?.lease?.groupIds() ?? []), ...[...runs, ...abandoned].flatMap((run) => run.groupIds)];
  return {
    id,
    state: stateOf(place, worker),
    tasksCompleted,
    errorCount,
    uptime: worker ? now() - worker.launchedAt : 0,
    currentTasks: runs.map((run) => run.taskId),
    resourcesHeld: [...new Set(held)],
    ...(abandoned.size > 0 && { abandoned: abandoned.size }),
    ...(lastError && { lastError }),
  };
}

function stateOf(place: Place, worker: WorkerInstance | undefined): WorkerInstanceState {
  if (place.hasFailed) return 'failed';
  if (!worker) return place.isRebuildAwaited ? 'initializing' : 'terminated';
  if (worker.phase === 'starting') return 'initializing';
  if (worker.phase === 'stopping') return 'terminated';
  return worker.slots.load > 0 ? 'busy' : 'healthy';
}
