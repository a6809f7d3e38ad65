import { ConcurrentLimitGroup, RateLimitGroup } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { fakeClock, inBothModes, nextEvent, record, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { add, obedient, sequence, task, timed } from './support.ts';

inBothModes('scheduler events', (mode) => {
  test('task.running and task.completed carry the task, in the state that they announce', async () => {
    const { scheduler } = start(obedient, mode);
    const one = task('a', { value: 7 });
    const seen = [];
    for (const type of ['task.running', 'task.completed']) {
      scheduler.addEventListener(type, ({ detail }) => {
        seen.push([detail === one, detail.state, detail.result, typeof detail.executionTime]);
      });
    }
    await scheduler.addTask(one, { createPromise: true });
    expect(seen).toEqual([
      [true, 'running', undefined, 'undefined'],
      [true, 'done', 7, 'number'],
    ]);
  });

  test('task.failed fires for every failed task, and task.user_action only for a required one', async () => {
    const { scheduler } = start(obedient, mode);
    const [failed, needsUser] = [record(scheduler, 'task.failed'), record(scheduler, 'task.user_action')];
    await add(scheduler, 'optional', { fail: 'first' }, { optional: true });
    await expect(add(scheduler, 'required', { fail: 'second' })).rejects.toThrow();
    expect(failed).toMatchObject([
      { id: 'optional', state: 'failed', error: 'first' },
      { id: 'required', state: 'user_action', error: 'second' },
    ]);
    expect(needsUser).toHaveLength(1);
    expect(needsUser[0]).toBe(scheduler.tasks.get('required'));
  });

  test('task.progress has five fields, holds a fraction, and comes between the start and the end', async () => {
    const { pool, scheduler } = start((_, context) => {
      context.sendProgress(0);
      context.sendProgress(0.5, 'half', { rows: 10 });
    }, mode);
    const progress = record(scheduler, 'task.progress');
    const order = sequence(scheduler, ['task.running', 'task.progress', 'task.completed', 'scheduler.completed']);
    await add(scheduler, 'a');
    await scheduler.onIdle();
    const [workerId] = pool.getWorkerIds();
    expect(progress).toStrictEqual([
      { taskId: 'a', workerId, progress: 0, message: undefined, details: undefined },
      { taskId: 'a', workerId, progress: 0.5, message: 'half', details: { rows: 10 } },
    ]);
    expect(order).toEqual(['task.running', 'task.progress', 'task.progress', 'task.completed', 'scheduler.completed']);
  });

  test('each task of a large batch is announced as running and then as completed, once', async () => {
    const { scheduler } = start(obedient, mode);
    const histories = {};
    for (const type of ['task.running', 'task.completed']) {
      scheduler.addEventListener(type, ({ detail }) => {
        histories[detail.id] = `${histories[detail.id] ?? ''}${detail.state};`;
      });
    }
    scheduler.addTasks(range(1000).map((n) => task(`t${n}`)));
    await scheduler.onIdle();
    expect(Object.values(histories)).toEqual(range(1000).map(() => 'running;done;'));
  });

  test('scheduler.completed carries the stats each time that a wave drains', async () => {
    const { scheduler } = start(obedient, { ...mode, groups: ['one'] }, { one: new ConcurrentLimitGroup(1) });
    const drains = record(scheduler, 'scheduler.completed');
    for (const wave of ['a', 'b']) {
      scheduler.addTasks(range(3).map((n) => task(wave + n)));
      await scheduler.onIdle();
    }
    await scheduler.shutdown();
    expect(drains).toStrictEqual([3, 6].map((done) => ({ queued: 0, running: 0, done, failed: 0 })));
  });

  test('scheduler.completed fires when every task failed', async () => {
    const { scheduler } = start(obedient, mode);
    scheduler.addTasks(range(2).map((n) => task(`t${n}`, { fail: 'no' })));
    expect(await nextEvent(scheduler, 'scheduler.completed')).toEqual({ queued: 0, running: 0, done: 0, failed: 2 });
  });
});

test('scheduler.completed waits for a task that a rate group holds back', async () => {
  fakeClock();
  const { scheduler } = timed({ groups: ['api'] }, { api: new RateLimitGroup([{ limit: 1, windowMs: 1000 }]) });
  const drains = record(scheduler, 'scheduler.completed');
  scheduler.addTasks([task('a'), task('b')]);
  await vi.advanceTimersByTimeAsync(999);
  expect([scheduler.stats.done, drains.length]).toEqual([1, 0]);
  await vi.advanceTimersByTimeAsync(1);
  expect([scheduler.stats.done, drains.length]).toEqual([2, 1]);
});

test('listeners can be removed, used once, tied to a signal and added again, as on any EventTarget', async () => {
  const { scheduler } = start(obedient, { inline: true });
  const [removed, once, aborted] = [vi.fn(), vi.fn(), vi.fn()];
  const controller = new AbortController();
  scheduler.addEventListener('task.completed', removed);
  scheduler.addEventListener('task.completed', removed);
  scheduler.addEventListener('task.completed', once, { once: true });
  scheduler.addEventListener('task.completed', aborted, { signal: controller.signal });
  await add(scheduler, 'a');
  scheduler.removeEventListener('task.completed', removed);
  controller.abort();
  await add(scheduler, 'b');
  scheduler.addEventListener('task.completed', once, { once: true });
  await add(scheduler, 'c');
  const heard = (listener) => listener.mock.calls.map(([event]) => event.detail.id);
  expect([removed, once, aborted].map(heard)).toEqual([['a'], ['a', 'c'], ['a']]);
});
