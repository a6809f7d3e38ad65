import type { ResourceGroupMetrics } from '@fyflow/core';
import { now } from '@fyflow/core/support';
import { metricsOf, type Ticket } from '../bucket.ts';
import { ConcurrentBucket } from '../concurrent-bucket.ts';
import { ROUNDING } from '../sliding-log.ts';
import { ConcurrencySearch } from './concurrency-search.ts';

const LONGEST_OPENING_STEP_MS = 250;

interface TimedTicket extends Ticket {
  /** Undefined once its length says nothing of the service. */
  startedAt: number | undefined;
  readonly epoch: number;
  /** What was held once it had started. */
  readonly load: number;
}

/** A limit on concurrency beneath `maxCost`. With nothing under way, any cost that fits that ceiling may start. */
export class AdaptiveBucket extends ConcurrentBucket {
  readonly #search = new ConcurrencySearch();
  /** When a run last ended, or began alone. */
  #activeAt = -Infinity;

  override get idleSince(): number {
    return this.runs > 0 ? Infinity : this.#activeAt;
  }

  override waitMs(cost: number, share?: number): number {
    const search = this.#search;
    const waitMs = super.waitMs(cost, share);
    if (this.runs === 0 || this.unlogged + cost <= Math.min(this.maxCost, search.limit) + ROUNDING) return waitMs;
    search.noteBinding();
    if (!search.isOpening || waitMs > 0) return Infinity;
    const leftMs = this.#activeAt + LONGEST_OPENING_STEP_MS - now();
    if (leftMs <= 0) search.open();
    return Math.max(0, leftMs);
  }

  override take(cost: number): TimedTicket {
    const startedAt = now();
    if (this.runs === 0) this.#activeAt = startedAt;
    super.take(cost);
    return { cost, startedAt, epoch: this.#search.epoch, load: this.unlogged };
  }

  override release(ticket: TimedTicket | undefined): void {
    this.#activeAt = now();
    if (ticket?.startedAt !== undefined && ticket.cost > 0)
      this.#search.noteRun(this.#activeAt - ticket.startedAt, ticket.load, {
        held: this.unlogged,
        runs: this.runs,
        ceiling: this.maxCost,
      });
    super.release(ticket);
  }

  override backOff(ticket: TimedTicket, mayFall: boolean): void {
    ticket.startedAt = undefined;
    if (mayFall) this.#search.setBack(ticket.epoch, this.unlogged);
  }

  override metrics(): ResourceGroupMetrics {
    const { unlogged, maxCost } = this;
    const { isOpening, limit } = this.#search;
    return { ...metricsOf(isOpening ? maxCost : Math.min(maxCost, limit), unlogged, unlogged), ceiling: maxCost };
  }
}
