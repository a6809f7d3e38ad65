import { setTimeout } from 'node:timers/promises';
import { runAll } from '../drivers/driver.ts';
import type { RateDriver } from '../drivers/rate-peers.ts';
import type { Contestant, Sample } from '../harness/suite.ts';
import { jobs } from '../work/jobs.ts';
import { counted, numbered } from '../work/workloads.ts';
import { checkNumbers } from './throughput.ts';

const WINDOW_MS = 1000;
const WINDOWS = 3;
const PATIENCE_MS = (WINDOWS + 0.5) * WINDOW_MS;

/**
 * At the full rate, each start comes exactly one window after the start `limit` places before it. A longer span
 * is rate left unused, and a shorter one is a window that held too many.
 */
export function judgeStarts(starts: Float64Array, limit: number, elapsedMs: number): Sample {
  if (starts.length <= limit) return { value: (starts.length / ((limit * elapsedMs) / WINDOW_MS)) * 100 };
  const spans = starts.subarray(limit).map((start, index) => start - (starts[index] as number));
  const value = (WINDOW_MS / (spans.reduce((sum, span) => sum + span) / spans.length)) * 100;
  const early = spans.filter((span) => span < WINDOW_MS);
  if (early.length === 0) return { value };
  const worstMs = WINDOW_MS - early.reduce((least, span) => Math.min(least, span));
  return { value, breach: `window exceeded: ${counted(early.length)} early, by up to ${worstMs.toFixed(2)} ms` };
}

/** The share of the allowed rate that a backlog uses, by the clock readings of the tasks themselves. */
export function rateUsed(limit: number, limited: RateDriver): Contestant {
  const driver = limited(limit, WINDOW_MS);
  return {
    work: `${counted(limit)} starts a second`,
    name: driver.name,
    unit: '% of the rate',
    isSteady: true,
    async measure() {
      const payloads = numbered(limit * WINDOWS);
      const starts = new Float64Array(payloads.length);
      let started = 0;
      const pool = await driver.open((payload) => {
        starts[started++] = performance.now();
        return jobs.instant(payload);
      });
      const finishing = runAll(pool, payloads);
      const submitted = performance.now();
      // A library far below the rate would take minutes, so it is judged on what it has started by then.
      const results = await Promise.race([finishing, setTimeout(PATIENCE_MS)]);
      if (results) checkNumbers(pool, results, payloads.length);
      const sample = judgeStarts(starts.subarray(0, started), limit, performance.now() - submitted);
      if (results) return sample;
      return {
        ...sample,
        breach: sample.breach ?? `cut short: ${counted(started)} of ${counted(starts.length)} started`,
      };
    },
  };
}
