import { type Ranked, UNQUEUED } from '../base/structures/ranked.ts';
import { now } from '../base/time/clock.ts';
import type { Deadline } from '../base/time/deadlines.ts';
import type { Timers } from '../base/time/timers.ts';
import type { Gate } from './gate.ts';
import { type Booking, type ReservationBook, SHORTEST_RESERVATION_MS } from './reservation-book.ts';
import { nextTurn } from './waiter.ts';

/** Room that was kept in vain counts double, since a task that can never start may try at several gates. */
const FAILURE_WEIGHT = 2;

export interface StarvedLane extends Ranked {
  wake(): void;
  /** Its reservation begins. `turn` is when that was asked for. */
  onReservationBegun(turn: number): void;
  /** Its reservation has run out. `hasHeld` says that it has had its turn. */
  onReservationFailed(hasHeld: boolean): void;
}

/** A gate that a lane needs. */
export interface Requirement {
  readonly gate: Gate;
  readonly amount: number;
  readonly typicalRunMs: number;
  /** Whether the lengths of runs say nothing of when the gate will have room. */
  isUnpredictable(): boolean;
}

interface OwnBooking extends Booking {
  readonly needed: Requirement;
  readonly book: ReservationBook;
  /** Undefined while it is not held. */
  heldAt: number | undefined;
  /** The wait that the gate has named since then, if it has. */
  namedMs: number | undefined;
  /** The longest that this gate has been expected to take. */
  longestMs: number;
}

/**
 * How a starved lane gets its room. It waits for its turn at all of its gates, and for their rests to end. It then holds
 * each gate that refuses it, for as long as that gate should take. If that fails it lets go, and the gates rest.
 */
export class Reservation {
  readonly #lane: StarvedLane;
  readonly #timers: Timers;
  readonly #bookings: OwnBooking[];
  #state: 'idle' | 'queued' | 'active' = 'idle';
  /** The gate that its deadline is for. */
  #awaited: OwnBooking | undefined;
  #deadline: Deadline | undefined;

  constructor(lane: StarvedLane, requirements: Requirement[], timers: Timers) {
    this.#lane = lane;
    this.#timers = timers;
    this.#bookings = requirements.map((needed) => {
      const book = needed.gate.openBook(needed.typicalRunMs);
      const place = { rank: 0, order: 0, position: UNQUEUED, onFirst: this.#tryTurn };
      const { amount } = needed;
      return { ...place, lane, amount, needed, book, heldAt: undefined, namedMs: undefined, longestMs: 0 };
    });
    for (const booking of this.#bookings) booking.book.retain(booking);
  }

  get isActive(): boolean {
    return this.#state === 'active';
  }

  holds(gate: Gate | undefined): boolean {
    return this.#bookings.some(({ needed, heldAt }) => needed.gate === gate && heldAt !== undefined);
  }

  /** Asks for a turn, unless it has. One order at every gate means that the oldest request is first at all of them. */
  request(): void {
    if (this.#state !== 'idle') return;
    this.#state = 'queued';
    const order = nextTurn();
    for (const booking of this.#bookings) {
      booking.order = order;
      booking.book.enqueue(booking);
    }
    this.#tryTurn();
  }

  /** `waitMs` is `Infinity` unless the gate can say when it will have room. */
  onRefusal(gate: Gate, waitMs: number): void {
    if (this.#state !== 'active') return;
    const booking = this.#bookings.find(({ needed }) => needed.gate === gate) as OwnBooking;
    const isNamed = waitMs < Infinity;
    if (booking.heldAt !== undefined && (booking.namedMs !== undefined || !isNamed)) return;
    const time = now();
    const expectedMs = isNamed ? waitMs + SHORTEST_RESERVATION_MS : booking.book.drainMs;
    booking.longestMs = Math.max(booking.longestMs, expectedMs);
    booking.heldAt ??= time;
    if (isNamed) booking.namedMs = waitMs;
    if (booking.position === UNQUEUED) booking.book.enqueue(booking);
    booking.book.hold(booking);
    this.#awaited = booking;
    this.#expireAt(time + expectedMs);
    for (const other of this.#bookings) {
      // A gate that is quick to get again does not idle through the wait for a slow one.
      if (2 * other.longestMs < expectedMs) this.#letGo(other, false);
      // Nor do other starved lanes wait behind a pause or a long window.
      if (isNamed && other.heldAt === undefined) this.#dequeue(other);
    }
  }

  /** Lets go of everything, until the next `request`. */
  suspend(hasStarted = false): void {
    this.#state = 'idle';
    this.#awaited = undefined;
    this.#deadline?.cancel();
    for (const booking of this.#bookings) this.#letGo(booking, hasStarted);
    for (const booking of this.#bookings) this.#dequeue(booking);
  }

  /** The entry that it was for has left its lane's front. */
  end(hasStarted: boolean): void {
    this.suspend(hasStarted);
    for (const booking of this.#bookings) booking.book.forget(booking, this.#timers.background);
  }

  readonly #tryTurn = (): void => {
    if (this.#state !== 'queued' || this.#bookings.some((booking) => booking.book.first !== booking)) return;
    const time = now();
    const restUntil = Math.max(...this.#bookings.map(({ book }) => book.restUntil));
    this.#deadline?.cancel();
    if (restUntil > time) this.#deadline = this.#timers.background.add(restUntil, this.#tryTurn);
    else {
      this.#state = 'active';
      this.#expireAt(time + SHORTEST_RESERVATION_MS);
      this.#lane.onReservationBegun((this.#bookings[0] as OwnBooking).order);
    }
  };

  #expireAt(time: number): void {
    this.#deadline?.cancel();
    this.#deadline = this.#timers.foreground.add(time, () => {
      // The lane is asked once more, as the timer may be late, or its gate may now know its wait.
      this.#deadline = this.#timers.foreground.add(now() + 1, () => this.#fail());
      this.#lane.wake();
    });
  }

  #fail(): void {
    const awaited = this.#awaited;
    if (awaited?.needed.isUnpredictable()) awaited.book.noteRun(Infinity);
    this.suspend();
    this.#lane.onReservationFailed(awaited !== undefined);
  }

  #letGo(booking: OwnBooking, hasStarted: boolean): void {
    const { heldAt, namedMs = 0, book, needed } = booking;
    if (heldAt === undefined) return;
    booking.heldAt = booking.namedMs = undefined;
    const heldMs = now() - heldAt;
    // What a window saved up for a task that then spent it did not go to waste.
    book.release(booking, hasStarted ? Math.max(0, heldMs - namedMs) : FAILURE_WEIGHT * heldMs);
    needed.gate.open();
  }

  #dequeue(booking: OwnBooking): void {
    if (booking.position !== UNQUEUED) booking.book.dequeue(booking);
  }
}
