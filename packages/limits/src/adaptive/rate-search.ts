import type { Call } from './call.ts';

/** With no ceiling, this many calls a second at first. */
const FIRST_CALLS_PER_MS = 0.02;
/** The rate then grows e-fold in this long or, where replies are slow, in a few of their times. */
const QUICKEST_GROWTH_MS = 200;
const SLOWEST_GROWTH_MS = 2000;
const FALL = 0.85;
/** For a rate of which the server has taken less than a third. */
const FAR_FALL = 0.5;
/** A wait that is rounded up makes the server seem slower than it is, so the target falls no further for one. */
const NAMED_FALL = 0.7;
/** A timeout says little of a rate. */
const DEEPEST_TIMEOUT_FALL = 1 / 16;
const LONGEST_GAP_MS = 120_000;
/** At a few calls a minute, time counts as well as calls. */
const SLOW_RECOVERY_MS = 600_000;
const LONGEST_CYCLE_MS = 600_000;
/** The rise for each call, on the way back to what the server has been seen to take. */
const RECOVERY = 0.012;
/** What it has been seen to take is a little less than it would have. */
const ABOVE_TARGET = 1.02;
/** A cycle between two refusals is meant to hold at least this many calls, once as many have been seen. */
const USUAL_CYCLE = 60;
const LEAST_CYCLE = 6;
const CYCLES_TO_DOUBLE = 1.4;
const MEMORY_MS = 60_000;
/** While the server goes on refusing, the next try comes after this part of the time so far. */
const PROBE_SHARE = 0.75;
const LONGEST_PROBE_MS = 30_000;

interface Checkpoint {
  readonly time: number;
  readonly taken: number;
}

/**
 * Finds a server's rate from its refusals alone. What it has taken between two of them, over the time between, is close to its quota, whether
 * that is a bucket or a window. The rate stays there for about a window's worth of calls, and then rises ever faster until the next.
 */
export class RateSearch {
  /** In cost for each millisecond. `Infinity` until something is known. */
  rate = Infinity;
  /** Undefined until a refusal has shown it. */
  #target: number | undefined;
  /** The cost that has been started and not refused. */
  #taken = 0;
  #cost = 1;
  /** The most that the server takes in one go, as far as is known. */
  #burst = 0;
  /** The beginnings of the latest cycles, oldest first. */
  #checkpoints: Checkpoint[] = [];
  #climbed = 0;
  #fellAt = -Infinity;
  #refusingSince = 0;
  /** The serial number of the first start since the last fall. */
  #firstSince: number | undefined;
  #quickestMs = Infinity;
  /** How long the last refusal took to come back. */
  #refusalMs = 0;

  /** Whether the next start is the first since a fall. */
  get isProbing(): boolean {
    return this.hasFallen && this.#firstSince === undefined;
  }

  get hasFallen(): boolean {
    return this.#fellAt > -Infinity;
  }

  /** `most` is the rate that a ceiling allows. `isBinding` says that calls wait for this one's. */
  noteStart({ cost, time, serial }: Call, most: number, isBinding: boolean): void {
    const last = this.#checkpoints.at(-1);
    if (last === undefined || time - last.time > MEMORY_MS) this.#beginCycle(time);
    this.#taken += cost;
    this.#firstSince ??= serial;
    this.#cost = cost || this.#cost;
    if (this.rate === Infinity) this.rate = most < Infinity ? most : FIRST_CALLS_PER_MS * this.#cost;
    else if (isBinding) this.rate = this.#grown(cost);
    this.rate = Math.min(this.rate, most);
  }

  noteCorrection(change: number): void {
    this.#taken += change;
  }

  noteEnd(ms: number): void {
    this.#quickestMs = Math.min(this.#quickestMs, ms);
  }

  /** `rate` is the one in force. Returns how long to pause. */
  noteRefusal(call: Call, time: number, rate: number, namedMs: number | undefined): number {
    this.#taken -= call.cost;
    if (call.time <= this.#fellAt) return namedMs ?? 0;
    this.#refusalMs = time - call.time;
    const last = this.#checkpoints.at(-1) as Checkpoint;
    const isNew = !this.hasFallen || call.serial !== this.#firstSince;
    if (isNew) {
      const cycle = this.#taken - last.taken;
      if (cycle > 10 * this.#burst) this.#burst = cycle;
      this.#refusingSince = time;
      const isFarOver = (cycle + this.#cost) / (time - last.time) < rate / 3;
      this.rate = Math.max((isFarOver ? FAR_FALL : FALL) * rate, this.#cost / LONGEST_GAP_MS);
      this.#beginCycle(time);
    }
    const probeMs = Math.min(
      LONGEST_PROBE_MS,
      Math.max(this.#cost / this.rate, PROBE_SHARE * (time - this.#refusingSince)),
    );
    this.#fellAt = time;
    this.#firstSince = undefined;
    this.#aim(
      time + (namedMs ?? probeMs) / 2,
      namedMs !== undefined && isNew && this.#target !== undefined ? NAMED_FALL * Math.min(rate, this.#target) : 0,
    );
    return namedMs === undefined ? probeMs : Math.max(namedMs, isNew ? 0 : probeMs);
  }

  noteTimeout(call: Call, time: number, rate: number): void {
    if (call.time <= this.#fellAt) return;
    this.#fellAt = time;
    this.#climbed = 0;
    this.#target ??= rate;
    this.rate = Math.min(rate, Math.max(FALL * rate, DEEPEST_TIMEOUT_FALL * this.#target));
  }

  get #cycle(): number {
    const burst = Math.min(this.#burst, (this.#target ?? Infinity) * MEMORY_MS);
    return Math.max(LEAST_CYCLE * this.#cost, Math.min(this.#taken, Math.max(burst, USUAL_CYCLE * this.#cost)));
  }

  #grown(cost: number): number {
    const target = this.#target;
    const most = this.rate + cost / Math.min(SLOWEST_GROWTH_MS, Math.max(QUICKEST_GROWTH_MS, 4 * this.#quickestMs));
    if (target === undefined) return most;
    const gapMs = cost / this.rate;
    if (this.rate < ABOVE_TARGET * target) {
      // The calls that start before a refusal could be back make one step together, as all of them would be refused.
      const step = (RECOVERY * gapMs) / Math.max(gapMs, this.#refusalMs) || 0;
      return Math.min(ABOVE_TARGET * target, this.rate * (1 + Math.max(step, Math.min(0.5, gapMs / SLOW_RECOVERY_MS))));
    }
    this.#climbed += Math.max(cost / this.#cycle, gapMs / LONGEST_CYCLE_MS);
    return Math.min(most, ABOVE_TARGET * target * 2 ** ((this.#climbed / CYCLES_TO_DOUBLE) ** 3));
  }

  #beginCycle(time: number): void {
    const points = this.#checkpoints;
    points.push({ time, taken: this.#taken });
    // The oldest is kept for as long as the later ones span too few calls to judge by.
    while (points.length > 2 && (this.#taken - (points[1] as Checkpoint).taken >= this.#cycle || points.length > 256))
      points.shift();
  }

  /** `opensAt` is when the server is thought to take calls again. */
  #aim(opensAt: number, least: number): void {
    const first = this.#checkpoints[0] as Checkpoint;
    const taken = this.#taken - first.taken;
    this.#climbed = 0;
    if (taken <= 0) return;
    this.#target = Math.max(taken / (opensAt - first.time), this.#cost / LONGEST_GAP_MS, least);
    this.rate = Math.min(this.rate, this.#target);
  }
}
