import type { Inspection } from '@fyflow/core';

/** What the pools did since the reading before. A time is null if nothing ran. */
export interface Reading {
  throughput: number;
  waitMs: number | null;
  runMs: number | null;
}

export interface Sample extends Reading {
  /** The age of the oldest task that waits or runs. The other times miss a task for as long as it is stuck. */
  oldestMs: number | null;
}

export const HISTORY_LENGTH = 40;
/** Readings are closer together than a rate window, so one alone may miss the tasks that wait longest. */
const READINGS_A_SAMPLE = 3;
/** The latency chart is logarithmic, and has no place for 0. */
const LEAST_MS = 1;

function highest(times: (number | null)[]): number | null {
  const known = times.filter((ms) => ms !== null);
  return known.length > 0 ? Math.max(LEAST_MS, ...known) : null;
}

/** What the charts draw. */
export class History {
  /** Replaced at each reading. */
  samples: readonly Sample[] = [];
  #readings: Reading[] = [];

  add(reading: Reading, { running, waiting }: Pick<Inspection, 'running' | 'waiting'>): void {
    this.#readings = [...this.#readings, reading].slice(-READINGS_A_SAMPLE);
    const sample: Sample = {
      throughput: reading.throughput,
      waitMs: highest(this.#readings.map(({ waitMs }) => waitMs)),
      runMs: highest(this.#readings.map(({ runMs }) => runMs)),
      oldestMs: highest([running[0]?.ageMs ?? null, ...waiting.map(({ oldestAgeMs }) => oldestAgeMs)]),
    };
    this.samples = [...this.samples, sample].slice(-HISTORY_LENGTH);
  }
}
