import { describe, expect, test } from 'vitest';
import { counter, inBothModes, latch, nextEvent, record, rejection, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { add, isPending, reaches, task } from './support.ts';

const Unbuildable = class {
  constructor(config) {
    this.config = config;
  }
  setup() {
    if (bump(this.config.builds) <= this.config.failures) throw new Error('no database');
  }
  run(payload) {
    return payload;
  }
};

const mortal = async ({ began, hold, lives, deaths, value }) => {
  if (began) bump(began);
  if (hold) await opened(hold);
  if (lives && bump(lives) <= deaths) process.exit(3);
  return value;
};

inBothModes('a worker that cannot be built', (mode) => {
  const failing = (failures: number, options = {}) => {
    const builds = counter();
    return { builds, ...start(Unbuildable, { ...mode, maxThreads: 1, config: { builds, failures }, ...options }) };
  };

  test('is tried again under the same id, and its task waits without using a retry', async () => {
    const { pool, scheduler } = failing(2);
    const failures = record(pool, 'worker.initialization.failed');
    const one = task('a', 'made it');
    expect(await scheduler.addTask(one, { createPromise: true })).toBe('made it');
    expect(one.attempts).toBe(0);
    const [id] = pool.getWorkerIds();
    expect(failures.map(({ workerId }) => workerId)).toEqual([id, id]);
    expect(pool.getWorkerStatus(id)).toMatchObject({ state: 'healthy', errorCount: 2 });
  });

  test('is restarted three times by default; then the pool gives up and its tasks stay pending', async () => {
    const { pool, scheduler, builds } = failing(Infinity);
    const failed = record(scheduler, 'task.failed');
    const waiting = add(scheduler, 'a');
    const detail = await nextEvent(pool, 'worker.restart_limit_exceeded');
    const [workerId] = pool.getWorkerIds();
    expect(detail).toEqual({ workerId, poolRestartCount: 3, maxRestarts: 3, error: new Error('no database') });
    expect(builds[0]).toBe(4);
    expect(await isPending(Promise.race([waiting, add(scheduler, 'later')]))).toBe(true);
    expect(scheduler.stats).toEqual({ queued: 2, running: 0, done: 0, failed: 0 });
    expect(failed).toEqual([]);
    expect(pool.getWorkerStatus(workerId)).toMatchObject({
      state: 'failed',
      errorCount: 4,
      lastError: { message: 'no database' },
    });
  });

  test('with requeueFailedTasks false, rejects only the task that it was started for', async () => {
    const { scheduler } = failing(1, { requeueFailedTasks: false });
    const [first, second] = [add(scheduler, 'a', 1), add(scheduler, 'b', 2)];
    await expect(first).rejects.toThrow('no database');
    expect(await second).toBe(2);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 1, failed: 1 });
  });

  test('with requeueFailedTasks false, resolves an optional task with null', async () => {
    const { scheduler } = failing(1, { requeueFailedTasks: false });
    expect(await add(scheduler, 'a', 1, { optional: true })).toBeNull();
  });

  test('with requeueFailedTasks false, a pool that gave up rejects all waiting and later tasks', async () => {
    const { pool, scheduler } = failing(Infinity, { requeueFailedTasks: false, maxWorkerRestarts: 1 });
    const gaveUp = record(pool, 'worker.restart_limit_exceeded');
    const errors = await Promise.all(range(10).map((n) => rejection(add(scheduler, `t${n}`))));
    errors.push(await rejection(add(scheduler, 'later')));
    for (const error of errors) expect(error.message).toContain('no database');
    expect(gaveUp).toMatchObject([{ maxRestarts: 1 }]);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 0, failed: 11 });
  });
});

describe('a thread that dies', () => {
  test('has its task requeued without using a retry, and says so on the pool', async () => {
    const { pool, scheduler } = start(mortal, { maxThreads: 1 });
    const [deaths, requeues] = [record(pool, 'worker.failed'), record(pool, 'task.requeue_required')];
    const setbacks = [record(scheduler, 'task.failed'), record(scheduler, 'task.retrying')];
    const one = task('a', { lives: counter(), deaths: 1, value: 'second life' });
    expect(await scheduler.addTask(one, { createPromise: true })).toBe('second life');
    const [workerId] = pool.getWorkerIds();
    const error = expect.any(Error);
    expect(deaths).toEqual([{ workerId, error, timestamp: expect.any(Number), metadata: expect.any(Object) }]);
    expect(requeues).toEqual([{ taskId: 'a', workerId, originalError: error }]);
    expect([one.attempts, ...setbacks]).toEqual([0, [], []]);
    expect(pool.getWorkerStatus(workerId).errorCount).toBe(1);
  });

  test('every time makes the pool give up, and the task stays pending', async () => {
    const { pool, scheduler } = start(mortal, { maxWorkerRestarts: 1 });
    const lives = counter();
    const waiting = add(scheduler, 'a', { lives, deaths: Infinity });
    expect(await nextEvent(pool, 'worker.restart_limit_exceeded')).toMatchObject({
      poolRestartCount: 1,
      maxRestarts: 1,
    });
    expect([await isPending(waiting), lives[0]]).toEqual([true, 2]);
    expect(scheduler.stats).toEqual({ queued: 1, running: 0, done: 0, failed: 0 });
  });

  test('with requeueFailedTasks false, rejects all the tasks that it was running', async () => {
    const { pool, scheduler } = start(mortal, { maxThreads: 1, maxConcurrentTasks: 2, requeueFailedTasks: false });
    const requeues = record(pool, 'task.requeue_required');
    const began = counter();
    const bystander = add(scheduler, 'bystander', { began, hold: latch() });
    await reaches(began, 1);
    const outcomes = await Promise.allSettled([bystander, add(scheduler, 'killer', { lives: counter(), deaths: 1 })]);
    expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
    expect(requeues).toEqual([]);
    expect(await add(scheduler, 'next', { value: 1 })).toBe(1);
  });

  test('with requeueFailedTasks false, gives back the tasks that had not started', async () => {
    const { scheduler } = start(mortal, { maxThreads: 1, requeueFailedTasks: false });
    const began = counter();
    const batch = range(600).map((n) => task(`t${n}`, n === 400 ? { lives: counter(), deaths: 1 } : { began }));
    scheduler.addTasks(batch);
    await scheduler.onIdle();
    expect(batch.filter(({ state }) => state !== 'done')).toEqual([batch[400]]);
    expect(began[0]).toBe(599);
  });
});
