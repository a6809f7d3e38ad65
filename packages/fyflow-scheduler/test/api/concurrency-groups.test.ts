import { ConcurrentLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { sleep } from '../support/clock.ts';
import { counter, fakeClock, inBothModes, latch, open, schedulerOf, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { obedient, reaches, task, timed } from './support.ts';

test('a new group has its id, all its room and no history', () => {
  const group = new ConcurrentLimitGroup(4, 'cpu');
  expect([group.id, group.canRun()]).toEqual(['cpu', true]);
  expect(group.getMetrics()).toEqual({ limit: 4, running: 0, available: 4, utilization: 0 });
  expect(group.getStats()).toEqual({ totalAcquired: 0, totalReleased: 0 });
});

test('a scheduler with no groups has empty metrics and stats', () => {
  const { scheduler } = timed();
  expect([scheduler.getResourceMetrics(), scheduler.getResourceStats()]).toEqual([{}, {}]);
});

inBothModes('a concurrency limit', (mode) => {
  test('holds back tasks past the limit, drops none, and shows in metrics and stats', async () => {
    const groups = { tight: new ConcurrentLimitGroup(2), wide: new ConcurrentLimitGroup(8) };
    const { scheduler } = start(obedient, { ...mode, maxConcurrentTasks: 5, groups: ['tight', 'wide'] }, groups);
    const [began, hold] = [counter(), latch()];
    scheduler.addTasks(range(10).map((n) => task(`t${n}`, { began, hold, fail: n % 2 && 'no' })));
    await reaches(began, 2);
    expect([groups.tight.canRun(), groups.wide.canRun()]).toEqual([false, true]);
    expect(scheduler.getResourceMetrics()).toEqual({
      tight: { limit: 2, running: 2, available: 0, utilization: 1 },
      wide: { limit: 8, running: 2, available: 6, utilization: 0.25 },
    });
    expect(scheduler.getResourceStats().tight).toEqual({ totalAcquired: 2, totalReleased: 0 });
    open(hold);
    await scheduler.onIdle();
    const all = { totalAcquired: 10, totalReleased: 10 };
    expect(scheduler.getResourceStats()).toEqual({ tight: all, wide: all });
    expect([groups.tight.getMetrics().running, began[0]]).toEqual([0, 10]);
  });
});

test("a task's groups are added to its pool's, and one named by both is taken once", async () => {
  fakeClock();
  const groups = { ofPool: new ConcurrentLimitGroup(2), own: new ConcurrentLimitGroup(1) };
  const { scheduler, starts } = timed({ groups: ['ofPool'] }, groups);
  scheduler.addTasks([
    task('a', { ms: 100 }, { workerGroups: ['own', 'ofPool', 'own'] }),
    task('b', { ms: 100 }, { workerGroups: ['own'] }),
    task('c', { ms: 50 }),
    task('d', { ms: 10 }),
  ]);
  await vi.advanceTimersByTimeAsync(1000);
  expect(starts).toEqual({ a: [0], b: [100], c: [0], d: [50] });
  expect([groups.ofPool.getStats().totalAcquired, groups.own.getStats().totalAcquired]).toEqual([4, 2]);
});

test('a group that neither the pool nor the task names has no effect', async () => {
  fakeClock();
  const { scheduler, starts } = timed({}, { unused: new ConcurrentLimitGroup(1) });
  scheduler.addTasks([task('a', { ms: 100 }), task('b', { ms: 100 })]);
  await vi.advanceTimersByTimeAsync(100);
  expect(starts).toEqual({ a: [0], b: [0] });
  expect(scheduler.getResourceStats().unused.totalAcquired).toBe(0);
});

test('a group is known by its key in the scheduler, and limits all the pools that name it together', async () => {
  fakeClock();
  const pool = () => WorkerManager.inline(sleep, { maxConcurrentTasks: 4, groups: ['disk'] });
  const scheduler = schedulerOf({ read: pool(), write: pool() }, { disk: new ConcurrentLimitGroup(1, 'other name') });
  const all = Promise.all([scheduler.run('read', 100), scheduler.run('write', 100)]);
  await vi.advanceTimersByTimeAsync(199);
  expect(scheduler.stats).toMatchObject({ running: 1, done: 1 });
  expect(Object.keys(scheduler.getResourceMetrics())).toEqual(['disk']);
  await vi.advanceTimersByTimeAsync(1);
  await all;
});
