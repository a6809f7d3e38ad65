import { type PerformanceEntry, PerformanceObserver } from 'node:perf_hooks';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { type Driver, runAll } from '../drivers/driver.ts';
import type { Contestant } from '../harness/suite.ts';
import type { Workload } from '../work/workloads.ts';
import { checkNumbers, openWarm } from './throughput.ts';

function longestGap(turns: number[], collections: PerformanceEntry[]): number {
  let longest = 0;
  let from = turns[0] as number;
  for (const to of turns) {
    if (to - from > longest) {
      const overlaps = collections.map(({ startTime, duration }) =>
        Math.max(0, Math.min(to, startTime + duration) - Math.max(from, startTime)),
      );
      longest = Math.max(longest, to - from - overlaps.reduce((sum, ms) => sum + ms, 0));
    }
    from = to;
  }
  return longest;
}

/** The longest wait between two turns of the event loop, less garbage collection. The caller's own submitting loop is not counted. */
export const longestStall = (work: Workload, driver: Driver): Contestant => ({
  work: `longest stall, ${work.name}`,
  name: driver.name,
  unit: 'ms',
  async measure() {
    const payloads = work.payloads();
    const pool = await openWarm(driver, work);
    const collections: PerformanceEntry[] = [];
    const observer = new PerformanceObserver((list) => collections.push(...list.getEntries()));
    observer.observe({ type: 'gc' });

    let isRunning = true;
    const results = runAll(pool, payloads).finally(() => {
      isRunning = false;
    });
    const turns = [performance.now()];
    while (isRunning) {
      await setImmediate();
      turns.push(performance.now());
    }

    // Node reports a collection on a later turn.
    await setTimeout(10);
    collections.push(...observer.takeRecords());
    checkNumbers(pool, await results, payloads.length);
    return { value: longestGap(turns, collections) };
  },
});
