/** Sums of fractional costs drift by less than this. */
export const ROUNDING = 1e-9;

/** At most `limit` in any `windowMs`. */
export interface RateWindow {
  /** The most starts, or the most cost, in the window. */
  limit: number;
  /** The length of the window, in milliseconds. */
  windowMs: number;
}

/** Spent entries are cut off once there are this many, and as many as are left. */
const LEAST_CUT = 32;

/** What was spent when, and how much of it each window still holds. Pure arithmetic: it is told the time. */
export class SlidingLog {
  /** Told of each record. */
  observer: { onRecord(time: number, cost: number): void } | undefined;
  #windows: readonly RateWindow[];
  /** Pairs of time and cost, in order of time. */
  #entries: number[] = [];
  /** For each window, a pair: the index of its oldest entry, and the sum from there on. */
  #spans: number[];

  constructor(windows: readonly RateWindow[]) {
    this.#windows = windows;
    this.#spans = new Array<number>(2 * windows.length).fill(0);
  }

  get windows(): readonly RateWindow[] {
    return this.#windows;
  }

  /** Pairs of time and cost, some of which may have left every window. */
  get entries(): readonly number[] {
    return this.#entries;
  }

  /** From this time on, no window holds anything. */
  get clearAt(): number {
    return (this.#entries.at(-2) ?? -Infinity) + longestMs(this.#windows);
  }

  /** Keeps the history, which reaches back as far as the longest of the old windows. */
  setWindows(windows: readonly RateWindow[]): void {
    let sum = 0;
    for (let at = 1; at < this.#entries.length; at += 2) sum += this.#entries[at] as number;
    this.#windows = windows;
    this.#spans = windows.flatMap(() => [0, sum]);
  }

  /** `time` may be in the past. A negative cost takes back one that was recorded for the same time. */
  record(time: number, cost: number, now: number): void {
    // What it takes back may have been cut off, and longer windows must not find the refund alone.
    if (cost < 0 && time + longestMs(this.#windows) <= now) return;
    this.observer?.onRecord(time, cost);
    this.#expire(now);
    const entries = this.#entries;
    const at =
      entries.length === 0 || time >= (entries[entries.length - 2] as number) ? entries.length : this.#indexAfter(time);
    const isNew = at === 0 || entries[at - 2] !== time;
    if (!isNew) entries[at - 1] = (entries[at - 1] as number) + cost;
    // Unlike `push`, these leave no spare room, and most keys only ever get a few entries.
    else if (at === 0 && entries.length === 0) this.#entries = [time, cost];
    else if (at === entries.length && at < 8) this.#entries = entries.concat([time, cost]);
    else if (at === entries.length) entries.push(time, cost);
    else entries.splice(at, 0, time, cost);
    const spans = this.#spans;
    for (let w = 0; w < this.#windows.length; w++) {
      if (time + (this.#windows[w] as RateWindow).windowMs > now)
        spans[2 * w + 1] = (spans[2 * w + 1] as number) + cost;
      else if (isNew) spans[2 * w] = (spans[2 * w] as number) + 2;
    }
  }

  /** Whether the cost fits even if nothing has expired since the last look. It spares most starts a clock read. */
  surelyFits(cost: number): boolean {
    for (let w = 0; w < this.#windows.length; w++) {
      const { limit } = this.#windows[w] as RateWindow;
      if (limit === 0 || (this.#spans[2 * w + 1] as number) + cost > limit + ROUNDING) return false;
    }
    return true;
  }

  /** How long until the cost fits every window, or that share of each. */
  waitMs(cost: number, now: number, share = 1): number {
    this.#expire(now);
    const entries = this.#entries;
    let waitMs = 0;
    for (const [w, { limit: whole, windowMs }] of this.#windows.entries()) {
      const limit = whole * share;
      if (limit === 0 || cost > limit + ROUNDING) return Infinity;
      let excess = (this.#spans[2 * w + 1] as number) + cost - limit;
      for (let at = this.#spans[2 * w] as number; excess > ROUNDING && at < entries.length; at += 2) {
        excess -= entries[at + 1] as number;
        waitMs = Math.max(waitMs, (entries[at] as number) + windowMs - now);
      }
    }
    return waitMs;
  }

  /** `window` is one of its own. */
  usedIn(window: RateWindow, now: number): number {
    this.#expire(now);
    return this.#spans[2 * this.#windows.indexOf(window) + 1] as number;
  }

  /** The window with the least room, and what it holds. */
  tightest(now: number): RateWindow & { used: number } {
    this.#expire(now);
    return this.#windows
      .map((window, w) => ({ ...window, used: Math.max(0, this.#spans[2 * w + 1] as number) }))
      .reduce((a, b) => (b.limit - b.used < a.limit - a.used ? b : a));
  }

  #expire(now: number): void {
    const entries = this.#entries;
    const spans = this.#spans;
    let spent = entries.length;
    for (let w = 0; w < this.#windows.length; w++) {
      const { windowMs } = this.#windows[w] as RateWindow;
      let at = spans[2 * w] as number;
      let sum = spans[2 * w + 1] as number;
      for (; at < entries.length && (entries[at] as number) + windowMs <= now; at += 2)
        sum -= entries[at + 1] as number;
      spans[2 * w] = at;
      spans[2 * w + 1] = at === entries.length ? 0 : sum;
      spent = Math.min(spent, at);
    }
    if (spent < 2 * LEAST_CUT || 2 * spent < entries.length) return;
    this.#entries = entries.slice(spent);
    for (let w = 0; w < spans.length; w += 2) spans[w] = (spans[w] as number) - spent;
  }

  #indexAfter(time: number): number {
    let [low, high] = [0, this.#entries.length / 2];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#entries[2 * middle] as number) <= time) low = middle + 1;
      else high = middle;
    }
    return 2 * low;
  }
}

export function longestMs(windows: readonly RateWindow[]): number {
  let longest = 0;
  for (const { windowMs } of windows) longest = Math.max(longest, windowMs);
  return longest;
}

export function shortestOf(windows: readonly RateWindow[]): RateWindow {
  return windows.reduce((a, b) => (b.windowMs < a.windowMs ? b : a));
}
