/// <reference lib="esnext.disposable" preserve="true" />
import type { DetailEvent, FyflowScheduler, FyflowTask } from '@fyflow/core';
import { checkOptions, flag } from '@fyflow/core/support';
import type { StoredReport } from '../format/job.ts';
import { encodeValue } from '../format/values.ts';
import type { JobQueues } from '../redis/job-queue.ts';
import { type Link, timerMs } from '../redis/link.ts';
import { NoticeBoard } from '../redis/notices.ts';
import { PoolServer } from './pool-server.ts';
import { startPruning } from './pruning.ts';
import { Spawner, type SpawnRequest } from './spawner.ts';
import type { Visit } from './visit.ts';

export interface NodeOptions {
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

export interface CloseOptions {
  /** `false` cancels running tasks and hands their jobs back. Default true. */
  drain?: boolean;
  /** After this long, the tasks that still run are cancelled and their jobs handed back. */
  timeoutMs?: number;
}

/** A scheduler whose pools take jobs from Redis. */
export class ClusterNode {
  readonly #scheduler: FyflowScheduler;
  readonly #link: Link;
  readonly #spawner: Spawner;
  readonly #servers: Map<string, PoolServer>;
  readonly #listening = new AbortController();
  readonly #stopPruning: () => void;
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(scheduler: FyflowScheduler, link: Link, queues: JobQueues, options: NodeOptions) {
    const { lockMs = 30_000, maxStalls = 3, keepFinishedMs = 3_600_000 } = options;
    this.#scheduler = scheduler;
    this.#link = link;
    this.#spawner = new Spawner(scheduler, link, queues);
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
    this.#stopPruning = startPruning([...queues.opened.values()], keepFinishedMs, link.report);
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
    this.#stopPruning();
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
  #divertSpawn(event: DetailEvent<SpawnRequest>): void {
    const visit = this.#visitOf(event.detail.parentTask);
    if (!visit) return;
    event.preventDefault();
    const stored = this.#spawner.store(event.detail);
    if (stored) visit.spawns.push(stored);
  }
}
