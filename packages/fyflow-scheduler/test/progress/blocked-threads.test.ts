import { RateLimitGroup } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { advance, stopClock, until } from '../support/clock.ts';
import { counter, latch, open, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';

/** Returns when it really began. */
const work = ({ blocks, begun, awaits, blocksMs = 0 }) => {
  const time = performance.timeOrigin + performance.now();
  if (begun) bump(begun);
  if (blocks) block(blocks);
  if (blocksMs > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, blocksMs);
  return awaits ? opened(awaits) : time;
};

describe.each(['thread', 'process'])('behind a task that blocks a %s with several slots', (isolation) => {
  test.each([
    ['a window', { limit: 1, windowMs: 50 }, {}],
    ["a window with hold: 'start'", { limit: 1, windowMs: 50 }, { hold: 'start' }],
    ['spacing', { limit: 1000, windowMs: 1000 }, { minSpacingMs: 50 }],
  ])('%s holds for real starts', async (_, window, options) => {
    const rate = new RateLimitGroup([window], options);
    const { scheduler, pool } = start(work, { isolation, maxThreads: 1, maxConcurrentTasks: 8 }, { rate });
    await pool.ready();
    await Promise.all(range(100).map(() => scheduler.run('work', {})));
    scheduler.run('work', { blocksMs: 300 });
    const starts = await Promise.all(range(5).map(() => scheduler.run('work', {}, { workerGroups: ['rate'] })));
    // Each worker has its own reading of the wall clock, but these all come from one.
    for (const n of range(4)) expect(starts[n + 1] - starts[n]).toBeGreaterThanOrEqual(49.9);
  });
});

test('tasks that a blocked thread has not begun move to another', async () => {
  const { scheduler, pool } = start(work, { minThreads: 2, maxThreads: 2, maxConcurrentTasks: 8 });
  await pool.ready();
  const [blocks, begun] = [latch(), counter()];
  const blocker = scheduler.run('work', { blocks, begun });
  await Promise.all(range(40).map(() => scheduler.run('work', {})));
  await until(() => begun[0] === 1);
  expect(scheduler.stats).toMatchObject({ running: 1, done: 40 });
  open(blocks);
  await blocker;
});

test('a child process that is blocked is given no more tasks', async () => {
  const options = { isolation: 'process', minThreads: 2, maxThreads: 2, maxConcurrentTasks: 8, cancelGraceMs: 0 };
  const { scheduler, pool } = start(work, options);
  await pool.ready();
  scheduler.run('work', { blocksMs: 60_000 }).catch(() => {});
  await Promise.all(range(40).map(() => scheduler.run('work', {})));
  expect(scheduler.stats).toMatchObject({ running: 1, done: 40 });
});

test('tasks move as promptly from a thread that has been blocked many times', async () => {
  stopClock();
  const { scheduler, pool } = start(work, { minThreads: 2, maxThreads: 2, maxConcurrentTasks: 8, idleTimeout: 0 });
  await pool.ready();
  const held = latch();
  const waiter = scheduler.run('work', { awaits: held });
  for (const round of range(8)) {
    const [blocks, begun] = [latch(), counter()];
    const blocker = scheduler.run('work', { blocks, begun });
    await until(() => begun[0] === 1);
    const moved = Promise.all(range(4).map(() => scheduler.run('work', {})));
    for (const _ of range(3)) await advance(10);
    await moved;
    expect(scheduler.stats.done).toBe(5 * round + 4);
    open(blocks);
    await blocker;
    await advance(2000);
  }
  open(held);
  await waiter;
});

test('a custom group that can give nothing back is charged once for each task', async () => {
  let left = 8;
  const quota = {
    canRun: () => left > 0,
    onStart: () => left--,
    onFinish() {},
    getMetrics: () => ({ limit: 8, running: 0, available: left, utilization: 0 }),
  };
  const { scheduler } = start(work, { maxThreads: 1, maxConcurrentTasks: 8, groups: ['quota'] }, { quota });
  expect(await Promise.all(range(8).map(() => scheduler.run('work', { blocksMs: 30 })))).toHaveLength(8);
});
