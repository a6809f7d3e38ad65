import { type Checks, checkNumber, checkOptions, refuse } from '@fyflow/core/support';
import type { Queue } from 'bullmq';
import type { JobQueue } from '../redis/job-queue.ts';
import { timerMs } from '../redis/link-options.ts';

/** Limits on one pool over all nodes. One that is left out stays as it is, and `null` lifts it. */
export interface ClusterLimits {
  /** Jobs that the nodes may hold at once. 0 holds everything. */
  concurrency?: number | null;
  /** Jobs that the nodes may take in each fixed window. */
  rate?: Rate | null;
}

interface Rate {
  /** The most jobs in one window. */
  limit: number;
  /** The length of the window, in milliseconds. */
  windowMs: number;
}

const wholeFrom = (least: number) =>
  checkNumber(`a whole number, ${least} or more`, (n) => Number.isSafeInteger(n) && n >= least);

const CHECKS: Checks<ClusterLimits> = {
  concurrency: wholeFrom(0),
  rate(name, value) {
    const { limit, windowMs } = checkOptions<Rate>(name, value, { limit: wholeFrom(1), windowMs: timerMs });
    return limit && windowMs ? { limit, windowMs } : refuse(name, value, '{ limit, windowMs }');
  },
};

export async function setLimits(pool: JobQueue, limits: ClusterLimits): Promise<void> {
  const { concurrency, rate } = checkOptions('setLimits', limits, CHECKS);
  await pool.ask(async (queue) => {
    if (concurrency != null) await queue.setGlobalConcurrency(concurrency);
    else if (limits?.concurrency === null) await queue.removeGlobalConcurrency();
    if (rate) await queue.setGlobalRateLimit(rate.limit, rate.windowMs);
    else if (limits?.rate === null) await queue.removeGlobalRateLimit();
    if (rate || limits?.rate === null) await endWindowBeyond(queue, rate?.windowMs ?? 0);
  });
}

/** BullMQ would count the new rate in the old window, to its end. */
async function endWindowBeyond(queue: Queue, windowMs: number): Promise<void> {
  if ((await queue.getRateLimitTtl(1)) <= windowMs) return;
  // BullMQ's own pause is the same counter, set as high as it goes, and it stays.
  if ((await queue.getRateLimitTtl(Number.MAX_SAFE_INTEGER)) === 0) await queue.removeRateLimitKey();
}
