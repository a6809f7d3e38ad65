import type { ResourceGroupMetrics } from '@fyflow/core';
import { checkNumber } from '@fyflow/core/support';

/** Sums of fractional costs drift by less than this. */
export const ROUNDING = 1e-9;

export const checkLimit = checkNumber('0, or a number from 1 up', (n) => n === 0 || n >= 1);

/** What one start holds of a bucket. */
export interface Ticket {
  cost: number;
}

/** One limit and what is held of it. A plain group has one, and a keyed group one for each key. */
export interface Bucket<T extends Ticket = Ticket> {
  readonly maxCost: number;
  /** 0 if the cost fits now; `Infinity` if only a release can make it fit. */
  waitMs(cost: number): number;
  take(cost: number): T;
  release(ticket: T | undefined): void;
  setCost(ticket: T, cost: number): void;
  metrics(): ResourceGroupMetrics;
}

/** Where a group keeps its bucket or buckets. */
export interface Buckets<B> {
  /** For a question. A key that is not active stays so. */
  peek(key: string | undefined): B;
  /** For a change. */
  open(key: string | undefined): B;
  /** Call after a change that may leave the key idle. */
  close(key: string | undefined, bucket: B): void;
  metrics(): ResourceGroupMetrics;
}

export function singleBucket<B extends Pick<Bucket, 'metrics'>>(bucket: B): Buckets<B> {
  return { peek: () => bucket, open: () => bucket, close() {}, metrics: () => bucket.metrics() };
}

export function metricsOf(limit: number, running: number, used: number): ResourceGroupMetrics {
  const utilization = limit === 0 ? 1 : Math.min(1, Math.max(0, used / limit));
  return { limit, running, available: Math.max(0, limit - used), utilization };
}
