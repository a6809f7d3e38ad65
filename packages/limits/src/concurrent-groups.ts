import type { ResourceGroupMetrics } from '@fyflow/core';
import { byLimitKey, type Checks, checkOptions, label, syncCallback } from '@fyflow/core/support';
import { type Buckets, checkLimit, singleBucket, type Ticket } from './bucket.ts';
import { BucketGroup } from './bucket-group.ts';
import { ConcurrentBucket } from './concurrent-bucket.ts';
import { KeySettings } from './key-settings.ts';
import { KeyedBuckets, type KeyFrom } from './keyed-buckets.ts';

abstract class ConcurrentGroup<Store extends Buckets<ConcurrentBucket>> extends BucketGroup<
  Ticket,
  ConcurrentBucket,
  Store
> {
  /** A subclass may have rules of its own, which nothing announces. */
  readonly canLend: boolean = isBuiltIn(this);

  passOn(): void {
    this.notePassed();
  }
}

/** At most `limit` tasks, or that much cost, at once. */
export class ConcurrentLimitGroup extends ConcurrentGroup<Buckets<ConcurrentBucket>> {
  constructor(limit: number, id?: string) {
    super(singleBucket(new ConcurrentBucket(checkLimit('limit', limit))), id == null ? undefined : label('id', id));
  }

  /** Running tasks finish whatever the new limit. 0 holds everything. */
  setLimit(limit: number): void {
    this.buckets.open(undefined).maxCost = checkLimit('limit', limit);
    this.notify(undefined, true);
  }
}

export interface KeyedConcurrentLimitGroupOptions {
  id?: string;
  /** A task's key, or several. Default: its `limitKey`. */
  keyFrom?: KeyFrom;
  /** A key's own limit, read when it becomes active; undefined for the group's. */
  limitFor?: (key: string) => number | undefined;
}

const CHECKS: Checks<KeyedConcurrentLimitGroupOptions> = { id: label, keyFrom: syncCallback, limitFor: syncCallback };

/** At most `limit` tasks, or that much cost, at once for each key. */
export class KeyedConcurrentLimitGroup extends ConcurrentGroup<KeyedBuckets<ConcurrentBucket>> {
  readonly keysOf: KeyFrom;
  readonly isLimitPolled: boolean;
  readonly #limits: KeySettings<number>;

  constructor(limit: number, options?: KeyedConcurrentLimitGroupOptions) {
    const { id, keyFrom = byLimitKey, limitFor } = checkOptions('KeyedConcurrentLimitGroup', options, CHECKS);
    const limits = new KeySettings('limit', checkLimit, limit, limitFor);
    super(
      new KeyedBuckets(
        (key) => new ConcurrentBucket(limits.of(key)),
        () => 0,
      ),
      id,
    );
    this.keysOf = keyFrom;
    this.isLimitPolled = limitFor !== undefined;
    this.#limits = limits;
  }

  /** For one key, or for all that have no limit of their own. `null` gives a key the group's limit again. */
  setLimit(limit: number | null, key?: string): void {
    const changed = this.#limits.set(limit, key);
    for (const [own, bucket] of this.buckets.entries(changed)) bucket.maxCost = this.#limits.of(own);
    this.notify(changed, true);
  }

  getKeyMetrics(key: string): ResourceGroupMetrics {
    return this.buckets.peek(label('key', key)).metrics();
  }

  getActiveKeys(): string[] {
    return this.buckets.activeKeys();
  }
}

function isBuiltIn({ constructor: type }: object): boolean {
  return type === ConcurrentLimitGroup || type === KeyedConcurrentLimitGroup;
}
