import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import type { Driver } from '../drivers/driver.ts';
import type { RateDriver } from '../drivers/rate-peers.ts';
import type { Contestant } from '../harness/suite.ts';
import { jobs } from '../work/jobs.ts';
import { counted, noops, numbered } from '../work/workloads.ts';
import { liveBytes } from './heap.ts';
import { openWarm } from './throughput.ts';

// Together under the 5 s after which our idle threads would end, and flatter the figure.
const SETTLE_MS = 500;
const WATCH_MS = 2000;

/** Of the whole process, every thread included. */
async function percentOfCore(): Promise<number> {
  // Collect now, or the garbage of setting up is billed to the wait.
  liveBytes();
  await setTimeout(SETTLE_MS);
  const start = performance.now();
  const before = process.cpuUsage();
  await setTimeout(WATCH_MS);
  const { user, system } = process.cpuUsage(before);
  return ((user + system) / 1000 / (performance.now() - start)) * 100;
}

export const idlePool = (driver: Driver): Contestant => ({
  work: 'idle pool of threads',
  name: driver.name,
  unit: '% of a core',
  isSteady: true,
  async measure() {
    const pool = await openWarm(driver, noops(20_000));
    const value = await percentOfCore();
    assert.deepEqual(await pool.run({ n: 7 }), { n: 7 });
    return { value };
  },
});

export function allBlocked(count: number, limited: RateDriver): Contestant {
  const driver = limited(1, 15_000);
  return {
    work: `${counted(count)} rate-blocked tasks`,
    name: driver.name,
    unit: '% of a core',
    isSteady: true,
    async measure() {
      const pool = await driver.open(jobs.instant);
      await pool.run({ n: -1 });
      let finished = 0;
      for (const payload of numbered(count)) pool.run(payload).then(() => finished++);
      const value = await percentOfCore();
      assert.equal(finished, 0, `${finished} tasks ran although the window was spent`);
      return { value };
    },
  };
}
