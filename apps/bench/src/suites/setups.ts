// Limits too wide to delay a task, so that only their bookkeeping is timed.
import { AT_ONCE } from '../drivers/driver.ts';
import type { Setup } from '../drivers/fyflow.ts';
import type { Numbered } from '../work/jobs.ts';
import { counted } from '../work/workloads.ts';

export const WIDE_WINDOW = { limit: 100_000_000, windowMs: 1000 };
const WIDE = [WIDE_WINDOW];

/** Ten keys can still fill the global limit. */
export const PER_KEY = 8;

const keyed = (keys: number) => (payload: Numbered) => ({ limitKey: `key-${payload.n % keys}` });

export const concurrencyOf = (limit: number): Setup => ({
  label: `concurrency of ${limit}`,
  groups: ({ ConcurrentLimitGroup }) => ({ all: new ConcurrentLimitGroup(limit) }),
});

export const concurrencyGroup: Setup = { ...concurrencyOf(AT_ONCE), label: 'concurrency group' };

export const rateGroup: Setup = {
  label: 'rate group',
  groups: ({ RateLimitGroup }) => ({ rate: new RateLimitGroup(WIDE) }),
};

export const keyedRate = (keys: number): Setup => ({
  label: `keyed rate, ${counted(keys)} keys`,
  groups: ({ KeyedRateLimitGroup }) => ({ rate: new KeyedRateLimitGroup(WIDE) }),
  task: keyed(keys),
});

export const keyedConcurrency = (keys: number): Setup => ({
  label: `keyed concurrency, ${counted(keys)} keys`,
  groups: ({ ConcurrentLimitGroup, KeyedConcurrentLimitGroup }) => ({
    each: new KeyedConcurrentLimitGroup(PER_KEY),
    all: new ConcurrentLimitGroup(AT_ONCE),
  }),
  task: keyed(keys),
});
