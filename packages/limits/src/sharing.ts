// What a group needs of a store. `createStore`, from `@fyflow/limits/store`, makes one out of any backend.
import type { ResourceGroup } from '@fyflow/core';
import { checkThat, type Grantor } from '@fyflow/core/support';
import type { Bucket } from './bucket.ts';

/** Where processes keep the limits that they share. */
export interface LimitStore {
  /** For groups, which call it when they are made. */
  join(limit: LocalLimit): SharedLimit;
  /** Tells the others what this process has spent and given up. Tasks that still wait for the store are rejected. */
  close(): Promise<void>;
}

export interface StoreOptions {
  /** Names the limit across processes, with a `store`. Otherwise it is only a label. */
  id?: string;
  /** Shares the limit with every process that has a group of this kind and `id` in that store. */
  store?: LimitStore;
}

export const checkStore = checkThat<LimitStore>(
  'a store, such as redisStore(client)',
  (value) => typeof (value as LimitStore).join === 'function' && typeof (value as LimitStore).close === 'function',
);

/** A group, as its store sees it. It goes on counting this process's own use, and the store adds that of the others. */
export interface LocalLimit {
  readonly group: ResourceGroup;
  readonly id: string;
  readonly kind: 'concurrency' | 'rate';
  bucketOf(key: string | undefined): Bucket;
  buckets(): Iterable<[key: string | undefined, bucket: Bucket]>;
  /** A refusal may no longer hold. */
  notify(key: string | undefined): void;
  /** Another process has paused it for so long, or with no time has resumed it. */
  followPause(key: string | undefined, ms: number | undefined): void;
}

export interface SharedLimit {
  readonly grantor: Grantor;
  /** As a bucket's, by what the store has last said. 0 means that it is worth asking. */
  waitMs(key: string | undefined, cost: number, bucket: Bucket): number;
  isGranted(key: string | undefined, cost: number): boolean;
  /** Call before each change to a bucket. */
  willChange(key: string | undefined, bucket: Bucket, change: 'start' | 'release' | 'other'): void;
  /** With no time, it has been resumed. */
  notePause(key: string | undefined, ms: number | undefined): void;
  noteNewLimit(key: string | undefined): void;
}
