/// <reference lib="esnext.disposable" preserve="true" />
import type { DetailEvent, FyflowScheduler, FyflowTask } from '@fyflow/core';
import { checkOptions, flag } from '@fyflow/core/support';
import type { JobData, StoredReport } from '../format/job.ts';
import type { Channel } from '../redis/channel.ts';
import type { Link } from '../redis/link.ts';
import { timerMs } from '../redis/link-options.ts';
import { PoolServer } from './pool-server.ts';
import { startPruning } from './pruning.ts';
import { Quarantine } from './quarantine.ts';
import { Spawner, type SpawnRequest } from './spawner.ts';

export interface NodeOptions {
  /** The pools that take jobs. Default: all. */
  pools?: readonly string[];
  /** How long after a node's last sign of life its jobs may go to another. Default 30,000. */
  lockMs?: number;
  /** How often a job may be taken over from a silent node before it fails with `WorkerCrashError`. Default 3. */
  maxStalls?: number;
  /** How long a finished job stays in Redis for `cluster.result`. Default 3,600,000. */
  keepFinishedMs?: number;
  /** The largest result, error or report of a task, as stored. Default 16,777,216. */
  maxResultBytes?: number;
  /** Gets the errors that belong to no task, such as a lost connection. By default they are printed. */
  onError?: (error: Error) => void;
}

export type NodeSettings = Required<Omit<NodeOptions, 'pools'>>;

/** The options of a node's `close`. */
export interface CloseOptions {
  /** `false` cancels running tasks and hands their jobs back. Default true. */
  drain?: boolean;
  /** After this long, the tasks that still run are cancelled and their jobs handed back. */
  timeoutMs?: number;
}

/** A scheduler whose pools take jobs from Redis. */
export class ClusterNode {
  readonly #link: Link;
  readonly #spawner: Spawner;
  readonly #servers: Map<string, PoolServer>;
  readonly #listening = new AbortController();
  readonly #pruners: (() => void)[];
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(scheduler: FyflowScheduler, link: Link, channels: Map<string, Channel>, settings: NodeSettings) {
    const report = settings.onError;
    const parts = { ...settings, scheduler, report, quarantine: new Quarantine(settings) };
    this.#link = link;
    this.#spawner = new Spawner(scheduler, link, report);
    this.#servers = new Map([...channels].map(([name, channel]) => [name, new PoolServer(parts, name, channel)]));
    this.#pruners = [...channels.values()].map((channel) => startPruning(channel, settings.keepFinishedMs));

    const { signal } = this.#listening;
    scheduler.addEventListener('task.spawn_request', (event) => this.#divertSpawn(event), { signal });
    for (const type of ['task.progress', 'task.message'] as const) {
      scheduler.addEventListener(type, (event) => this.#forward(type, event), { signal });
    }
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

  /** Calls `close()`, for `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #close(): Promise<void> {
    for (const stop of this.#pruners) stop();
    await Promise.all([...this.#servers.values()].map((server) => server.close()));
    this.#listening.abort();
    await this.#link.close();
  }

  #forward(type: StoredReport['type'], event: DetailEvent<unknown>): void {
    const task = event.task as FyflowTask | undefined;
    const server = task && this.#servers.get(task.workerType);
    const visit = task && server?.visits.get(task);
    if (visit) server?.reporter.send(visit.job, type, event.detail);
  }

  /** What a job spawns is a job. What a local task spawns stays local. */
  #divertSpawn(event: DetailEvent<SpawnRequest>): void {
    const { parentTask } = event.detail;
    const server = this.#servers.get(parentTask.workerType);
    const visit = server?.visits.get(parentTask);
    if (!server || !visit) return;
    event.preventDefault();
    const stored = this.#spawner.store(event.detail, visit.job.data as JobData, () => server.isHeld(visit));
    if (stored) visit.spawns.push(stored);
  }
}
