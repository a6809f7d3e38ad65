import { type FyflowScheduler, type FyflowTask, RetryAfterError, type WorkerPool } from '@fyflow/core';
import { deferralMs, ignore } from '@fyflow/core/support';
import type { Job } from 'bullmq';
import { decodeJob, isFromLaterVersion, type JobData, type StoredTask } from '../format/job.ts';
import type { JobQueue } from '../redis/job-queue.ts';
import { backOffOf, cancelOf, type NoticeBoard, postNotice } from '../redis/notices.ts';
import { Fetcher, type FetcherSettings } from './fetcher.ts';
import { HOLD_MS, releaseHeld } from './holds.ts';
import { afterThrow, CALLER_CANCELLED, cancelled, delayedBy, done, RETURNED, type Verdict } from './verdict.ts';
import { type Destination, destinationOf, Visit } from './visit.ts';

export interface NodeParts extends FetcherSettings {
  scheduler: FyflowScheduler;
  notices: NoticeBoard;
}

/** BullMQ wants a finite concurrency. */
const MOST_JOBS = 4096;
const TEND_EVERY_MS = 100;
const LATER_VERSION_DELAY_MS = 5000;

/** Feeds one local pool from its queue: each job becomes a visit, and each visit ends in a verdict. */
export class PoolServer {
  /** Oldest first. */
  readonly visits = new Map<FyflowTask, Visit>();
  readonly #parts: NodeParts;
  readonly #queue: JobQueue;
  readonly #pool: WorkerPool;
  readonly #destination: Destination;
  readonly #fetcher: Fetcher;
  readonly #timer = setInterval(() => this.#tend(), TEND_EVERY_MS).unref();
  readonly #listening = new AbortController();
  /** While a limit holds the whole pool, no more than `jobs` are held, up to the epoch time `until`. */
  #throttle = { until: 0, jobs: 0 };
  #isTendDue = false;
  #isClosing = false;
  #onEmpty = ignore;

