import { WorkerManager } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import {
  counter,
  fakeClock,
  inBothModes,
  latch,
  nextEvent,
  open,
  record,
  schedulerOf,
  start,
  workerUrl,
} from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { add, obedient, reaches, task, timed } from './support.ts';

test('a pool runs on threads unless it is inline, and needs no options', async () => {
  const url = workerUrl(() => globalThis.isTestThread === true);
  vi.stubGlobal('isTestThread', true);
  const scheduler = schedulerOf({ plain: new WorkerManager(url), inline: new WorkerManager(url, { inline: true }) });
  expect([await scheduler.run('plain', 0), await scheduler.run('inline', 0)]).toEqual([false, true]);
  vi.unstubAllGlobals();
});

test('each instance of a thread pool has a thread of its own, so blocking work runs side by side', async () => {
  const { scheduler } = start(({ began, hold }) => {
    bump(began);
    block(hold);
  });
  const [began, hold] = [counter(), latch()];
  scheduler.addTasks(range(2).map((n) => task(`t${n}`, { began, hold })));
  await reaches(began, 2);
  open(hold);
  await scheduler.onIdle();
  expect(scheduler.stats.done).toBe(2);
});

inBothModes('pool size', (mode) => {
  test.each([
    [{}, 2, 2],
    [{ maxThreads: 1, maxConcurrentTasks: 5 }, 1, 5],
    [{ maxThreads: 3, maxConcurrentTasks: 4 }, 3, 12],
  ])('%o makes %i instances and runs %i tasks at once', async (options, instances, capacity) => {
    const { pool, scheduler } = start(obedient, { ...mode, ...options });
    const [began, hold] = [counter(), latch()];
    scheduler.addTasks(range(30).map((n) => task(`t${n}`, { began, hold })));
    await reaches(began, capacity);
    await expect.poll(() => scheduler.stats).toEqual({ queued: 30 - capacity, running: capacity, done: 0, failed: 0 });
    expect([pool.getWorkerIds().length, began[0]]).toEqual([instances, capacity]);
    open(hold);
    await scheduler.onIdle();
    expect(scheduler.stats.done).toBe(30);
  });

  test('an idle worker is torn down and unlisted, and the next task builds another', async () => {
    const { pool, scheduler } = start(obedient, { ...mode, idleTimeout: 10 });
    const builds = record(pool, 'worker.initialization.completed');
    const teardown = nextEvent(pool, 'worker.teardown.completed');
    await add(scheduler, 'a');
    const { workerId } = await teardown;
    await expect.poll(() => pool.getWorkerIds()).toEqual([]);
    expect(pool.getWorkerStatus(workerId)).toBeNull();
    expect(await add(scheduler, 'b', { value: 2 })).toBe(2);
    expect(builds).toHaveLength(2);
  });
});

test.each([
  [1, 5, 960],
  [4, 5, 240],
  [1, 20, 240],
  [4, 20, 80],
])('inline, %i × %i gets through 120 waits of 40 ms in %i ms', async (maxThreads, maxConcurrentTasks, ms) => {
  fakeClock();
  const { scheduler } = timed({ maxThreads, maxConcurrentTasks });
  scheduler.addTasks(range(120).map((n) => task(`t${n}`, { ms: 40 })));
  await vi.advanceTimersByTimeAsync(ms - 1);
  expect(scheduler.stats.done).toBeLessThan(120);
  await vi.advanceTimersByTimeAsync(1);
  expect(scheduler.stats.done).toBe(120);
});

test('a worker idles out 5 s after its last task ended, by default', async () => {
  fakeClock();
  const { pool, scheduler } = timed();
  const teardowns = record(pool, 'worker.teardown.started');
  scheduler.addTask(task('a'));
  await vi.advanceTimersByTimeAsync(3000);
  scheduler.addTask(task('b', { ms: 6000 }));
  await vi.advanceTimersByTimeAsync(10_999);
  expect(teardowns).toHaveLength(0);
  await vi.advanceTimersByTimeAsync(1);
  expect(teardowns).toHaveLength(1);
});

test('idleTimeout 0 keeps a worker for ever', async () => {
  fakeClock();
  const { pool, scheduler } = timed({ idleTimeout: 0 });
  scheduler.addTask(task('a'));
  await vi.advanceTimersByTimeAsync(86_400_000);
  expect([...pool.getAllWorkerStatuses().values()]).toMatchObject([{ state: 'healthy' }]);
});
