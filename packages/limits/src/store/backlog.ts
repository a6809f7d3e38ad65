import type { Bucket } from '../bucket.ts';
import { type RateWindow, shortestOf } from '../sliding-log.ts';

/** The pace is a mean over about this many windows. */
const MEMORY = 4;
/** A process that has not asked for this many leases is held up by more than its slots. */
const MOST_LEASES = 4;

/** What came of one request for the lanes that need a bucket. */
export interface Turn {
  /** What they were granted, and the cost of one of their tasks. */
  amount: number;
  cost: number | undefined;
  /** The cost of the tasks that have no slot yet, and that no other bucket holds up. */
  queued: number;
  /** Whether some of those still wait. */
  hasQueue: (() => boolean) | undefined;
  /** The part of their pool's slots that was free. */
  idlePart: number;
  /** When it is to ask again, if this bucket has refused it. */
  retryAt: number | undefined;
}

/**
 * How much more of a rate a process could use. A small pool asks for a few starts at a time, and between its turns a large one would take the
 * rest of a window. Others leave it this much, which is nothing if its slots are what holds it.
 */
export class Backlog {
  until = 0;
  #granted = 0;
  /** How long the pool has worked for that, with the time of idle slots left out. */
  #busyMs = 0;
  #turnAt: number | undefined;
  #cost = 1;
  #queued = 0;
  #hasQueue: Turn['hasQueue'];
  #isRefused = false;
  #hasBeenRefused = false;

  noteTurn(
    { amount, cost, queued, hasQueue, idlePart, retryAt }: Turn,
    bucket: Bucket,
    time: number,
    leaseMs: number,
  ): void {
    const { windowMs } = windowOf(bucket);
    const ms = time - (this.#turnAt ?? time);
    const kept = (MEMORY * windowMs) / (MEMORY * windowMs + ms);
    this.#granted = kept * this.#granted + amount;
    this.#busyMs = kept * this.#busyMs + (this.#isRefused ? 1 - idlePart : 1) * ms;
    this.#turnAt = time;
    this.#cost = cost || 1;
    this.#queued = queued;
    this.#hasQueue = hasQueue;
    this.#isRefused = retryAt !== undefined;
    this.#hasBeenRefused ||= this.#isRefused;
    this.until = (retryAt ?? time) + Math.min(windowMs, MOST_LEASES * leaseMs);
  }

  /** In whole tasks. */
  amountAt(time: number, bucket: Bucket): number {
    if (!this.#hasBeenRefused || this.#busyMs === 0 || !this.#hasQueue?.()) return 0;
    const window = windowOf(bucket);
    const busyMs = this.#busyMs + (this.#isRefused ? 0 : time - (this.#turnAt as number));
    const used = (bucket.log?.usedIn(window, time) ?? 0) + (bucket.logsEnds ? 0 : bucket.unlogged);
    const amount = Math.min(this.#queued, (this.#granted / busyMs) * window.windowMs - used);
    return Math.max(0, Math.floor(amount / this.#cost) * this.#cost);
  }
}

/** Room that was left in a longer window would be missed in the shortest. */
function windowOf({ log }: Bucket): RateWindow {
  return shortestOf(log?.windows ?? []);
}
