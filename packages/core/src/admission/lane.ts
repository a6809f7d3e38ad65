import type { Ranked } from '../base/structures/ranked.ts';
import { RankedQueue } from '../base/structures/ranked-queue.ts';
import type { Deadline } from '../base/time/deadlines.ts';
import type { Gate } from './gate.ts';
import type { Costs, Need } from './group.ts';
import type { Reservation, StarvedLane } from './reservation.ts';
import type { Route } from './route.ts';
import { type Line, nextTurn, Waiter } from './waiter.ts';

/** Puts a starved lane before all of its rank, but for those that were starved earlier or have waited this many turns. */
const HEAD_START = 2 ** 30;

/** What admission knows of a task. Its rank, order and position are admission's to write. */
export interface Entry extends Ranked {
  readonly costs: Costs;
}

/** Keeps a lane for as long as it has entries. */
export interface LaneOwner {
  readonly route: Route;
  like(lane: Lane): Lane;
  beside(lane: Lane): Lane;
  /** The lane that entries with the same keys last stepped aside into, while it has any. */
  lastBeside(lane: Lane): Lane | undefined;
  onEmpty(lane: Lane): void;
}

/** What a lane has been through since its first entry came to the front. */
export class Setbacks {
  /** Chances that it has lost to other lanes. */
  overtaken = 0;
  /** Undefined for the destination. */
  refusedBy: Need | undefined;
  /** The gate and the turn of that refusal. */
  gate: Gate | undefined;
  refusedAt = 0;
  reservation: Reservation | undefined;
  /** Whether it has had to give back a loan. It gets no other, or it would never count as starved. */
  wasRecalled = false;
  /** When to see whether it is holding up cheaper entries behind it. */
  standstill: Deadline | undefined;
}

/** The waiting entries of one route that have the same keys, in order. Only the first is ever asked about. */
export class Lane extends Waiter implements StarvedLane {
  readonly owner: LaneOwner;
  readonly route: Route;
  /** Its keys as one string. */
  readonly id: string;
  /** Keys first, then whole groups. */
  readonly needs: readonly Need[];
  readonly entries = new RankedQueue<Entry>();
  /** Whether new entries with its keys join it. An empty lane is forgotten, and one that has stepped aside takes none. */
  isListed = false;
  setbacks: Setbacks | undefined;
  /** How many more its entries stand for, which will be put right behind them. Whoever keeps those writes it. */
  packed = 0;
  /** While it is set, the lane waits for a grantor's answer, in no line and at no gate. Only `askFor` writes it. */
  isAsking = false;

  constructor(owner: LaneOwner, id: string, needs: readonly Need[]) {
    super();
    this.owner = owner;
    this.route = owner.route;
    this.id = id;
    this.needs = needs;
  }

  get line(): Line {
    return this.route;
  }

  get front(): Waiter {
    return this;
  }

  get first(): Entry {
    return this.entries.first as Entry;
  }

  /** The group that it, or its route, is parked at. */
  get heldBy(): Need | undefined {
    return this.isParked ? this.setbacks?.refusedBy : this.route.heldBy;
  }

  add(entry: Entry): void {
    this.entries.push(entry);
    if (this.entries.first !== entry) return;
    // An entry that is taken back gets its turn back too, or it could lose every one in that way.
    this.#onNewFirst(this.entries.size === 1 ? entry.order : Math.min(entry.order, this.order), false);
  }

  remove(entry: Entry): void {
    const wasFirst = this.entries.first === entry;
    this.entries.remove(entry);
    if (wasFirst) this.#onNewFirst(this.order, false);
  }

  /** Takes out the first entry, which is about to start. The lane has had its turn, and goes to the back. */
  takeFirst(isAloneInLine: boolean): void {
    const { entries, route } = this;
    entries.remove(entries.first as Entry);
    route.noteStart();
    // With nobody else in line, going to the back is staying put.
    if (isAloneInLine && this.setbacks === undefined && entries.first?.rank === this.rank) {
      this.order = route.order = nextTurn();
    } else this.#onNewFirst(nextTurn(), true);
  }

  onReservationBegun(turn: number): void {
    this.#requeue(turn - HEAD_START);
  }

  onReservationFailed(hasHeld: boolean): void {
    (this.setbacks as Setbacks).overtaken = 0;
    // So that the lanes behind it come to the front of its gates too.
    if (hasHeld) this.#requeue(nextTurn());
  }

  /** What refused the last entry may not refuse this one. */
  #onNewFirst(order: number, hasStarted: boolean): void {
    const { setbacks } = this;
    this.setbacks = undefined;
    this.#requeue(order);
    setbacks?.standstill?.cancel();
    setbacks?.reservation?.end(hasStarted);
  }

  #requeue(order: number): void {
    const { first } = this.entries;
    this.leave();
    if (first === undefined) this.owner.onEmpty(this);
    else {
      this.rank = first.rank;
      this.order = order;
      this.route.push(this);
    }
  }
}
