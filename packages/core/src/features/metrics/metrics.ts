import { checkOptions, flag } from '../../base/check.ts';
import { now } from '../../base/time/clock.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import { Meter, type PoolMetrics } from './meter.ts';

/** A meter for each pool of a scheduler. */
export class Metrics {
  readonly #kernel: Kernel;
  readonly #meters: Map<TaskQueue, Meter>;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    this.#meters = new Map(kernel.queues.map((queue) => [queue, new Meter()]));
    for (const [{ runner }, meter] of this.#meters) runner.observe(meter);
  }

  read(options: unknown): Record<string, PoolMetrics> {
    const { reset } = checkOptions<{ reset?: boolean }>('getMetrics', options, { reset: flag });
    const entries = [...this.#kernel.queuesByName].map(([name, queue]) => {
      const meter = this.#meters.get(queue) as Meter;
      const sizes = { workers: queue.pool.ready.length, abandoned: queue.runner.abandoned.size };
      const times = { throughput: meter.throughput(now()), waitMs: meter.wait.summary(), runMs: meter.run.summary() };
      return [name, { ...queue.counts, ...sizes, ...times }];
    });
    if (reset) for (const meter of this.#meters.values()) meter.resetDistributions();
    return Object.fromEntries(entries);
  }
}
