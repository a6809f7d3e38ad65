import type { Quota, ResourceGroupMetrics, Setback, Usage } from '@fyflow/core';
import { now } from '@fyflow/core/support';
import { type Call, DISORDER_MS } from './adaptive/call.ts';
import { RateFeedback } from './adaptive/rate-feedback.ts';
import { type Bucket, metricsOf, type Spacing, type Ticket } from './bucket.ts';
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
  readonly adaptive: boolean;
  readonly isShared: boolean;
}

export interface RateTicket extends Ticket, Omit<Call, 'cost' | 'time'> {
  /** When the run started, as a `performance.now()`. */
  time: number;
  /** The bucket's, until `endHold`. */
  hold: RateHold;
  /** The cost that it started with. */
  readonly estimate: number;
  /** False from `awaitStart` until the run has begun. */
  hasBegun: boolean;
  /** What it spent beyond its estimate. That counts from when it was told, as its start may have left the window. */
  debt:
    | {
        /** When it was told. */
        time: number;
        /** How much it was. */
        cost: number;
      }
    | undefined;
}

/** A limit on the cost in each window. Unless only starts count, a run weighs on every window, and is logged when it ends. */
export class RateBucket implements Bucket<RateTicket>, KeyedBucket {
  readonly log: SlidingLog;
  readonly #pacing: Pacing;
  #runs = 0;
  #runningCost = 0;
  /** The part of that which has been logged, as its hold has ended. */
  #loggedCost = 0;
  #endedAt = 0;
  /** Only kept where starts are spaced. */
  #startedAt = 0;
  /** Each is 0 once it has passed. */
  #pausedUntil = 0;
  #spacedUntil = 0;
  /** Runs that have their permit and could begin at any moment. */
  #unbegunRuns = 0;
  #unbegunCost = 0;
  /** As in `Call`, for the last start. */
  #serial = 0;
  #sent = 0;
  #recent = 0;
  #takenAt = 0;
  /** Undefined until a server has had something to say, unless it is adaptive. */
  #feedback: RateFeedback | undefined;

  constructor(windows: readonly RateWindow[], pacing: Pacing) {
    this.log = new SlidingLog(windows);
    this.#pacing = pacing;
    if (pacing.adaptive) this.#feedback = new RateFeedback(this.log, true, pacing.isShared);
  }

  get maxCost(): number {
    let most = Infinity;
    for (const { limit } of this.log.windows) most = Math.min(most, limit);
    return most;
  }

  get idleSince(): number {
    return this.#runs > 0 ? Infinity : Math.max(this.#endedAt, this.#pausedUntil, this.#spacedUntil);
  }

