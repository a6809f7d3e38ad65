import { expect, test, vi } from 'vitest';
import { counter, fakeClock, inBothModes, record, rejection, start } from '../support/harness.ts';
import { add, obedient, sequence, task, timed } from './support.ts';

const OUTCOMES = ['task.running', 'task.retrying', 'task.completed', 'task.failed', 'task.user_action'];

inBothModes('retries', (mode) => {
  test('a task with no retry policy runs once', async () => {
    const { scheduler } = start(obedient, mode);
    const tries = counter();
    await expect(add(scheduler, 'a', { tries, failTimes: 9 })).rejects.toThrow('try 1 failed');
    await scheduler.onIdle();
    expect(tries[0]).toBe(1);
  });

  test('a task that works on a retry is done, with no error left and attempts counting the retries', async () => {
    const { scheduler } = start(obedient, mode);
    const events = sequence(scheduler, OUTCOMES);
    const one = task('a', { tries: counter(), failTimes: 2, value: 'ok' }, { retryPolicy: { maxRetries: 5 } });
    expect(await scheduler.addTask(one, { createPromise: true })).toBe('ok');
    expect(one).toMatchObject({ state: 'done', attempts: 2, error: undefined, cause: undefined });
    expect(events.join(' ').replaceAll('task.', '')).toBe('running retrying running retrying running completed');
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 1, failed: 0 });
  });

  test('a task out of retries rejects with its last error, and is counted and announced once', async () => {
    const { scheduler } = start(obedient, mode);
    const events = sequence(scheduler, OUTCOMES.slice(1));
    const one = task('a', { tries: counter(), failTimes: 9 }, { retryPolicy: { maxRetries: 2, backoffMs: 1 } });
    const error = await rejection(scheduler.addTask(one, { createPromise: true }));
    expect(error.message).toBe('try 3 failed');
    expect(one).toMatchObject({ state: 'user_action', attempts: 2, error: 'try 3 failed' });
    expect(events).toEqual(['task.retrying', 'task.retrying', 'task.failed', 'task.user_action']);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 0, failed: 1 });
  });

  test('an optional task uses its retries before it resolves null', async () => {
    const { scheduler } = start(obedient, mode);
    const needsUser = record(scheduler, 'task.user_action');
    const tries = counter();
    const options = { optional: true, retryPolicy: { maxRetries: 3, backoffMs: 1 } };
    expect(await add(scheduler, 'a', { tries, failTimes: 9 }, options)).toBeNull();
    expect(tries[0]).toBe(4);
    expect(needsUser).toEqual([]);
  });
});

test.each([
  ['fixed', { maxRetries: 3, backoffMs: 250 }, [0, 250, 500, 750]],
  ['multiplied by a factor', { maxRetries: 3, backoffMs: 100, factor: 2 }, [0, 100, 300, 700]],
  ['nothing by default', { maxRetries: 2 }, [0, 0, 0]],
  ['never reached with maxRetries 0', { maxRetries: 0, backoffMs: 10 }, [0]],
])('the back-off is %s', async (_, retryPolicy, times) => {
  fakeClock();
  const { scheduler, starts } = timed();
  scheduler.addTask(task('a', { fail: 'no' }, { retryPolicy }));
  await vi.advanceTimersByTimeAsync(2000);
  expect(starts.a).toEqual(times);
});

test('a task is pending and counted as queued while it backs off', async () => {
  fakeClock();
  const { scheduler } = timed();
  const drains = record(scheduler, 'scheduler.completed');
  const one = task('a', { fail: 'no' }, { retryPolicy: { maxRetries: 1, backoffMs: 100 } });
  scheduler.addTask(one);
  await vi.advanceTimersByTimeAsync(99);
  expect(one.state).toBe('pending');
  expect(scheduler.stats).toEqual({ queued: 1, running: 0, done: 0, failed: 0 });
  expect(drains).toEqual([]);
});
