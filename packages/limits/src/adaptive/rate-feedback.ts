import type { Quota, Setback } from '@fyflow/core';
import { type RateWindow, type SlidingLog, shortestOf } from '../sliding-log.ts';
import type { Call } from './call.ts';
import { type Bounds, Pace } from './pace.ts';
import { Ramp } from './ramp.ts';
import { ServerQuota } from './server-quota.ts';

/** What a server has taught one rate. It only ever holds starts back, beneath the windows. */
export class RateFeedback {
  readonly #log: SlidingLog;
  readonly #isShared: boolean;
  /** Only for an adaptive rate, whose starts need no ramp. */
  readonly #pace: Pace | undefined;
  #ramp: Ramp | undefined;
  #quota: ServerQuota | undefined;

  constructor(log: SlidingLog, isAdaptive: boolean, isShared: boolean) {
    this.#isShared = isShared;
    this.#log = log;
    this.#pace = isAdaptive ? new Pace() : undefined;
  }

  /** Until then it would be wrong to forget it. */
  get mattersUntil(): number {
    return this.#quota?.endsAt ?? 0;
  }

  /** `sent` is the cost of all starts so far. */
  waitMs(cost: number, sent: number, time: number): number {
    if (this.#ramp?.isOver(time)) this.#ramp = undefined;
    const opensAt = this.#pace?.opensAt(this.#bounds(sent, time), time) ?? this.#ramp?.opensAt ?? 0;
    return Math.max(0, opensAt - time, this.#quota?.waitMs(cost, sent, time) ?? 0);
  }

  /** The server's window, for a store to hold all processes to. */
  windowAt(time: number): RateWindow | undefined {
    return this.#pace && this.#quota?.windowAt(time);
  }

  /** What the pace allows in this window. */
  limitIn({ limit, windowMs }: RateWindow, sent: number, time: number): number {
    const bounds = this.#bounds(sent, time);
    const rate = this.#pace?.rateUnder(bounds) ?? Infinity;
    return rate < bounds.ceiling ? Math.min(limit, rate * windowMs) : limit;
  }

  noteStart(call: Call): void {
    this.#ramp?.noteStart();
    this.#quota?.noteStart(call);
    this.#pace?.noteStart(call, this.#bounds(call.mark - call.cost, call.time));
  }

  noteEnd(ms: number): void {
    this.#pace?.search.noteEnd(ms);
  }

  noteCorrection(call: Call, change: number, time: number): void {
    this.#quota?.noteCorrection(call, change, time);
    this.#pace?.noteCorrection(change);
  }

  noteQuota(quota: Quota, call: Call, earlier: number, sent: number, time: number): void {
    const isPaced = this.#pace !== undefined;
    // With a store, that is what counts the other processes.
    this.#quota ??= new ServerQuota(isPaced, isPaced && !this.#isShared);
    this.#quota.note(quota, call, earlier, sent, time);
  }

  /** Returns how long to pause. */
  backOff(call: Call | undefined, setback: Setback, sent: number, time: number): number {
    if (call && setback.kind === 'refusal') this.#quota?.noteRefusal(call, sent, time);
    if (this.#pace && call) return this.#pace.backOff(call, setback, this.#bounds(sent, time), time);
    return setback.kind === 'refusal' ? setback.waitMs : 0;
  }

  /** With no time, starts come back at once. */
  rampUp(from: number | undefined, time: number): void {
    const { limit, windowMs } = shortestOf(this.#log.windows);
    this.#ramp = from === undefined ? undefined : new Ramp(from, from - time, limit, windowMs);
  }

  /** A longer window is a budget, and spreading that out would leave the shortest unused. */
  #bounds(sent: number, time: number): Bounds {
    const { limit, windowMs } = shortestOf(this.#log.windows);
    const quota = this.#quota;
    return {
      ceiling: limit / windowMs || Infinity,
      reported: quota?.paceAt(sent, time) ?? Infinity,
      isTrusted: quota?.isTrusted(sent, time) === true,
    };
  }
}
