import type { ResourceGroupMetrics, Usage } from '@fyflow/core';
import { checkNumber } from '@fyflow/core/support';
import type { RateWindow, SlidingLog } from './sliding-log.ts';

export const checkLimit = checkNumber('0, or a number from 1 up', (n) => n === 0 || n >= 1);

/** What one start holds of a bucket. */
export interface Ticket {
  /** The cost that it was taken for. */
  cost: number;
}

export interface Spacing {
  readonly ms: number;
  /** The last start. */
  readonly startedAt: number;
  /** Whether a run has its permit and could begin at any moment. */
  readonly isOpening: boolean;
}

/** One limit and what is held of it. A plain group has one, and a keyed group one for each key. */
export interface Bucket<T extends Ticket = Ticket> {
  readonly maxCost: number;
  /** What counts against the limit and is in no log. */
  readonly unlogged: number;
  /** Whether a run counts for as long as it goes on. */
  readonly countsRuns: boolean;
  /** Only for a rate. */
  readonly log?: SlidingLog;
  /** One more window, which a server has reported. */
  readonly learnedWindow?: RateWindow | undefined;
  /** Whether the log dates a run by its end. */
  readonly logsEnds?: boolean;
  readonly spacing?: Spacing | undefined;
  /** 0 if the cost fits now; `Infinity` if only a release can make it fit. With a `share`, by that much of the limit. */
  waitMs(cost: number, share?: number): number;
  take(cost: number): T;
  release(ticket: T | undefined): void;
  setCost(ticket: T, cost: number): void;
  metrics(): ResourceGroupMetrics;
  /** Only for a rate. */
  spending?(): Pick<Usage, 'used' | 'windowMs' | 'pausedMs'>;
}

/** Where a group keeps its bucket or buckets. */
export interface Buckets<B> {
  /** For a question. A key that is not active stays so. */
  peek(key: string | undefined): B;
  /** For a change. */
  open(key: string | undefined): B;
  /** Call after a change that may leave the key idle. */
  close(key: string | undefined, bucket: B): void;
  /** The buckets that a change has to reach: one key's, or all. */
  entries(key: string | undefined): Iterable<[string | undefined, B]>;
  metrics(): ResourceGroupMetrics;
}

export function singleBucket<B extends Pick<Bucket, 'metrics'>>(bucket: B): Buckets<B> {
  return {
    peek: () => bucket,
    open: () => bucket,
    close() {},
    entries: () => [[undefined, bucket]],
    metrics: () => bucket.metrics(),
  };
}

export function metricsOf(limit: number, running: number, used: number): ResourceGroupMetrics {
  const utilization = limit === 0 ? 1 : Math.min(1, Math.max(0, used / limit));
  return { limit, running, available: Math.max(0, limit - used), utilization };
}
