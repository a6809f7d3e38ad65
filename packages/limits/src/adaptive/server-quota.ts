import type { Quota } from '@fyflow/core';
import { type RateWindow, ROUNDING, SlidingLog } from '../sliding-log.ts';
import { type Call, DISORDER_MS } from './call.ts';
import { CallScale } from './call-scale.ts';

/** A window is taken to be this much longer, for calls that bunch up on their way. */
const MARGIN = 1.015;
const MOST_CATCH_UP = 2;
/** Less room than this part of the limit is no reason to catch up. */
const LEAST_SURPLUS = 0.05;
/** A request counts as one, so a smaller scale than this is noise. */
const LEAST_RIVALRY = 1.15;
/** How far one call's estimated cost may be off, as a part of it. */
const ESTIMATE_ERROR = 0.25;
/** A reset may have been rounded to seconds. */
const ROUNDED_MS = 1000;
/** A limit that changes by more than this factor is another quota's. */
const MOST_CHANGE = 4;

interface Report extends Quota {
  readonly call: Call;
  /** The server wrote it between the call's start and this. */
  readonly writtenBy: number;
  readonly receivedAt: number;
  readonly endsAt: number;
}

/**
 * What a server's reports say of one quota: how much may still start, and at what pace it lasts. A reset may be the end of a fixed window,
 * the time until a bucket is full, or until the oldest or the newest call leaves a sliding one. The longest is a window in each case.
 */
export class ServerQuota {
  readonly #isPaced: boolean;
  readonly #isScaled: boolean;
  /** By how the count moves, and by where it stands. A sliding window counts just what the log holds, and gives back unevenly. */
  readonly #byChange = new CallScale();
  readonly #byLevel = new CallScale();
  /** The starts here, over the server's window. What leaves it is sure to be free there, whatever the scheme. */
  readonly #log = new SlidingLog([{ limit: 0, windowMs: 1 }]);
  #last: Report | undefined;
  /** A report whose reset is still ahead, to compare later ones with. */
  #anchor: Report | undefined;
  /** The last report, unless a call has been refused since. */
  #comparable: Report | undefined;
  #remaining = 0;
  /** Cost that the last report may not count, beyond that of later starts. */
  #uncounted = 0;
  /** What it counts that is not in the log. */
  #foreign = 0;
  #limit = 0;
  #windowMs = 0;
  /** A bucket's is short, as it is nearly full. */
  #firstResetMs = 0;
  /** What had been sent at the last refusal. */
  #refusedAt = -Infinity;
  /** A reset that is given as a time has lost this much on its way. */
  #quickestMs = DISORDER_MS;
  /** Whether room has been seen to come back before its reset. */
  #refills = false;

  /** Where starts are paced, a slow reply's reset can safely count from when it was written. */
  constructor(isPaced: boolean, isScaled: boolean) {
    this.#isPaced = isPaced;
    this.#isScaled = isScaled;
  }

  get endsAt(): number {
    return this.#last?.endsAt ?? 0;
  }

  /** The server's own, until a window has passed with no word of it. */
  windowAt(time: number): RateWindow | undefined {
    return time < this.endsAt + this.#windowMs ? this.#log.windows[0] : undefined;
  }

  noteStart(call: Call): void {
    this.#log.record(call.time, call.cost, call.time);
    call.spent = this.#log.tightest(call.time).used;
  }

