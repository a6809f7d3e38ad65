import { RetryAfterError, type WorkerPool } from '@fyflow/core';
import { deferralMs, mayDefer } from '@fyflow/core/support';
import type { Pauses } from './pauses.ts';
import { afterFailure, delayedBy, type Verdict } from './verdict.ts';
import type { Visit } from './visit.ts';

export interface JudgeParts {
  readonly pool: WorkerPool;
  readonly pauses: Pauses;
  report(error: Error): void;
}

/** In the middle of a deploy, another node may have the function. A misspelt name has to fail all the same. */
const UNKNOWN_FUNCTION_DELAY_MS = 1000;
const MOST_UNKNOWN_FUNCTION_TRIES = 30;

/** What becomes of a job whose task has failed: it is put off, retried or ended. */
export async function judgeFailure(
  { pool, pauses, report }: JudgeParts,
  visit: Visit,
  error: unknown,
): Promise<Verdict> {
  const { stored, task } = visit;
  // A task that the scheduler did not accept, or that was cancelled on this node, is not retried.
  if (task.state !== 'user_action') return { kind: 'failed', error };
  if (isUnknownFunction(error, visit) && visit.handBacks < MOST_UNKNOWN_FUNCTION_TRIES) {
    if (visit.handBacks === 0) report(new Error(`Job ${visit.job.id} is left for another node`, { cause: error }));
    return delayedBy(UNKNOWN_FUNCTION_DELAY_MS);
  }
  const policy = stored.options.retryPolicy ?? pool.options.retryPolicy ?? {};
  const waitMs = error instanceof RetryAfterError ? deferralMs(policy, error, stored.deferrals) : undefined;
  if (waitMs === undefined) return afterFailure(error, stored, policy, report);
  const counts = { deferrals: stored.deferrals + 1 };
  // The pause is what holds the job, so that it runs as soon as that is lifted.
  const putOff = await pauses.begin(visit, error as RetryAfterError, waitMs).then(
    (line): Verdict => ({ kind: 'returned', line, counts }),
    (trouble) => {
      report(trouble);
      return delayedBy(waitMs, counts);
    },
  );
  return mayDefer(policy, stored.deferrals) ? putOff : afterFailure(error, stored, policy, report);
}

/** Its own, and not that of a child, which would be found after the job had begun its work. */
function isUnknownFunction(error: unknown, { stored, task }: Visit): boolean {
  const { code, taskId } = (error ?? {}) as { code?: unknown; taskId?: unknown };
  return stored.options.fn !== undefined && code === 'ERR_UNKNOWN_FUNCTION' && taskId === task.id;
}
