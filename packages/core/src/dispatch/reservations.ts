import { goesBefore } from '../structures/ranked.ts';
import type { FyflowTask } from '../tasks/task.ts';
import { now } from '../time/clock.ts';
import type { Deadlines } from '../time/deadlines.ts';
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
  readonly #deadlines: Deadlines;

  constructor(lines: Lines, deadlines: Deadlines) {
    this.#lines = lines;
    this.#deadlines = deadlines;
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
  noteRefusal(lane: Lane, index: number, waitMs = Infinity): void {
    const need = lane.needs[index];
    if (isElsewhere(lane.offeredBy, need) || isElsewhere(lane.route.offeredBy, need)) lane.overtaken++;
    if (lane.overtaken < PATIENCE) return;
    const count = Math.min(index + 1, lane.needs.length);
    const spacingMs = need?.link.group.minSpacingMs ?? 0;
    if (waitMs <= spacingMs) this.#insist(lane, count, waitMs + spacingMs);
    else this.resize(lane, count);
  }

  /** For a route that nothing short of the user's hand will move. */
  dropAll(route: Route): void {
    for (const lane of this.holders) if (lane.route === route) this.resize(lane, 0);
  }

  resize(lane: Lane, count: number): void {
    const before = lane.reserved;
    // Those that it kept whole have room again too.
    const firstFreed = lane.insistence ? 0 : count;
    this.#deadlines.cancel(lane.insistence);
    lane.insistence = undefined;
    lane.reserved = count;
    if (count > 0) this.holders.add(lane);
    else this.holders.delete(lane);
    for (const need of lane.needs.slice(before, count)) {
      const gate = Gate.at(need);
      gate.reservations ??= new Map();
      gate.reservations.set(lane, need.link.costOf((lane.tasks.first as FyflowTask).settings.cost));
    }
    for (const need of lane.needs.slice(count, before)) Gate.at(need).reservations?.delete(lane);
    for (const need of lane.needs.slice(firstFreed, before)) this.#lines.open(Gate.at(need));
  }

  /**
   * Any start shuts a spaced group, so reserving a cost does not keep it open. While a lane waits out a spacing, it keeps
   * its later needs, and its spaced ones whole. That lapses, or a task that awaits a junior could wait for ever.
   */
  #insist(lane: Lane, count: number, ms: number): void {
    this.#deadlines.cancel(lane.insistence);
    lane.insistence = undefined;
    this.resize(lane, Math.max(count, lane.reserved));
    lane.insistence = this.#deadlines.add(now() + ms, () => this.resize(lane, count));
  }
}

/** Whether an offer came from something other than what refuses now, and so goes to somebody else. */
function isElsewhere(offer: WaitList<Lane> | WaitList<Route> | undefined, need: Need | undefined): boolean {
  return offer !== undefined && (offer.gate?.need.link !== need?.link || offer.gate?.need.key !== need?.key);
}
