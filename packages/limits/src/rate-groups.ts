import type { Quota, ResourceGroupMetrics, Setback } from '@fyflow/core';
import {
  byLimitKey,
  type Checks,
  checkOptions,
  delay,
  duration,
  flag,
  label,
  now,
  oneOf,
  period,
  record,
  refuse,
  syncCallback,
  unknownName,
} from '@fyflow/core/support';
import { type Buckets, checkLimit, singleBucket } from './bucket.ts';
import { BucketGroup, type GroupOptions, LEARNED_TTL_MS } from './bucket-group.ts';
import { KeySettings } from './key-settings.ts';
import { KeyedBuckets, type KeyFrom } from './keyed-buckets.ts';
import { type Pacing, RateBucket, type RateHold, type RateTicket } from './rate-bucket.ts';
import { checkStore } from './sharing.ts';
import { longestMs, type RateWindow } from './sliding-log.ts';

/** The options of a `RateLimitGroup`. */
export interface RateLimitGroupOptions extends GroupOptions {
  /**
   * How long a start keeps its place: for a window from the `start`, that and until the `run` ends,
   * or for a window from the `finish`. Default `'run'`.
   */
  hold?: RateHold;
  /** The least time between two starts. */
  minSpacingMs?: number;
}

/** The options of a `KeyedRateLimitGroup`. */
export interface KeyedRateLimitGroupOptions extends RateLimitGroupOptions {
  /** A task's key, or several. Default: its `limitKey`. */
  keyFrom?: KeyFrom;
  /** A key's own windows, read when it becomes active; undefined for the group's. */
  windowsFor?: (key: string) => readonly RateWindow[] | undefined;
  /** How long a quiet key stays active. Default: twice the longest window, and at least a minute if it is adaptive. */
  idleKeyTtlMs?: number;
}

const CHECKS: Checks<RateLimitGroupOptions> = {
  id: label,
  store: checkStore,
  hold: oneOf('run', 'start', 'finish'),
  minSpacingMs: delay,
  adaptive: flag,
};
const KEYED_CHECKS: Checks<KeyedRateLimitGroupOptions> = {
  ...CHECKS,
  keyFrom: syncCallback,
  windowsFor: syncCallback,
  idleKeyTtlMs: duration,
};

export function checkWindows(name: string, windows: unknown): readonly RateWindow[] {
  if (!Array.isArray(windows) || windows.length === 0)
    refuse(name, windows, 'an array of one or more { limit, windowMs }');
  return windows.map((window, index) => {
    const { limit, windowMs, ...rest } = record(`${name}[${index}]`, window);
    for (const key in rest) throw unknownName('field of a window', key, ['limit', 'windowMs']);
    return {
      limit: checkLimit(`${name}[${index}].limit`, limit),
      windowMs: period(`${name}[${index}].windowMs`, windowMs),
    };
  });
}

function pacingOf({ hold = 'run', minSpacingMs = 0, adaptive = false, store }: RateLimitGroupOptions): Pacing {
  return { hold, minSpacingMs, adaptive, isShared: store !== undefined };
}

abstract class RateGroup<Store extends Buckets<RateBucket>> extends BucketGroup<RateTicket, RateBucket, Store> {
  /** The least time between two starts. */
  readonly minSpacingMs: number;

  /** A subclass may have rules of its own, which nothing announces, and a grant is only good for a start at once. */
  readonly canLend: boolean = isBuiltIn(this) && !this.shared && !this.isAdaptive;

  protected constructor(buckets: Store, options: RateLimitGroupOptions) {
    super(buckets, 'rate', options);
    this.minSpacingMs = pacingOf(options).minSpacingMs;
  }

  /** For the scheduler: a thread has yet to begin the run. */
  awaitStart(key: string | undefined, ticket: RateTicket): boolean {
    return this.change(key).awaitStart(ticket);
  }

  /** For the scheduler: corrects the start of a run to this later `performance.now()`. */
  setStartTime(key: string | undefined, ticket: RateTicket, time: number): void {
    const { hasBegun } = ticket;
    this.change(key).setStartTime(ticket, time);
    if (!hasBegun) this.notify(key, false);
  }

  /** For the scheduler: the run waits for a child, so from now on it only counts for its window. */
  endHold(key: string | undefined, ticket: RateTicket): void {
    this.change(key).endHold(ticket);
    this.notify(key, false);
  }

  /** For the scheduler: a run was refused or timed out. */
  backOff(key: string | undefined, ticket: RateTicket | undefined, setback: Setback): void {
    const ms = this.buckets.open(key).backOff(ticket, setback);
    if (ms === 0) return;
    this.pause(ms, key);
    this.buckets.open(key).rampUp();
  }

  /** For the scheduler: receives `context.reportQuota`. */
  reportQuota(key: string | undefined, ticket: RateTicket, quota: Quota): void {
    this.buckets.open(key).reportQuota(ticket, quota);
    this.notify(key, false);
  }

  /** Starts nothing for this long. */
  abstract pause(ms: number, key?: string): void;

  /** Another process has paused it, most likely for a refusal. */
  protected override followPause(key: string | undefined, ms: number | undefined): void {
    this.applyPause(key, ms);
    if (ms !== undefined && (key !== undefined || !('keysOf' in this))) this.buckets.open(key).rampUp();
  }

  /** Pauses it in this process alone or, with no time, resumes it. */
  protected abstract applyPause(key: string | undefined, ms: number | undefined): void;

  /** Pauses it in every process or, with no time, resumes it. */
  protected setPause(key: string | undefined, ms: number | undefined): void {
    this.shared?.notePause(key, ms);
    this.applyPause(key, ms);
  }
}

