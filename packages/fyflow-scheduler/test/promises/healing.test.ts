import { ConcurrentLimitGroup, WorkerCrashError, WorkerTerminationError } from 'fyflow-scheduler';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { advance, skipWaits, stopClock, until } from '../support/clock.ts';
import { counter, inBothModes, latch, nextEvent, open, record, rejection, start } from '../support/harness.ts';
import { range, taskOf } from '../support/tasks.ts';

/** Dies in the given way on the task's first `deaths` runs, and otherwise returns the number of the run. */
const mortal = async ({ runs, deaths = 0, how = 'exit', hold }) => {
  const run = runs ? bump(runs) : 1;
  if (hold) await opened(hold);
  if (run > deaths) return run;
  if (how === 'exit') process.exit(0);
  if (how === 'timer') setTimeout(() => JSON.parse('{'));
  if (how === 'rejection') Promise.reject(new Error('unheard'));
  if (how === 'null') setTimeout(() => Promise.reject(null));
  for (let list = null; how === 'memory'; ) list = { list };
  await new Promise(() => {});
};
const poison = () => ({ runs: counter(), deaths: Infinity });

describe.each([
  ['calls process.exit(0)', 'exit', /exited with code 0/],
  ['throws from a timer', 'timer', /JSON/],
  ['leaves a rejection unhandled', 'rejection', /unheard/],
  ['leaves a rejection of null unhandled', 'null', /null/],
  ['passes resourceLimits', 'memory', /memory/],
])('a thread that %s', (_, how, message) => {
  const options = { maxThreads: 1, groups: ['one'], resourceLimits: { maxOldGenerationSizeMb: 16 } };

  test('returns its groups, and its task runs again without using a retry', async () => {
    const one = new ConcurrentLimitGroup(1);
    const { scheduler, pool } = start(mortal, options, { one });
    const [deaths, requeues] = [record(pool, 'worker.failed'), record(pool, 'task.requeue_required')];
    const task = taskOf('t', { runs: counter(), deaths: 1, how });
    expect(await scheduler.addTask(task, { createPromise: true })).toBe(2);
    expect(deaths.map(({ error }) => error.message)).toEqual([expect.stringMatching(message)]);
    expect([requeues.map(({ taskId }) => taskId), task.attempts]).toEqual([['t'], 0]);
    expect(one.getStats()).toMatchObject({ totalAcquired: 2, totalReleased: 2 });
  });

  test('fails its task with the cause under requeueFailedTasks: false', async () => {
    const one = new ConcurrentLimitGroup(1);
    const { scheduler } = start(mortal, { ...options, requeueFailedTasks: false }, { one });
    const error = await rejection(scheduler.run('work', { ...poison(), how }));
    expect(error).toBeInstanceOf(WorkerCrashError);
    expect(error.cause.message).toMatch(message);
    expect(one.getMetrics().running).toBe(0);
  });
});

describe('the restart budget', () => {
  test('a completed task resets it', async () => {
    const { scheduler, pool } = start(mortal, { maxThreads: 1, maxWorkerRestarts: 1 });
    const limits = record(pool, 'worker.restart_limit_exceeded');
    for (const _ of range(3)) expect(await scheduler.run('work', { runs: counter(), deaths: 1 })).toBe(2);
    expect(limits).toEqual([]);
  });

  test('workers that die together count once', async () => {
    const { scheduler, pool } = start(mortal, { maxThreads: 3, maxWorkerRestarts: 1 });
    const limits = record(pool, 'worker.restart_limit_exceeded');
    const hold = latch();
    const tasks = range(3).map(() => scheduler.run('work', { runs: counter(), deaths: 1, hold }));
    await until(() => scheduler.stats.running === 3);
    open(hold);
    expect(await Promise.all(tasks)).toEqual([2, 2, 2]);
    expect(limits).toEqual([]);
  });

  test('where every task kills its worker, the pool gives up and discards nothing', async () => {
    const { scheduler, pool } = start(mortal, { maxThreads: 1 });
    scheduler.addTask(taskOf('t', poison()));
    await nextEvent(pool, 'worker.restart_limit_exceeded');
    expect(scheduler.tasks.get('t').payload.runs[0]).toBe(4);
    expect(scheduler.stats).toEqual({ queued: 1, running: 0, done: 0, failed: 0 });
  });

  test('a thread that dies while idle is replaced, and no finished task runs again', async () => {
    const { scheduler, pool } = start(
      ({ runs, hold }) => {
        if (hold) opened(hold).then(() => process.exit(1));
        return bump(runs);
      },
      { maxThreads: 1 },
    );
    const [runs, hold] = [counter(), latch()];
    await scheduler.run('work', { runs, hold });
    open(hold);
    await nextEvent(pool, 'worker.failed');
    expect(await scheduler.run('work', { runs })).toBe(2);
  });
});

