import { FyflowTask, WorkerManager } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { counter, inBothModes, latch, nextEvent, open, schedulerOf, start, workerUrl } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { add, obedient, task } from './support.ts';

test('a new task is pending, with its fields and defaults readable', () => {
  const payload = { value: 1 };
  const fresh = new FyflowTask({ id: 'a', workerType: 'work', payload });
  expect(fresh).toMatchObject({ id: 'a', workerType: 'work', state: 'pending', attempts: 0 });
  expect([fresh.optional, fresh.handleRejection, fresh.workerGroups]).toEqual([false, true, []]);
  expect(fresh.payload).toBe(payload);
  for (const field of ['retryPolicy', 'limitKey', 'result', 'error', 'startTime', 'endTime', 'executionTime']) {
    expect(fresh[field], field).toBeUndefined();
  }
});

test('a new task shows the options that it was given', () => {
  const options = {
    optional: true,
    handleRejection: false,
    workerGroups: ['cpu'],
    limitKey: 'tenant',
    retryPolicy: { maxRetries: 2, backoffMs: 5 },
  };
  expect(task('a', {}, options)).toMatchObject(options);
});

inBothModes('adding tasks', (mode) => {
  test('addTask gives a promise of the result with createPromise', async () => {
    const { scheduler } = start(obedient, mode);
    const promise = add(scheduler, 'a', { value: 42 });
    expect(promise).toBeInstanceOf(Promise);
    expect(await promise).toBe(42);
  });

  test('without createPromise, addTask and addTasks give nothing and the tasks still run', async () => {
    const { scheduler } = start(obedient, mode);
    expect(scheduler.addTask(task('a'))).toBeUndefined();
    expect(scheduler.addTask(task('b'), {})).toBeUndefined();
    expect(scheduler.addTask(task('c'), { createPromise: false })).toBeUndefined();
    expect(scheduler.addTasks([task('d')])).toBeUndefined();
    expect(scheduler.addTasks([task('e')], { createPromise: false })).toBeUndefined();
    expect(await nextEvent(scheduler, 'scheduler.completed')).toEqual({ queued: 0, running: 0, done: 5, failed: 0 });
  });

  test('addTasks gives one promise a task, in the order of the batch', async () => {
    const { scheduler } = start(obedient, mode);
    const batch = range(500).map((value) => task(`t${value}`, { value }));
    expect(await Promise.all(scheduler.addTasks(batch, { createPromise: true }))).toEqual(range(500));
    expect(scheduler.addTasks([], { createPromise: true })).toEqual([]);
  });

  test('workerType picks the pool', async () => {
    const scheduler = schedulerOf({
      work: new WorkerManager(
        workerUrl((n) => n * 2),
        mode,
      ),
      negate: new WorkerManager(
        workerUrl((n) => -n),
        mode,
      ),
    });
    const results = await Promise.all([add(scheduler, 'a', 4), add(scheduler, 'b', 4, { workerType: 'negate' })]);
    expect(results).toEqual([8, -4]);
  });

  test.each(['Nope', 'constructor', '__proto__'])('addTask throws for the unknown worker type %s', (workerType) => {
    const { scheduler } = start(obedient, mode);
    expect(() => add(scheduler, 'a', {}, { workerType })).toThrow(`Unknown worker type: ${workerType}`);
    expect(scheduler.tasks.size).toBe(0);
    expect(scheduler.stats.queued).toBe(0);
  });

  test('a batch with an unknown worker type queues nothing, and its good tasks can be added again', async () => {
    const { scheduler } = start(obedient, mode);
    const good = task('good', { value: 1 });
    expect(() => scheduler.addTasks([good, task('bad', {}, { workerType: 'X' })])).toThrow('Unknown worker type: X');
    expect(scheduler.tasks.size).toBe(0);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 0, failed: 0 });
    expect(await scheduler.addTask(good, { createPromise: true })).toBe(1);
  });

  test('a task does not wait for an earlier one when a slot is free', async () => {
    const { scheduler } = start(obedient, mode);
    const hold = latch();
    const first = add(scheduler, 'first', { hold });
    expect(await add(scheduler, 'second', { value: 2 })).toBe(2);
    open(hold);
    await first;
  });

  test('two tasks with one id both run and settle, and tasks points at the newer', async () => {
    const { scheduler } = start(obedient, mode);
    const hold = latch();
    const [older, newer] = [task('same', { hold, value: 1 }), task('same', { value: 2 })];
    const promises = scheduler.addTasks([older, newer], { createPromise: true });
    expect(scheduler.tasks.get('same')).toBe(newer);
    await promises[1];
    open(hold);
    expect(await Promise.all(promises)).toEqual([1, 2]);
    expect([...scheduler.tasks.values()]).toEqual([newer]);
    expect(scheduler.stats.done).toBe(2);
  });

  test('adding one task object twice throws, while it waits, in one batch and after its end', async () => {
    const { scheduler } = start(obedient, mode);
    const began = counter();
    const once = task('once', { began });
    expect(() => scheduler.addTasks([once, once])).toThrow(/once/);
    const promise = scheduler.addTask(once, { createPromise: true });
    expect(() => scheduler.addTask(once)).toThrow(/once/);
    await promise;
    expect(() => scheduler.addTask(once)).toThrow(/once/);
    expect(() => start(obedient, mode).scheduler.addTask(once)).toThrow(/once/);
    expect(began[0]).toBe(1);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 1, failed: 0 });
  });
});
