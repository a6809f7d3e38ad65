import { goesBefore, type Ranked } from '../base/structures/ranked.ts';
import { RankedQueue } from '../base/structures/ranked-queue.ts';
import type { Deadline } from '../base/time/deadlines.ts';
import type { Need } from './group-link.ts';
import type { Lane } from './lane.ts';
import type { Route } from './route.ts';

/** A lane or a route. It is in line, or parked in one wait list, or empty and nowhere. */
export interface Waiter<Self extends Waiter<Self>> extends Ranked {
  parkedIn: WaitList<Self> | undefined;
  /** The list that let it back in line. When it leaves the line, that list's next waiter gets the offer. */
  offeredBy: WaitList<Self> | undefined;
}

/** Waiters that one gate, or one pool, has refused. */
export class WaitList<W extends Waiter<W>> {
  readonly waiters = new RankedQueue<W>();
  /** Undefined for the list of a pool. */
  readonly gate: Gate | undefined;

  constructor(gate?: Gate) {
    this.gate = gate;
  }
}

/** A group, or one key of it, while something waits on it or has reserved it. */
export class Gate {
  readonly need: Need;
  /** A whole group refuses a route, and with it every lane of that route. */
  routes: WaitList<Route> | undefined;
  /** A key refuses lanes. One list a route, so that a route that is stuck elsewhere holds up no other. */
  lanes: Map<Route, WaitList<Lane>> | undefined;
  /** Starved lanes, and what each keeps from its juniors. */
  reservations: Map<Lane, number> | undefined;
  wake: Deadline | undefined;

  constructor(need: Need) {
    this.need = need;
  }

  static at(need: Need): Gate {
    let gate = need.link.gates.get(need.key);
    if (!gate) {
      gate = new Gate(need);
      need.link.gates.set(need.key, gate);
    }
    return gate;
  }

  get hasWaiters(): boolean {
    return Boolean(this.routes?.waiters.size || this.lanes?.size);
  }

  reservedAgainst(lane: Lane): number {
    let reserved = 0;
    for (const [holder, cost] of this.reservations ?? []) {
      if (goesBefore(holder, lane))
        reserved += holder.insistence && this.need.link.group.minSpacingMs ? Infinity : cost;
    }
    return reserved;
  }

  /** The lane at the front of each list. */
  *frontLanes(): Generator<Lane> {
    const route = this.routes?.waiters.first;
    if (route) yield route.lanes.first as Lane;
    for (const list of this.lanes?.values() ?? []) yield list.waiters.first as Lane;
  }
}
