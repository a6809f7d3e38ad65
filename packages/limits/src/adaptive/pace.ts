import type { Setback } from '@fyflow/core';
import type { Call } from './call.ts';
import { RateSearch } from './rate-search.ts';

/** Starts that a late timer has missed may follow at once, for this long. */
const SLACK_MS = 10;
/** A start this soon after its turn shows that calls wait for the pace. */
const PROMPT_MS = 50;
const LONGEST_VERDICT_MS = 1000;

/** What bounds a pace, in cost for each millisecond. */
export interface Bounds {
  readonly ceiling: number;
  /** By the server's reports. */
  readonly reported: number;
  /** Whether those are enough to go by, whatever has been refused before. */
  readonly isTrusted: boolean;
}

/** Spreads the starts of an adaptive rate evenly. A start is charged afterwards, so any cost gets its turn. */
export class Pace {
  readonly search = new RateSearch();
  #lastAt = -Infinity;
  /** The cost that has been started from then on. */
  #owed = 0;
  #heldUntil = -Infinity;
  /** After a try that follows a pause, the next waits until that could have been refused. */
  #verdictAt = 0;
  #verdictMs = 0;

  rateUnder({ ceiling, reported, isTrusted }: Bounds): number {
    const { search } = this;
    return Math.min(ceiling, reported, isTrusted && reported < Infinity ? Infinity : search.rate);
  }

  opensAt(bounds: Bounds, time: number): number {
    const opensAt = Math.max(this.#verdictAt, this.#dueAt(bounds));
    if (opensAt > time) this.#heldUntil = opensAt;
    return opensAt;
  }

  noteStart(call: Call, bounds: Bounds): void {
    const { search } = this;
    const hasWaited = call.time < this.#heldUntil + PROMPT_MS;
    const isBinding = hasWaited && (search.hasFallen || search.rate <= bounds.reported);
    this.#lastAt = Math.max(Math.min(this.#dueAt(bounds), call.time), call.time - (hasWaited ? SLACK_MS : 0));
    this.#owed = call.cost;
    this.#verdictAt = search.isProbing ? call.time + this.#verdictMs : 0;
    search.noteStart(call, bounds.ceiling, isBinding);
  }

  noteCorrection(change: number): void {
    this.#owed += change;
    this.search.noteCorrection(change);
  }

  /** Returns how long to pause. */
  backOff(call: Call, setback: Setback, bounds: Bounds, time: number): number {
    const rate = this.rateUnder(bounds);
    if (setback.kind === 'timeout') {
      this.search.noteTimeout(call, time, rate);
      return 0;
    }
    this.#verdictMs = Math.min(LONGEST_VERDICT_MS, 1.2 * (time - call.time));
    this.#owed = 0;
    return this.search.noteRefusal(call, time, rate, setback.isGuess ? undefined : setback.waitMs);
  }

  #dueAt(bounds: Bounds): number {
    return this.#lastAt + (this.#owed && this.#owed / this.rateUnder(bounds));
  }
}
