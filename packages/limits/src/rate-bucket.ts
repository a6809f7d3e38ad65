import type { ResourceGroupMetrics } from '@fyflow/core';
import { now } from '@fyflow/core/support';
import { type Bucket, metricsOf, type Ticket } from './bucket.ts';
import type { KeyedBucket } from './keyed-buckets.ts';
import { type RateWindow, SlidingLog } from './sliding-log.ts';

/**
 * How long a start keeps its place. `start`: for a window from the start. `run`: that, and until the run ends.
 * `finish`: for a window from the end of the run.
 */
export type RateHold = 'run' | 'start' | 'finish';

export interface Pacing {
  readonly hold: RateHold;
  readonly minSpacingMs: number;
}

export interface RateTicket extends Ticket {
  time: number;
  readonly estimate: number;
  /** What it spent beyond its estimate. That counts from when it was told, as its start may have left the window. */
  debt: { time: number; cost: number } | undefined;
}

/** A limit on the cost in each window. Unless only starts count, a run weighs on every window, and is logged when it ends. */
export class RateBucket implements Bucket<RateTicket>, KeyedBucket {
  readonly log: SlidingLog;
  readonly #pacing: Pacing;
  #runs = 0;
  #runningCost = 0;
  #endedAt = 0;
  /** The end of a pause, or of the spacing after the last start; 0 once that has passed. */
  #closedUntil = 0;

  constructor(windows: readonly RateWindow[], pacing: Pacing) {
    this.log = new SlidingLog(windows);
    this.#pacing = pacing;
  }

  get maxCost(): number {
    let most = Infinity;
    for (const { limit } of this.log.windows) most = Math.min(most, limit);
    return most;
  }

  get idleSince(): number {
    return this.#runs > 0 ? Infinity : Math.max(this.#endedAt, this.#closedUntil);
  }

  get clearAt(): number {
    return this.log.clearAt;
  }

  waitMs(cost: number): number {
    const needed = cost + this.#unlogged;
    if (this.#closedUntil === 0 && this.log.surelyFits(needed)) return 0;
    const time = now();
    if (this.#closedUntil <= time) this.#closedUntil = 0;
    return Math.max(this.log.waitMs(needed, time), this.#closedUntil === 0 ? 0 : this.#closedUntil - time);
  }

  take(cost: number): RateTicket {
    const time = now();
    this.#runs++;
    this.#runningCost += cost;
    this.#space(time);
    if (this.#pacing.hold === 'start') this.log.record(time, cost, time);
    return { cost, estimate: cost, time, debt: undefined };
  }

  release(ticket: RateTicket | undefined): void {
    const time = now();
    const cost = ticket?.cost ?? 1;
    const { hold } = this.#pacing;
    this.#runs = Math.max(0, this.#runs - 1);
    this.#runningCost = this.#runs === 0 ? 0 : this.#runningCost - cost;
    this.#endedAt = time;
    if (hold !== 'start') this.log.record(hold === 'run' && ticket ? ticket.time : time, cost, time);
  }

  setCost(ticket: RateTicket, actual: number): void {
    const time = now();
    const cost = this.#pacing.hold === 'finish' ? actual : Math.min(actual, ticket.estimate);
    if (ticket.debt) this.log.record(ticket.debt.time, -ticket.debt.cost, time);
    ticket.debt = actual > cost ? { time, cost: actual - cost } : undefined;
    if (ticket.debt) this.log.record(time, ticket.debt.cost, time);
    this.#runningCost += cost - ticket.cost;
    if (this.#pacing.hold === 'start') this.log.record(ticket.time, cost - ticket.cost, time);
    ticket.cost = cost;
  }

  setStartTime(ticket: RateTicket, time: number): void {
    if (time <= ticket.time) return;
    if (this.#pacing.hold === 'start') {
      const present = now();
      this.log.record(ticket.time, -ticket.cost, present);
      this.log.record(time, ticket.cost, present);
    }
    ticket.time = time;
    this.#space(time);
  }

  pauseUntil(time: number): void {
    this.#closedUntil = Math.max(this.#closedUntil, time);
  }

  metrics(): ResourceGroupMetrics {
    const time = now();
    const { limit, used } = this.log.tightest(time);
    const isPaused = this.#closedUntil - time > this.#pacing.minSpacingMs;
    return metricsOf(limit, this.#runningCost, isPaused && limit < Infinity ? limit : used + this.#unlogged);
  }

  get #unlogged(): number {
    return this.#pacing.hold === 'start' ? 0 : this.#runningCost;
  }

  #space(startTime: number): void {
    const { minSpacingMs } = this.#pacing;
    if (minSpacingMs > 0) this.pauseUntil(startTime + minSpacingMs);
  }
}
