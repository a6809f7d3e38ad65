// A long queue keeps its calls in another form. Nothing that a program can see may differ for that.
import { AsyncLocalStorage } from 'node:async_hooks';
import fc from 'fast-check';
import { ConcurrentLimitGroup, KeyedConcurrentLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { advance, stopClock } from './support/clock.ts';
import { inBothModes, schedulerOf, start } from './support/harness.ts';
import { range } from './support/tasks.ts';

const MANY = 2000;
const outcomes = async (calls) =>
  new Set((await Promise.allSettled(calls)).map(({ status, reason }: any) => reason?.name ?? status));

test('calls start by priority and then by age, whatever else is queued among them', async () => {
  const stretch = fc.record({
    count: fc.constantFrom(1, 3, 300, 700),
    priorities: fc.constantFrom(1, 3, 100),
    options: fc.constantFrom({}, {}, { timeoutMs: 60_000 }, { id: 'same' }, { limitKey: 'k' }),
    isCancelled: fc.boolean(),
    startsSome: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(stretch, { minLength: 4, maxLength: 12 }), async (stretches) => {
    let waiting = [];
    const wrong = [];
    const work = WorkerManager.inline((call) => {
      if (waiting.shift() !== call) wrong.push(call);
      if (call.n % 200 === 199 && !isDraining) scheduler.pause();
      return call;
    });
    const scheduler = schedulerOf({ work });
    await work.ready();
    let isDraining = false;
    let count = 0;
    const calls = [];
    for (const { count: length, priorities, options, isCancelled, startsSome } of stretches) {
      scheduler.pause();
      const abort = new AbortController();
      for (const _ of range(length)) {
        const call = { n: count++, priority: (count * 7) % priorities };
        const all = { ...options, priority: call.priority, ...(isCancelled && { signal: abort.signal }) };
        const result = scheduler.run('work', call, all);
        calls.push(isCancelled ? result.catch(() => {}) : result.then((back) => back === call || wrong.push(call)));
        if (!isCancelled) waiting.push(call);
      }
      abort.abort();
      waiting = waiting.sort((a, b) => b.priority - a.priority || a.n - b.n);
      if (startsSome) scheduler.resume();
      await new Promise(setImmediate);
      expect(scheduler.stats.queued).toBe(waiting.length);
    }
    isDraining = true;
    scheduler.resume();
    await Promise.all(calls);
    expect([wrong, waiting]).toEqual([[], []]);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('each call keeps its async context, its key, its id and its promise', async () => {
  const storage = new AsyncLocalStorage();
  const work = WorkerManager.inline((n, { taskId }) => [n, storage.getStore(), taskId], { groups: ['g'] });
  const scheduler = schedulerOf({ work }, { g: new KeyedConcurrentLimitGroup(1) });
  const seen = [];
  scheduler.addEventListener('task.running', ({ detail }) => {
    seen[detail.payload] = detail.onCompletePromise().then((result) => [detail.limitKey, result[0]]);
  });
  const results = await Promise.all(
    range(MANY).map((n) => storage.run(n, () => scheduler.run('work', n, { limitKey: `k${n % 2}` }))),
  );
  expect(results.map(([n, store]) => [n, store])).toEqual(range(MANY).map((n) => [n, n]));
  expect(new Set(results.map(([, , id]) => id)).size).toBe(MANY);
  expect(await Promise.all(seen)).toEqual(range(MANY).map((n) => [`k${n % 2}`, n]));
});

inBothModes('every call of a long queue settles', (mode) => {
  test.each([
    ['cancelAll', 'CancelledError', (scheduler) => expect(scheduler.cancelAll()).toBe(MANY)],
    ['a shutdown that drops it', 'CancelledError', (scheduler) => scheduler.shutdown({ drain: false })],
    ['a shutdown behind a limit of 0', 'ShutdownError', (scheduler) => scheduler.shutdown()],
    ['a higher limit', 'fulfilled', (_, g) => g.setLimit(2)],
  ])('after %s', async (_, outcome, act) => {
    const g = new ConcurrentLimitGroup(0);
    const { scheduler } = start((n) => n, { ...mode, groups: ['g'] }, { g });
    const all = outcomes(range(MANY).map((n) => scheduler.run('work', n)));
    await act(scheduler, g);
    expect(await all).toEqual(new Set([outcome]));
    expect(scheduler.stats.queued).toBe(0);
  });
});

test('they settle when their pool cannot be built', async () => {
  class Broken {
    setup() {
      throw new Error('no database');
    }
    run() {}
  }
  const scheduler = schedulerOf({
    work: new WorkerManager(Broken, { requeueFailedTasks: false, maxWorkerRestarts: 0 }),
  });
  scheduler.pools.work.addEventListener('worker.restart_limit_exceeded', () => {});
  const all = await Promise.allSettled(range(MANY).map((n) => scheduler.run('work', n)));
  expect(all.filter(({ status }) => status === 'rejected').length).toBe(MANY);
});

test('they all step aside at once, in order, for a cheaper call that a running one awaits', async () => {
  stopClock();
  const cheap = { cost: { g: 0.5 } };
  const started = [];
  const work = WorkerManager.inline((n) => (n === 'parent' ? scheduler.run('work', 'child', cheap) : started.push(n)), {
    groups: ['g'],
    maxConcurrentTasks: 4,
  });
  const scheduler = schedulerOf({ work }, { g: new ConcurrentLimitGroup(1) });
  const parent = scheduler.run('work', 'parent', cheap);
  const all = Promise.all(range(MANY).map((n) => scheduler.run('work', n)));
  await advance();
  await advance(2001);
  await Promise.all([parent, all]);
  expect(started).toEqual(['child', ...range(MANY)]);
});

test('a pool builds all the workers that they need at once', async () => {
  const built = [];
  let finishSetup = () => {};
  const ready = new Promise<void>((resolve) => {
    finishSetup = resolve;
  });
  class Slow {
    setup() {
      built.push(this);
      return ready;
    }
    run() {}
  }
  const scheduler = schedulerOf({ work: new WorkerManager(Slow, { maxThreads: 8, maxConcurrentTasks: MANY / 8 }) });
  const all = Promise.all(range(MANY).map(() => scheduler.run('work', 0)));
  await new Promise(setImmediate);
  expect(built.length).toBe(8);
  finishSetup();
  await all;
});