  /** `earlier` is the cost of the calls that started before this one and are still under way, and `sent` that of all starts so far. */
  note(quota: Quota, call: Call, earlier: number, sent: number, time: number): void {
    const last = this.#last;
    const writtenBy = Math.min(time, call.time + DISORDER_MS);
    const report = {
      ...quota,
      call,
      writtenBy,
      receivedAt: time,
      endsAt: (this.#isPaced ? writtenBy : time) + quota.resetMs,
    };
    if (last && call.serial < last.call.serial) {
      this.#noteOvertaken(report, last);
      return;
    }
    const limit = quota.limit ?? Math.max(this.#limit, quota.remaining + call.cost);
    if (last && limit === this.#limit) this.#compare(report, last);
    else this.#anchor = report;
    this.#quickestMs = Math.min(this.#quickestMs, time - call.time);
    this.#setWindow(limit, quota.resetMs);
    if (last === undefined) {
      this.#firstResetMs = quota.resetMs;
      this.#log.record(time, Math.min(sent, limit - quota.remaining + sent - call.mark), time);
    }
    if (quota.remaining > 0) this.#byLevel.add(limit - quota.remaining, call.spent ?? call.mark, 1);
    this.#last = this.#comparable = report;
    this.#remaining = quota.remaining;
    this.#uncounted = Math.min(call.beside, earlier);
    this.#foreign = Math.max(0, (limit - quota.remaining) / this.#factor - (call.spent ?? call.mark));
  }

  /** What has been sent changes by this much, but a report has already counted its own call and the earlier ones. */
  noteCorrection(call: Call, change: number, time: number): void {
    if (this.#last && call.serial <= this.#last.call.serial) this.#uncounted -= change;
    this.#log.record(call.time, change, time);
  }

  /** A server does not count what it refuses. */
  noteRefusal(call: Call, sent: number, time: number): void {
    this.#refusedAt = sent;
    this.#comparable = undefined;
    this.#byChange.takeBackLast();
    this.#log.record(call.time, -call.cost, time);
  }

  waitMs(cost: number, sent: number, time: number): number {
    const leftMs = this.endsAt - time;
    // A cost other than 1 is an estimate, and the error of a sum of them grows with its root.
    const doubt = this.#isScaled && cost > 1 ? ESTIMATE_ERROR : 0;
    if (leftMs > 0 && this.#factor * cost * (1 + doubt) <= this.#roomAt(sent) + ROUNDING) return 0;
    const spare = doubt * Math.sqrt((cost * this.#limit) / this.#factor);
    const loggedMs = (foreign: number): number => this.#log.waitMs(cost + spare + foreign, time, 1 / this.#factor);
    if (leftMs > 0) return this.#refills ? Math.min(leftMs, loggedMs(this.#foreign)) : leftMs;
    return this.#isPaced && this.windowAt(time) ? Math.min(leftMs + this.#windowMs, loggedMs(0)) : 0;
  }

  /** Whether the server has room for sure, or has refused nothing for a whole limit's worth. */
  isTrusted(sent: number, time: number): boolean {
    if (time < this.endsAt && this.#roomAt(sent) > 0) return true;
    return this.#factor * (sent - this.#refusedAt) > this.#limit && this.windowAt(time) !== undefined;
  }

  /** In cost for each millisecond. It is higher while room would otherwise be left at the reset. */
  paceAt(sent: number, time: number): number {
    if (this.#windowMs === 0 || this.#limit === 0) return Infinity;
    const even = this.#limit / this.#windowMs;
    const room = time < this.endsAt ? this.#roomAt(sent) : 0;
    const rest = this.#refills && room > LEAST_SURPLUS * this.#limit ? Infinity : room && room / (this.endsAt - time);
    return Math.min(MOST_CATCH_UP * even, Math.max(even, rest)) / this.#factor;
  }

  get #factor(): number {
    if (!this.#isScaled) return 1;
    const isSliding = this.#refills && this.#windowMs < MOST_CHANGE * this.#firstResetMs;
    const { value } = isSliding ? this.#byLevel : this.#byChange;
    return this.#last?.call.cost === 1 && value < LEAST_RIVALRY ? 1 : value;
  }

  #roomAt(sent: number): number {
    return this.#remaining - this.#factor * (sent - (this.#last as Report).call.mark + this.#uncounted);
  }

  #setWindow(limit: number, resetMs: number): void {
    const isOther = limit > MOST_CHANGE * this.#limit || this.#limit > MOST_CHANGE * limit;
    if (limit === this.#limit && resetMs <= this.#windowMs && this.#last) return;
    this.#limit = limit;
    this.#windowMs = Math.max(isOther ? 0 : this.#windowMs, resetMs);
    const lostMs = Math.min(this.#quickestMs, (MARGIN - 1) * this.#windowMs);
    this.#log.setWindows([{ limit, windowMs: Math.ceil(MARGIN * this.#windowMs + lostMs) || 1 }]);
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
    if (last !== this.#comparable || !(this.#refills || isBeforeReset(report, last))) return;
    const fullInMs = Math.min(this.#windowMs, last.resetMs + last.receivedAt - last.call.time);
    const part = this.#refills ? Math.min(1, (report.call.time - last.call.time) / fullInMs) || 0 : 0;
    const refilled = part * (this.#limit - last.remaining);
    const counted = last.remaining - report.remaining + refilled;
    this.#byChange.add(counted, report.call.mark - last.call.mark, report.call.serial - last.call.serial);
  }
}

function isBeforeReset(report: Report, earlier: Report): boolean {
  return report.writtenBy < earlier.call.time + earlier.resetMs - Math.min(earlier.resetMs / 2, ROUNDED_MS);
}

/** A fixed window goes on ending at the same time. */
function hasMovedOn(report: Report, earlier: Report, windowMs: number): boolean {
  return report.call.time + report.resetMs > earlier.receivedAt + earlier.resetMs + Math.min(windowMs / 4, ROUNDED_MS);
}
