import type { Quota } from '@fyflow/core';
import { ROUNDING } from '../sliding-log.ts';
import { type Call, DISORDER_MS } from './call.ts';

/** The pace leaves this much of the quota for calls that bunch up on their way. */
const MARGIN = 1.02;
const MOST_CATCH_UP = 2;
const SPARE_COST = 1;
/** Less room than this part of the limit is no reason to catch up. */
const LEAST_SURPLUS = 0.05;
/** A reset may have been rounded to seconds. */
const ROUNDED_MS = 1000;
/** A limit that changes by more than this factor is another quota's. */
const MOST_CHANGE = 4;
/** What a call costs at the server is judged over about this many calls, and not before the first few. */
const SCALE_MEMORY = 64;
const LEAST_SCALE_CALLS = 4;

interface Report extends Quota {
  readonly call: Call;
  /** The server wrote it between the call's start and this. */
  readonly writtenBy: number;
  readonly endsAt: number;
}

/**
 * What a server's reports say of one quota: how much may still start, and at what pace it lasts. A reset may be the end of a fixed window,
 * the time until a bucket is full, or until the oldest or the newest call leaves a sliding one. The longest is then a window in each case.
 */
export class ServerQuota {
  readonly #isPaced: boolean;
  #last: Report | undefined;
  /** A report whose reset is still ahead, to compare later ones with. */
  #anchor: Report | undefined;
  /** Cost that the last report may not count, beyond that of later starts. */
  #uncounted = 0;
  #remaining = 0;
  #limit = 0;
  /** In the first window after this, a sliding one has nothing to give back. */
  #firstAt = Infinity;
  /** A limit that has been lowered leaves a debt, which no report shows. */
  #paidAt = 0;
  #windowMs = 0;
  /** Whether room has been seen to come back before its reset. */
  #refills = false;
  /** What the server has counted, and what was started here meanwhile. Other clients and a wrong estimate both set them apart. */
  #counted = 0;
  #started = 0;
  #calls = 0;

  /** Where starts are paced, a slow reply's reset can safely count from when it was written. */
  constructor(isPaced: boolean) {
    this.#isPaced = isPaced;
  }

  get endsAt(): number {
    return this.#last?.endsAt ?? 0;
  }

