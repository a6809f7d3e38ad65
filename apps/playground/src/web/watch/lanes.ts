import { type Bar, ENDINGS, formatCount, formatMs, type Lane, WINDOW_MS } from '@fyflow/panels';
import type { FyflowScheduler, FyflowTask, WorkerPool } from 'fyflow-scheduler';

const QUIET_MS = 1200;

/** What each worker has run lately, from the pools' events. Times are those of `performance.now()`. */
export class Lanes {
  readonly #scheduler: FyflowScheduler;
  readonly #byWorker = new Map<string, Bar[]>();
  readonly #running = new Map<string, Bar>();
  #lastEnd = performance.now();

  constructor(scheduler: FyflowScheduler, colorOf: (task: FyflowTask) => string) {
    this.#scheduler = scheduler;
    for (const pool of Object.values<WorkerPool>(scheduler.pools)) {
      pool.addEventListener('task.started', ({ detail: { taskId, workerId } }) => {
        const bar = {
          start: performance.now(),
          end: undefined,
          color: colorOf(scheduler.tasks.get(taskId) as FyflowTask),
        };
        const recent = this.#byWorker.get(workerId)?.filter(({ end = Infinity }) => end > bar.start - WINDOW_MS) ?? [];
        this.#byWorker.set(workerId, [...recent, bar]);
        this.#running.set(taskId, bar);
      });
      pool.addEventListener('task.completed', ({ detail }) => this.#end(detail.taskId));
      pool.addEventListener('task.requeue_required', ({ detail }) => this.#end(detail.taskId, ENDINGS.retried));
    }
    scheduler.addEventListener('task.retrying', ({ detail }) => this.#end(detail.id, ENDINGS.retried));
    scheduler.addEventListener('task.failed', ({ detail }) => this.#end(detail.id, ENDINGS.failed));
    scheduler.addEventListener('task.cancelled', ({ detail }) => this.#end(detail.id, ENDINGS.cancelled));
  }

  /** The right edge of the timeline. It stops soon after the last task has ended, so that there is something to look at. */
  get edge(): number {
    const { queued, running } = this.#scheduler.stats;
    return queued + running > 0 ? performance.now() : Math.min(performance.now(), this.#lastEnd + QUIET_MS);
  }

  get lanes(): Lane[] {
    return [...this.#byWorker.keys()]
      .sort()
      .map((workerId) => ({ workerId, bars: this.#byWorker.get(workerId) ?? [] }));
  }

  /** Says so when tasks wait and none has run for a while. */
  get notice(): string | undefined {
    const { queued } = this.#scheduler.stats;
    const quietMs = performance.now() - this.#lastEnd;
    if (queued === 0 || this.#running.size > 0 || quietMs < QUIET_MS) return undefined;
    return `Nothing has run for ${formatMs(Math.floor(quietMs / 1000) * 1000)}, with ${formatCount(queued)} waiting`;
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
