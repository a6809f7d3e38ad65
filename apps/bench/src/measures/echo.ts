import assert from 'node:assert/strict';
import type { Driver } from '../drivers/driver.ts';
import type { Contestant } from '../harness/suite.ts';
import { chooseJob, jobs, type Numbered } from '../work/jobs.ts';

const BATCH = 500;
const WARM_UP_MS = 500;
const TIMED_MS = 700;

/** Values a second that go to a thread and come back as they are, in batches. */
export const echoRate = (what: string, valueFor: (n: number) => unknown, driver: Driver): Contestant => ({
  work: `${what}, in batches of ${BATCH}`,
  name: driver.name,
  unit: 'tasks/s',
  async measure() {
    chooseJob('echo');
    const pool = await driver.open(jobs.echo);
    const values = Array.from({ length: BATCH }, (_, n) => valueFor(n) as Numbered);
    const batch = () => Promise.all(values.map((value) => pool.run(value)));
    const rateOver = async (ms: number) => {
      const start = performance.now();
      for (let batches = 1; ; batches++) {
        const results = await batch();
        const passed = performance.now() - start;
        if (passed < ms) continue;
        assert.deepEqual(results, values);
        return (1000 * BATCH * batches) / passed;
      }
    };
    await batch();
    await rateOver(WARM_UP_MS);
    const value = await rateOver(TIMED_MS);
    await pool.close?.();
    return { value };
  },
});
