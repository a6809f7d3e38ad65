import type { ResourceGroupMetrics } from '@fyflow/core';
import { now } from '@fyflow/core/support';
import { metricsOf, type Ticket } from '../bucket.ts';
import { ConcurrentBucket } from '../concurrent-bucket.ts';
import { ROUNDING } from '../sliding-log.ts';
import { ConcurrencySearch } from './concurrency-search.ts';

const LONGEST_OPENING_STEP_MS = 250;
/** A run is no longer waited for once this many times as many have started after it as are under way. */
const MOST_OVERTAKING = 4;

interface TimedTicket extends Ticket {
  /** Undefined once its length says nothing of the service. */
  startedAt: number | undefined;
  readonly epoch: number;
  /** What was held once it had started. */
  readonly load: number;
  endedAt: number | undefined;
  /** The one that started after it, or null once it has left the line. */
  next: TimedTicket | undefined | null;
}

/** A limit on concurrency beneath `maxCost`. With nothing under way, any cost that fits that ceiling may start. */
export class AdaptiveBucket extends ConcurrentBucket {
  readonly #search = new ConcurrencySearch();
  /** When a run last ended, or began alone. */
  #activeAt = -Infinity;
  /** Runs are judged in the order of their starts. By their ends, a rising load would seem quick and an ebbing one slow. */
  #oldest: TimedTicket | undefined;
  #newest: TimedTicket | undefined;
  #unjudged = 0;
  /** It follows the starts, as an ebb would otherwise pass over all long runs together. */
  #mostUnjudged = 0;
  /** Runs that wait for children, and their costs. They count only towards the ceiling. */
  readonly #waiting = new Map<Ticket, number>();
  #waitingCost = 0;

  override get idleSince(): number {
    return this.runs > 0 ? Infinity : this.#activeAt;
  }

  override waitMs(cost: number, share?: number): number {
    const search = this.#search;
    const waitMs = super.waitMs(cost, share);
    if (this.runs === this.#waiting.size || this.#load + cost <= Math.min(this.maxCost, search.limit) + ROUNDING)
      return waitMs;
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
    const { epoch } = this.#search;
    const ticket = {
      cost,
      startedAt,
      epoch,
      load: this.#load,
      endedAt: undefined,
      next: undefined,
    };
    if (this.#oldest && this.#newest) this.#newest.next = ticket;
    else this.#oldest = ticket;
    this.#newest = ticket;
    this.#unjudged++;
    this.#mostUnjudged = Math.max(this.#mostUnjudged - 1, MOST_OVERTAKING * this.runs);
    return ticket;
  }

  override release(ticket: TimedTicket | undefined): void {
    this.#activeAt = now();
    if (ticket) ticket.endedAt = this.#activeAt;
    if (ticket && this.#waiting.size > 0) this.#stopWaiting(ticket);
    if (ticket?.next === null) this.#judge(ticket);
    for (let run = this.#oldest; run && this.#isDue(run); run = this.#oldest) {
      this.#oldest = run.next ?? undefined;
      this.#unjudged--;
      run.next = null;
      this.#judge(run);
    }
    super.release(ticket);
  }

  override backOff(ticket: TimedTicket, mayFall: boolean): void {
    ticket.startedAt = undefined;
    if (mayFall) this.#search.setBack(ticket.epoch, this.#load);
  }

  override endHold(ticket: TimedTicket): void {
    ticket.startedAt = undefined;
    this.#waiting.set(ticket, ticket.cost);
    this.#waitingCost += ticket.cost;
  }

  override metrics(): ResourceGroupMetrics {
    const { unlogged, maxCost } = this;
    const { isOpening, limit } = this.#search;
    return { ...metricsOf(isOpening ? maxCost : Math.min(maxCost, limit), unlogged, unlogged), ceiling: maxCost };
  }

  get #load(): number {
    return Math.max(0, this.unlogged - this.#waitingCost);
  }

  #stopWaiting(ticket: Ticket): void {
    const cost = this.#waiting.get(ticket) ?? 0;
    this.#waiting.delete(ticket);
    this.#waitingCost = this.#waiting.size === 0 ? 0 : this.#waitingCost - cost;
  }

  #isDue({ endedAt }: TimedTicket): boolean {
    return endedAt !== undefined || this.#unjudged > this.#mostUnjudged;
  }

  #judge({ cost, startedAt, endedAt, epoch, load }: TimedTicket): void {
    if (startedAt === undefined || endedAt === undefined || cost === 0) return;
    this.#search.noteRun(endedAt - startedAt, epoch, load, {
      held: this.#load,
      runs: this.runs,
      ceiling: this.maxCost,
    });
  }
}
