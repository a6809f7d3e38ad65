import { type Job, Worker } from 'bullmq';
import type { JobData } from '../format/job.ts';
import type { JobQueue } from '../redis/job-queue.ts';
import { keepClosed } from '../redis/keep-closed.ts';
import type { Link } from '../redis/link.ts';
import { settle } from './settle.ts';
import type { Verdict } from './verdict.ts';

export interface FetcherSettings {
  link: Link;
  lockMs: number;
  maxStalls: number;
}

interface FetcherOwner {
  judge(job: Job<JobData>): Promise<Verdict>;
  onLocksRenewed(jobIds: string[]): void;
  onLocksLost(jobIds: string[]): void;
}

/** BullMQ's worker for one queue: it takes jobs, keeps their locks, and carries out each verdict. */
export class Fetcher {
  readonly #link: Link;
  readonly #worker: Worker<JobData, string>;

  /** It takes nothing before `holdAtMost`. */
  constructor({ link, lockMs, maxStalls }: FetcherSettings, { queue }: JobQueue, owner: FetcherOwner) {
    this.#link = link;
    // With one parameter BullMQ makes no abort signal, and none is needed: the local task is cancelled directly.
    const process = async (job: Job<JobData>) => settle(job, await owner.judge(job), link.report);
    this.#worker = new Worker(queue.name, process, {
      ...link.options,
      autorun: false,
      lockDuration: lockMs,
      stalledInterval: Math.ceil(lockMs / 2),
      maxStalledCount: maxStalls,
      // Never reached. Without some limiter, a worker ignores `queue.rateLimit`.
      limiter: { max: 2 ** 40, duration: 1 },
      // These three keep its sleeps to a second: nothing wakes it when a job is handed back, a limit is lifted or Redis returns.
      drainDelay: 1,
      maximumRateLimitDelay: 1000,
      runRetryDelay: 1000,
    })
      .on('error', link.report)
      .on('lockRenewalFailed', (jobIds) => owner.onLocksLost(jobIds))
      .on('locksRenewed', ({ jobIds }) => owner.onLocksRenewed(jobIds));
  }

  holdAtMost(jobs: number): void {
    const worker = this.#worker;
    const isRaised = jobs > worker.concurrency;
    if (jobs > 0) worker.concurrency = jobs;
    // A worker whose slots are all taken notices a higher concurrency only when it is resumed.
    if (jobs === 0 || isRaised) worker.pause(true);
    if (jobs > 0 && (worker.isPaused() || !worker.isRunning())) worker.resume();
  }

  /** Takes no more jobs, and resolves once Redis has the verdict on each that it holds. */
  drain(): Promise<void> {
    // Only the `pause()` that stops a worker waits for its jobs, and `close()` could not be cut short afterwards.
    if (this.#worker.isPaused()) this.#worker.resume();
    return this.#worker.pause().catch(this.#link.report);
  }

  close(): Promise<void> {
    keepClosed(this.#worker.getBackend().blockingClient);
    return this.#worker.close(true);
  }
}
