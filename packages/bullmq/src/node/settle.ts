import { DelayedError, type Job, UnrecoverableError, WaitingError } from 'bullmq';
import { encodeFailure } from '../format/failure.ts';
import type { JobData } from '../format/job.ts';
import type { Verdict } from './verdict.ts';

/** Carries a verdict out, and ends as a BullMQ processor has to for it. */
export async function settle(job: Job<JobData>, verdict: Verdict, report: (error: Error) => void): Promise<string> {
  if (verdict.kind === 'done') return verdict.result;
  // Never the task's own error: BullMQ acts on some names and messages.
  if (verdict.kind === 'failed')
    throw Object.assign(new UnrecoverableError(encodeFailure(verdict.error)), { stack: '' });
  try {
    if (verdict.kind === 'returned') await job.moveToWait(job.token);
    else if (verdict.kind === 'delayed') {
      if (verdict.counts) await job.updateData({ ...job.data, ...verdict.counts });
      await job.moveToDelayed(verdict.until, job.token);
    }
  } catch (cause) {
    // Thrown on, this would fail the job. Left alone, its lock lapses and it is delivered again.
    report(new Error(`Job ${job.id} could not be handed back`, { cause }));
  }
  throw verdict.kind === 'delayed' ? new DelayedError() : new WaitingError();
}