describe('a task that was running at a death', () => {
  test('goes behind the others, and ends with WorkerCrashError at its third death', async () => {
    const { scheduler, pool } = start(mortal, { maxThreads: 1, maxWorkerRestarts: 1 });
    const limits = record(pool, 'worker.restart_limit_exceeded');
    const order = [];
    scheduler.addEventListener('task.running', ({ detail }) => order.push(detail.id));
    const bad = taskOf('bad', poison(), { retryPolicy: { maxRetries: 5 } });
    scheduler.addTasks([bad, taskOf('a', {}), taskOf('b', {})]);
    expect(await rejection(bad.onCompletePromise())).toBeInstanceOf(WorkerCrashError);
    expect([order, limits]).toEqual([['bad', 'a', 'b', 'bad', 'bad'], []]);
    expect(await scheduler.run('work', {})).toBe(1);
  });

  test('runs beside others after one death, and alone after two, so that those which only shared its worker complete', async () => {
    const { scheduler } = start(mortal, { maxThreads: 1, maxConcurrentTasks: 4 });
    const hold = latch();
    const counters = range(3).map(counter);
    const bystanders = counters.map((runs) => scheduler.run('work', { runs, hold }));
    const killer = poison();
    const bad = rejection(scheduler.run('work', killer));
    await until(() => killer.runs[0] === 2 && scheduler.stats.running <= 1 && counters[0][0] === 3);
    const company = [];
    scheduler.addEventListener('task.running', () => company.push(scheduler.stats.running));
    open(hold);
    expect(await Promise.all(bystanders)).toEqual([3, 3, 3]);
    expect([await bad, killer.runs[0]]).toEqual([expect.any(WorkerCrashError), 3]);
    expect(new Set(company)).toEqual(new Set([1]));
  });

  test('does not stop a pool that gave up over it from serving a new task at once', async () => {
    const { scheduler, pool } = start(mortal, { maxThreads: 1, maxWorkerRestarts: 0, reviveAfterMs: 0 });
    const bad = rejection(scheduler.addTask(taskOf('bad', poison()), { createPromise: true }));
    await nextEvent(pool, 'worker.restart_limit_exceeded');
    expect(await scheduler.run('work', {})).toBe(1);
    expect(await bad).toBeInstanceOf(WorkerCrashError);
  });

  test.each([
    ['one thread', { maxThreads: 1 }],
    ['one thread with four slots', { maxThreads: 1, maxConcurrentTasks: 4 }],
    ['two threads', { maxThreads: 2 }],
  ])('sent again and again to %s, it keeps no other request from being served', async (_, options) => {
    const { scheduler, pool } = start(mortal, { ...options, maxWorkerRestarts: 1, reviveAfterMs: 0 });
    record(pool, 'worker.restart_limit_exceeded');
    for (const n of range(3)) {
      scheduler.addTask(taskOf(`bad-${n}`, poison()));
      await nextEvent(pool, 'task.requeue_required', ({ taskId }) => taskId === `bad-${n}`);
      expect(await Promise.all(range(3).map(() => scheduler.run('work', {})))).toEqual([1, 1, 1]);
    }
  });

  test('sent in a burst that outlasts the budget, it only delays the request behind it', async () => {
    stopClock();
    const { scheduler, pool } = start(mortal, { maxThreads: 1, maxWorkerRestarts: 1, reviveAfterMs: 1000 });
    record(pool, 'worker.restart_limit_exceeded');
    scheduler.addTasks(range(3).map((n) => taskOf(`bad-${n}`, poison())));
    expect(await skipWaits(pool, scheduler.run('work', {}))).toBe(1);
  });
});

