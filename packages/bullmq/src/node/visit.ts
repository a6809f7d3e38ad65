import {
  type FyflowScheduler,
  FyflowTask,
  type FyflowTaskConfig,
  QueueFullError,
  type RetryPolicy,
  ShutdownError,
  type WorkerPool,
} from '@fyflow/core';
import { now } from '@fyflow/core/support';
import type { StoredTask } from '../format/job.ts';
import type { TakenJob } from './job.ts';
import type { Line } from './lines.ts';
import type { Verdict } from './verdict.ts';

/** What makes a job a task of one local pool. */
export type Destination = Pick<FyflowTaskConfig, 'workerType' | 'retryPolicy' | 'queueTimeoutMs'>;

/** Retries and deferrals go through Redis; see `afterFailure`. */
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
  readonly job: TakenJob;
  readonly stored: StoredTask;
  readonly task: FyflowTask;
  /** On the monotonic clock. */
  readonly since = now();
  /** Whether a worker has died under it. */
  isSuspect = false;
  /** For `Holds`: whether it has been looked at, its last line, and whether it counts among the waiters of that. */
  wasExplained = false;
  line: Line | undefined;
  isInLine = false;
  /** Set when the node ends the task itself. */
  verdict: Verdict | undefined;
  /** One for each task that it spawned: whether that is in Redis. */
  readonly spawns: Promise<boolean>[] = [];
  readonly #scheduler: FyflowScheduler;

  constructor(scheduler: FyflowScheduler, destination: Destination, job: TakenJob, stored: StoredTask) {
    this.#scheduler = scheduler;
    this.job = job;
    this.stored = stored;
    // Nothing is spread, which would be slow on every job.
    const {
      id = job.id,
      fn,
      meta,
      priority,
      limitKey,
      workerGroups,
      cost,
      timeoutMs,
      retryPolicy: own,
    } = stored.options;
    const { workerType, retryPolicy, queueTimeoutMs } = destination;
    const { payload } = stored;
    this.task = new FyflowTask({
      id,
      workerType,
      fn,
      meta,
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
    if (!this.isLive || this.verdict) return;
    this.verdict = verdict;
    this.#scheduler.cancel(this.task, { reason: new Error(why) });
  }

  /** How often a node has taken the job and not run it. */
  get handBacks(): number {
    return this.job.starts - this.job.stalls - this.stored.retries - this.stored.deferrals;
  }

  /** Whether the error says that this node cannot run tasks, and nothing about this task. */
  isRefusal(error: unknown, pool: WorkerPool): boolean {
    const { state, startTime } = this.task;
    if (state === 'cancelled') return (error as Error).cause instanceof ShutdownError;
    if (startTime === undefined) return error instanceof ShutdownError || error instanceof QueueFullError;
    return error instanceof ShutdownError && this.isSuspect && pool.freeCapacity === 0;
  }
}
