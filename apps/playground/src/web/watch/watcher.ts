import { History } from '@fyflow/panels';
import type { FyflowScheduler, FyflowTask, PoolMetrics } from 'fyflow-scheduler';
import { recordTrace, type TraceRecorder } from 'fyflow-scheduler/trace';
import { Lanes } from './lanes.ts';

const SAMPLE_MS = 500;
const KEPT_PER_KIND = 12;

/** All that the panels know of a scheduler. It takes the same memory however many tasks are queued. */
export class Watcher {
  readonly scheduler: FyflowScheduler;
  /** The colour of each kind of task. */
  readonly kinds: Readonly<Record<string, string>>;
  readonly kindOf: (task: FyflowTask) => string;
  readonly lanes: Lanes;
  readonly history = new History();
  readonly trace: TraceRecorder;
  readonly #newest = new Map<string, FyflowTask[]>();
  readonly #timer: number;

  constructor(scheduler: FyflowScheduler, kinds: Record<string, string>, kindOf: (task: FyflowTask) => string) {
    this.scheduler = scheduler;
    this.kinds = kinds;
    this.kindOf = kindOf;
    this.lanes = new Lanes(scheduler, (task) => this.colorOf(task));
    this.trace = recordTrace(scheduler);
    this.#timer = setInterval(() => this.#sample(), SAMPLE_MS);
  }

  colorOf(task: FyflowTask): string {
    return this.kinds[this.kindOf(task)] as string;
  }

  /** Submits a task, and lists it while it is one of the newest of its kind. */
  add(task: FyflowTask): void {
    this.scheduler.addTask(task);
    const kind = this.kindOf(task);
    const newest = this.#newest.get(kind) ?? [];
    if (newest.push(task) > KEPT_PER_KIND) newest.shift();
    this.#newest.set(kind, newest);
  }

  /** Some tasks from the back of the queue, with the kinds taking turns. */
  waiting(): FyflowTask[] {
    const byKind = [...this.#newest.values()].map((tasks) =>
      tasks.filter(({ state }) => state === 'pending').reverse(),
    );
    return byKind
      .flatMap((tasks) => tasks.map((task, turn) => ({ task, turn })))
      .sort((a, b) => a.turn - b.turn)
      .map(({ task }) => task);
  }

  close(): void {
    clearInterval(this.#timer);
    this.trace.stop();
    this.scheduler.shutdown({ drain: false });
  }

  #sample(): void {
    const pools: PoolMetrics[] = Object.values(this.scheduler.getMetrics({ reset: true }));
    const throughput = pools.reduce((sum, pool) => sum + pool.throughput, 0);
    const { queued, running } = this.scheduler.stats;
    // A scheduler with no tasks leaves its last work on show.
    if (queued + running + throughput === 0 && !this.history.samples.at(-1)?.throughput) return;
    const p95 = (name: 'waitMs' | 'runMs'): number | null =>
      pools.some((pool) => pool[name].count > 0) ? Math.max(...pools.map((pool) => pool[name].p95)) : null;
    this.history.add({ throughput, waitMs: p95('waitMs'), runMs: p95('runMs') }, this.scheduler.inspect());
  }
}
