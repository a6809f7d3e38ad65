import { setTimeout as sleep } from 'node:timers/promises';
import type { FyflowScheduler, SchedulerEvents } from '@fyflow/core';
import { inheritMeta, label, messageOf, record } from '@fyflow/core/support';
import { encodeJob, type JobData, type NewJob } from '../format/job.ts';
import { checkTaskOptions } from '../format/task-options.ts';
import { JobQueues } from '../redis/job-queue.ts';
import type { Link } from '../redis/link.ts';

const RETRY_MS = 1000;

export type SpawnRequest = SchedulerEvents<any>['task.spawn_request'];

/** Turns the tasks that jobs spawn into jobs. */
export class Spawner {
  readonly #scheduler: FyflowScheduler;
  readonly #link: Link;
  readonly #queues: JobQueues;
  readonly #report: (error: Error) => void;

  constructor(scheduler: FyflowScheduler, link: Link, report: (error: Error) => void) {
    this.#scheduler = scheduler;
    this.#link = link;
    this.#queues = new JobQueues(link);
    this.#report = report;
  }

  /** Resolves to whether the job reached Redis. A config that can never be a job is reported, and gives no promise. */
  store(
    { parentTask, spawnConfig }: SpawnRequest,
    parent: JobData,
    isWanted: () => boolean,
  ): Promise<boolean> | undefined {
    try {
      const { workerType, payload, optional: _, ...options } = record('The task config', spawnConfig);
      const pool = label('workerType', workerType);
      const job = encodeJob(
        pool,
        payload,
        checkTaskOptions(inheritMeta(options, parentTask.meta)),
        this.#link.settings.maxPayloadBytes,
      );
      // Nodes that can run the parent can then run the child, in the middle of an upgrade too.
      if (options.fn == null) job.data.v = Math.min(parent.v, job.data.v);
      return this.#send(parentTask.workerType, pool, job, isWanted);
    } catch (error) {
      this.#scheduler.dispatchEvent(
        new CustomEvent('task.spawn_failed', { detail: { parentTask, spawnConfig, error } }),
      );
      const message = `Task "${parentTask.id}" could not spawn a task: ${messageOf(error)}`;
      this.#report(new Error(message, { cause: error }));
      return undefined;
    }
  }

  /** It keeps trying, through a full Redis too, since the only other way is to run the parent again. */
  async #send(parentPool: string, pool: string, job: NewJob, isWanted: () => boolean): Promise<boolean> {
    do {
      try {
        await Promise.all([this.#queues.of(pool).store(job), this.#queues.of(parentPool).noteSpawnInto(pool)]);
        return true;
      } catch (error) {
        this.#link.report(error as Error);
        await sleep(RETRY_MS);
      }
    } while (isWanted());
    return false;
  }
}
