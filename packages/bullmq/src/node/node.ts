/// <reference lib="esnext.disposable" preserve="true" />
import { type DetailEvent, FyflowScheduler, type FyflowTask, type SchedulerEvents } from '@fyflow/core';
import {
  type Checks,
  callback,
  checkOptions,
  count,
  duration,
  flag,
  label,
  labels,
  messageOf,
  record,
  refuse,
  unknownName,
} from '@fyflow/core/support';
import { encodeJob, type NewJob, type StoredReport } from '../format/job.ts';
import { checkTaskOptions } from '../format/task-options.ts';
import { encodeValue } from '../format/values.ts';
import { checkLinkOptions, Link, type LinkOptions, timerMs } from '../redis/link.ts';
import { NoticeBoard } from '../redis/notices.ts';
import { PoolQueues } from '../redis/pool-queue.ts';
import { PoolServer } from './pool-server.ts';
import type { Visit } from './visit.ts';

interface NodeOptions {
  /** The pools that take jobs. Default: all. */
  pools?: readonly string[];
  /** How long after a node's last sign of life its jobs may go to another. Default 30,000. */
  lockMs?: number;
  /** How often a job may be taken over from a silent node before it fails with `WorkerCrashError`. Default 3. */
  maxStalls?: number;
  /** How long a finished job stays in Redis for `cluster.result`. Default 3,600,000. */
  keepFinishedMs?: number;
  /** Gets the errors that belong to no task, such as a lost connection. By default they are printed. */
  onError?: (error: Error) => void;
}

export interface ServeOptions extends LinkOptions, NodeOptions {}

export interface CloseOptions {
  /** `false` cancels running tasks and hands their jobs back. Default true. */
  drain?: boolean;
  /** After this long, the tasks that still run are cancelled and their jobs handed back. */
  timeoutMs?: number;
}

const CHECKS: Checks<NodeOptions> = {
  pools: labels,
  lockMs: timerMs,
  maxStalls: count,
  keepFinishedMs: duration,
  onError: callback,
};
const PRUNE_EVERY_MS = { least: 500, most: 10_000 };
const REPEAT_ERRORS_AFTER_MS = 10_000;