  constructor(parts: NodeParts, queue: JobQueue) {
    this.#parts = parts;
    this.#queue = queue;
    this.#pool = parts.scheduler.pools[queue.pool];
    this.#destination = destinationOf(queue.pool, this.#pool);
    this.#fetcher = new Fetcher(parts, queue, {
      judge: (job) => this.#judge(job),
      onLocksRenewed: (jobIds) => {
        for (const visit of this.#visitsOf(jobIds)) visit.lockedAt = Date.now();
      },
      onLocksLost: (jobIds) => {
        for (const visit of this.#visitsOf(jobIds)) visit.loseLock();
      },
    });
    this.#pool.addEventListener('task.requeue_required', ({ detail }) => this.#markSuspect(detail.taskId), {
      signal: this.#listening.signal,
    });
    this.#tend();
  }

  /** Ends the tasks whose callers have cancelled them. */
  heedNotices(): void {
    for (const visit of this.visits.values()) {
      if (this.#isCancelled(visit.job)) visit.end(cancelled(), CALLER_CANCELLED);
    }
  }

  /** Cancels tasks here, and gives their jobs to the other nodes. */
  handBack(which: 'waiting' | 'all'): void {
    for (const visit of this.visits.values()) {
      if (which === 'all' || visit.task.state === 'pending') visit.end(RETURNED, 'The node is closing');
    }
  }

  /** Resolves once every job is acknowledged or handed back, or Redis is found to be gone. */
  async close(): Promise<void> {
    const { link } = this.#parts;
    this.#isClosing = true;
    const acknowledged = this.#fetcher.drain();
    this.handBack('waiting');
    if (this.visits.size > 0) {
      await new Promise<void>((resolve) => {
        this.#onEmpty = resolve;
      });
    }
    await link.bound(acknowledged).catch(link.report);
    clearInterval(this.#timer);
    this.#listening.abort();
    await this.#fetcher.close();
  }

  async #judge(job: Job<JobData>): Promise<Verdict> {
    const { link, notices } = this.#parts;
    if (this.#isClosing) return RETURNED;
    if (this.#isCancelled(job)) return cancelled();
    if (isFromLaterVersion(job.data)) {
      link.report(new Error(`A job has format ${job.data.v}, which needs a later @fyflow/bullmq than this node's`));
      return delayedBy(LATER_VERSION_DELAY_MS);
    }
    try {
      const stored = decodeJob(job.data);
      const { limitKey } = stored.options;
      const until = limitKey && notices.until(backOffOf(this.#queue.pool, limitKey));
      return until ? delayedBy(until - Date.now()) : await this.#run(job, stored);
    } catch (error) {
      return { kind: 'failed', error };
    }
  }

  async #run(job: Job<JobData>, stored: StoredTask): Promise<Verdict> {
    const { scheduler } = this.#parts;
    const visit = new Visit(scheduler, this.#destination, job, stored);
    visit.isSurplus = this.#pool.freeCapacity === 0 && !this.#liveVisits().some((other) => other.isSuspect);
    this.visits.set(visit.task, visit);
    this.#tendSoon();
    try {
      const verdict = await scheduler.runTask(visit.task).then(done, (error) => this.#afterError(visit, stored, error));
      if (visit.spawns.length === 0 || (await Promise.all(visit.spawns)).every(Boolean)) return verdict;
      // Only another run can bring back a task that was spawned and not stored.
      return verdict.kind === 'lost' ? verdict : delayedBy(HOLD_MS);
    } finally {
      this.visits.delete(visit.task);
      if (this.visits.size === 0) this.#onEmpty();
    }
  }

  async #afterError(visit: Visit, stored: StoredTask, error: unknown): Promise<Verdict> {
    const { link } = this.#parts;
    if (visit.verdict) return visit.verdict;
    if (visit.isRefusal(error, this.#pool)) {
      this.#throttle = { until: Date.now() + HOLD_MS, jobs: 0 };
      this.#setIntake();
      return RETURNED;
    }
    // A task that the scheduler did not accept, or that was cancelled on this node, is not retried.
    if (visit.task.state !== 'user_action') return { kind: 'failed', error };
    const policy = stored.options.retryPolicy ?? this.#pool.options.retryPolicy ?? {};
    const waitMs = error instanceof RetryAfterError ? deferralMs(policy, error, stored.deferrals) : undefined;
    if (waitMs) await this.#backOff(Math.ceil(waitMs), stored).catch(link.report);
    return afterThrow(error, stored, policy, waitMs, link.report);
  }

  /** Keeps every node from the task's key or, if it has none, from the pool. */
  async #backOff(ms: number, { options: { limitKey } }: StoredTask): Promise<void> {
    if (limitKey !== undefined)
      return postNotice(this.#parts.link, backOffOf(this.#queue.pool, limitKey), Date.now() + ms);
    // This overwrites the counter of the rate window, so it must cut neither that nor a longer back-off short.
    await this.#queue.ask(async (queue) => queue.rateLimit(Math.max(ms, await queue.getRateLimitTtl(1))));
  }

  #isCancelled(job: Job): boolean {
    return this.#parts.notices.until(cancelOf(job.id as string)) !== undefined;
  }

  #visitsOf(jobIds: string[]): Visit[] {
    const ids = new Set<string | undefined>(jobIds);
    return [...this.visits.values()].filter(({ job }) => ids.has(job.id));
  }

  #markSuspect(taskId: string): void {
    const visit = this.visits.get(this.#parts.scheduler.tasks.get(taskId) as FyflowTask);
    if (visit) visit.isSuspect = true;
    this.#tendSoon();
  }

  /** Once the scheduler has started what it can. */
  #tendSoon(): void {
    if (this.#isTendDue) return;
    this.#isTendDue = true;
    setImmediate(() => {
      this.#isTendDue = false;
      this.#tend();
    });
  }

  /** Ends the visits that have lost their lock or would wait too long, and sets how many jobs to hold. */
  #tend(): void {
    const { scheduler, lockMs } = this.#parts;
    // A renewal that cannot reach Redis does not fail: it waits.
    const lapsed = Date.now() - lockMs;
    for (const visit of this.visits.values()) if (visit.lockedAt < lapsed) visit.loseLock();
    if (this.#isClosing) {
      this.handBack('waiting');
      return;
    }
    const until = releaseHeld(scheduler, this.#pool, this.visits.values());
    if (until > 0) this.#throttle = { until, jobs: this.#liveVisits().length };
    this.#setIntake();
  }

  #liveVisits(): Visit[] {
    return [...this.visits.values()].filter((visit) => visit.isLive);
  }

  /** Lets the fetcher hold as many jobs as the pool can run. */
  #setIntake(): void {
    if (this.#isClosing) return;
    const live = this.#liveVisits();
    const most = Date.now() < this.#throttle.until ? this.#throttle.jobs : Math.min(this.#pool.capacity, MOST_JOBS);
    // A pool can blame a crash on a task only once another has completed, so a suspect needs company.
    const jobs = Math.min(most, live.length + this.#pool.freeCapacity) + Number(live.some((visit) => visit.isSuspect));
    this.#fetcher.holdAtMost(jobs);
  }
}
