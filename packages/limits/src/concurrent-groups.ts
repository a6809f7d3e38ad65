import type { ResourceGroupMetrics, Setback } from '@fyflow/core';
import { byLimitKey, type Checks, checkOptions, flag, label, syncCallback } from '@fyflow/core/support';
import { AdaptiveBucket } from './adaptive/adaptive-bucket.ts';
import { type Buckets, checkLimit, singleBucket, type Ticket } from './bucket.ts';
import { BucketGroup, type GroupOptions, LEARNED_TTL_MS } from './bucket-group.ts';
import { ConcurrentBucket } from './concurrent-bucket.ts';
import { KeySettings } from './key-settings.ts';
import { KeyedBuckets, type KeyFrom } from './keyed-buckets.ts';
import { checkStore } from './sharing.ts';

/** The options of a `ConcurrentLimitGroup`. */
export type ConcurrentLimitGroupOptions = GroupOptions;

const CHECKS: Checks<ConcurrentLimitGroupOptions> = { id: label, store: checkStore, adaptive: flag };

function bucketOf(limit: number, { adaptive }: GroupOptions): ConcurrentBucket {
  return new (adaptive ? AdaptiveBucket : ConcurrentBucket)(limit);
}

abstract class ConcurrentGroup<Store extends Buckets<ConcurrentBucket>> extends BucketGroup<
  Ticket,
  ConcurrentBucket,
  Store
> {
  /** A subclass may have rules of its own, which nothing announces, and a grant is only good for a start at once. */
  readonly canLend: boolean = isBuiltIn(this) && !this.shared && !this.isAdaptive;

  /** @internal A limiter turns it off where a rate is what answers refusals. */
  fallsOnRefusals = true;

  /** For the scheduler: one run has ended, and the next of its thread keeps the ticket. */
  passOn(): void {
    this.notePassed();
  }

  /** For the scheduler: a run waits for a child. */
  endHold(key: string | undefined, ticket: Ticket): void {
    this.buckets.open(key).endHold(ticket);
    this.notify(key, false);
  }

  /** For the scheduler: a run was refused or timed out. */
  backOff(key: string | undefined, ticket: Ticket | undefined, { kind }: Setback): void {
    if (ticket) this.buckets.open(key).backOff(ticket, kind === 'timeout' || this.fallsOnRefusals);
  }
}

/** At most `limit` tasks, or that much cost, at once. */
export class ConcurrentLimitGroup extends ConcurrentGroup<Buckets<ConcurrentBucket>> {
  /**
   * A string is short for `{ id }`.
   *
   * @example
   * const disk = new ConcurrentLimitGroup(4);
   */
  constructor(limit: number, idOrOptions?: string | ConcurrentLimitGroupOptions) {
    const options = checkOptions(
      'ConcurrentLimitGroup',
      typeof idOrOptions === 'object' ? idOrOptions : { id: idOrOptions },
      CHECKS,
    );
    super(singleBucket(bucketOf(checkLimit('limit', limit), options)), 'concurrency', options);
  }

  /** Running tasks finish whatever the new limit. 0 holds everything. */
  setLimit(limit: number): void {
    this.buckets.open(undefined).maxCost = checkLimit('limit', limit);
    this.noteNewLimit(undefined);
  }
}

/** The options of a `KeyedConcurrentLimitGroup`. */
export interface KeyedConcurrentLimitGroupOptions extends ConcurrentLimitGroupOptions {
  /** A task's key, or several. Default: its `limitKey`. */
  keyFrom?: KeyFrom;
  /** A key's own limit, read when it becomes active; undefined for the group's. */
  limitFor?: (key: string) => number | undefined;
}

const KEYED_CHECKS: Checks<KeyedConcurrentLimitGroupOptions> = {
  ...CHECKS,
  keyFrom: syncCallback,
  limitFor: syncCallback,
};

/** At most `limit` tasks, or that much cost, at once for each key. */
export class KeyedConcurrentLimitGroup extends ConcurrentGroup<KeyedBuckets<ConcurrentBucket>> {
  /** The key or keys that a task draws on: its `keyFrom`, or else the task's `limitKey`. */
  readonly keysOf: KeyFrom;
  /** For the scheduler: whether a key's limit can rise unannounced. */
  readonly isLimitPolled: boolean;
  readonly #limits: KeySettings<number>;

  /**
   * `limit` holds for each key that has none of its own.
   *
   * @example
   * const hosts = new KeyedConcurrentLimitGroup(2, { keyFrom: ({ payload }) => new URL(payload).host });
   */
  constructor(limit: number, options?: KeyedConcurrentLimitGroupOptions) {
    const checked = checkOptions('KeyedConcurrentLimitGroup', options, KEYED_CHECKS);
    const { keyFrom = byLimitKey, limitFor } = checked;
    const limits = new KeySettings('limit', checkLimit, limit, limitFor);
    const create = (key: string | undefined): ConcurrentBucket => bucketOf(limits.of(key), checked);
    super(new KeyedBuckets(create, () => (checked.adaptive ? LEARNED_TTL_MS : 0)), 'concurrency', checked);
    this.keysOf = keyFrom;
    this.isLimitPolled = limitFor !== undefined;
    this.#limits = limits;
  }

  /** For one key, or for all that have no limit of their own. `null` gives a key the group's limit again. */
  setLimit(limit: number | null, key?: string): void {
    const changed = this.#limits.set(limit, key);
    for (const [own, bucket] of this.buckets.entries(changed)) bucket.maxCost = this.#limits.of(own);
    this.noteNewLimit(changed);
  }

  /** As `getMetrics`, for one key. */
  getKeyMetrics(key: string): ResourceGroupMetrics {
    return this.buckets.peek(label('key', key)).metrics();
  }

  /** The keys that are in use. */
  getActiveKeys(): string[] {
    return this.buckets.activeKeys();
  }
}

function isBuiltIn({ constructor: type }: object): boolean {
  return type === ConcurrentLimitGroup || type === KeyedConcurrentLimitGroup;
}
