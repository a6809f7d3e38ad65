import { WorkerManager, WorkerTerminationError } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import {
  counter,
  fakeClock,
  inBothModes,
  latch,
  nextEvent,
  open,
  record,
  rejection,
  schedulerOf,
  start,
} from '../support/harness.ts';
import { add, isPending, reaches, task } from './support.ts';

const Quitter = class {
  constructor(config, workerContext) {
    this.config = config;
    this.workerContext = workerContext;
    this.runs = 0;
  }
  teardown() {
    if (this.config.teardowns) bump(this.config.teardowns);
  }
  async run({ quit, options, once, later, began, hold, after }) {
    const terminate = () => {
      this.workerContext.terminateWithError(new Error(quit), options);
      if (after) bump(after);
    };
    if (began) bump(began);
    if (later) opened(later).then(() => setTimeout(terminate));
    else if (quit && (!once || bump(once) === 1)) terminate();
    if (hold) await opened(hold);
    return ++this.runs;
  }
};

inBothModes('terminateWithError', (mode) => {
  test('rejects the running task with a WorkerTerminationError, and does not throw in the worker', async () => {
    const [teardowns, after] = [counter(), counter()];
    const { pool, scheduler } = start(Quitter, { ...mode, maxThreads: 1, config: { teardowns } });
    const [quits, deaths] = [record(pool, 'worker.self_terminated'), record(pool, 'worker.failed')];
    const metadata = { canRestart: true, restartDelay: 5 };
    await add(scheduler, 'warm');
    const [workerId] = pool.getWorkerIds();
    const error = await rejection(add(scheduler, 'a', { quit: 'link lost', options: metadata, after }));
    expect(error).toBeInstanceOf(WorkerTerminationError);
    expect(error).toMatchObject({ name: 'WorkerTerminationError', message: 'link lost', metadata });
    expect(await add(scheduler, 'on a new instance')).toBe(1);
    const timestamp = expect.any(Number);
    expect(quits).toEqual([{ workerId, metadata, timestamp }]);
    expect(deaths).toEqual([
      { workerId, metadata, timestamp, error: expect.objectContaining({ message: 'link lost' }) },
    ]);
    expect([after[0], teardowns[0], pool.getWorkerIds()]).toEqual([1, 1, [workerId]]);
  });

  test('allows a restart by default, and the retry policy applies', async () => {
    const { pool, scheduler } = start(Quitter, { ...mode, maxThreads: 1 });
    const quits = record(pool, 'worker.self_terminated');
    const one = task('a', { quit: 'link lost', once: counter() }, { retryPolicy: { maxRetries: 1 } });
    expect(await scheduler.addTask(one, { createPromise: true })).toBe(1);
    expect(one.attempts).toBe(1);
    expect(quits).toMatchObject([{ metadata: { canRestart: true } }]);
  });

  test('fails every task running in that worker as one death, and spares those that wait', async () => {
    const { pool, scheduler } = start(Quitter, { ...mode, maxThreads: 1, maxConcurrentTasks: 2, maxWorkerRestarts: 1 });
    const [deaths, gaveUp] = [record(pool, 'worker.failed'), record(pool, 'worker.restart_limit_exceeded')];
    const [began, hold] = [counter(), latch()];
    const bystander = add(scheduler, 'bystander', { began, hold });
    await reaches(began, 1);
    const [quitter, waiting] = [add(scheduler, 'quitter', { quit: 'bye', hold }), add(scheduler, 'waiting')];
    await expect(bystander).rejects.toBeInstanceOf(WorkerTerminationError);
    await expect(quitter).rejects.toBeInstanceOf(WorkerTerminationError);
    open(hold);
    expect(await waiting).toBe(1);
    expect([deaths.length, gaveUp.length]).toEqual([1, 0]);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 1, failed: 2 });
  });

  test('fails one task in the middle of a long queue, and the rest run once each', async () => {
    const { scheduler } = start(Quitter, { ...mode, maxThreads: 1 });
    const began = counter();
    scheduler.addTasks(Array.from({ length: 600 }, (_, n) => task(`t${n}`, { began, quit: n === 400 && 'bye' })));
    await scheduler.onIdle();
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 599, failed: 1 });
    expect(began[0]).toBe(600);
  });

  test('is safe in a timer while the worker is idle', async () => {
    const { pool, scheduler } = start(Quitter, { ...mode, maxThreads: 1 });
    const [later, after] = [latch(), counter()];
    expect(await add(scheduler, 'a', { quit: 'stale', later, after })).toBe(1);
    open(later);
    await nextEvent(pool, 'worker.self_terminated');
    expect(await add(scheduler, 'b')).toBe(1);
    expect([after[0], scheduler.stats.failed]).toEqual([1, 0]);
  });

  test('uses up the restart budget', async () => {
    const { pool, scheduler } = start(Quitter, { ...mode, maxThreads: 1, maxWorkerRestarts: 1 });
    const gaveUp = record(pool, 'worker.restart_limit_exceeded');
    await rejection(add(scheduler, 'a', { quit: 'first' }));
    expect(gaveUp).toEqual([]);
    await rejection(add(scheduler, 'b', { quit: 'second' }));
    expect(gaveUp).toMatchObject([{ maxRestarts: 1, error: { message: 'second' } }]);
  });

  test('with canRestart false retires one place at a time, until restartWorker', async () => {
    const { pool, scheduler } = start(Quitter, { ...mode, maxThreads: 2 });
    const gaveUp = record(pool, 'worker.restart_limit_exceeded');
    const forGood = { quit: 'for good', options: { canRestart: false } };
    expect((await rejection(add(scheduler, 'a', forGood))).metadata.canRestart).toBe(false);
    const [retired] = pool.getWorkerIds();
    expect(await Promise.all([add(scheduler, 'b'), add(scheduler, 'c')])).toEqual([1, 2]);
    expect([pool.getWorkerStatus(retired).state, gaveUp.length]).toEqual(['failed', 0]);

    await rejection(add(scheduler, 'd', forGood));
    const waiting = add(scheduler, 'e');
    expect([await isPending(waiting), gaveUp.length]).toEqual([true, 1]);
    expect(await pool.restartWorker(retired)).toBe(true);
    expect(await waiting).toBe(1);
  });
});

test('restartDelay holds the next worker back for that long', async () => {
  fakeClock();
  const scheduler = schedulerOf({ work: new WorkerManager(Quitter, { maxThreads: 1 }) });
  scheduler.addTasks([task('a', { quit: 'wait', options: { restartDelay: 3000 } }), task('b')]);
  await vi.advanceTimersByTimeAsync(2999);
  expect(scheduler.stats).toEqual({ queued: 1, running: 0, done: 0, failed: 1 });
  await vi.advanceTimersByTimeAsync(1);
  expect(scheduler.stats.done).toBe(1);
});

test.each([
  ['no error', [undefined]],
  ['a string', ['gone']],
  ['null options', [new Error('gone'), null]],
  ['a delay that is no number', [new Error('gone'), { restartDelay: Number.NaN }]],
])('terminateWithError does not throw when it is given %s', async (_, args) => {
  const survived = vi.fn();
  const work = WorkerManager.inline((quits, context) => {
    if (quits) survived(context.terminateWithError(...args));
  });
  const scheduler = schedulerOf({ work });
  await expect(add(scheduler, 'a', true)).rejects.toBeInstanceOf(WorkerTerminationError);
  await add(scheduler, 'b', false);
  expect(survived).toHaveBeenCalledOnce();
});
