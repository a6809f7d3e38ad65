import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { LIBRARY_URL } from '../support/harness.ts';

/** Runs in a process of its own, whose heap holds nothing else. */
async function passKeys(fyflow, count) {
  const rate = new fyflow.KeyedRateLimitGroup([{ limit: 1, windowMs: 5 }]);
  const slots = new fyflow.KeyedConcurrentLimitGroup(1);
  const groups = { rate, slots, all: new fyflow.ConcurrentLimitGroup(16) };
  const pool = fyflow.WorkerManager.inline(() => {}, { maxConcurrentTasks: 64, groups: Object.keys(groups) });
  const scheduler = new fyflow.FyflowScheduler({ pool }, groups);

  async function heapAfter(from, to) {
    function* numbers() {
      for (let n = from; n < to; n++) yield n;
    }
    for await (const _ of scheduler.map('pool', numbers(), { each: (n) => ({ limitKey: `key-${n}` }) }));
    while (rate.getActiveKeys().length > 0) await new Promise((resolve) => setTimeout(resolve, 5));
    gc();
    return process.memoryUsage().heapUsed;
  }

  const before = await heapAfter(-10_000, 0);
  const bytesPerKey = ((await heapAfter(0, count)) - before) / count;
  console.log(JSON.stringify({ bytesPerKey, done: scheduler.stats.done, active: slots.getActiveKeys() }));
}

test('a million distinct keys pass through, and no bucket or lane remains', { timeout: 120_000 }, async () => {
  const program = `await (${passKeys})(await import(${JSON.stringify(LIBRARY_URL)}), 1e6)`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--expose-gc', '--input-type=module', '-e', program]);
  const { bytesPerKey, ...counts } = JSON.parse(stdout);
  expect(counts).toEqual({ done: 1_010_000, active: [] });
  // Even a bare pointer for each key would be more.
  expect(bytesPerKey).toBeLessThan(2);
});