  /** `earlier` is the cost of the calls that started before this one and are still under way. */
  note(quota: Quota, call: Call, earlier: number, time: number): void {
    const last = this.#last;
    const writtenBy = Math.min(time, call.time + DISORDER_MS);
    const report = { ...quota, call, writtenBy, endsAt: (this.#isPaced ? writtenBy : time) + quota.resetMs };
    if (last && call.serial < last.call.serial) {
      this.#noteOvertaken(report, last);
      return;
    }
    const limit = quota.limit ?? Math.max(this.#limit, quota.remaining + call.cost);
    const isOther = limit > MOST_CHANGE * this.#limit || this.#limit > MOST_CHANGE * limit;
    const debt = this.#limit - (last?.remaining ?? 0) - limit;
    if (!isOther && debt > 0 && quota.remaining === 0)
      this.#paidAt = time + Math.min(quota.resetMs, (this.#windowMs * debt) / (debt + limit));
    this.#firstAt = Math.min(this.#firstAt, time);
    if (last && limit === this.#limit) this.#compare(report, last);
    else this.#anchor = report;
    this.#windowMs = Math.max(isOther ? 0 : this.#windowMs, quota.resetMs);
    this.#limit = limit;
    this.#last = report;
    this.#remaining = quota.remaining;
    this.#uncounted = Math.min(call.beside, earlier);
  }

  /** What has been sent changes by this much, but a report has already counted its own call and the earlier ones. */
  noteCorrection(call: Call, change: number): void {
    if (this.#last && call.serial <= this.#last.call.serial) this.#uncounted -= change;
  }

  /** A server does not count what it refuses. */
  noteRefusal(call: Call): void {
    this.#started = Math.max(0, this.#started - call.cost);
  }

  /** `sent` is the cost of all starts so far. */
  waitMs(cost: number, sent: number, time: number): number {
    // An estimate may be too low, and room may come back in lumps.
    const spare = this.#refills && cost > 1 ? SPARE_COST : 0;
    const lacking = (1 + spare) * this.#scale * cost - this.#roomAt(sent, time);
    const waitMs = lacking <= ROUNDING ? 0 : Math.min(this.endsAt - time, lacking / this.#refillRate);
    return Math.max(0, waitMs, this.#paidAt - time);
  }

  /** Whether the server has room for sure. */
  hasRoom(sent: number, time: number): boolean {
    return time < this.endsAt && this.#roomAt(sent, time) > 0;
  }

  /** In cost for each millisecond. It is higher while room would otherwise be left at the reset. */
  paceAt(sent: number, time: number): number {
    if (this.#windowMs === 0 || this.#limit === 0) return Infinity;
    const even = this.#limit / this.#windowMs;
    const room = time < this.endsAt ? this.#roomAt(sent, time) : 0;
    const spread = room && room / (this.endsAt - time);
    const rest =
      this.#refills && time > this.#firstAt + this.#windowMs && room > LEAST_SURPLUS * this.#limit
        ? 2 * spread + this.#refillRate
        : spread;
    return Math.min(MOST_CATCH_UP * even, Math.max(even, rest)) / MARGIN / this.#scale;
  }

  get #scale(): number {
    return this.#isPaced && this.#calls >= LEAST_SCALE_CALLS && this.#counted > 0 && this.#started > 0
      ? this.#counted / this.#started
      : 1;
  }

  get #refillRate(): number {
    const { remaining, resetMs } = this.#last as Report;
    return this.#refills && resetMs > 0 ? Math.max(0, this.#limit - remaining) / resetMs : 0;
  }

  #roomAt(sent: number, time: number): number {
    const { call, writtenBy } = this.#last as Report;
    return this.#remaining + this.#refillRate * (time - writtenBy) - this.#scale * (sent - call.mark + this.#uncounted);
  }

  /** Its call may have reached the server later all the same. A much nearer reset is that of an earlier window. */
  #noteOvertaken({ call, remaining, resetMs }: Report, last: Report): void {
    if (last.call.time - call.time > DISORDER_MS) return;
    this.#uncounted -= Math.min(Math.max(0, this.#uncounted), call.cost);
    if (resetMs >= last.resetMs / 2) this.#remaining = Math.min(this.#remaining, remaining);
  }

  #compare(report: Report, last: Report): void {
    const anchor = this.#anchor as Report;
    if (!isBeforeReset(report, anchor)) this.#anchor = report;
    else if (hasMovedOn(report, anchor, this.#windowMs)) this.#refills = true;
    const started = report.call.mark - last.call.mark;
    if (report.call === last.call || !(this.#refills || isBeforeReset(report, last))) return;
    const refilled =
      last.resetMs > 0 ? this.#refillRate * Math.min(last.resetMs, report.call.time - last.call.time) : 0;
    const calls = report.call.serial - last.call.serial;
    const kept = SCALE_MEMORY / (SCALE_MEMORY + calls);
    this.#counted = kept * this.#counted + last.remaining - report.remaining + refilled;
    this.#started = kept * this.#started + started;
    this.#calls += calls;
  }
}

function isBeforeReset(report: Report, earlier: Report): boolean {
  return report.writtenBy < earlier.call.time + earlier.resetMs - Math.min(earlier.resetMs / 2, ROUNDED_MS);
}

/** A fixed window goes on ending at the same time. */
function hasMovedOn(report: Report, earlier: Report, windowMs: number): boolean {
  return report.call.time + report.resetMs > earlier.writtenBy + earlier.resetMs + Math.min(windowMs / 4, ROUNDED_MS);
}
