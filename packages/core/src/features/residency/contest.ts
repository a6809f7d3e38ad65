import type { Group } from '../../admission/group.ts';
import type { SharedGroup } from '../../admission/shared-group.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';

/** A pool whose workers hold resident groups. */
export interface Contender {
  readonly queue: TaskQueue;
  /** Whether it has a task that no group is known to refuse. */
  readonly hasWork: boolean;
  /** Whether another worker's groups have room now. */
  readonly fits: boolean;
  /** When it will next look for workers to make way. */
  readonly nextPlanAt: number;
  /** Whether the workers that were too slow to make way for it have nothing left to do. */
  readonly mayEndRest: boolean;
  costAt(contest: Contest): number;
}

const byGroup = new WeakMap<SharedGroup, Contest>();

/** The pools, of any scheduler, that hold or want one resident group. */
export class Contest {
  /** Pools that have a worker, or one that will not exit. */
  readonly holders = new Set<Contender>();
  /** Pools that have work and no worker, longest waiting first. Room goes to the first alone. */
  readonly starved = new Set<Contender>();
  /** Other pools that have been refused a worker. */
  readonly refused = new Set<Contender>();
  /** Pools that have let go of their turn for a while. */
  readonly resting = new Set<Contender>();

  static for({ shared }: Group): Contest {
    const contest = byGroup.get(shared) ?? new Contest();
    byGroup.set(shared, contest);
    shared.onRoom = contest.offer;
    return contest;
  }

  get first(): Contender | undefined {
    return this.starved.values().next().value;
  }

  /** Call when there may be room, or another pool's turn. */
  readonly offer = (): void => {
    const { first } = this;
    if (first !== undefined) first.queue.touch();
    else {
      for (const { queue } of this.refused) queue.touch();
      this.refused.clear();
    }
  };
}
