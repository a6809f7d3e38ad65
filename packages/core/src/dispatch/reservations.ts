import { goesBefore } from '../base/structures/ranked.ts';
import { now } from '../base/time/clock.ts';
import type { Deadlines } from '../base/time/deadlines.ts';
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
  readonly #deadlines: Deadlines;

  constructor(lines: Lines, deadlines: Deadlines) {
    this.#lines = lines;
    this.#deadlines = deadlines;
  }

  /** What seniors of this lane have reserved of a need: `Infinity` for all of it. */
  against(lane: Lane, { link, key }: Need): number {
    return this.holders.size === 0 ? 0 : (link.gates.get(key)?.reservedAgainst(lane) ?? 0);
  }

  /** Whether the workers of its pool have a slot beyond one that a senior keeps. */
  leavesSlotFor(lane: Lane): boolean {
    const { slotKeeper, pool, counts } = lane.route.queue;
    if (slotKeeper === undefined || !goesBefore(slotKeeper, lane)) return true;
    return pool.ready.length * pool.settings.maxConcurrentTasks - counts.running > 1;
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
    if (need && waitMs <= spacingOf(need)) this.#insist(lane, index + 1);
    else this.resize(lane, index + 1);
  }

  /** For a route that nothing short of the user's hand will move. */
  dropAll(route: Route): void {
    for (const lane of this.holders) if (lane.route === route) this.resize(lane, 0);
  }

  resize(lane: Lane, count: number): void {
    const { needs, reserved, insistence } = lane;
    const { queue } = lane.route;
    this.#deadlines.cancel(insistence);
    lane.insistence = undefined;
    this.#grow(lane, count);
    lane.reserved = count;
    if (count === 0) this.holders.delete(lane);
    for (const need of needs.slice(count, reserved)) Gate.at(need).reservations?.delete(lane);
    // Those that it kept whole have room again too.
    for (const need of needs.slice(insistence ? 0 : count, reserved)) this.#lines.open(Gate.at(need));
    if (queue.slotKeeper !== lane) return;
    queue.slotKeeper = undefined;
    queue.onChange();
  }

  #grow(lane: Lane, count: number): void {
    for (const need of lane.needs.slice(lane.reserved, count)) {
      const gate = Gate.at(need);
      gate.reservations ??= new Map();
      gate.reservations.set(lane, need.link.costOf((lane.tasks.first as FyflowTask).settings.cost));
    }
    lane.reserved = Math.max(lane.reserved, count);
    this.holders.add(lane);
  }

  /**
   * Any start shuts a spaced group, so reserving a cost does not keep it open. While a lane waits out a spacing, it keeps
   * all that it had come to, be it a slot, and its spaced groups whole.
   */
  #insist(lane: Lane, count: number): void {
    const { queue } = lane.route;
    this.#grow(lane, count);
    const isFirst = queue.slotKeeper === undefined || goesBefore(lane, queue.slotKeeper);
    if (isFirst && lane.reserved > lane.needs.length) queue.slotKeeper = lane;
    // Never put off: seniors may take every start, and be waiting for the very juniors that this keeps out.
    lane.insistence ??= this.#deadlines.add(now() + 2 * Math.max(...lane.needs.map(spacingOf)), () => {
      lane.overtaken = 0;
      this.resize(lane, 0);
    });
  }
}

function spacingOf({ link }: Need): number {
  return link.group.minSpacingMs ?? 0;
}

/** Whether an offer came from something other than what refuses now, and so goes to somebody else. */
function isElsewhere(offer: WaitList<Lane> | WaitList<Route> | undefined, need: Need | undefined): boolean {
  return offer !== undefined && (offer.gate?.need.link !== need?.link || offer.gate?.need.key !== need?.key);
}
