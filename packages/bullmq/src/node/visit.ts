import {
  type FyflowScheduler,
  FyflowTask,
  type FyflowTaskConfig,
  QueueFullError,
  type RetryPolicy,
  ShutdownError,
  type WorkerPool,
} from '@fyflow/core';
import type { Job } from 'bullmq';
import type { JobData, StoredTask } from '../format/job.ts';
import type { Verdict } from './verdict.ts';

/** What makes a job a task of one local pool. */
export type Destination = Pick<FyflowTaskConfig, 'workerType' | 'retryPolicy' | 'queueTimeoutMs'>;

/** Retries and deferrals go through Redis; see `afterThrow`. */
function localPolicy(policy: RetryPolicy | undefined): RetryPolicy {
  return { maxDeferrals: 0, maxDeferralMs: policy?.maxDeferralMs };
}

export function destinationOf(workerType: string, { options }: WorkerPool): Destination {
  return {
    workerType,
    retryPolicy: localPolicy(options.retryPolicy),
    // The pool's default would fail a job that another node could run.
    queueTimeoutMs: options.queueTimeoutMs && Infinity,
  };
}

/** One job's time on this node, as a task of the local scheduler. */
export class Visit {
  readonly job: Job<JobData>;
  readonly task: FyflowTask;
  readonly since = Date.now();
  /** When its lock was taken or last renewed. */
  lockedAt = this.since;
  /** Whether a worker has died under it. */
  isSuspect = false;
  /** Whether it came when the pool had no room. BullMQ's fetches run ahead of a lowered concurrency. */
  isSurplus = false;
  /** Set when the node ends the task itself. */
  verdict: Verdict | undefined;
  /** One for each task that it spawned: whether that is in Redis. */
  readonly spawns: Promise<boolean>[] = [];
  readonly #scheduler: FyflowScheduler;

  constructor(scheduler: FyflowScheduler, destination: Destination, job: Job<JobData>, stored: StoredTask) {
    this.#scheduler = scheduler;
    this.job = job;
    // Nothing is spread, which would be slow on every job.
    const { id = job.id, priority, limitKey, workerGroups, cost, timeoutMs, retryPolicy: own } = stored.options;
    const { workerType, retryPolicy, queueTimeoutMs } = destination;
    const { payload } = stored;
    this.task = new FyflowTask({
      id,
      workerType,
      payload,
      priority,
      limitKey,
      workerGroups,
      cost,
      timeoutMs,
      retryPolicy: own ? localPolicy(own) : retryPolicy,
      queueTimeoutMs,
    });
    this.task.attempts = stored.retries;
  }

  get isLive(): boolean {
    return this.task.state === 'pending' || this.task.state === 'running';
  }

  /** Cancels the local task, unless it has its outcome already. */
  end(verdict: Verdict, why: string): void {
    if (!this.isLive) return;
    this.verdict = verdict;
    this.#scheduler.cancel(this.task, { reason: new Error(why) });
  }

  loseLock(): void {
    this.end({ kind: 'lost' }, `The node lost its lock on job ${this.job.id}`);
  }

  /** Whether the error says that this node cannot run tasks, and nothing about this task. */
  isRefusal(error: unknown, pool: WorkerPool): boolean {
    const { state, startTime } = this.task;
    if (state === 'cancelled') return (error as Error).cause instanceof ShutdownError;
    if (startTime === undefined) return error instanceof ShutdownError || error instanceof QueueFullError;
    return error instanceof ShutdownError && this.isSuspect && pool.freeCapacity === 0;
  }
}
