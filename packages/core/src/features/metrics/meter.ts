import type { SchedulerStats } from '../../kernel/task.ts';
import type { RunObserver, TaskRun } from '../../kernel/task-run.ts';
import { type Distribution, Histogram } from './histogram.ts';

/** What `getMetrics` gives for one pool. */
export interface PoolMetrics extends SchedulerStats {
  /** Workers that are set up. */
  workers: number;
  /** Runs that were told to stop, have lost their slot, and still go on. They keep their groups. */
  abandoned: number;
  /** Runs that ended, per second, over the last 5 seconds. */
  throughput: number;
  /** From being queued to starting, for each attempt. Delays and back-offs do not count. */
  waitMs: Distribution;
  /** Inside the worker, for each attempt. */
  runMs: Distribution;
}

const TICK_MS = 100;
const TICKS = 50;

/** What one pool's runs have taken, in fixed memory. */
export class Meter implements RunObserver {
  wait = new Histogram();
  run = new Histogram();
  /** A ring of the runs that ended in each of the last ticks. */
  readonly #ends = new Uint32Array(TICKS);
  #tick = 0;
  #since = Infinity;

  onStart({ task }: TaskRun, time: number): void {
    this.wait.record(time - (task.queuedAt as number));
  }

  onEnd(_run: TaskRun, _outcome: unknown, runMs: number, time: number): void {
    this.run.record(runMs);
    if (time >= (this.#tick + 1) * TICK_MS) this.#advance(time);
    if (time - runMs < this.#since) this.#since = time - runMs;
    const index = this.#tick % TICKS;
    this.#ends[index] = (this.#ends[index] as number) + 1;
  }

  throughput(time: number): number {
    this.#advance(time);
    const ms = time - Math.max(this.#since, (this.#tick - TICKS + 1) * TICK_MS);
    // Over less than a second, one quick run would read as thousands.
    return (1000 * this.#ends.reduce((sum, n) => sum + n, 0)) / Math.max(1000, ms);
  }

  resetDistributions(): void {
    this.wait = new Histogram();
    this.run = new Histogram();
  }

  #advance(time: number): void {
    const tick = Math.floor(time / TICK_MS);
    for (let stale = Math.max(this.#tick, tick - TICKS) + 1; stale <= tick; stale++) this.#ends[stale % TICKS] = 0;
    this.#tick = tick;
  }
}
