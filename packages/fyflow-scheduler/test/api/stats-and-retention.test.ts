import { ConcurrentLimitGroup } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { counter, inBothModes, latch, nextEvent, open, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { add, obedient, task } from './support.ts';

inBothModes('stats', (mode) => {
  test('queued takes in blocked and delayed tasks, and failed takes in required, optional and cancelled ones', async () => {
    const { scheduler } = start(obedient, mode, { one: new ConcurrentLimitGroup(1) });
    await Promise.allSettled([
      add(scheduler, 'done'),
      add(scheduler, 'required', { fail: 'no' }),
      add(scheduler, 'optional', { fail: 'no' }, { optional: true }),
    ]);
    const hold = latch();
    scheduler.addTasks([
      task('running', { hold }, { workerGroups: ['one'] }),
      task('blocked', {}, { workerGroups: ['one'] }),
      task('delayed', {}, { delayMs: 3_600_000 }),
      task('cancelled'),
    ]);
    scheduler.cancel('cancelled');
    await nextEvent(scheduler, 'task.running');
    expect(scheduler.stats).toStrictEqual({ queued: 2, running: 1, done: 1, failed: 3 });
    open(hold);
  });

  test('the four counts add up to the tasks accepted in every listener', async () => {
    const { scheduler } = start(obedient, { ...mode, maxConcurrentTasks: 3 });
    const sums = new Set();
    let mostRunning = 0;
    for (const type of ['task.running', 'task.retrying', 'task.completed', 'task.failed', 'scheduler.completed']) {
      scheduler.addEventListener(type, () => {
        const { queued, running, done, failed } = scheduler.stats;
        sums.add(queued + running + done + failed);
        mostRunning = Math.max(mostRunning, running);
      });
    }
    const retryPolicy = { maxRetries: 1 };
    scheduler.addTasks(range(600).map((n) => task(`t${n}`, { tries: counter(), failTimes: n % 3 }, { retryPolicy })));
    await scheduler.onIdle();
    expect(sums).toEqual(new Set([600]));
    expect(mostRunning).toBeLessThanOrEqual(6);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 400, failed: 200 });
  });

  test('shutdown finishes the queue first, and stats can be read afterwards', async () => {
    const { scheduler } = start(obedient, mode);
    scheduler.addTasks(range(20).map((n) => task(`t${n}`, { fail: n < 5 && 'no' })));
    expect(await scheduler.shutdown()).toBeUndefined();
    expect(scheduler.stats).toStrictEqual({ queued: 0, running: 0, done: 15, failed: 5 });
  });
});

inBothModes('retained tasks', (mode) => {
  test('tasks is a Map that keeps every task by default', async () => {
    const { scheduler } = start(obedient, mode);
    const batch = range(2000).map((n) => task(`t${n}`));
    scheduler.addTasks(batch);
    expect(scheduler.tasks).toBeInstanceOf(Map);
    expect(scheduler.tasks.get('t7')).toBe(batch[7]);
    await scheduler.onIdle();
    expect(scheduler.tasks.size).toBe(2000);
  });

  test('maxCompletedTasks evicts the oldest ended tasks, never a live one, and stats still count them', async () => {
    const { scheduler } = start(obedient, mode, {}, { maxCompletedTasks: 2 });
    const hold = latch();
    scheduler.addTask(task('live', { hold }));
    for (const n of range(6)) await add(scheduler, `t${n}`, { fail: n % 2 && 'no' }).catch(() => {});
    expect([...scheduler.tasks.keys()]).toEqual(['live', 't4', 't5']);
    expect(scheduler.stats).toMatchObject({ done: 3, failed: 3 });
    open(hold);
  });

  test('maxCompletedTasks 0 keeps nothing, and results still arrive', async () => {
    const { scheduler } = start(obedient, mode, {}, { maxCompletedTasks: 0 });
    expect(await add(scheduler, 'a', { value: 1 })).toBe(1);
    expect(scheduler.tasks.size).toBe(0);
  });

  test('evicting an older task leaves the newer one of the same id listed', async () => {
    const { scheduler } = start(obedient, mode, {}, { maxCompletedTasks: 1 });
    await add(scheduler, 'same');
    const hold = latch();
    const newer = task('same', { hold });
    scheduler.addTask(newer);
    await add(scheduler, 'x');
    await add(scheduler, 'y');
    expect(scheduler.tasks.get('same')).toBe(newer);
    open(hold);
  });
});
