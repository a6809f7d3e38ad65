import { goesBefore } from '../base/structures/ranked.ts';
import { now } from '../base/time/clock.ts';
import type { Deadlines } from '../base/time/deadlines.ts';
import type { Timers } from '../base/time/timers.ts';
import type { Entry, Lane, Setbacks } from './lane.ts';

/** How long a lane stays in order while its first entry waits for runs to end, which may be waiting for those behind it. */
const STANDSTILL_MS = 2000;

/** Moves entries that would hold up their lane without end into one of their own, where they keep their age. */
export class StepAside {
  readonly #timers: Timers;
  readonly #onMove: (entry: Entry, lane: Lane) => void;

  constructor(timers: Timers, onMove: (entry: Entry, lane: Lane) => void) {
    this.#timers = timers;
    this.#onMove = onMove;
  }

  /** `entries` are in order, and begin with the lane's first. */
  move(lane: Lane, entries: Entry[]): void {
    const aside = lane.owner.beside(lane);
    for (const entry of entries) {
      lane.remove(entry);
      aside.add(entry);
      this.#onMove(entry, aside);
    }
  }

  /** Call when a lane that a group has refused may have a cheaper entry behind its first. */
  watch(lane: Lane): void {
    const { setbacks, route, entries, first } = lane;
    const { foreground } = this.#timers;
    const need = setbacks?.refusedBy;
    if (need === undefined || entries.size === 1) return;
    if (route.leastCost(need.group) >= need.group.costOf(first.costs)) return;
    const { standstill } = setbacks as Setbacks;
    if (standstill?.isPending && standstill.owner === foreground) return;
    // While an earlier entry that costs no more still waits, standing still for this one could not help.
    const earlier = lane.isListed ? lane.owner.lastBeside(lane)?.first : undefined;
    const isHopeless = earlier !== undefined && need.group.costOf(earlier.costs) <= need.group.costOf(first.costs);
    this.#checkAt(lane, standstill?.isPending ? standstill.time : now() + (isHopeless ? 0 : STANDSTILL_MS), foreground);
  }

  #checkAt(lane: Lane, time: number, deadlines: Deadlines): void {
    const setbacks = lane.setbacks as Setbacks;
    setbacks.standstill?.cancel();
    setbacks.standstill = deadlines.add(time, () => this.#check(lane, setbacks));
  }

  #check(lane: Lane, setbacks: Setbacks): void {
    const entries = lane.entries.copyTo([]);
    const { first } = lane;
    let isMixed = false;
    for (const { group, key } of lane.needs) {
      const costOf = ({ costs }: Entry): number => group.costOf(costs);
      const least = entries.reduce((cost, entry) => Math.min(cost, costOf(entry)), Infinity);
      if (least === costOf(first)) continue;
      isMixed = true;
      const hasRoom = group.peek(key, least) === 0;
      // A group that is simply full is no reason to give up the order, unless other lanes get all that it frees.
      if (group.peek(key, costOf(first)) < Infinity || !(hasRoom || setbacks.reservation)) continue;
      // All that do not fit go together, or each would stand still for as long again.
      const room = hasRoom ? Math.max(least, group.room(key)) : Infinity;
      const isCostly = (entry: Entry): boolean => costOf(entry) > room || costOf(entry) >= costOf(first);
      // Groups are user code, which may have changed the lane.
      if (lane.setbacks === setbacks) this.move(lane, lane.entries.copyTo([]).filter(isCostly).sort(byAge));
      return;
    }
    if (isMixed && lane.setbacks === setbacks) this.#checkAt(lane, now() + STANDSTILL_MS, this.#timers.background);
  }
}

function byAge(a: Entry, b: Entry): number {
  return goesBefore(a, b) ? -1 : 1;
}
