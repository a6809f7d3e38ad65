import type { KeyedTaskLike, ResourceGroupMetrics } from '@fyflow/core';
import { Alarm, now } from '@fyflow/core/support';
import { type Bucket, type Buckets, metricsOf } from './bucket.ts';

export type KeyFrom = (task: KeyedTaskLike) => string | number | readonly (string | number)[] | null | undefined;

/** The sum over a keyed group's active keys. */
export interface KeyedGroupMetrics extends ResourceGroupMetrics {
  /** How many keys are active. */
  activeKeys: number;
}

export interface KeyedBucket extends Pick<Bucket, 'metrics'> {
  /** When its last run or pause ends; `Infinity` while one goes on, and `-Infinity` if it keeps nothing of ended runs. */
  readonly idleSince: number;
  /** From this time on, nothing that it has spent counts. */
  readonly clearAt: number;
}

const SHORTEST_SWEEP_INTERVAL_MS = 100;
const KEYS_SWEPT_PER_MS = 100;

/** A bucket for each key that is in use. A timer that holds no process sweeps lapsed ones out. */
export class KeyedBuckets<B extends KeyedBucket> implements Buckets<B> {
  readonly #byKey = new Map<string, B>();
  readonly #create: (key: string | undefined) => B;
  readonly #ttlMs: () => number;
  /** Whether a key's limit is looked up when it becomes active, so that a lapsed bucket cannot wait for the sweep. */
  readonly #looksUp: boolean;
  /** The key that was last asked about, since a start follows its question. Its bucket may not be in the map yet. */
  #lastKey: string | undefined;
  #last: B | undefined;
  #isLastKept = false;
  readonly #sweeper = new Alarm(false);
  #sweepAt = Infinity;

  /** `create` is given no key for a bucket with the group's own limit. */
  constructor(create: (key: string | undefined) => B, ttlMs: () => number, looksUp = false) {
    this.#looksUp = looksUp;
    this.#create = create;
    this.#ttlMs = ttlMs;
  }

  peek(key: string | undefined): B {
    let kept = key === this.#lastKey && this.#isLastKept ? this.#last : this.#byKey.get(key as string);
    if (this.#looksUp && kept && kept.idleSince < Infinity && this.#hasLapsed(kept, now())) {
      this.#byKey.delete(key as string);
      kept = undefined;
    }
    const bucket = kept ?? this.#create(key);
    this.#lastKey = key;
    this.#last = bucket;
    this.#isLastKept = kept !== undefined;
    return bucket;
  }

  open(key: string | undefined): B {
    if (key === undefined) throw new TypeError('A keyed group needs a key');
    const bucket = key === this.#lastKey && this.#last ? this.#last : this.peek(key);
    if (this.#isLastKept) return bucket;
    this.#byKey.set(key, bucket);
    this.#lastKey = key;
    this.#last = bucket;
    this.#isLastKept = true;
    return bucket;
  }

  close(key: string | undefined, bucket: B): void {
    const { idleSince } = bucket;
    if (idleSince === -Infinity) {
      this.#byKey.delete(key as string);
      this.#forgetLast();
    } else if (idleSince < Infinity) this.#sweepBy(idleSince + this.#ttlMs());
  }

  entries(key: string | undefined): Iterable<[string, B]> {
    this.#forgetLast();
    if (key === undefined) return this.#byKey;
    const bucket = this.#byKey.get(key);
    return bucket ? [[key, bucket]] : [];
  }

  activeKeys(): string[] {
    this.#sweep();
    const cutoff = now() - this.#ttlMs();
    return [...this.#byKey].filter(([, bucket]) => bucket.idleSince >= cutoff).map(([key]) => key);
  }

  /** The sum over active keys. With none, what one fresh key would have. */
  metrics(): KeyedGroupMetrics {
    const keys = this.activeKeys();
    if (keys.length === 0) return { ...this.#create(undefined).metrics(), activeKeys: 0 };
    let [limit, running, used, ceiling] = [0, 0, 0, 0];
    for (const key of keys) {
      const own = (this.#byKey.get(key) as B).metrics();
      limit += own.limit;
      running += own.running;
      ceiling += own.ceiling ?? Number.NaN;
      used += own.limit === Infinity ? 0 : own.limit - own.available;
    }
    return { ...metricsOf(limit, running, used), ...(ceiling >= 0 && { ceiling }), activeKeys: keys.length };
  }

  #forgetLast(): void {
    this.#last = this.#lastKey = undefined;
    this.#isLastKept = false;
  }

  #hasLapsed(bucket: B, time: number): boolean {
    return time - bucket.idleSince > this.#ttlMs() && bucket.clearAt <= time;
  }

  /** Sweeps are put off in step with the number of keys, so that they stay a small share of the time. */
  #sweepBy(lapseTime: number): void {
    const intervalMs = Math.max(SHORTEST_SWEEP_INTERVAL_MS, this.#byKey.size / KEYS_SWEPT_PER_MS);
    if (this.#sweeper.isSet && this.#sweepAt <= lapseTime + intervalMs) return;
    this.#sweepAt = Math.max(lapseTime, now()) + intervalMs;
    this.#sweeper.setAt(this.#sweepAt, KeyedBuckets.#sweepOf(new WeakRef(this)));
  }

  /** The timer must not keep a group alive that nobody else refers to. */
  static #sweepOf(buckets: WeakRef<KeyedBuckets<KeyedBucket>>): () => void {
    return () => {
      const alive = buckets.deref();
      if (alive) alive.#sweep();
    };
  }

  #sweep(): void {
    const time = now();
    const ttlMs = this.#ttlMs();
    let nextLapse = Infinity;
    for (const [key, bucket] of this.#byKey) {
      if (this.#hasLapsed(bucket, time)) this.#byKey.delete(key);
      else nextLapse = Math.min(nextLapse, Math.max(bucket.idleSince + ttlMs, bucket.clearAt));
    }
    this.#forgetLast();
    if (nextLapse < Infinity) this.#sweepBy(nextLapse);
  }
}
