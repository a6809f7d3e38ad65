import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Contestant } from '../harness/suite.ts';

const TASKS = 1_000_000;
const KEYS = 100_000;

/** The slowest of the first five calls. Keys that are shut leave each lane parked at a gate of its own. */
export const inspecting = (heldBy: 'their pool' | 'their keys'): Contestant => ({
  work: `inspect, with a million tasks over 100,000 keys held by ${heldBy}`,
  name: 'fyflow',
  unit: 'ms',
  async measure() {
    const { FyflowScheduler, KeyedConcurrentLimitGroup, WorkerManager } = await import('fyflow-scheduler');
    const work = WorkerManager.inline(() => sleep(60_000), { groups: ['keys'], maxConcurrentTasks: 64 });
    const scheduler = new FyflowScheduler(
      { work },
      { keys: new KeyedConcurrentLimitGroup(heldBy === 'their pool' ? 1 : 0) },
    );
    for (let n = 0; n < TASKS; n++) scheduler.run('work', n, { limitKey: `key-${n % KEYS}` });
    await sleep(2000);
    const times = Array.from({ length: 5 }, () => {
      const start = performance.now();
      const { waiting, stats } = scheduler.inspect();
      assert.equal(waiting[0]?.count, TASKS - stats.running);
      return performance.now() - start;
    });
    return { value: Math.max(...times), note: `then ${Math.min(...times).toFixed(1)} ms` };
  },
});
