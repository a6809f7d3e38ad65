import fc from 'fast-check';
import { WorkerManager } from 'fyflow-scheduler';
import { describe, expect, test, vi } from 'vitest';
import { fakeClock, inBothModes, latch, nextEvent, open, rejection, schedulerOf, start } from '../support/harness.ts';
import { bytesKeptByRuns, onStopwatch } from './stopwatch.ts';

const EMPTY = { count: 0, mean: 0, p50: 0, p95: 0, p99: 0, max: 0 };

/** Each turns a share between 0 and 1 into milliseconds. */
const SHAPES = {
  uniform: (u) => 1 + 99 * u,
  exponential: (u) => -20 * Math.log(u),
  'heavy-tailed': (u) => 2 / u ** (1 / 1.1),
  'two-humped': (u) => (u < 0.96 ? 0.2 + u / 10 : 3000 * u),
  'microseconds to an hour': (u) => 0.002 * 1.8e9 ** u,
  constant: () => 16,
};

function draw(shape, seed: number): number[] {
  const shares = fc.sample(fc.noBias(fc.integer({ min: 1, max: 999_999 })), { seed, numRuns: 3000 });
  return shares.map((share) => shape(share / 1e6));
}

function expectToDescribe(distribution, values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  const errorOf = (field: string, exact: number) => Math.abs(distribution[field] / exact - 1);
  expect(distribution.count).toBe(values.length);
  for (const rank of [50, 95, 99]) {
    expect(errorOf(`p${rank}`, sorted[Math.ceil((sorted.length * rank) / 100) - 1]), `p${rank}`).toBeLessThan(0.05);
  }
  expect(errorOf('mean', values.reduce((sum, value) => sum + value) / values.length)).toBeLessThan(1e-6);
  expect(errorOf('max', sorted.at(-1))).toBeLessThan(1e-6);
}

describe('distributions', () => {
  test.each(Object.entries(SHAPES))(
    'percentiles of %s times are within 5 in 100 of the exact ones',
    async (_, shape) => {
      const { clock, scheduler } = onStopwatch();
      const [waits, runs] = [draw(shape, 1), draw(shape, 2)];
      for (const [index, wait] of waits.entries()) {
        const done = scheduler.run('work', runs[index]);
        clock.ms += wait;
        await done;
      }
      const { waitMs, runMs } = scheduler.getMetrics().work;
      expectToDescribe(waitMs, waits);
      expectToDescribe(runMs, runs);
    },
  );

  test('a pool that has run nothing reads 0 throughout, whatever other pools do', async () => {
    const { scheduler } = onStopwatch();
    await scheduler.run('work', 5);
    const counts = { queued: 0, running: 0, done: 0, failed: 0 };
    expect(scheduler.getMetrics().other).toEqual({
      ...counts,
      workers: 0,
      abandoned: 0,
      throughput: 0,
      waitMs: EMPTY,
      runMs: EMPTY,
    });
  });

  test('runs that take no time read 0', async () => {
    const { scheduler } = onStopwatch();
    await scheduler.run('work', 0);
    expect(scheduler.getMetrics().work.runMs).toEqual({ ...EMPTY, count: 1 });
  });

  test('each attempt counts, and neither a delay nor a back-off is a wait', async () => {
    fakeClock();
    const work = WorkerManager.inline((_, { attempt }) => attempt > 1 || Promise.reject(new Error('once')));
    const scheduler = schedulerOf({ work });
    const done = scheduler.run('work', null, { delayMs: 1000, retryPolicy: { maxRetries: 1, backoffMs: 1000 } });
    await vi.advanceTimersByTimeAsync(2100);
    await done;
    const metrics = scheduler.getMetrics().work;
    expect(metrics).toMatchObject({ done: 1, failed: 0, waitMs: { count: 2 }, runMs: { count: 2 } });
    expect(metrics.waitMs.max).toBeLessThan(100);
  });

  test('200,000 more runs take no more memory', async () => {
    const { scheduler } = onStopwatch();
    // One number for each wait and run would be 3.2 MB.
    expect(await bytesKeptByRuns(scheduler)).toBeLessThan(800_000);
    expect(scheduler.getMetrics().work.runMs.count).toBe(220_000);
  });
});

describe('reset', () => {
  test('reads first, then starts the distributions afresh and keeps the counts and throughput', async () => {
    const { scheduler } = onStopwatch();
    await scheduler.run('work', 500);
    const before = scheduler.getMetrics().work;
    expect(before.runMs.max).toBe(500);
    expect(scheduler.getMetrics({ reset: true }).work).toEqual(before);
    expect(scheduler.getMetrics().work).toEqual({ ...before, waitMs: EMPTY, runMs: EMPTY });
    await scheduler.run('work', 4);
    expectToDescribe(scheduler.getMetrics().work.runMs, [4]);
  });

  test('a mistaken option is refused by name', () => {
    const { scheduler } = onStopwatch();
    expect(() => scheduler.getMetrics({ reset: 'yes' })).toThrow(/reset/);
    expect(() => scheduler.getMetrics({ clear: true })).toThrow(/clear/);
  });
});

describe('throughput', () => {
  async function runFor(scheduler, totalMs: number, eachMs: number) {
    for (let ms = 0; ms < totalMs; ms += eachMs) await scheduler.run('work', eachMs);
    return scheduler.getMetrics().work.throughput;
  }

  test('is right before five seconds have passed', async () => {
    expect(await runFor(onStopwatch().scheduler, 1000, 10)).toBeCloseTo(100, 0);
  });

  test('does not read one quick run as thousands a second', async () => {
    expect(await runFor(onStopwatch().scheduler, 0.1, 0.1)).toBe(1);
  });

  test('follows a change of pace within five seconds', async () => {
    const { scheduler } = onStopwatch();
    expect(await runFor(scheduler, 8000, 10)).toBeCloseTo(100, 0);
    expect(await runFor(scheduler, 5000, 50)).toBeCloseTo(20, 0);
  });

  test('falls to 0 five seconds after the last run', async () => {
    const { clock, scheduler } = onStopwatch();
    await runFor(scheduler, 1000, 10);
    clock.ms += 4800;
    expect(scheduler.getMetrics().work.throughput).toBeGreaterThan(0);
    clock.ms += 200;
    expect(scheduler.getMetrics().work.throughput).toBe(0);
  });
});

inBothModes('counts', ({ inline }) => {
  test('follow tasks through their states, and stay readable after shutdown', async () => {
    const { scheduler } = start(
      async (gate) => {
        if (!gate) throw new Error('no gate');
        await opened(gate);
      },
      { inline, maxThreads: 1 },
    );
    await rejection(scheduler.run('work', null));
    const gate = latch();
    const running = nextEvent(scheduler, 'task.running');
    const all = Promise.all([1, 2, 3].map(() => scheduler.run('work', gate)));
    await running;
    expect(scheduler.getMetrics().work).toMatchObject({ queued: 2, running: 1, done: 0, failed: 1, workers: 1 });
    open(gate);
    await all;
    await scheduler.shutdown();
    const ended = { queued: 0, running: 0, done: 3, failed: 1, workers: 0, waitMs: { count: 4 }, runMs: { count: 4 } };
    expect(scheduler.getMetrics().work).toMatchObject(ended);
  });
});