  get clearAt(): number {
    return Math.max(this.log.clearAt, this.#feedback?.mattersUntil ?? 0);
  }

  get learnedWindow(): RateWindow | undefined {
    return this.#feedback?.windowAt(now());
  }

  get logsEnds(): boolean {
    return this.#pacing.hold === 'finish';
  }

  get countsRuns(): boolean {
    return this.#pacing.hold !== 'start';
  }

  get unlogged(): number {
    return this.countsRuns ? Math.max(0, this.#runningCost - this.#loggedCost) : this.#unbegunCost;
  }

  get spacing(): Spacing | undefined {
    const ms = this.#pacing.minSpacingMs;
    return ms === 0 ? undefined : { ms, startedAt: this.#startedAt, isOpening: this.#unbegunRuns > 0 };
  }

  waitMs(cost: number, share = 1): number {
    const needed = cost + this.unlogged;
    if (this.#unbegunRuns > 0 && this.#pacing.minSpacingMs > 0) return Infinity;
    let closedUntil = Math.max(this.#pausedUntil, this.#spacedUntil);
    if (share < 1 && this.#startedAt > 0)
      closedUntil = Math.max(closedUntil, this.#startedAt + this.#pacing.minSpacingMs / share);
    const feedback = this.#feedback;
    if (closedUntil === 0 && share === 1 && feedback === undefined && this.log.surelyFits(needed)) return 0;
    const time = now();
    if (closedUntil <= time) this.#pausedUntil = this.#spacedUntil = 0;
    return Math.max(
      this.log.waitMs(needed, time, share),
      closedUntil - time,
      feedback?.waitMs(cost, this.#sent, time) ?? 0,
    );
  }

  take(cost: number): RateTicket {
    const time = now();
    this.#runs++;
    this.#runningCost += cost;
    this.#space(time);
    if (this.#pacing.hold === 'start') this.log.record(time, cost, time);
    const beside = this.#recent * Math.max(0, 1 - (time - this.#takenAt) / DISORDER_MS);
    this.#recent = beside + cost;
    this.#takenAt = time;
    this.#sent += cost;
    const ticket = {
      cost,
      estimate: cost,
      time,
      hold: this.#pacing.hold,
      hasBegun: true,
      debt: undefined,
      serial: ++this.#serial,
      mark: this.#sent,
      beside,
      spent: undefined,
    };
    this.#feedback?.noteStart(ticket);
    return ticket;
  }

  /** Keeps a start that was just taken counting until it really happens. False if the run counts meanwhile anyway. */
  awaitStart(ticket: RateTicket): boolean {
    const { hold, minSpacingMs } = this.#pacing;
    if (hold !== 'start' && minSpacingMs === 0) return false;
    if (hold === 'start') this.log.record(ticket.time, -ticket.cost, ticket.time);
    ticket.hasBegun = false;
    this.#spacedUntil = 0;
    this.#unbegunRuns++;
    this.#unbegunCost += ticket.cost;
    return true;
  }

  release(ticket: RateTicket | undefined): void {
    const time = now();
    const cost = ticket?.cost ?? 1;
    const { hold } = ticket ?? this.#pacing;
    this.#runs = Math.max(0, this.#runs - 1);
    if (hold !== this.#pacing.hold) this.#loggedCost = this.#runs === 0 ? 0 : this.#loggedCost - cost;
    this.#runningCost = this.#runs === 0 ? 0 : this.#runningCost - cost;
    this.#endedAt = time;
    if (ticket) this.#feedback?.noteEnd(time - ticket.time);
    if (ticket?.hasBegun === false) this.#stopAwaiting(ticket);
    else if (hold !== 'start') this.log.record(hold === 'run' && ticket ? ticket.time : time, cost, time);
  }

  /** Logs a run as its end would. From then on it counts as a start alone. */
  endHold(ticket: RateTicket): void {
    const time = now();
    if (!ticket.hasBegun) this.setStartTime(ticket, time);
    if (ticket.hold === 'start') return;
    if (ticket.hold === 'finish') ticket.time = time;
    ticket.hold = 'start';
    this.#loggedCost += ticket.cost;
    this.log.record(ticket.time, ticket.cost, time);
  }

  setCost(ticket: RateTicket, actual: number): void {
    const time = now();
    const cost = ticket.hold === 'finish' ? actual : Math.min(actual, ticket.estimate);
    const change = actual - ticket.cost - (ticket.debt?.cost ?? 0);
    this.#sent += change;
    this.#feedback?.noteCorrection(ticket, change, time);
    if (ticket.debt) this.log.record(ticket.debt.time, -ticket.debt.cost, time);
    ticket.debt = actual > cost ? { time, cost: actual - cost } : undefined;
    if (ticket.debt) this.log.record(time, ticket.debt.cost, time);
    this.#runningCost += cost - ticket.cost;
    if (!ticket.hasBegun) this.#unbegunCost += cost - ticket.cost;
    else if (ticket.hold === 'start') this.log.record(ticket.time, cost - ticket.cost, time);
    if (ticket.hold !== this.#pacing.hold) this.#loggedCost += cost - ticket.cost;
    ticket.cost = cost;
  }

  setStartTime(ticket: RateTicket, time: number): void {
    const { hasBegun, cost } = ticket;
    if (hasBegun && time <= ticket.time) return;
    const startTime = Math.max(time, ticket.time);
    if (ticket.hold === 'start') {
      const present = now();
      if (hasBegun) this.log.record(ticket.time, -cost, present);
      this.log.record(startTime, cost, present);
    }
    if (!hasBegun) this.#stopAwaiting(ticket);
    ticket.time = startTime;
    this.#space(startTime);
  }

  pauseUntil(time: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, time);
  }

  resume(): void {
    this.#pausedUntil = 0;
    this.#feedback?.rampUp(undefined, 0);
  }

  /** Has starts come back gradually after its present pause. */
  rampUp(): void {
    this.#ensureFeedback().rampUp(this.#pausedUntil, now());
  }

  /** Returns how long to pause. */
  backOff(ticket: RateTicket | undefined, setback: Setback): number {
    return this.#ensureFeedback().backOff(ticket, setback, this.#sent, now());
  }

  reportQuota(ticket: RateTicket, quota: Quota): void {
    const earlier = Math.max(0, this.#runningCost - ticket.cost - (this.#sent - ticket.mark));
    this.#ensureFeedback().noteQuota(quota, ticket, earlier, this.#sent, now());
  }

  metrics(): ResourceGroupMetrics {
    const time = now();
    const window = this.log.tightest(time);
    const limit = this.#feedback?.limitIn(window, this.#sent, time) ?? window.limit;
    const isPaused = this.#pausedUntil > time;
    const metrics = metricsOf(
      limit,
      this.#runningCost,
      isPaused && limit < Infinity ? limit : window.used + this.unlogged,
    );
    return this.#pacing.adaptive ? { ...metrics, ceiling: window.limit } : metrics;
  }

  spending(): Pick<Usage, 'used' | 'windowMs' | 'pausedMs'> {
    const time = now();
    const { used, windowMs } = this.log.tightest(time);
    const pausedMs = Math.ceil(this.#pausedUntil - time);
    return { used: used + this.unlogged, windowMs, ...(pausedMs > 0 && { pausedMs }) };
  }

  #ensureFeedback(): RateFeedback {
    this.#feedback ??= new RateFeedback(this.log, false, this.#pacing.isShared);
    return this.#feedback;
  }

  #stopAwaiting(ticket: RateTicket): void {
    ticket.hasBegun = true;
    this.#unbegunCost = --this.#unbegunRuns === 0 ? 0 : this.#unbegunCost - ticket.cost;
  }

  #space(startTime: number): void {
    const { minSpacingMs } = this.#pacing;
    if (minSpacingMs === 0) return;
    this.#startedAt = Math.max(this.#startedAt, startTime);
    this.#spacedUntil = Math.max(this.#spacedUntil, startTime + minSpacingMs);
  }
}
