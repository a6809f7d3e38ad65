import { goesBefore } from '../structures/ranked.ts';
import type { FyflowTask } from '../tasks/task.ts';
import { Gate, type WaitList } from './gate.ts';
import type { Need } from './group-link.ts';
import type { Lane } from './lane.ts';
import type { Lines } from './lines.ts';
import type { Route } from './route.ts';

/** Chances that a lane may lose before it reserves. */
const PATIENCE = 32;

/**
 * Keeps cheap streams from starving a lane that is costly or needs several gates. A starved lane reserves its needs in
 * order, up to the one that refuses it, so it idles no shared group while it waits for its own key. Only juniors
 * honour a reservation, so the most senior lane always gets through.
 */
export class Reservations {
  readonly holders = new Set<Lane>();
  readonly #lines: Lines;

  constructor(lines: Lines) {
    this.#lines = lines;
  }

  /** What seniors of this lane have reserved of a need: `Infinity` for all of it. */
  against(lane: Lane, { link, key }: Need): number {
    return this.holders.size === 0 ? 0 : (link.gates.get(key)?.reservedAgainst(lane) ?? 0);
  }

  /** The lane is about to start a task, ahead of any senior that is parked on one of its gates. */
  noteStart(lane: Lane): void {
    for (const { link, key } of lane.needs) {
      const gate = link.gates.size === 0 ? undefined : link.gates.get(key);
      if (gate === undefined) continue;
      let isAnyStarved = false;
      for (const front of gate.frontLanes()) {
        if (goesBefore(front, lane) && ++front.overtaken === PATIENCE) isAnyStarved = true;
      }
      // It reserves when it is next refused.
      if (isAnyStarved) this.#lines.open(gate);
    }
  }

  /** The need at `index` has refused the lane; past the last need stands the pool. */
  noteRefusal(lane: Lane, index: number): void {
    const need = lane.needs[index];
    if (isElsewhere(lane.offeredBy, need) || isElsewhere(lane.route.offeredBy, need)) lane.overtaken++;
    if (lane.overtaken >= PATIENCE) this.resize(lane, Math.min(index + 1, lane.needs.length));
  }

  /** For a route that nothing short of the user's hand will move. */
  dropAll(route: Route): void {
    for (const lane of this.holders) if (lane.route === route) this.resize(lane, 0);
  }

  resize(lane: Lane, count: number): void {
    const before = lane.reserved;
    lane.reserved = count;
    if (count > 0) this.holders.add(lane);
    else this.holders.delete(lane);
    for (const need of lane.needs.slice(before, count)) {
      const gate = Gate.at(need);
      gate.reservations ??= new Map();
      const { cost } = (lane.tasks.first as FyflowTask).settings;
      gate.reservations.set(lane, need.link.group.minSpacingMs ? Infinity : need.link.costOf(cost));
    }
    for (const need of lane.needs.slice(count, before)) {
      const gate = Gate.at(need);
      gate.reservations?.delete(lane);
      this.#lines.open(gate);
    }
  }
}

/** Whether an offer came from something other than what refuses now, and so goes to somebody else. */
function isElsewhere(offer: WaitList<Lane> | WaitList<Route> | undefined, need: Need | undefined): boolean {
  return offer !== undefined && (offer.gate?.need.link !== need?.link || offer.gate?.need.key !== need?.key);
}
