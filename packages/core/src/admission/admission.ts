import { RankedQueue } from '../base/structures/ranked-queue.ts';
import type { Timers } from '../base/time/timers.ts';
import type { Destination } from './destination.ts';
import { Fairness } from './fairness.ts';
import { type Group, isOverLimit, type Need } from './group.ts';
import type { Entry, Lane } from './lane.ts';
import { Parking, probe } from './parking.ts';
import { Permits } from './permits.ts';
import type { Relay } from './relay.ts';
import type { Route } from './route.ts';
import { Routes } from './routes.ts';
import { StepAside } from './step-aside.ts';
import { WaitList } from './wait-list.ts';
import { nextTurn, type RootLine, type Waiter } from './waiter.ts';

export interface AdmissionEvents {
  /** There is something for `next` to look at. */
  onReady(): void;
  /** An entry has stepped aside into another lane. */
  onMove(entry: Entry, lane: Lane): void;
  /** A group has refused the lane's first entry. The listener may remove it. */
  onRefusal(lane: Lane, need: Need, limit: number): void;
}

/** The routes and open gates that have yet to be asked, oldest first. */
class ReadyLine implements RootLine {
  readonly root: RootLine = this;
  readonly waiters = new RankedQueue<Waiter>();
  readonly #events: AdmissionEvents;

  constructor(events: AdmissionEvents) {
    this.#events = events;
  }

  hasOnly(waiter: Waiter): boolean {
    return this.waiters.size === 1 && this.waiters.first === waiter;
  }

  push(waiter: Waiter): void {
    this.waiters.push(waiter);
    this.#events.onReady();
  }

  remove(waiter: Waiter): void {
    this.waiters.remove(waiter);
  }
}

/**
 * Decides which entry goes next. Entries wait in lanes and lanes in routes, and whatever is refused is parked at the gate
 * that refused it, so nothing is ever scanned.
 */
export class Admission {
  readonly #events: AdmissionEvents;
  readonly #ready: ReadyLine;
  readonly #parking: Parking;
  readonly #fairness: Fairness;
  readonly #stepAside: StepAside;

  constructor(timers: Timers, events: AdmissionEvents) {
    this.#events = events;
    this.#ready = new ReadyLine(events);
    this.#parking = new Parking(timers);
    this.#fairness = new Fairness(timers);
    this.#stepAside = new StepAside(timers, (entry, lane) => events.onMove(entry, lane));
  }

  get hasReady(): boolean {
    return this.#ready.waiters.size > 0;
  }

