import { getEventListeners } from 'node:events';
import { CancelledError, ConcurrentLimitGroup, FyflowTask, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { advance, until } from '../support/clock.ts';
import {
  counter,
  inBothModes,
  latch,
  nextEvent,
  open,
  record,
  rejection,
  schedulerOf,
  start,
} from '../support/harness.ts';
import { inEveryMode, stage } from '../support/stage.ts';

inEveryMode('cancel', (mode) => {
  test.each([false, true])('a waiting task rejects at once and never runs (optional: %s)', async (optional) => {
    const { scheduler, add, occupy, lineUp, order, stats } = await stage(mode);
    const [cancelled, failed] = [record(scheduler, 'task.cancelled'), record(scheduler, 'task.failed')];
    const release = await occupy();
    const doomed = add('a', { optional, retryPolicy: { maxRetries: 2 } });
    add('b');
    await lineUp();
    const reason = { by: 'user' };
    expect(scheduler.cancel('a', { reason })).toBe(true);
    expect(doomed.task.state).toBe('cancelled');
    const error = await rejection(doomed);
    expect(error).toBeInstanceOf(CancelledError);
    expect(error.cause).toBe(reason);
    expect(doomed.task.cause).toBe(error);
    expect(scheduler.cancel('a')).toBe(false);
    release();
    await scheduler.onIdle();
    expect([order(), cancelled, failed]).toEqual(['_b', [doomed.task], []]);
    expect(stats()).toEqual({ queued: 0, running: 0, done: 2, failed: 1 });
  });

  test('of three tasks the second is cancelled, then the first: the third runs', async () => {
    const { scheduler, add, started, lineUp, order } = await stage(mode);
    const first = add('a', { retryPolicy: { maxRetries: 2 } }, { obeys: 1 });
    const [second, third] = [add('b'), add('c')];
    await started('a');
    await lineUp();
    scheduler.cancel('b');
    scheduler.cancel('a');
    expect(await rejection(first)).toBeInstanceOf(CancelledError);
    expect(await rejection(second)).toBeInstanceOf(CancelledError);
    expect(await third).toBe('c');
    expect(order()).toBe('a!c');
  });

  test('a running task that ignores its signal rejects at once, and its late result is dropped', async () => {
    const { scheduler, add, occupy, lineUp, stats } = await stage(mode);
    const completed = record(scheduler, 'task.completed');
    const release = await occupy();
    const next = add('a');
    await lineUp();
    scheduler.cancel('_');
    expect(await rejection(release.outcome)).toBeInstanceOf(CancelledError);
    await advance(1999);
    expect(next.task.state).toBe('pending');
    release();
    await next;
    expect(release.outcome.task).toMatchObject({ state: 'cancelled', result: undefined });
    expect(completed).toEqual([next.task]);
    expect(stats()).toEqual({ queued: 0, running: 0, done: 1, failed: 1 });
  });

  test('cancelAll ends running, waiting, delayed and backing-off tasks, and the scheduler works on', async () => {
    const { scheduler, add, started, lineUp, order, stats } = await stage(mode);
    const tasks = [add('a', { retryPolicy: { maxRetries: 1, backoffMs: 50 } }, { fails: 1 })];
    await nextEvent(scheduler, 'task.retrying');
    tasks.push(add('b', {}, { obeys: 1 }), add('c'), add('d', { delayMs: 50 }));
    const unnamed = rejection(scheduler.run('work', { name: 'e' }));
    await started('b');
    await lineUp();
    expect(scheduler.cancelAll()).toBe(5);
    for (const error of await Promise.all([...tasks.map(rejection), unnamed]))
      expect(error).toBeInstanceOf(CancelledError);
    await advance(100);
    await add('f');
    expect(order()).toBe('ab!f');
    expect(stats()).toEqual({ queued: 0, running: 0, done: 1, failed: 5 });
  });

  test('a signal cancels the running and the waiting tasks that have it, and no other', async () => {
    const { add, started, lineUp, order } = await stage(mode);
    const controller = new AbortController();
    const { signal } = controller;
    const doomed = [add('a', { signal }, { obeys: 1 }), add('b', { signal }), add('c', { signal })];
    const other = add('d');
    await started('a');
    await lineUp();
    controller.abort('enough');
    for (const outcome of doomed)
      expect(await rejection(outcome)).toMatchObject({ name: 'CancelledError', cause: 'enough' });
    await other;
    expect(order()).toBe('a!d');
  });

  test('an aborted signal that joins a full queue rejects at once as cancelled, and never runs', async () => {
    const { scheduler, add, occupy, lineUp, order } = await stage(mode, { maxQueued: 1 });
    const release = await occupy();
    add('a');
    await lineUp();
    const error = await rejection(scheduler.run('work', { name: 'b' }, { signal: AbortSignal.abort('gone') }));
    expect(error).toMatchObject({ name: 'CancelledError', cause: 'gone' });
    release();
    await scheduler.onIdle();
    expect(order()).toBe('_a');
  });

  test('a task that is cancelled as its result arrives has one outcome, and the counters agree', async () => {
    const { scheduler, stats } = await stage(mode);
    const events = { done: record(scheduler, 'task.completed'), cancelled: record(scheduler, 'task.cancelled') };
    const tasks = Array.from(
      { length: 1500 },
      (_, id) => new FyflowTask({ id: `${id}`, workerType: 'work', payload: {} }),
    );
    const wasCancelled = new Set();
    const cancel = (task) => task && scheduler.cancel(task.id) && wasCancelled.add(task);
    scheduler.addEventListener('task.completed', ({ detail }) =>
      cancel(tasks[Number(detail.id) + 1 + (detail.id % 3)]),
    );
    scheduler.addEventListener(
      'task.running',
      ({ detail }) => detail.id % 7 === 0 && queueMicrotask(() => cancel(detail)),
    );
    const outcomes = await Promise.allSettled(scheduler.addTasks(tasks, { createPromise: true }));
    expect(outcomes.map(({ status }) => status)).toEqual(
      tasks.map((task) => (wasCancelled.has(task) ? 'rejected' : 'fulfilled')),
    );
    expect(tasks.map(({ state }) => state)).toEqual(
      tasks.map((task) => (wasCancelled.has(task) ? 'cancelled' : 'done')),
    );
    const done = tasks.length - wasCancelled.size;
    expect([events.done.length, events.cancelled.length]).toEqual([done, wasCancelled.size]);
    expect(stats()).toEqual({ queued: 0, running: 0, done, failed: wasCancelled.size });
    expect(Math.min(done, wasCancelled.size)).toBeGreaterThan(100);
  });
});

inBothModes('cancel', (mode) => {
  test('an ended or unknown task is left alone', async () => {
    const { scheduler, add } = await stage(mode);
    const controller = new AbortController();
    const done = add('a', { signal: controller.signal });
    await done;
    controller.abort();
    expect([scheduler.cancel('a'), scheduler.cancel('nobody'), scheduler.cancelAll()]).toEqual([false, false, 0]);
    expect(done.task).toMatchObject({ state: 'done', result: 'a' });
  });

  test('a task of run() is found by its id', async () => {
    const { scheduler } = await stage(mode);
    const outcome = scheduler.run('work', {}, { id: 'mine' });
    scheduler.cancel('mine');
    expect(await rejection(outcome)).toBeInstanceOf(CancelledError);
    expect(scheduler.tasks.size).toBe(0);
  });

  test('descendants go only when asked for, also below tasks that have ended', async () => {
    const { scheduler, add, started } = await stage(mode);
    const grandchild = { id: 'g', delayMs: 1000, payload: {} };
    const spawn = [
      { id: 'c', payload: { spawn: [grandchild] } },
      { id: 'd', payload: { name: 'd', obeys: 1, spawn: [{ ...grandchild, id: 'h' }] } },
    ];
    const root = add('r', {}, { spawn });
    const stranger = add('s', { delayMs: 1000 });
    await started('d');
    await until(() => scheduler.tasks.has('h'));
    const states = () => [...'rcdgh'].map((id) => scheduler.tasks.get(id).state);
    scheduler.cancel('d');
    expect(states()).toEqual(['done', 'done', 'cancelled', 'pending', 'pending']);
    expect(scheduler.cancel('r', { descendants: true })).toBe(true);
    expect(states()).toEqual(['done', 'done', 'cancelled', 'cancelled', 'cancelled']);
    expect(await root.task.onCompleteDescendants()).toBe('r');
    expect(stranger.task.state).toBe('pending');
  });

  test('what a cancelled task goes on to spawn does not run', async () => {
    const { scheduler, add, started, order } = await stage(mode);
    const hold = latch();
    add('a', {}, { hold, spawnLast: [{ payload: { name: 'b' } }] });
    await started('a');
    scheduler.cancel('a', { descendants: true });
    const lost = nextEvent(scheduler, 'task.spawn_failed');
    open(hold);
    await lost;
    await add('c');
    expect(order()).toBe('ac');
  });

  test('a cancelled run keeps its group until it has really ended', async () => {
    const groups = { one: new ConcurrentLimitGroup(1) };
    const { scheduler, add, occupy } = await stage(mode, { groups: ['one'], maxConcurrentTasks: 2 }, groups);
    const release = await occupy();
    const next = add('a');
    scheduler.cancel('_');
    await advance(1000);
    expect(next.task.state).toBe('pending');
    release();
    await next;
    expect(scheduler.getResourceStats().one).toEqual({ totalAcquired: 2, totalReleased: 2 });
  });

  test('a task that its own task.running listener cancels returns its group and its slot', async () => {
    const { scheduler, add } = await stage(mode, { groups: ['one'] }, { one: new ConcurrentLimitGroup(1) });
    scheduler.addEventListener('task.running', ({ detail }) => scheduler.cancel(detail.id), { once: true });
    const [first, second] = [add('a'), add('b')];
    expect(await rejection(first)).toBeInstanceOf(CancelledError);
    expect(await second).toBe('b');
  });

  test("the worker's signal carries the error, also if it is first read after the cancel", async () => {
    const { scheduler } = start(
      async ({ hold, seen, began }, context) => {
        if (!hold) return;
        bump(began);
        await opened(hold);
        while (!context.signal.aborted) await new Promise((resolve) => setImmediate(resolve));
        const { name, cause } = context.signal.reason;
        Atomics.store(seen, 0, name === 'CancelledError' && cause === 'why' ? 1 : 2);
      },
      { ...mode, maxThreads: 1, cancelGraceMs: 60_000 },
    );
    const [hold, seen, began] = [latch(), counter(), counter()];
    const outcome = rejection(scheduler.run('work', { hold, seen, began }, { id: 'a' }));
    await until(() => began[0]);
    scheduler.cancel('a', { reason: 'why' });
    open(hold);
    await Promise.all([outcome, scheduler.run('work', {})]);
    expect(seen[0]).toBe(1);
  });

  test('a reason that cannot be cloned still aborts the run', async () => {
    const { scheduler, add, started } = await stage(mode);
    const running = add('a', {}, { obeys: 1 });
    await started('a');
    const reason = () => {};
    scheduler.cancel('a', { reason });
    expect((await rejection(running)).cause).toBe(reason);
    await started('!');
  });
});

describe('cancelling in bulk', () => {
  const COUNT = 100_000;

  function crowd(options?) {
    const scheduler = schedulerOf({ work: WorkerManager.inline(() => {}) });
    scheduler.pause();
    const tasks = Array.from(
      { length: COUNT },
      (_, id) => new FyflowTask({ id: `${id}`, workerType: 'work', ...options }),
    );
    scheduler.addTasks(tasks);
    return scheduler;
  }

  const ALL_CANCELLED = { queued: 0, running: 0, done: 0, failed: COUNT };

  test('one signal serves 100,000 tasks with one listener', () => {
    const controller = new AbortController();
    const scheduler = crowd({ signal: controller.signal });
    expect(getEventListeners(controller.signal, 'abort')).toHaveLength(1);
    controller.abort();
    expect(scheduler.stats).toEqual(ALL_CANCELLED);
  });

  test('a signal is let go when its last task ends', async () => {
    const { signal } = new AbortController();
    const scheduler = schedulerOf({ work: WorkerManager.inline(() => {}) });
    await Promise.all([1, 2, 3].map((n) => scheduler.run('work', n, { signal })));
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  test('100,000 tasks are cancelled one by one, from the back', () => {
    const scheduler = crowd();
    for (let id = COUNT - 1; id >= 0; id--) scheduler.cancel(`${id}`);
    expect(scheduler.stats).toEqual(ALL_CANCELLED);
  });

  test('100,000 callers of one dedupeKey are cancelled one by one, from the front', () => {
    const scheduler = crowd({ dedupeKey: 'same' });
    for (let id = 0; id < COUNT; id++) scheduler.cancel(`${id}`);
    expect(scheduler.stats).toEqual(ALL_CANCELLED);
  });

  test('a listener that cancels another task at each of 100,000 cancels ends none twice', () => {
    const scheduler = crowd();
    const cancelled = record(scheduler, 'task.cancelled');
    scheduler.addEventListener('task.cancelled', ({ detail }) => scheduler.cancel(`${detail.id ^ 1}`));
    scheduler.cancelAll();
    expect(cancelled).toHaveLength(COUNT);
    expect(scheduler.stats).toEqual(ALL_CANCELLED);
  });

  test('the end of a chain of 100,000 spawns is cancelled through its root', async () => {
    const link = (left, context) =>
      context.spawnTask({ workerType: 'work', payload: left - 1, delayMs: left > 1 ? 0 : 60_000 });
    const scheduler = schedulerOf({ work: WorkerManager.inline(link) });
    scheduler.addTask(new FyflowTask({ id: 'root', workerType: 'work', payload: COUNT }));
    await nextEvent(scheduler, 'task.completed', ({ payload }) => payload === 1);
    scheduler.cancel('root', { descendants: true });
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: COUNT, failed: 1 });
  });
});
