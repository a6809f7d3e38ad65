import {
  amounts,
  type Checks,
  checkNumber,
  checkOptions,
  count,
  delay,
  duration,
  flag,
  labels,
  record,
  refuse,
  size,
  timeLimit,
} from '../../base/check.ts';
import { checkRetryPolicy, type RetryPolicy } from '../../base/options/retry-policy.ts';
import type { WorkerConfig } from '../script/base-worker.ts';

/** How a pool gathers tasks into batches. */
export interface BatchOptions {
  /** The most tasks in one batch. */
  maxSize: number;
  /** How long a batch that is not full waits for more, before it is queued. Default 0. */
  maxWaitMs?: number;
}

/** The options of a pool. */
export interface WorkerManagerOptions<GroupId extends string = string> {
  /** Worker instances. Default 2; for `inline()` and an inline `module()` 1; for `module()` on threads, the cores. */
  maxThreads?: number;
  /** Instances that are started at once and never idle out. Default 0. */
  minThreads?: number;
  /** Tasks at once in each instance. Default 1. */
  maxConcurrentTasks?: number;
  /** Runs the instances on this event loop, not on threads. */
  inline?: boolean;
  /** The first argument of the worker's constructor. */
  config?: WorkerConfig;
  /** Groups that every task of the pool holds. */
  groups?: readonly GroupId[];
  /** What each worker holds of these groups, from before its build to after its teardown. */
  residentGroups?: Readonly<Record<string, number>>;
  /** How long a busy worker keeps its resident groups from a pool that has no worker. Default 30,000. */
  residentTurnMs?: number;
  /** Milliseconds before an idle worker is torn down; 0 for never. Default 5,000, or 0 with `residentGroups`. */
  idleTimeout?: number;
  /** Whether tasks outlive their worker's death. Default true. */
  requeueFailedTasks?: boolean;
  /** Restarts in a row before the pool gives up. Default 3. */
  maxWorkerRestarts?: number;
  /** How often a pool that gave up tries one fresh worker; 0 for never. Default 30,000. */
  reviveAfterMs?: number;
  /** How long a worker may take to be built and set up. Default 300,000. */
  setupTimeoutMs?: number;
  /** How long `teardown` may take. Default 5,000. */
  teardownTimeoutMs?: number;
  /** How long a run may go on after its signal aborted. Default 2,000. */
  cancelGraceMs?: number;
  /** Runs after which a worker is replaced. */
  maxTasksPerWorker?: number;
  /** Waiting tasks beyond which new ones are refused with `QueueFullError`. */
  maxQueued?: number;
  /** Gives `run` an array of payloads. It returns one result for each, and an `Error` among them fails that task alone. */
  batch?: BatchOptions;
  /** The time limit on each attempt, for tasks that give none. */
  timeoutMs?: number;
  /** The longest wait for the first start, for tasks that give none. */
  queueTimeoutMs?: number;
  /** How failures are retried, for tasks that give no policy. */
  retryPolicy?: RetryPolicy;
}

type Unset = 'batch' | 'timeoutMs' | 'queueTimeoutMs' | 'retryPolicy';

export type PoolSettings = Required<Omit<WorkerManagerOptions, Unset>> & Pick<WorkerManagerOptions, Unset>;

export const POOL_CHECKS: Checks<WorkerManagerOptions> = {
  maxThreads: size,
  minThreads: checkNumber('a whole number, 0 or more', (n) => Number.isInteger(n) && n >= 0),
  maxConcurrentTasks: size,
  inline: flag,
  config: record,
  groups: labels,
  residentGroups: amounts,
  residentTurnMs: duration,
  idleTimeout: duration,
  requeueFailedTasks: flag,
  maxWorkerRestarts: count,
  reviveAfterMs: duration,
  setupTimeoutMs: timeLimit,
  teardownTimeoutMs: timeLimit,
  cancelGraceMs: duration,
  maxTasksPerWorker: size,
  maxQueued: count,
  batch(name, value) {
    const { maxSize, maxWaitMs = 0 } = checkOptions<BatchOptions>(name, value, { maxSize: size, maxWaitMs: delay });
    return { maxSize: checkNumber('a whole number, 1 or more', Number.isInteger)('batch.maxSize', maxSize), maxWaitMs };
  },
  timeoutMs: timeLimit,
  queueTimeoutMs: timeLimit,
  retryPolicy: checkRetryPolicy,
};

/** `runtimeChecks` are for the options that only a runtime's threads have. */
export function checkPoolOptions<Extra>(options: unknown, runtimeChecks: Checks<Extra>): PoolSettings & Partial<Extra> {
  type All = WorkerManagerOptions & Extra;
  const given = checkOptions<All>('WorkerManager', options, { ...POOL_CHECKS, ...runtimeChecks } as Checks<All>);
  const settings = {
    maxThreads: Math.max(2, given.minThreads ?? 0),
    minThreads: 0,
    maxConcurrentTasks: 1,
    inline: false,
    config: {},
    groups: [],
    residentGroups: {},
    residentTurnMs: 30_000,
    idleTimeout: Object.keys(given.residentGroups ?? {}).length > 0 ? 0 : 5000,
    requeueFailedTasks: true,
    maxWorkerRestarts: 3,
    reviveAfterMs: 30_000,
    setupTimeoutMs: 300_000,
    teardownTimeoutMs: 5000,
    cancelGraceMs: 2000,
    maxTasksPerWorker: Infinity,
    maxQueued: Infinity,
    timeoutMs: undefined,
    queueTimeoutMs: undefined,
    retryPolicy: undefined,
    ...given,
  } as PoolSettings & Partial<Extra>;
  if (settings.minThreads > settings.maxThreads) {
    refuse('minThreads', settings.minThreads, `at most maxThreads (${settings.maxThreads})`);
  }
  return settings;
}