  routesTo(destination: Destination, groupIds: readonly string[], groupOf: (id: string) => Group): Routes {
    return new Routes(this.#ready, destination, groupIds, groupOf);
  }

  /** Adds an entry behind all of its rank, or at the age that it had. Returns the lane that it is in. */
  add(entry: Entry, wanted: Lane, rank: number, keepsAge: boolean): Lane {
    const lane = wanted.isListed ? wanted : wanted.owner.like(wanted);
    entry.rank = rank;
    if (!keepsAge) entry.order = nextTurn();
    if (lane.needs.length > 0) lane.route.noteCosts(entry.costs);
    lane.add(entry);
    if (lane.setbacks !== undefined) this.#stepAside.watch(lane);
    return lane;
  }

  /** Adds an entry, at the age that it has, to the lane of an older one that it is like. That lane may have stepped aside. */
  addBehind(entry: Entry, older: Entry, lane: Lane): void {
    entry.rank = older.rank;
    lane.add(entry);
  }

  /**
   * Takes one step. Returns the lane whose first entry is next, if its groups all have room. The caller then finds it a
   * slot and calls `take`, or else calls `refuseSlot`.
   */
  next(): Lane | undefined {
    const route = this.#ready.waiters.first as Route | WaitList;
    const lane = route instanceof WaitList ? route : (route.lanes.first as Lane | WaitList);
    if (lane instanceof WaitList) lane.wakeNext();
    else if (lane.isAsking) lane.leave();
    else if (lane.route.destination.source.isStopped) {
      lane.setbacks?.reservation?.suspend();
      this.#parkAtDestination(lane.route);
    } else if (lane.needs.length === 0 || this.#passesGroups(lane)) return lane;
    return undefined;
  }

  /** Whether an entry is still the next. Groups are user code, which may submit and cancel while it is being asked. */
  isNext(lane: Lane, entry: Entry): boolean {
    const { route } = lane;
    return this.#ready.waiters.first === route && route.lanes.first === lane && lane.entries.first === entry;
  }

  /** The slots that older lanes have reserved. */
  slotsReservedAgainst(lane: Lane): number {
    return lane.route.destination.gate.reservedAgainst(lane);
  }

  /** How many of these free slots are the lane's, if every lane in line had its turn. */
  shareOf({ route }: Lane, freeSlots: number): number {
    return Math.ceil(freeSlots / (route.lanes.size + this.#ready.waiters.size - 1));
  }

  /** How many entries may have permits of the lane's groups and no slot. That is none while anybody waits for those. */
  lendable({ route, needs, setbacks }: Lane): number {
    if (!route.canLend) return 0;
    if (setbacks !== undefined && (setbacks.wasRecalled || setbacks.overtaken > 0 || setbacks.reservation)) return 0;
    let least = Infinity;
    for (let index = 0; index < needs.length; index++) {
      const { group, key } = needs[index] as Need;
      if (group.shared.findGate(key) !== undefined) return 0;
      least = Math.min(least, group.shared.lendable);
    }
    return least;
  }

  /** The permits of the lane's first entry. Undefined if a group threw, and the lane has been parked. */
  acquire(lane: Lane, relay?: Relay): Permits | undefined {
    const entry = lane.first;
    const permits = new Permits(lane.needs, entry.costs);
    const broken = permits.take(relay);
    if (broken === undefined) return permits;
    this.#refuse(lane, entry, broken, 0, Infinity);
    return undefined;
  }

  /** Takes out the lane's first entry, which is about to start. */
  take(lane: Lane): void {
    const { route } = lane;
    this.#fairness.noteStart(lane);
    lane.takeFirst(this.#ready.hasOnly(route) && route.lanes.size === 1 && route.lanes.first === lane);
  }

  /** Call for an entry that has been added again before its worker could begin it. */
  noteTakenBack(entry: Entry, lane: Lane, wasLent: boolean): void {
    if (lane.needs.length > 0 && lane.first === entry) this.#fairness.noteTakenBack(lane, wasLent);
  }

  /** Call when a destination has stopped, so that no room is kept for its lanes. */
  noteStopped(destination: Destination): void {
    for (const lane of destination.gate.book?.lanes() ?? []) lane.wake();
  }

  /** Call once no entry is left. A shared gate may still stand in this line, with other schedulers' waiters to wake. */
  stop(): void {
    while (this.hasReady) this.next();
  }

  refuseSlot(lane: Lane): void {
    this.#parkAtDestination(lane.route);
    this.#fairness.noteRefusal(lane, undefined, lane.route.destination.gate, Infinity);
  }

  #parkAtDestination(route: Route): void {
    const { gate, source } = route.destination;
    source.onDemand();
    route.noteRefusal(undefined, true);
    gate.park(route, route.slots);
    gate.noteTooMuch(route.slots + gate.reservedAgainst(route.front));
  }

  #passesGroups(lane: Lane): boolean {
    const entry = lane.first;
    const reservation = lane.setbacks?.reservation;
    let { needs } = lane;
    if (reservation !== undefined) {
      // What it holds comes first, so that it takes hold of no other gate while it still waits for that.
      const { destination, slots } = lane.route;
      if (reservation.holds(destination.gate) && !destination.source.hasRoom(slots)) {
        this.refuseSlot(lane);
        return false;
      }
      const isHeld = ({ group, key }: Need): number => Number(reservation.holds(group.shared.findGate(key)));
      needs = needs.toSorted((a, b) => isHeld(b) - isHeld(a));
    }
    for (let index = 0; index < needs.length; index++) {
      const need = needs[index] as Need;
      const { group, key } = need;
      const gate = group.shared.findGate(key);
      const reserved = gate === undefined ? 0 : gate.reservedAgainst(lane) + gate.deferToOlder(lane);
      const waitMs = group.check(key, group.costOf(entry.costs) + reserved, reserved > 0);
      if (waitMs === 0) continue;
      // Room that is only lent is taken back first, and the lane is asked again.
      if (!group.shared.recallLoans()) this.#refuse(lane, entry, need, reserved, waitMs);
      return false;
    }
    return this.isNext(lane, entry);
  }

  #refuse(lane: Lane, entry: Entry, need: Need, reserved: number, waitMs: number): void {
    const { group, key } = need;
    const cost = group.costOf(entry.costs);
    const limit = waitMs === Infinity ? group.maxCost(key) : Infinity;
    const refusal = probe(lane, need, { amount: cost + reserved, waitMs }, reserved);
    if (this.isNext(lane, entry)) this.#events.onRefusal(lane, need, limit);
    if (!this.isNext(lane, entry)) return;
    if (!isOverLimit(cost, limit)) {
      const gate = this.#parking.park(lane, need, refusal, reserved);
      if (limit === 0) this.#parking.pollLimit(gate, need, limit);
      this.#fairness.noteRefusal(lane, need, gate, waitMs);
      if (waitMs === Infinity && limit > 0) this.#stepAside.watch(lane);
    } else if (lane.isListed || lane.entries.size > 1) this.#stepAside.move(lane, [entry]);
    else {
      lane.setbacks?.reservation?.suspend();
      this.#parking.pollLimit(this.#parking.parkOverLimit(lane, need), need, limit);
    }
  }
}
