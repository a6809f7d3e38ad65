import { UNQUEUED } from '../base/structures/ranked.ts';
import { RankedQueue } from '../base/structures/ranked-queue.ts';
import type { Deadline } from '../base/time/deadlines.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { Waiter, WaitList } from './gate.ts';
import type { Need } from './group-link.ts';
import type { Route } from './route.ts';

/** The waiting tasks of one route that have the same keys. Only the first is ever asked about. */
export class Lane implements Waiter<Lane> {
  readonly route: Route;
  /** Its keys as one string; undefined on a route with no keyed group. */
  readonly id: string | undefined;
  /** Keys first, then whole groups. */
  readonly needs: readonly Need[];
  readonly tasks = new RankedQueue<FyflowTask>();
  /** The rank of its first task. */
  rank = 0;
  /** The turn at which it filled or last started a task, so that lanes take turns. */
  order = 0;
  position: number = UNQUEUED;
  parkedIn: WaitList<Lane> | undefined;
  offeredBy: WaitList<Lane> | undefined;
  /** Whether its route knows it by its id. An empty lane is forgotten, though tasks may still point at it. */
  isListed = true;
  /** Chances that its first task has lost to juniors. */
  overtaken = 0;
  /** How many of its needs, from the first, it has reserved. One more than all, if it was the pool that refused it. */
  reserved = 0;
  /** Set while it is starved and waits out the spacing of a group. */
  insistence: Deadline | undefined;

  constructor(route: Route, id: string | undefined, needs: readonly Need[]) {
    this.route = route;
    this.id = id;
    this.needs = needs;
  }
}
