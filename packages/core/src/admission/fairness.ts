import type { Timers } from '../base/time/timers.ts';
import { ONE_SLOT } from './destination.ts';
import type { Gate } from './gate.ts';
import type { Need } from './group.ts';
import { type Lane, Setbacks } from './lane.ts';
import { type Requirement, Reservation } from './reservation.ts';
import { nextTurn } from './waiter.ts';

/** Chances that a lane may lose before it is starved. */
const MOST_OVERTAKES = 8;

/** Counts the chances that lanes lose, and gives a starved lane its reservation. */
export class Fairness {
  readonly #timers: Timers;

  constructor(timers: Timers) {
    this.#timers = timers;
  }

  /** The lane is about to start an entry, ahead of whatever is parked at its gates. */
  noteStart({ needs, route, rank }: Lane): void {
    for (let index = 0; index < needs.length; index++) {
      const { group, key } = needs[index] as Need;
      group.shared.findGate(key)?.noteStart(rank);
    }
    route.destination.gate.noteStart(rank);
  }

  /** The lane has been parked at the gate of this need, or with none at its destination. */
  noteRefusal(lane: Lane, need: Need | undefined, gate: Gate, waitMs: number): void {
    // Nothing can pass a lane that needs a slot and no more.
    if (lane.needs.length === 0 && lane.route.slots === ONE_SLOT) return;
    lane.setbacks ??= new Setbacks();
    const { setbacks } = lane;
    const { gate: last, refusedBy, refusedAt } = setbacks;
    // What refused it before has had room since, which went to others.
    const hasLostChance = last !== undefined && (refusedBy !== need || last.hasLetPass(lane.rank, refusedAt));
    setbacks.gate = gate;
    setbacks.refusedBy = need;
    setbacks.refusedAt = nextTurn();
    setbacks.reservation?.onRefusal(gate, waitMs);
    if (hasLostChance) this.#noteLostChance(lane);
  }

  /** Its first entry had its room, and had to give that back before it could begin. */
  noteTakenBack(lane: Lane, wasLent: boolean): void {
    lane.setbacks ??= new Setbacks();
    lane.setbacks.wasRecalled = true;
    if (wasLent) return;
    lane.setbacks.overtaken = MOST_OVERTAKES;
    this.#noteLostChance(lane);
  }

  #noteLostChance(lane: Lane): void {
    const { setbacks } = lane;
    if (setbacks === undefined || ++setbacks.overtaken < MOST_OVERTAKES) return;
    setbacks.reservation ??= new Reservation(lane, requirementsOf(lane), this.#timers);
    setbacks.reservation.request();
  }
}

function requirementsOf({ needs, route, first }: Lane): Requirement[] {
  const { gate, runLengths, source } = route.destination;
  return [
    ...needs.map(({ group, key }) => ({
      gate: group.shared.gateAt(key),
      amount: group.amountToReserve(group.costOf(first.costs)),
      typicalRunMs: group.shared.runLengths.typicalMs,
      isUnpredictable: () => !group.isPredictable,
    })),
    { gate, amount: route.slots, typicalRunMs: runLengths.typicalMs, isUnpredictable: () => source.isGrowing },
  ];
}
