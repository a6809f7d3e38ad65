import type { FyflowScheduler, SchedulerEvents } from '@fyflow/core';
import { label, messageOf, record } from '@fyflow/core/support';
import { encodeJob, type NewJob } from '../format/job.ts';
import { checkTaskOptions } from '../format/task-options.ts';
import type { JobQueues } from '../redis/job-queue.ts';
import type { Link } from '../redis/link.ts';

export type SpawnRequest = SchedulerEvents<any>['task.spawn_request'];

/** Turns the tasks that jobs spawn into jobs. */
export class Spawner {
  readonly #scheduler: FyflowScheduler;
  readonly #link: Link;
  readonly #queues: JobQueues;

  constructor(scheduler: FyflowScheduler, link: Link, queues: JobQueues) {
    this.#scheduler = scheduler;
    this.#link = link;
    this.#queues = queues;
  }

  /** Resolves to whether the job reached Redis. A config that can never be a job is reported, and gives no promise. */
  store({ parentTask, spawnConfig }: SpawnRequest): Promise<boolean> | undefined {
    try {
      const { workerType, payload, optional: _, ...options } = record('The task config', spawnConfig);
      const pool = label('workerType', workerType);
      const job = encodeJob(pool, payload, checkTaskOptions(options), this.#link.settings.maxPayloadBytes);
      return this.#send(parentTask.workerType, job);
    } catch (error) {
      this.#scheduler.dispatchEvent(
        new CustomEvent('task.spawn_failed', { detail: { parentTask, spawnConfig, error } }),
      );
      const message = `Task "${parentTask.id}" could not spawn a task: ${messageOf(error)}`;
      this.#link.report(new Error(message, { cause: error }));
      return undefined;
    }
  }

  async #send(parentPool: string, job: NewJob): Promise<boolean> {
    try {
      await Promise.all([this.#queues.of(job.name).store(job), this.#queues.of(parentPool).noteSpawnInto(job.name)]);
      return true;
    } catch (error) {
      this.#link.report(error as Error);
      return false;
    }
  }
}
