import { ignore } from '@fyflow/core/support';
import type { JobQueue } from '../redis/job-queue.ts';

const SHORTEST_INTERVAL_MS = 500;
const LONGEST_INTERVAL_MS = 10_000;

/**
 * Removes jobs that ended more than `keepMs` ago, until the returned function is called. BullMQ's `removeOnComplete`
 * prunes only when another job ends, so a quiet queue would keep its jobs for ever.
 */
export function startPruning(queues: readonly JobQueue[], keepMs: number, report: (error: Error) => void): () => void {
  if (keepMs === Infinity) return ignore;
  const prune = (): void => {
    for (const { queue } of queues) {
      for (const state of ['completed', 'failed'] as const) queue.clean(Math.ceil(keepMs), 0, state).catch(report);
    }
  };
  const timer = setInterval(prune, Math.min(Math.max(keepMs / 2, SHORTEST_INTERVAL_MS), LONGEST_INTERVAL_MS)).unref();
  return () => clearInterval(timer);
}
