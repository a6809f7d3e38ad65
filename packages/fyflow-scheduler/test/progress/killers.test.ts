import { ShutdownError, WorkerCrashError, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { advance, skipWaits, stopClock, until } from '../support/clock.ts';
import { counter, latch, nextEvent, open, record, rejection, schedulerOf, start } from '../support/harness.ts';
import { range, taskOf } from '../support/tasks.ts';

const mortal = async ({ runs, deaths = 0, hold }) => {
  const run = runs ? bump(runs) : 1;
  if (hold) await opened(hold);
  if (run <= deaths) process.exit(1);
  return run;
};
const killer = () => ({ runs: counter(), deaths: Infinity });

// The clock stands still in these, so nothing can have waited for a back-off or a revival.
describe.each([true, false])('20 killers in a row, with requeueFailedTasks: %s', (requeueFailedTasks) => {
  test.each([
    ['first of all', 0],
    ['in the middle', 500],
  ])('%s, hold none of 1,000 good tasks up', async (_, first) => {
    stopClock();
    const { scheduler, pool } = start(mortal, { maxThreads: 2, requeueFailedTasks });
    const limits = record(pool, 'worker.restart_limit_exceeded');
    const isKiller = (n: number) => n >= first && n < first + 20;
    const outcomes = range(1020).map((n) =>
      scheduler.run('work', isKiller(n) ? killer() : {}).catch(({ name }) => name),
    );
    expect(await Promise.all(outcomes)).toEqual(range(1020).map((n) => (isKiller(n) ? 'WorkerCrashError' : 1)));
    expect(limits).toEqual([]);
  });
});

test('first deaths are free up to 100 in a row, and then use the restart budget', async () => {
  const options = { maxThreads: 1, maxWorkerRestarts: 1, requeueFailedTasks: false };
  const { scheduler, pool } = start(mortal, options);
  const deaths = record(pool, 'worker.failed');
  for (const _ of range(110)) scheduler.run('work', killer()).catch(() => {});
  await nextEvent(pool, 'worker.restart_limit_exceeded');
  expect(deaths).toHaveLength(102);
}, 60_000);

describe('a killer that has no other run to vouch for the pool', () => {
  test('fails at its third death if it came by run, after other tasks', async () => {
    stopClock();
    const { scheduler } = start(mortal, { maxThreads: 2 });
    await Promise.all(range(99).map(() => scheduler.run('work', {})));
    const last = killer();
    expect(await rejection(scheduler.run('work', last))).toBeInstanceOf(WorkerCrashError);
    expect(last.runs[0]).toBe(3);
  });

  test('fails at its third death in a map of nothing but killers, which costs the pool nothing', async () => {
    stopClock();
    const { scheduler, pool } = start(mortal, { maxThreads: 2, maxWorkerRestarts: 1 });
    const limits = record(pool, 'worker.restart_limit_exceeded');
    const killers = range(5).map(killer);
    const names = [];
    for await (const { reason } of scheduler.map('work', killers, { settled: true })) names.push(reason.name);
    expect(names).toEqual(killers.map(() => 'WorkerCrashError'));
    expect([killers.map(({ runs }) => runs[0]), limits]).toEqual([[3, 3, 3, 3, 3], []]);
  });
});

test('after one crash on a thread of 64 slots, its tasks run side by side again, and so does a newcomer', async () => {
  stopClock();
  const { scheduler, pool } = start(mortal, { maxThreads: 1, maxConcurrentTasks: 64 });
  const [hold, runs] = [latch(), counter()];
  const bystanders = range(62).map(() => scheduler.run('work', { runs, hold }));
  await until(() => runs[0] === 62);
  const once = scheduler.run('work', { runs: counter(), deaths: 1 });
  await nextEvent(pool, 'worker.failed');
  await until(() => runs[0] === 124);
  expect([await once, await scheduler.run('work', {})]).toEqual([2, 1]);
  open(hold);
  await Promise.all(bystanders);
});

describe('a pool that gives up without ever having set a worker up', () => {
  class Fragile {
    constructor({ isMended }) {
      this.isMended = isMended;
    }

    setup() {
      if (!this.isMended[0]) throw new Error('no database');
    }

    run() {
      return 'ran';
    }
  }

  test.each([true, false])('rejects run and map with the cause until a probe works (inline: %s)', async (inline) => {
    stopClock();
    const isMended = counter();
    const { scheduler, pool } = start(Fragile, { inline, maxThreads: 1, config: { isMended } });
    record(pool, 'worker.restart_limit_exceeded');
    const added = scheduler.addTask(taskOf('added'), { createPromise: true });
    const calls = [scheduler.run('work'), scheduler.map('work', [1, 2]).next()].map(rejection);
    const errors = [...(await skipWaits(pool, Promise.all(calls))), await rejection(scheduler.run('work'))];
    for (const error of errors)
      expect([error, error.cause.message]).toEqual([expect.any(ShutdownError), 'no database']);
    expect(scheduler.explain('added').reason).toBe('pool-gave-up');

    isMended[0] = 1;
    await advance(30_000);
    expect([await added, await scheduler.run('work')]).toEqual(['ran', 'ran']);
  });

  test('rejects a call that joins an added task by its dedupeKey', async () => {
    stopClock();
    const { scheduler, pool } = start(Fragile, { inline: true, maxThreads: 1, config: { isMended: counter() } });
    record(pool, 'worker.restart_limit_exceeded');
    scheduler.addTask(taskOf('added', 0, { dedupeKey: 'k' }));
    const join = () => rejection(scheduler.run('work', 0, { dedupeKey: 'k' }));
    expect([await skipWaits(pool, join()), await join()]).toEqual(range(2).map(() => expect.any(ShutdownError)));
    expect(scheduler.explain('added').reason).toBe('pool-gave-up');
  });

  test('tries a worker for a new call once a second', async () => {
    stopClock();
    const isMended = counter();
    const { scheduler, pool } = start(Fragile, { inline: true, maxThreads: 1, config: { isMended } });
    record(pool, 'worker.restart_limit_exceeded');
    await skipWaits(pool, rejection(scheduler.run('work')));
    isMended[0] = 1;
    expect(await rejection(scheduler.run('work'))).toBeInstanceOf(ShutdownError);
    await advance(1000);
    expect(await scheduler.run('work')).toBe('ran');
  });

  test("gives the loader's error for a wrong URL", async () => {
    stopClock();
    const pool = new WorkerManager(new URL('./nowhere.mjs', import.meta.url), { maxThreads: 1 });
    record(pool, 'worker.restart_limit_exceeded');
    const error = await skipWaits(pool, rejection(schedulerOf({ work: pool }).run('work')));
    expect(error.cause.message).toContain('nowhere.mjs');
  });
});

test('a killer that a call shares with an added task fails at its third death', async () => {
  stopClock();
  const { scheduler } = start(mortal, { maxThreads: 1 });
  const call = scheduler.run('work', killer(), { dedupeKey: 'k' });
  scheduler.addTask(taskOf('added', 0, { dedupeKey: 'k' }));
  expect(await rejection(call)).toBeInstanceOf(WorkerCrashError);
});
