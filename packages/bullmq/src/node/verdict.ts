import { CancelledError, type RetryPolicy } from '@fyflow/core';
import { backoffMs, mayDefer } from '@fyflow/core/support';
import type { JobData, StoredTask } from '../format/job.ts';
import { encodeValue } from '../format/values.ts';

/** What becomes of a job when its time on this node is over. */
export type Verdict =
  | { kind: 'done'; result: string }
  | { kind: 'failed'; error: unknown }
  /** To the front of its queue, for any node. */
  | { kind: 'returned' }
  | { kind: 'delayed'; until: number; counts?: Pick<JobData, 'retries' | 'deferrals'> }
  /** Its lock is gone, so this node has no say. */
  | { kind: 'lost' };

export const RETURNED: Verdict = { kind: 'returned' };
export const CALLER_CANCELLED = 'Its caller cancelled it';

/** BullMQ packs the time into a score, which holds no more than about 2⁴¹ ms. */
const LATEST = 2 ** 41 - 1;

/** A result that cannot be stored is a failure. */
export function done(result: unknown): Verdict {
  try {
    return { kind: 'done', result: encodeValue('result', result) };
  } catch (error) {
    return { kind: 'failed', error };
  }
}

export function cancelled(): Verdict {
  return { kind: 'failed', error: new CancelledError(CALLER_CANCELLED) };
}

export function delayedBy(ms: number, counts?: Pick<JobData, 'retries' | 'deferrals'>): Verdict {
  return { kind: 'delayed', until: Math.min(Date.now() + Math.ceil(ms), LATEST), counts };
}

/** Retries belong to this function alone: a local task gets none, and BullMQ's `attempts` is never set. */
export function afterThrow(
  error: unknown,
  { retries, deferrals }: StoredTask,
  policy: RetryPolicy,
  deferralMs: number | undefined,
  report: (error: Error) => void,
): Verdict {
  if (deferralMs !== undefined && mayDefer(policy, deferrals))
    return delayedBy(deferralMs, { deferrals: deferrals + 1 });
  try {
    if (retries < (policy.maxRetries ?? 0) && (!policy.retryIf || policy.retryIf(error))) {
      return delayedBy(backoffMs(policy, retries), { retries: retries + 1 });
    }
  } catch (cause) {
    report(new Error('retryIf threw', { cause }));
  }
  return { kind: 'failed', error };
}
