import { now } from '../base/time/clock.ts';
import type { Timers } from '../base/time/timers.ts';
import type { Gate } from './gate.ts';
import type { Need } from './group.ts';
import type { Lane } from './lane.ts';
import { OVER_LIMIT } from './wait-list.ts';

/** Polls are spread out so that many closed keys take a small share of the time. */
const LIMITS_POLLED_PER_MS = 20;
/** More than the drift in a sum of fractional costs. */
const JUST_ABOVE = 1 + 1e-6;

/** That an amount does not fit, and how long until time alone makes it. */
export interface Refusal {
  readonly amount: number;
  readonly waitMs: number;
}

/** Asks a group that has refused a lane how little it would refuse, if anything cheaper waits. This runs user code. */
export function probe(lane: Lane, { group, key }: Need, own: Refusal, reserved: number): Refusal {
  const { route } = lane;
  const inRoute = route.lanes.size > 1 ? route.leastCost(group) : Infinity;
  const waiting = Math.min(inRoute, group.shared.findGate(key)?.leastCost ?? Infinity) + reserved;
  if (waiting >= own.amount || group.fault) return own;
  const amount = Math.max(waiting, group.room(key) * JUST_ABOVE);
  const waitMs = amount < own.amount ? group.check(key, amount) : 0;
  return waitMs > 0 ? { amount, waitMs } : own;
}

/** Parks lanes and routes at the groups that refuse them, and sees to it that they are woken. */
export class Parking {
  readonly #timers: Timers;

  constructor(timers: Timers) {
    this.#timers = timers;
  }

  /** `refusal` is what `probe` found. */
  park(lane: Lane, need: Need, refusal: Refusal, reserved: number): Gate {
    const { group, key } = need;
    const { route } = lane;
    const gate = group.shared.gateAt(key);
    const tally = route.destination.heldByGroups;
    const cost = group.costOf(lane.first.costs);
    const least = route.leastCost(group);
    const refusesAll = least + reserved >= refusal.amount;
    // What it reserves may park its route, so it must not wait inside that.
    if (lane.setbacks?.reservation?.isActive) gate.park(lane, cost, tally);
    else if (key === undefined && (refusesAll || route.lanes.size === 1)) {
      route.noteRefusal(need, refusesAll);
      gate.park(route, refusesAll ? least : cost, tally);
    } else if (key !== undefined && lane.isListed && lane.needs[1]?.key === undefined) gate.park(lane, cost, tally);
    else gate.listFor(route).park(lane, cost, tally);
    const retryMs = group.retryMs(refusal.waitMs);
    gate.noteCost(cost, false);
    gate.noteTooMuch(refusal.amount);
    if (retryMs < Infinity) gate.openBy(now() + retryMs, this.#timers.foreground);
    return gate;
  }

  parkOverLimit(lane: Lane, { group, key }: Need): Gate {
    const gate = group.shared.gateAt(key);
    gate.listFor(lane.route).park(lane, OVER_LIMIT, lane.route.destination.heldByGroups);
    gate.noteCost(group.costOf(lane.first.costs), true);
    return gate;
  }

  /** For a limit that is too low for a waiter, and may rise unannounced. */
  pollLimit(gate: Gate, need: Need, limit: number): void {
    const { group, key } = need;
    if (!group.isLimitPolled || gate.isLimitPolled) return;
    const time = now() + Math.max(group.pollMs, group.shared.gates.size / LIMITS_POLLED_PER_MS);
    const poll = this.#timers.background.add(time, () => {
      if (group.maxCost(key) !== limit) gate.wakeAll();
      else if (gate.hasWaiters) this.pollLimit(gate, need, limit);
    });
    gate.pollLimit(poll);
  }
}