/** A scheduler whose pools take jobs from Redis. */
export class ClusterNode {
  readonly #scheduler: FyflowScheduler;
  readonly #link: Link;
  readonly #queues: PoolQueues;
  readonly #servers: Map<string, PoolServer>;
  readonly #listening = new AbortController();
  readonly #pruning: NodeJS.Timeout;
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(scheduler: FyflowScheduler, link: Link, queues: PoolQueues, options: NodeOptions) {
    const { lockMs = 30_000, maxStalls = 3, keepFinishedMs = 3_600_000 } = options;
    this.#scheduler = scheduler;
    this.#link = link;
    this.#queues = queues;
    const notices = new NoticeBoard(link, () => {
      for (const server of this.#servers.values()) server.heedNotices();
    });
    const parts = { scheduler, link, notices, lockMs, maxStalls };
    this.#servers = new Map([...queues.opened].map(([name, queue]) => [name, new PoolServer(parts, queue)]));

    const { signal } = this.#listening;
    scheduler.addEventListener('task.spawn_request', (event) => this.#divertSpawn(event), { signal });
    for (const type of ['task.progress', 'task.message'] as const) {
      scheduler.addEventListener(type, ({ detail }) => this.#forward(type, detail), { signal });
    }
    // BullMQ's `removeOnComplete` prunes only when another job ends, so a quiet queue would keep its jobs for ever.
    const everyMs = Math.min(Math.max(keepFinishedMs / 2, PRUNE_EVERY_MS.least), PRUNE_EVERY_MS.most);
    this.#pruning = setInterval(() => this.#prune(keepFinishedMs), everyMs).unref();
  }

  /**
   * Takes no more jobs, hands back those that have not started, and finishes the rest. A later call can only make it
   * sooner. The scheduler stays open.
   */
  async close(options?: CloseOptions): Promise<void> {
    const { drain, timeoutMs } = checkOptions<CloseOptions>('close', options, { drain: flag, timeoutMs: timerMs });
    const hurry = () => {
      for (const server of this.#servers.values()) server.handBack('all');
    };
    this.#closing ??= this.#close();
    if (drain === false) hurry();
    const timer = timeoutMs && setTimeout(hurry, timeoutMs);
    await this.#closing.finally(() => clearTimeout(timer));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #close(): Promise<void> {
    clearInterval(this.#pruning);
    await Promise.all([...this.#servers.values()].map((server) => server.close()));
    this.#listening.abort();
    await this.#link.close();
  }

  #visitOf(task: FyflowTask | undefined): Visit | undefined {
    return task && this.#servers.get(task.workerType)?.visits.get(task);
  }

  #forward(type: StoredReport['type'], detail: { taskId: string }): void {
    const job = this.#visitOf(this.#scheduler.tasks.get(detail.taskId))?.job;
    job?.updateProgress({ type, detail: encodeValue(type, detail) } satisfies StoredReport).catch(this.#link.report);
  }

  /** What a job spawns is a job. What a local task spawns stays local. */
  #divertSpawn(event: DetailEvent<SchedulerEvents<any>['task.spawn_request']>): void {
    const { parentTask, spawnConfig } = event.detail;
    const visit = this.#visitOf(parentTask);
    if (!visit) return;
    event.preventDefault();
    try {
      const { workerType, payload, optional: _, ...options } = record('The task config', spawnConfig);
      const pool = label('workerType', workerType);
      const job = encodeJob(pool, payload, checkTaskOptions(options), this.#link.settings.maxPayloadBytes);
      visit.spawns.push(this.#storeSpawn(parentTask.workerType, job));
    } catch (error) {
      this.#scheduler.dispatchEvent(
        new CustomEvent('task.spawn_failed', { detail: { parentTask, spawnConfig, error } }),
      );
      const message = `Task "${parentTask.id}" could not spawn a task: ${messageOf(error)}`;
      this.#link.report(new Error(message, { cause: error }));
    }
  }

  async #storeSpawn(parentPool: string, job: NewJob): Promise<boolean> {
    try {
      await Promise.all([this.#queues.of(job.name).store(job), this.#queues.of(parentPool).noteSpawnInto(job.name)]);
      return true;
    } catch (error) {
      this.#link.report(error as Error);
      return false;
    }
  }

  #prune(keepFinishedMs: number): void {
    if (keepFinishedMs === Infinity) return;
    for (const { queue } of this.#servers.values()) {
      for (const state of ['completed', 'failed'] as const) {
        queue.queue.clean(Math.ceil(keepFinishedMs), 0, state).catch(this.#link.report);
      }
    }
  }
}

/** Every connection reports an outage each time that it retries, so repeats are left out. */
function errorPrinter(): (error: Error) => void {
  let last = { message: '', at: 0 };
  return (error) => {
    if (error.message === last.message && Date.now() - last.at < REPEAT_ERRORS_AFTER_MS) return;
    last = { message: error.message, at: Date.now() };
    console.error('fyflow: a cluster node met an error.', error);
  };
}

/** A throw from the user's handler must not reach the code that settles a job. */
function guarded(onError: (error: Error) => void): (error: Error) => void {
  return (error) => {
    try {
      onError(error);
    } catch (thrown) {
      console.error('fyflow: onError threw.', thrown);
    }
  };
}

/** Lets a scheduler's pools take jobs. Resolves once Redis has answered. */
export async function serve(scheduler: FyflowScheduler, options: ServeOptions): Promise<ClusterNode> {
  if (!(scheduler instanceof FyflowScheduler)) refuse('The scheduler', scheduler, 'a FyflowScheduler');
  const settings = checkLinkOptions('serve', options, CHECKS);
  const known = Object.keys(scheduler.pools);
  const { pools = known, onError = errorPrinter() } = settings;
  for (const pool of pools) if (!known.includes(pool)) throw unknownName('pool', pool, known);
  if (pools.length === 0) refuse('pools', pools, 'the names of one or more pools');

  let isServing = false;
  const report = guarded(onError);
  // Until then, the rejection says it all.
  const link = new Link(settings, (error) => isServing && report(error));
  const queues = new PoolQueues(link);
  try {
    await Promise.all(pools.map((pool) => queues.of(pool).ask((queue) => queue.getVersion())));
    isServing = true;
    return new ClusterNode(scheduler, link, queues, settings);
  } catch (error) {
    await link.close();
    throw error;
  }
}