/** At most `limit` starts, or that much cost, in any `windowMs`, for all of the windows together. */
export class RateLimitGroup extends RateGroup<Buckets<RateBucket>> {
  /**
   * A task starts only when every window has room. A string is short for `{ id }`.
   *
   * @example
   * const api = new RateLimitGroup([{ limit: 10, windowMs: 1000 }]);
   */
  constructor(windows: readonly RateWindow[], idOrOptions?: string | RateLimitGroupOptions) {
    const options = checkOptions(
      'RateLimitGroup',
      typeof idOrOptions === 'string' ? { id: idOrOptions } : idOrOptions,
      CHECKS,
    );
    super(singleBucket(new RateBucket(checkWindows('windows', windows), pacingOf(options))), options);
  }

  /** What has been spent counts against the new windows. */
  setWindows(windows: readonly RateWindow[]): void {
    this.buckets.open(undefined).log.setWindows(checkWindows('windows', windows));
    this.noteNewLimit(undefined);
  }

  /** Starts nothing for this long. Never shortens a pause. */
  pause(ms: number): void {
    this.setPause(undefined, delay('The pause', ms));
  }

  /** Lifts a pause. */
  resume(): void {
    this.setPause(undefined, undefined);
  }

  protected applyPause(_key: string | undefined, ms: number | undefined): void {
    const bucket = this.buckets.open(undefined);
    if (ms === undefined) bucket.resume();
    else bucket.pauseUntil(now() + ms);
    this.notify(undefined, ms !== undefined);
  }
}

/** The same windows, counted for each key apart. */
export class KeyedRateLimitGroup extends RateGroup<KeyedBuckets<RateBucket>> {
  /** The key or keys that a task draws on: its `keyFrom`, or else the task's `limitKey`. */
  readonly keysOf: KeyFrom;
  /** For the scheduler: whether a key's limit can rise unannounced. */
  readonly isLimitPolled: boolean;
  readonly #windows: KeySettings<readonly RateWindow[]>;
  /** A pause of the whole group, which holds for keys that are still to come, unless they were resumed. */
  readonly #pause: { until: number; resumed: Set<string | undefined> };

  /**
   * `windows` hold for each key that has none of its own.
   *
   * @example
   * const tenants = new KeyedRateLimitGroup([{ limit: 10, windowMs: 1000 }], { keyFrom: (task) => task.payload.tenant });
   */
  constructor(windows: readonly RateWindow[], options?: KeyedRateLimitGroupOptions) {
    const checked = checkOptions('KeyedRateLimitGroup', options, KEYED_CHECKS);
    const settings = new KeySettings('windows', checkWindows, windows, checked.windowsFor);
    const pacing = pacingOf(checked);
    const pause = { until: 0, resumed: new Set<string | undefined>() };
    const create = (key: string | undefined): RateBucket => {
      const bucket = new RateBucket(settings.of(key), pacing);
      if (pause.until > 0 && !pause.resumed.has(key)) bucket.pauseUntil(pause.until);
      return bucket;
    };
    const ttlMs = (): number =>
      checked.idleKeyTtlMs ?? Math.max(2 * longestMs(settings.of(undefined)), pacing.adaptive ? LEARNED_TTL_MS : 0);
    super(new KeyedBuckets(create, ttlMs, checked.windowsFor !== undefined), checked);
    this.keysOf = checked.keyFrom ?? byLimitKey;
    this.isLimitPolled = checked.windowsFor !== undefined;
    this.#windows = settings;
    this.#pause = pause;
  }

  /** For one key, or for all that have no windows of their own. `null` gives a key the group's windows again. */
  setWindows(windows: readonly RateWindow[] | null, key?: string): void {
    const changed = this.#windows.set(windows, key);
    for (const [own, bucket] of this.buckets.entries(changed)) bucket.log.setWindows(this.#windows.of(own));
    this.noteNewLimit(changed);
  }

  /** Starts nothing for this long, for one key or for all. Never shortens a pause. */
  pause(ms: number, key?: string): void {
    this.setPause(key === undefined ? undefined : label('key', key), delay('The pause', ms));
  }

  /** Lifts the pause of one key, or every pause. */
  resume(key?: string): void {
    this.setPause(key === undefined ? undefined : label('key', key), undefined);
  }

  /** As `getMetrics`, for one key. */
  getKeyMetrics(key: string): ResourceGroupMetrics {
    return this.buckets.peek(label('key', key)).metrics();
  }

  /** The keys that are in use. */
  getActiveKeys(): string[] {
    return this.buckets.activeKeys();
  }

  protected applyPause(key: string | undefined, ms: number | undefined): void {
    if (ms === undefined) this.#resume(key);
    else this.#pauseUntil(key, now() + ms);
    this.notify(key, ms !== undefined);
  }

  #pauseUntil(key: string | undefined, until: number): void {
    if (key === undefined) {
      this.#pause.until = Math.max(this.#pause.until, until);
      this.#pause.resumed.clear();
      for (const [, bucket] of this.buckets.entries(undefined)) bucket.pauseUntil(until);
    } else {
      const bucket = this.buckets.open(key);
      bucket.pauseUntil(until);
      this.buckets.close(key, bucket);
    }
  }

  #resume(key: string | undefined): void {
    if (key === undefined) this.#pause.until = 0;
    else if (this.#pause.until > now()) this.#pause.resumed.add(key);
    for (const [own, bucket] of this.buckets.entries(key)) {
      bucket.resume();
      this.buckets.close(own, bucket);
    }
  }
}

function isBuiltIn({ constructor: type }: object): boolean {
  return type === RateLimitGroup || type === KeyedRateLimitGroup;
}
