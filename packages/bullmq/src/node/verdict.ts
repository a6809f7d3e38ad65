import type { RetryPolicy } from '@fyflow/core';
import { backoffMs } from '@fyflow/core/support';
import type { JobData, StoredTask } from '../format/job.ts';

export type Counts = Pick<JobData, 'retries' | 'deferrals'>;

/** What becomes of a job when its time on this node is over. */
export type Verdict =
  | { kind: 'done'; result: unknown }
  | { kind: 'failed'; error: unknown }
  /** For any node to take: to the front of its queue, or into a line. */
  | { kind: 'returned'; line?: string; counts?: Counts }
  | { kind: 'delayed'; until: number; counts?: Counts }
  /** Its lock is gone, so this node has no say. */
  | { kind: 'lost' };

export const RETURNED: Verdict = { kind: 'returned' };
export const LOST: Verdict = { kind: 'lost' };

/** BullMQ packs the time into a score, which holds no more than about 2⁴¹ ms. */
const LATEST = 2 ** 41 - 1;

export function parkedIn(line: string): Verdict {
  return { kind: 'returned', line };
}

export function delayedBy(ms: number, counts?: Counts): Verdict {
  return { kind: 'delayed', until: Math.min(Date.now() + Math.ceil(ms), LATEST), counts };
}

/** Retries belong to this function alone: a local task gets none, and BullMQ's `attempts` is never set. */
export function afterFailure(
  error: unknown,
  { retries }: StoredTask,
  policy: RetryPolicy,
  report: (error: Error) => void,
): Verdict {
  try {
    if (retries < (policy.maxRetries ?? 0) && (!policy.retryIf || policy.retryIf(error))) {
      return delayedBy(backoffMs(policy, retries), { retries: retries + 1 });
    }
  } catch (cause) {
    report(new Error('retryIf threw', { cause }));
  }
  return { kind: 'failed', error };
}
