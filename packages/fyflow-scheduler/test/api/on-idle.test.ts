import { RateLimitGroup } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { sleep } from '../support/clock.ts';
import { fakeClock, inBothModes, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { collect, isPending, obedient, task, timed } from './support.ts';

test('onIdle resolves on a scheduler that has had no work, and on one that has shut down', async () => {
  const { scheduler } = timed();
  await expect(scheduler.onIdle()).resolves.toBeUndefined();
  await scheduler.shutdown();
  await expect(scheduler.onIdle()).resolves.toBeUndefined();
});

inBothModes('onIdle', (mode) => {
  test('waits for spawned work, for all its callers, and does not reject for a failure', async () => {
    const { scheduler } = start(obedient, mode);
    scheduler.addTask(task('root', { spawn: [{ id: 'child', payload: { fail: 'no' } }] }));
    const seen = await Promise.all(range(2).map(() => scheduler.onIdle().then(() => scheduler.stats)));
    expect(seen).toEqual(range(2).map(() => ({ queued: 0, running: 0, done: 1, failed: 1 })));
  });

  test('is not fooled by the gap between one awaited run and the next, however many promises lie between', async () => {
    const { scheduler } = start(obedient, mode);
    const idle = scheduler.onIdle();
    const chain = (async () => {
      for (const hops of [0, 1, 500]) {
        await scheduler.run('work', {});
        for (const _ of range(hops)) await null;
      }
      await scheduler.run('work', { fail: 'no' }).catch(() => scheduler.run('work', {}));
    })();
    await idle;
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 4, failed: 1 });
    await chain;
  });

  test('waits for the whole of a map that is being read', async () => {
    const { scheduler } = start((n) => n, mode);
    const all = collect(scheduler.map('work', range(30), { lookahead: 1 }));
    await scheduler.onIdle();
    expect(scheduler.stats.done).toBe(30);
    await all;
  });
});

async function* slowSource() {
  await sleep(1000);
  yield {};
}

test.each([
  ['a rate window', (scheduler) => scheduler.addTasks(['a', 'b'].map((id) => task(id, {}, { workerGroups: ['api'] })))],
  [
    'a back-off',
    (scheduler) => scheduler.addTask(task('a', { fail: 'no' }, { retryPolicy: { maxRetries: 1, backoffMs: 1000 } })),
  ],
  ['the source of a map', (scheduler) => collect(scheduler.map('work', slowSource()))],
])('onIdle waits out %s', async (_, submit) => {
  fakeClock();
  const { scheduler } = timed({}, { api: new RateLimitGroup([{ limit: 1, windowMs: 1000 }]) });
  submit(scheduler);
  const idle = scheduler.onIdle();
  await vi.advanceTimersByTimeAsync(999);
  expect(await isPending(idle)).toBe(true);
  await vi.advanceTimersByTimeAsync(5);
  expect(await isPending(idle)).toBe(false);
});
