import { COLORS } from '@fyflow/panels';
import type { FyflowScheduler, FyflowTask, WorkerPool } from 'fyflow-scheduler';

/** One attempt. Times are those of `performance.now()`. */
export interface Bar {
  start: number;
  end: number | undefined;
  color: string;
}

export const WINDOW_MS = 6000;
export const ENDINGS = { failed: COLORS.red, cancelled: COLORS.grey };

/** What each worker has run lately, from the pools' events. */
export class Lanes {
  readonly byWorker = new Map<string, Bar[]>();
  readonly #running = new Map<string, Bar>();
  #lastEnd = 0;

  constructor(scheduler: FyflowScheduler, colorOf: (task: FyflowTask) => string) {
    for (const pool of Object.values<WorkerPool>(scheduler.pools)) {
      pool.addEventListener('task.started', ({ detail: { taskId, workerId } }) => {
        const bar = {
          start: performance.now(),
          end: undefined,
          color: colorOf(scheduler.tasks.get(taskId) as FyflowTask),
        };
        const recent = this.byWorker.get(workerId)?.filter(({ end = Infinity }) => end > bar.start - WINDOW_MS) ?? [];
        this.byWorker.set(workerId, [...recent, bar]);
        this.#running.set(taskId, bar);
      });
      pool.addEventListener('task.completed', ({ detail }) => this.#end(detail.taskId));
      pool.addEventListener('task.requeue_required', ({ detail }) => this.#end(detail.taskId, ENDINGS.failed));
    }
    scheduler.addEventListener('task.retrying', ({ detail }) => this.#end(detail.id, ENDINGS.failed));
    scheduler.addEventListener('task.failed', ({ detail }) => this.#end(detail.id, ENDINGS.failed));
    scheduler.addEventListener('task.cancelled', ({ detail }) => this.#end(detail.id, ENDINGS.cancelled));
  }

  /** The right edge of the timeline. It stops soon after the work does, so that there is something to look at. */
  get edge(): number {
    return this.#running.size > 0 ? performance.now() : Math.min(performance.now(), this.#lastEnd + 1200);
  }

  get workerIds(): string[] {
    return [...this.byWorker.keys()].sort();
  }

  #end(taskId: string, color?: string): void {
    const bar = this.#running.get(taskId);
    if (!bar) return;
    this.#running.delete(taskId);
    this.#lastEnd = performance.now();
    bar.end = this.#lastEnd;
    bar.color = color ?? bar.color;
  }
}
