import { goesBefore, type Ranked } from '../base/structures/ranked.ts';
import { RankedQueue } from '../base/structures/ranked-queue.ts';
import { now } from '../base/time/clock.ts';
import type { Deadline, Deadlines } from '../base/time/deadlines.ts';

/** The least time that a reservation is given to work. */
export const SHORTEST_RESERVATION_MS = 50;
/** A gate rests this many times as long as it was reserved, so it is reserved for a sixth of the time at most. */
export const REST_FACTOR = 5;

/** What one starved lane needs of one gate. */
export interface Booking extends Ranked {
  readonly lane: Ranked & { wake(): void };
  readonly amount: number;
  /** It has become the first in the book's queue. */
  onFirst(): void;
}

/** The reservations of one gate: whose turn it is, what is held, and how long the gate has to rest. */
export class ReservationBook {
  /** How long the runs that hold the gate should take to end. */
  drainMs: number;
  restUntil = 0;
  readonly #queue = new RankedQueue<Booking>();
  readonly #held = new Set<Booking>();
  readonly #onUnused: () => void;
  readonly #users = new Set<Booking>();
  #expiry: Deadline | undefined;

  constructor(typicalRunMs: number, onUnused: () => void) {
    this.drainMs = Math.max(SHORTEST_RESERVATION_MS, 2 * typicalRunMs);
    this.#onUnused = onUnused;
  }

  get first(): Booking | undefined {
    return this.#queue.first;
  }

  get isHeld(): boolean {
    return this.#held.size > 0;
  }

  /** Only lanes that stand behind the holder honour a reservation, so two can never wait for each other. */
  reservedAgainst(lane: Ranked): number {
    let reserved = 0;
    if (this.#held.size > 0) for (const held of this.#held) if (goesBefore(held.lane, lane)) reserved += held.amount;
    return reserved;
  }

  /** One step at a time, so that a single long run does not make the next reservation as long. */
  noteRun(ms: number): void {
    if (ms > this.drainMs) this.drainMs *= 2;
  }

  enqueue(booking: Booking): void {
    this.#queue.push(booking);
  }

  dequeue(booking: Booking): void {
    const wasFirst = this.#queue.first === booking;
    this.#queue.remove(booking);
    if (wasFirst) this.#queue.first?.onFirst();
  }

  hold(booking: Booking): void {
    this.#held.add(booking);
  }

  /** `idleMs` is how long the room was kept to no use. */
  release(booking: Booking, idleMs: number): void {
    this.#held.delete(booking);
    this.restUntil = Math.max(this.restUntil, now()) + REST_FACTOR * idleMs;
  }

  /** The lanes that need this gate and have been starved. */
  lanes(): Booking['lane'][] {
    return [...this.#users].map(({ lane }) => lane);
  }

  retain(booking: Booking): void {
    this.#users.add(booking);
    this.#expiry?.cancel();
  }

  /** The book outlives its last user by the rest that is owed, and keeps what it has learnt for one that comes back. */
  forget(booking: Booking, deadlines: Deadlines): void {
    this.#users.delete(booking);
    if (this.#users.size > 0) return;
    this.#expiry = deadlines.add(Math.max(this.restUntil, now() + this.drainMs), this.#onUnused);
  }
}
