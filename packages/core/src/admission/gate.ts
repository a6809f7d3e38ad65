import { goesBefore, type Ranked, UNQUEUED } from '../base/structures/ranked.ts';
import type { Deadline, Deadlines } from '../base/time/deadlines.ts';
import { ReservationBook } from './reservation-book.ts';
import { type Room, WaitList } from './wait-list.ts';
import { type Line, nextTurn, type Waiter } from './waiter.ts';

export interface GateOwner {
  /** Whether several schedulers wait at its gates. */
  readonly isShared: boolean;
  /** Nothing waits at the gate, and nothing has booked it. */
  onUnused(key: string | undefined, gate: Gate): void;
}

/** What waits for a group, for one key of a group, or for the slots of a pool. */
export class Gate extends WaitList implements Room {
  openings = 0;
  tooMuch = Infinity;
  /** Set while starved lanes need this gate, and while it rests from them. */
  book: ReservationBook | undefined;
  readonly #owner: GateOwner;
  readonly #key: string | undefined;
  #line: Line | undefined;
  /** The cost of the waiter that it stands behind. */
  #offered = 0;
  /** Since all were last woken: the largest cost that was parked within the limit, and the least that was over it. */
  #mostWithin = 0;
  #leastOver = Infinity;
  /** Room that is kept from everyone, for lanes that are asking a grantor, and how many of those there are. */
  #kept = 0;
  #keepers = 0;
  #lastStart = 0;
  #lastRank = 0;
  #byRoute: Map<Line, RouteList> | undefined;
  #timer: Deadline | undefined;
  #limitPoll: Deadline | undefined;

  constructor(owner: GateOwner, key?: string) {
    super();
    this.#owner = owner;
    this.#key = key;
  }

  get line(): Line {
    return this.#line as Line;
  }

  get hasWaiters(): boolean {
    return this.spots.size > 0 || Boolean(this.#byRoute?.size);
  }

  get isLimitPolled(): boolean {
    return this.#limitPoll?.isPending === true;
  }

  protected get room(): Room {
    return this;
  }

  /** Where a lane is parked if many of its route may wait here. */
  listFor(route: Line): WaitList {
    this.#byRoute ??= new Map();
    let list = this.#byRoute.get(route);
    if (list === undefined) {
      list = new RouteList(this, route, () => {
        this.#byRoute?.delete(route);
        this.onChange();
      });
      this.#byRoute.set(route, list);
    }
    return list;
  }

  /** Call when there may be room. */
  open(): void {
    this.openings++;
    this.tooMuch = Infinity;
    if (this.spots.size > 0) this.wakeNext();
  }

  noteCost(cost: number, isOverLimit: boolean): void {
    if (isOverLimit) this.#leastOver = Math.min(this.#leastOver, cost);
    else this.#mostWithin = Math.max(this.#mostWithin, cost);
  }

  /** A limit that moves often must not cost a question for every waiter, unless it has moved past one's cost. */
  noteLimit(maxCost: number): void {
    if (maxCost > 0 && maxCost >= this.#mostWithin && maxCost < this.#leastOver) this.open();
    else this.wakeAll();
  }

  /** Call when any waiter may get another answer. */
  wakeAll(): void {
    this.#mostWithin = 0;
    this.#leastOver = Infinity;
    const lanes = [...(this.#byRoute?.values() ?? [])].flatMap((list) => [...list.waiters()]);
    for (const lane of lanes) lane.wake();
    for (const waiter of [...this.waiters()]) waiter.wake();
  }

  /** This much does not fit now. */
  noteTooMuch(amount: number): void {
    if (amount < this.tooMuch) this.tooMuch = amount;
  }

  /** Opens at this time or sooner. */
  openBy(time: number, deadlines: Deadlines): void {
    if (this.#timer?.isPending && this.#timer.time <= time) return;
    this.#timer?.cancel();
    this.#timer = deadlines.add(time, () => this.open());
  }

  /** The poll ends when nothing waits here. */
  pollLimit(poll: Deadline): void {
    this.#limitPoll = poll;
  }

  reservedAgainst(lane: Ranked): number {
    return this.book === undefined ? this.#kept : this.#kept + this.book.reservedAgainst(lane);
  }

  keep(amount: number): void {
    this.#keepers++;
    this.#kept += amount;
  }

  stopKeeping(amount: number): void {
    this.#kept = --this.#keepers === 0 ? 0 : this.#kept - amount;
    this.open();
    this.onChange();
  }

  /** Returns the room that the lane must leave to an older waiter of another scheduler, which has yet to be asked. */
  deferToOlder(lane: Waiter): number {
    if (this.position === UNQUEUED || this.#line === lane.line.root || !goesBefore(this, lane)) return 0;
    this.restartRound();
    return this.#offered;
  }

  /** Call when a waiter that has yet to be asked may be parked among those that the round has passed. */
  restartRound(): void {
    this.openings++;
  }

  noteStart(rank: number): void {
    this.#lastStart = nextTurn();
    this.#lastRank = rank;
  }

  /** Whether an entry of no higher rank has started here since that turn. */
  hasLetPass(rank: number, since: number): boolean {
    return this.#lastStart > since && this.#lastRank <= rank;
  }

  openBook(typicalRunMs: number): ReservationBook {
    this.book ??= new ReservationBook(typicalRunMs, () => {
      this.book = undefined;
      this.onChange();
    });
    return this.book;
  }

  protected follow(line: Line, cost: number): void {
    this.#offered = cost;
    if (this.spots.size === 0 && !this.#owner.isShared) this.close();
    else {
      this.#line = line.root;
      this.#line.push(this);
    }
  }

  protected close(): void {
    this.#line = undefined;
    this.onChange();
  }

  protected onChange(): void {
    if (this.hasWaiters) return;
    this.#timer?.cancel();
    this.#limitPoll?.cancel();
    this.#timer = this.#limitPoll = undefined;
    if (this.book === undefined && this.position === UNQUEUED && this.#keepers === 0)
      this.#owner.onUnused(this.#key, this);
  }
}

/**
 * The lanes of one route at one gate. They are parked there as one, and woken from within their route, so a route that
 * is held up elsewhere wakes no more than one of them.
 */
class RouteList extends WaitList {
  readonly #gate: Gate;
  readonly #route: Line;
  readonly #onEmpty: () => void;

  constructor(gate: Gate, route: Line, onEmpty: () => void) {
    super();
    this.#gate = gate;
    this.#route = route;
    this.#onEmpty = onEmpty;
  }

  get line(): Line {
    return this.#route;
  }

  protected get room(): Room {
    return this.#gate;
  }

  override wake(): void {
    this.wakeNext();
  }

  protected follow(): void {
    if (this.spots.size === 0) this.close();
    else this.#route.push(this);
  }

  protected close(): void {
    const { first, leastCost } = this.spots;
    if (first !== undefined && this.isParked && goesBefore(first, this)) this.#gate.restartRound();
    this.leave();
    if (first === undefined) this.#onEmpty();
    else {
      this.rank = first.rank;
      this.order = first.order;
      this.#gate.park(this, leastCost);
    }
  }

  protected onChange(): void {
    if (this.position === UNQUEUED || this.spots.size === 0) this.close();
  }
}