inBothModes('a pool whose setup() fails', ({ inline }) => {
  class NeedsDatabase {
    constructor({ isUp }) {
      if (!isUp[0]) throw new Error('connection refused');
    }
    run(n) {
      return n;
    }
  }

  async function givenUp(options = {}) {
    stopClock();
    const isUp = counter();
    const { scheduler, pool } = start(NeedsDatabase, { inline, maxThreads: 1, config: { isUp }, ...options });
    const builds = [];
    pool.addEventListener('worker.initialization.started', () => builds.push(performance.now()));
    const results = Promise.allSettled(
      scheduler.addTasks(
        range(3).map((n) => taskOf(`t${n}`, n)),
        { createPromise: true },
      ),
    );
    await skipWaits(pool, nextEvent(pool, 'worker.restart_limit_exceeded'));
    return { scheduler, pool, isUp, builds, results };
  }

  test('waits longer before each restart', async () => {
    const { builds } = await givenUp();
    const gaps = builds.slice(1).map((time, n) => time - builds[n]);
    expect(gaps).toHaveLength(3);
    expect(Math.min(gaps[0], gaps[2] - gaps[0])).toBeGreaterThan(0);
  });

  test('tries one worker every 30 s after giving up, and comes back by itself', async () => {
    const { pool, isUp, builds, results } = await givenUp({ maxWorkerRestarts: 0 });
    await advance(29_999);
    expect(builds).toHaveLength(1);
    await Promise.all([nextEvent(pool, 'worker.initialization.failed'), advance(1)]);
    isUp[0] = 1;
    await advance(29_999);
    expect(builds).toHaveLength(2);
    await advance(1);
    expect(await results).toEqual(range(3).map((value) => ({ status: 'fulfilled', value })));
  });

  test('stays down with reviveAfterMs: 0, until restartWorker', async () => {
    const { pool, isUp, builds, results } = await givenUp({ maxWorkerRestarts: 0, reviveAfterMs: 0 });
    isUp[0] = 1;
    await advance(86_400_000);
    expect(builds).toHaveLength(1);
    expect(await pool.restartWorker(pool.getWorkerIds()[0])).toBe(true);
    expect((await results).map(({ value }) => value)).toEqual([0, 1, 2]);
  });

  test('tries no worker while it has no work, and serves the next task that comes', async () => {
    const { scheduler, isUp, builds } = await givenUp({ maxWorkerRestarts: 0 });
    scheduler.cancelAll();
    await advance(100_000);
    expect(builds).toHaveLength(1);
    isUp[0] = 1;
    expect(await scheduler.run('work', 7)).toBe(7);
  });

  test.each([
    ['prints the cause once if nothing listens', false, 1],
    ['prints nothing if something listens', true, 0],
  ])('%s', async (_, listens, prints) => {
    stopClock();
    const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => printed.mockRestore());
    const { scheduler, pool } = start(NeedsDatabase, { inline, maxWorkerRestarts: 0, config: { isUp: counter() } });
    if (listens) record(pool, 'worker.restart_limit_exceeded');
    scheduler.addTask(taskOf('t'));
    await nextEvent(pool, 'worker.initialization.failed');
    await Promise.all([nextEvent(pool, 'worker.initialization.failed'), advance(30_000)]);
    expect(printed.mock.calls.map(String)).toEqual(
      range(prints).map(() => expect.stringMatching(/connection refused/)),
    );
  });
});

inBothModes('the old run of a task that was queued again', ({ inline }) => {
  test('is ignored when it reports, spawns and finishes late', async () => {
    const hold = latch();
    const { scheduler } = start(
      class {
        constructor({ hold }, context) {
          Object.assign(this, { hold, context });
        }
        run(runs, context) {
          this.last = bump(runs) > 1 ? 'new' : this.outstay(runs, context);
          return this.last;
        }
        async outstay(runs, context) {
          this.context.terminateWithError(new Error('bad connection'));
          await opened(this.hold);
          context.sendProgress(0.5);
          context.spawnTask({ id: 'stale', workerType: 'work', payload: runs });
          return 'old';
        }
        async teardown() {
          await this.last;
          await new Promise(setImmediate);
        }
      },
      { inline, config: { hold } },
    );
    const [progress, refused] = [record(scheduler, 'task.progress'), record(scheduler, 'task.spawn_failed')];
    const task = taskOf('t', counter(), { retryPolicy: { maxRetries: 1 } });
    scheduler.addTask(task);
    expect((await nextEvent(scheduler, 'task.retrying')).cause).toBeInstanceOf(WorkerTerminationError);
    open(hold);
    await scheduler.shutdown();
    expect([task.result, progress, refused.length]).toEqual(['new', [], 1]);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 1, failed: 0 });
  });

  test('is ignored after restartWorker took its worker away', async () => {
    const { scheduler, pool } = start(mortal, { inline, maxThreads: 1, cancelGraceMs: 0 });
    const completed = record(scheduler, 'task.completed');
    const task = taskOf('t', { runs: counter(), hold: latch() });
    scheduler.addTask(task);
    await until(() => task.payload.runs[0] === 1);
    await pool.restartWorker(pool.getWorkerIds()[0]);
    await until(() => task.payload.runs[0] === 2);
    open(task.payload.hold);
    await scheduler.shutdown();
    expect([task.result, task.attempts, completed.length]).toEqual([2, 0, 1]);
  });
});
