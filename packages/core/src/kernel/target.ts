import type { Destination, SlotSource } from '../admission/destination.ts';
import type { Lane } from '../admission/lane.ts';
import type { Routes } from '../admission/routes.ts';
import type { Place } from '../workers/pool/place.ts';
import type { WorkerInstance } from '../workers/pool/worker-instance.ts';
import type { Run } from '../workers/run.ts';

/** The slots that a task is bound for. Most tasks may have any of their pool's. */
export interface Target extends SlotSource {
  readonly destination: Destination;
  readonly routes: Routes;
  /** The only place that serves it. */
  readonly place?: Place | undefined;
  /** Whether an ancestor of its tasks runs in the pool. They then need no other worker. */
  readonly hasLender?: boolean;
  /** Such an ancestor whose slot is free. */
  findLender?(): Run | undefined;
  /** Whether a worker that is being replaced may take its tasks all the same. */
  mayUseRetiring?(worker: WorkerInstance): boolean;
  /** Whether its tasks are about their worker, and so share no batch. */
  readonly isControl?: boolean;
}

export function targetOf(lane: Lane): Target {
  return lane.route.destination.source as Target;
}

export function mayUse(target: Target, worker: WorkerInstance): boolean {
  return worker.phase === 'ready' || (worker.phase === 'retiring' && target.mayUseRetiring?.(worker) === true);
}
