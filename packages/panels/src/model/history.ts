import type { FyflowScheduler, PoolMetrics } from '@fyflow/core';

export interface Sample {
  throughput: number;
  /** The highest 95th percentile of the last few readings, or null if nothing ran in them. */
  waitMs: number | null;
  runMs: number | null;
}

export const HISTORY_LENGTH = 40;
/** Readings are closer together than a rate window, so one alone may miss the tasks that wait longest. */
const READINGS_A_SAMPLE = 3;
/** The latency chart is logarithmic, and has no place for 0. */
const LEAST_MS = 1;

/** The latest readings of `getMetrics()`. */
export class History {
  /** Replaced at each reading. */
  samples: readonly Sample[] = [];
  #readings: PoolMetrics[][] = [];

  sample(scheduler: FyflowScheduler): void {
    const pools: PoolMetrics[] = Object.values(scheduler.getMetrics({ reset: true }));
    const throughput = pools.reduce((sum, pool) => sum + pool.throughput, 0);
    // An idle scheduler leaves its last work on show.
    if (throughput === 0 && !this.samples.at(-1)?.throughput) return;
    this.#readings = [...this.#readings, pools].slice(-READINGS_A_SAMPLE);
    const recent = this.#readings.flat();
    const p95 = (name: 'waitMs' | 'runMs'): number | null =>
      recent.some((pool) => pool[name].count > 0) ? Math.max(LEAST_MS, ...recent.map((pool) => pool[name].p95)) : null;
    this.samples = [...this.samples, { throughput, waitMs: p95('waitMs'), runMs: p95('runMs') }].slice(-HISTORY_LENGTH);
  }
}
