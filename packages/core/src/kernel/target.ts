import type { Destination, SlotSource } from '../admission/destination.ts';
import type { Lane } from '../admission/lane.ts';
import type { Routes } from '../admission/routes.ts';
import type { Place } from '../workers/pool/place.ts';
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
}

export function targetOf(lane: Lane): Target {
  return lane.route.destination.source as Target;
}
