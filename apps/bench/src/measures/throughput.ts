import assert from 'node:assert/strict';
import { type Driver, type Pool, runAll } from '../drivers/driver.ts';
import type { Contestant } from '../harness/suite.ts';
import { chooseJob, jobs, type Numbered } from '../work/jobs.ts';
import type { Workload } from '../work/workloads.ts';

// Without it a small batch would time the compiler, and hide how the cost of a task grows.
const WARM_UP_MS = 500;
const SMALL_BATCH = 1000;
/** One small batch is over so soon that a single garbage collection would decide its figure. */
const SHORTEST_MS = 300;

/** Starts the pool's threads, and lets the compiler see the work. */
export async function openWarm(driver: Driver, work: Workload): Promise<Pool> {
  chooseJob(work.job);
  const pool = await driver.open(jobs[work.job]);
  const round = () => (work.submit ?? runAll)(pool, work.warmUp());
  // Not on the clock, as it is mostly the start of the threads.
  await round();
  const start = performance.now();
  do await round();
  while (performance.now() - start < WARM_UP_MS);
  return pool;
}

export function checkNumbers(pool: Pick<Pool, 'isUnordered'>, results: Numbered[], count: number): void {
  assert.equal(results.length, count, `${results.length} results for ${count} tasks`);
  if (pool.isUnordered) results.sort((a, b) => a.n - b.n);
  const wrong = results.findIndex((result, n) => result?.n !== n);
  assert.equal(wrong, -1, `task ${wrong} gave ${JSON.stringify(results[wrong])}`);
}

/** Tasks a second on a warm pool, from the first submission to the last result. A small batch is repeated. */
export const throughput = (work: Workload, driver: Driver): Contestant => ({
  work: work.name,
  name: driver.name,
  unit: 'tasks/s',
  async measure() {
    let payloads = work.payloads();
    const pool = await openWarm(driver, work);
    let tasks = 0;
    let ms = 0;
    for (;;) {
      const start = performance.now();
      const results = await (work.submit ?? runAll)(pool, payloads);
      ms += performance.now() - start;
      tasks += payloads.length;
      checkNumbers(pool, results, payloads.length);
      work.check?.(results, payloads);
      if (payloads.length > SMALL_BATCH || ms >= SHORTEST_MS) break;
      payloads = work.payloads();
    }
    await pool.close?.();
    return { value: (1000 * tasks) / ms };
  },
});

/** As a script sees it: its first batch, after one small one that starts the threads. */
export const coldThroughput = (work: Workload, driver: Driver): Contestant => ({
  work: `${work.name}, cold`,
  name: driver.name,
  unit: 'tasks/s',
  async measure() {
    const payloads = work.payloads();
    const submit = work.submit ?? runAll;
    chooseJob(work.job);
    const pool = await driver.open(jobs[work.job]);
    await submit(pool, work.warmUp());
    const start = performance.now();
    const results = await submit(pool, payloads);
    const ms = performance.now() - start;
    checkNumbers(pool, results, payloads.length);
    work.check?.(results, payloads);
    await pool.close?.();
    return { value: (1000 * payloads.length) / ms };
  },
});

export const throughputs = (work: Workload, drivers: Driver[]): Contestant[] =>
  drivers.map((driver) => throughput(work, driver));
