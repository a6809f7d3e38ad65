import type { ResourceGroupMetrics } from '@fyflow/core';
import { type Bucket, metricsOf, type Ticket } from './bucket.ts';
import type { KeyedBucket } from './keyed-buckets.ts';
import { ROUNDING } from './sliding-log.ts';

/** A limit on the cost that is held at once. */
export class ConcurrentBucket implements Bucket, KeyedBucket {
  maxCost: number;
  protected runs = 0;
  #held = 0;

  constructor(limit: number) {
    this.maxCost = limit;
  }

  get idleSince(): number {
    return this.runs > 0 ? Infinity : -Infinity;
  }

  get clearAt(): number {
    return this.idleSince;
  }

  get countsRuns(): boolean {
    return true;
  }

  get unlogged(): number {
    return this.#held;
  }

  waitMs(cost: number, share = 1): number {
    return this.maxCost > 0 && this.#held + cost <= this.maxCost * share + ROUNDING ? 0 : Infinity;
  }

  take(cost: number): Ticket {
    this.runs++;
    this.#held += cost;
    return { cost };
  }

  release(ticket: Ticket | undefined): void {
    this.runs = Math.max(0, this.runs - 1);
    this.#held = this.runs === 0 ? 0 : this.#held - (ticket?.cost ?? 1);
  }

  setCost(ticket: Ticket, cost: number): void {
    this.#held += cost - ticket.cost;
    ticket.cost = cost;
  }

  /** Only an adaptive one learns. */
  backOff(_ticket: Ticket, _mayFall: boolean): void {}

  endHold(_ticket: Ticket): void {}

  metrics(): ResourceGroupMetrics {
    return metricsOf(this.maxCost, this.#held, this.#held);
  }
}
