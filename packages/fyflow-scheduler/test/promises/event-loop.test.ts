import { AsyncLocalStorage } from 'node:async_hooks';
import { stat } from 'node:fs/promises';
import { ConcurrentLimitGroup, RateLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { schedulerOf } from '../support/harness.ts';
import { range, taskOf } from '../support/tasks.ts';

describe("an inline task runs in its submitter's AsyncLocalStorage context", () => {
  const storage = new AsyncLocalStorage();
  const callers = ['ann', undefined, 'bob', 'cy', undefined];
  const as = (caller, submit) => (caller ? storage.run(caller, submit) : submit());
  const report = async () => {
    const before = storage.getStore();
    await new Promise(setImmediate);
    return before === storage.getStore() ? before : 'changed';
  };
  const schedulerFor = (run, options = {}, groups = {}) =>
    schedulerOf({ work: WorkerManager.inline(run, { maxConcurrentTasks: 1, ...options }) }, groups);

  test.each([
    ['run', (scheduler) => scheduler.run('work', 0)],
    ['addTask', (scheduler) => scheduler.addTask(taskOf('t'), { createPromise: true })],
    ['addTasks', (scheduler) => scheduler.addTasks([taskOf('t'), taskOf('u')], { createPromise: true })[1]],
    ['a delay', (scheduler) => scheduler.run('work', 0, { delayMs: 1 })],
    ['a concurrency limit', (scheduler) => scheduler.run('work', 0, { workerGroups: ['one'] })],
    ['a rate limit', (scheduler) => scheduler.run('work', 0, { workerGroups: ['rate'] })],
    [
      'map',
      async (scheduler) => {
        let last: unknown;
        for await (last of scheduler.map('work', range(5), { lookahead: 2 }));
        return last;
      },
    ],
  ])('through %s, beside callers with another or none', async (_, submit) => {
    const groups = { one: new ConcurrentLimitGroup(1), rate: new RateLimitGroup([{ limit: 1, windowMs: 2 }]) };
    const scheduler = schedulerFor(report, {}, groups);
    expect(await Promise.all(callers.map((caller) => as(caller, () => submit(scheduler))))).toEqual(callers);
  });

  test('on a retry', async () => {
    const scheduler = schedulerFor((_, { attempt }) => (attempt < 3 ? Promise.reject(new Error('again')) : report()));
    const submit = () => scheduler.run('work', 0, { retryPolicy: { maxRetries: 2, backoffMs: 1 } });
    expect(await Promise.all(callers.map((caller) => as(caller, submit)))).toEqual(callers);
  });

  test('and so do the tasks that it spawns', async () => {
    const seen = [];
    const scheduler = schedulerFor(({ caller, depth }, context) => {
      if (depth < 2) context.spawnTask({ workerType: 'work', payload: { caller, depth: depth + 1 } });
      else seen.push([caller, storage.getStore()]);
    });
    for (const caller of callers) as(caller, () => scheduler.run('work', { caller, depth: 0 }));
    await scheduler.onIdle();
    expect(seen).toEqual(callers.map((caller) => [caller, caller]));
  });

  test('not in one that an earlier task entered', async () => {
    const scheduler = schedulerFor(() => {
      const store = storage.getStore();
      storage.enterWith('leaked');
      return store;
    });
    expect(await Promise.all(callers.map((caller) => as(caller, () => scheduler.run('work', 0))))).toEqual(callers);
  });
});

describe('timers and I/O get their turn', () => {
  const instant = (n) => n;
  function* endless() {
    for (;;) yield 0;
  }

  /** Each of these would go on for ever if the timer and the read that end it were starved. */
  test.each([
    [
      'a loop that awaits one task after another',
      async (scheduler, isOver) => {
        while (!isOver()) await scheduler.run('sync', 0);
      },
    ],
    [
      'a map over endless input',
      async (scheduler, isOver) => {
        for await (const _ of scheduler.map('async', endless())) if (isOver()) break;
      },
    ],
    [
      'a map whose every item is refused',
      async (scheduler, isOver) => {
        const each = () => ({ workerGroups: ['nope'] });
        for await (const _ of scheduler.map('sync', endless(), { settled: true, each })) if (isOver()) break;
      },
    ],
    [
      'a task that spawns its successor',
      (scheduler, isOver) => scheduler.run('spawns', isOver).then(() => scheduler.onIdle()),
    ],
    [
      'a task that is retried at once',
      (scheduler, isOver) => scheduler.run('fails', isOver, { retryPolicy: { maxRetries: Infinity } }),
    ],
  ])('beside %s', async (_, keepBusy) => {
    const scheduler = schedulerOf({
      sync: WorkerManager.inline(instant),
      async: WorkerManager.inline(async (n) => n, { maxConcurrentTasks: 64 }),
      spawns: WorkerManager.inline((isOver, context) => {
        if (!isOver()) context.spawnTask({ workerType: 'spawns', payload: isOver });
      }),
      fails: WorkerManager.inline((isOver) => isOver() || Promise.reject('again')),
    });
    let [steps, turns] = [0, 0];
    const others = (async () => {
      for (; turns < 3; turns++) await Promise.all([stat('.'), new Promise((resolve) => setTimeout(resolve, 1))]);
    })();
    await keepBusy(scheduler, () => turns === 3 || ++steps > 200_000);
    expect(turns).toBe(3);
    await others;
  });

  test('while a long queue of instant tasks drains', async () => {
    const scheduler = schedulerOf({ work: WorkerManager.inline(instant, { maxConcurrentTasks: Infinity }) });
    await scheduler.run('work', 0);
    for (let n = 0; n < 200_000; n++) scheduler.run('work', n);
    const doneAtTurn = [];
    while (scheduler.stats.done <= 200_000) {
      doneAtTurn.push(scheduler.stats.done);
      await new Promise(setImmediate);
    }
    expect(new Set(doneAtTurn).size).toBeGreaterThan(10);
  });
});
