import { ConcurrentLimitGroup, WorkerCrashError } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { advance, skipWaits, stopClock, until } from './support/clock.ts';
import { counter, latch, nextEvent, open, record, start } from './support/harness.ts';
import { range, taskOf } from './support/tasks.ts';

test('tasks that share an object each get a copy of their own', async () => {
  const { scheduler } = start((payload) => ++payload.shared.seen, { maxThreads: 1 });
  const shared = { seen: 0 };
  const results = await Promise.all(Array.from({ length: 2000 }, () => scheduler.run('work', { shared })));
  expect(new Set(results)).toEqual(new Set([1]));
});

test('an object that one payload holds twice arrives as one', async () => {
  const { scheduler } = start(({ a, b }) => a === b, { maxThreads: 1 });
  const twice = {};
  const results = await Promise.all(Array.from({ length: 500 }, () => scheduler.run('work', { a: twice, b: twice })));
  expect(new Set(results)).toEqual(new Set([true]));
});

test('tasks sent ahead behind a long one move to the other thread', async () => {
  const { scheduler } = start(({ hold }) => (hold ? block(hold) : 'quick'), { maxThreads: 2 });
  const hold = latch();
  const quick = () => Array.from({ length: 3000 }, () => scheduler.run('work', {}));
  const before = quick();
  const long = scheduler.run('work', { hold });
  await Promise.all([...before, ...quick()]);
  expect(scheduler.stats).toEqual({ queued: 0, running: 1, done: 6000, failed: 0 });
  open(hold);
  await long;
});

/** Does what its payload says. `log` gets `n` appended: its first word is its length. */
const actor = ({ n, log, hold, gap, waits, exits, uncloneable }) => {
  const place = log && bump(log);
  if (log) log[place] = n;
  if (hold) block(hold);
  // It outlasts its slice, so the thread turns to its event loop before it claims another task.
  if (gap && Atomics.wait(gap, 0, 0, 10)) setImmediate(block, gap);
  if (exits && bump(exits) === 1) process.exit(1);
  if (uncloneable) return () => {};
  return waits ? opened(waits).then(() => n) : n;
};

const newLog = () => new Int32Array(new SharedArrayBuffer(4 * 4096));
const entries = (log) => [...log.subarray(1, log[0] + 1)];

/**
 * A pool that has seen enough instant tasks to send many ahead. The host's clock stands still, so that a slow
 * machine does not make a thread look stalled.
 */
async function warmPool(options = {}, groups = {}) {
  stopClock();
  const { scheduler, pool } = start(actor, { maxThreads: 1, ...options }, groups);
  await Promise.all(range(1000).map((n) => scheduler.run('work', { n })));
  const add = (payloads, taskOptions?) => {
    const tasks = payloads.map((payload) => taskOf(`t${payload.n}`, payload, taskOptions));
    scheduler.addTasks(tasks);
    return tasks;
  };
  return { scheduler, pool, add };
}

/** `count` payloads that write to one log, with more fields for some. */
function numbered(count: number, log: Int32Array, special = {}) {
  return range(count).map((n) => ({ n, log, ...special[n] }));
}

const outcomes = (tasks) => Promise.all(tasks.map((task) => task.onCompletePromise().catch((error) => error)));

describe('on one thread', () => {
  test('tasks start in order, whatever the size of their payloads and however they travel', async () => {
    const { scheduler } = await warmPool();
    const log = newLog();
    const started = record(scheduler, 'task.running');
    const arrivals = [];
    await Promise.all(
      range(1500).map(async (n) => {
        const payload = { n, ...(n % 7 === 0 && { log, text: 'x'.repeat(10_000) }) };
        const options = n % 101 === 0 ? { transfer: [new ArrayBuffer(8)] } : {};
        arrivals.push(await scheduler.run('work', payload, options));
      }),
    );
    expect(entries(log)).toEqual(range(1500).filter((n) => n % 7 === 0));
    expect(arrivals).toEqual(range(1500));
    expect(started.map(({ payload }) => payload.n)).toEqual(range(1500));
  });

  test('tasks that were sent ahead stay pending, and their time limits do not run', async () => {
    const { scheduler, add } = await warmPool();
    const [log, hold] = [newLog(), latch()];
    const [long] = add([{ n: -1, hold }]);
    const behind = add(numbered(50, log), { timeoutMs: 100 });
    await advance(60_000);
    expect(long.state).toBe('running');
    expect(behind.filter((task) => task.state !== 'pending' || task.startTime)).toEqual([]);
    expect(scheduler.stats).toEqual({ queued: 50, running: 1, done: 1000, failed: 0 });
    open(hold);
    expect(await outcomes(behind)).toEqual(range(50));
  });

  test('the thread goes on through its backlog while the host is busy', async () => {
    const { add } = await warmPool();
    const [log, hold] = [newLog(), latch()];
    const tasks = add(numbered(3, log, { 0: { hold } }));
    await until(() => log[0] === 1);
    open(hold);
    for (const end = process.uptime() + 10; Atomics.load(log, 0) < 2 && process.uptime() < end; );
    expect(log[0]).toBeGreaterThan(1);
    await outcomes(tasks);
  });

  test('a task that was sent ahead is running, and on the clock, from its real start', async () => {
    const { add } = await warmPool();
    const [first, second] = [latch(), latch()];
    add([{ n: 0, hold: first }]);
    const [timed] = add([{ n: 1, hold: second }], { timeoutMs: 100 });
    await advance(5000);
    open(first);
    await until(() => timed.state === 'running');
    await advance(99);
    expect(timed.state).toBe('running');
    await advance(1);
    expect(timed.cause.name).toBe('TimeoutError');
  });

  test('no more than maxConcurrentTasks run at once', async () => {
    const { scheduler, add } = await warmPool({ maxConcurrentTasks: 3 });
    const [log, first, rest] = [newLog(), latch(), latch()];
    const tasks = add(range(40).map((n) => ({ n, log, waits: n === 0 ? first : rest })));
    await until(() => log[0] >= 3);
    open(first);
    await until(() => log[0] >= 4 && tasks[3].state === 'running');
    expect([entries(log), scheduler.stats.running]).toEqual([[0, 1, 2, 3], 3]);
    open(rest);
    expect(await outcomes(tasks)).toEqual(range(40));
  });

  test.each([1, 4])('with %i slots, no result waits behind a long task that follows it', async (maxConcurrentTasks) => {
    const { add } = await warmPool({ maxConcurrentTasks });
    const tasks = add([...range(20).map((n) => ({ n })), { n: 20, hold: latch() }]);
    expect(await outcomes(tasks.slice(0, 20))).toEqual(range(20));
  });

  test.each([1, 4])('with %i slots, the same holds for an async run()', async (maxConcurrentTasks) => {
    const { scheduler } = start(async (hold) => (hold ? block(hold) : 'quick'), { maxThreads: 1, maxConcurrentTasks });
    for (const count of [1, 500]) {
      const hold = latch();
      const quick = range(count).map(() => scheduler.run('work', null));
      const long = scheduler.run('work', hold);
      expect(new Set(await Promise.all(quick))).toEqual(new Set(['quick']));
      open(hold);
      await long;
    }
  });

  test('a payload or a result that holds a function fails that task alone, in the middle of a batch', async () => {
    const { pool, add } = await warmPool();
    const deaths = record(pool, 'worker.failed');
    const special = { 30: { callback() {} }, 31: { deep: [{ callback() {} }] }, 60: { uncloneable: true } };
    const results = await outcomes(add(range(100).map((n) => ({ n, ...special[n] }))));
    expect(results.map((result) => result.name ?? result)).toEqual(
      range(100).map((n) => (n in special ? 'DataCloneError' : n)),
    );
    expect([results[30].message, results[60].message]).toEqual([
      expect.stringContaining('payload of task "t30"'),
      expect.stringContaining('result of task "t60"'),
    ]);
    expect(deaths).toEqual([]);
  });
});

describe('tasks that were sent ahead are taken back', () => {
  /** Task 0 holds the only thread, and the rest wait behind it. */
  async function stuckPool(options = {}, groups = {}, count = 30) {
    const warm = await warmPool(options, groups);
    const [log, hold] = [newLog(), latch()];
    const tasks = warm.add(numbered(count, log, { 0: { hold } }));
    await until(() => log[0] === 1);
    return { ...warm, log, hold, tasks };
  }

  test('for a higher priority', async () => {
    const { add, log, hold, tasks } = await stuckPool();
    add([{ n: 99, log }], { priority: 1 });
    await advance(0);
    open(hold);
    await outcomes(tasks);
    expect(entries(log)).toEqual([0, 99, ...range(30).slice(1)]);
  });

  // 3,000 are more than a backlog holds, so some still wait in line before the newcomer.
  test.each([30, 3000])('for a task behind %i others that needs a group, and holds none of it yet', async (count) => {
    const one = new ConcurrentLimitGroup(1);
    const { add, log, hold, tasks } = await stuckPool({}, { one }, count);
    add([{ n: -1, log }], { workerGroups: ['one'] });
    await advance(0);
    expect(one.getStats().totalAcquired).toBe(0);
    open(hold);
    await outcomes(tasks);
    expect(entries(log).slice(0, 3)).toContain(-1);
    expect(entries(log).filter((n) => n !== -1)).toEqual(range(count));
  });

  test('for a pause', async () => {
    const { scheduler, log, hold, tasks } = await stuckPool();
    scheduler.pause();
    open(hold);
    await tasks[0].onCompletePromise();
    await advance(1000);
    expect([entries(log), scheduler.stats.queued]).toEqual([[0], 29]);
    scheduler.resume();
    await outcomes(tasks);
    expect(entries(log)).toEqual(range(30));
  });

  test('for a cancel', async () => {
    const { scheduler, log, hold, tasks } = await stuckPool();
    for (const n of [1, 5, 29]) scheduler.cancel(`t${n}`);
    open(hold);
    await outcomes(tasks);
    await scheduler.shutdown();
    expect(entries(log)).toEqual(range(30).filter((n) => ![1, 5, 29].includes(n)));
  });

  test.each(['restartWorker', 'updateWorkerConfig'])('on %s, and run once on the new worker', async (method) => {
    const { pool, log, hold, tasks } = await stuckPool();
    const ranOnOld = nextEvent(pool, 'worker.teardown.started').then(() => entries(log));
    const rebuilt = pool[method](pool.getWorkerIds()[0], { version: 2 });
    open(hold);
    expect([await rebuilt, await outcomes(tasks)]).toEqual([true, range(30)]);
    expect([await ranOnOld, entries(log)]).toEqual([[0], range(30)]);
  });

  test("on shutdown({ drain: 'running' }), and never run", async () => {
    const { scheduler, log, hold } = await stuckPool();
    const closed = scheduler.shutdown({ drain: 'running' });
    open(hold);
    await closed;
    expect([entries(log), scheduler.stats]).toEqual([[0], { queued: 0, running: 0, done: 1001, failed: 29 }]);
  });

  test('for a thread that has yet to be started', async () => {
    const { scheduler } = start(actor, { maxThreads: 2 });
    for (const n of range(200)) await scheduler.run('work', { n });
    scheduler.addTask(taskOf('long', { hold: latch() }));
    expect(await Promise.all(range(3).map((n) => scheduler.run('work', { n })))).toEqual(range(3));
  });

  test('for an idle thread, when the first task of all is long', async () => {
    const { scheduler } = start(actor, { maxThreads: 2 });
    scheduler.addTask(taskOf('long', { hold: latch() }));
    expect(await Promise.all(range(1000).map((n) => scheduler.run('work', { n })))).toEqual(range(1000));
  });

  test('for a thread with free slots, from one that is blocked', async () => {
    const { scheduler, add } = await warmPool({ maxThreads: 2, minThreads: 2, maxConcurrentTasks: 4 });
    const tasks = add(range(500).map((n) => ({ n, hold: n === 100 ? latch() : undefined })));
    // Those that were given the other slots of the blocked thread count as running, and wait for it.
    await until(() => scheduler.stats.queued === 0 && scheduler.stats.running <= 4);
    expect(tasks[100].state).toBe('running');
  });
});

describe('a slot that is freed by taking a task back is used', () => {
  /** The only thread runs nothing, and is kept from claiming `behind`, which was sent ahead to it. */
  async function betweenTasks(waitsToo = false) {
    const { scheduler, add } = await warmPool({ idleTimeout: 0 }, { one: new ConcurrentLimitGroup(1) });
    const gap = latch();
    const [first, behind] = add([{ n: 0, gap }, { n: 1 }]);
    const grouped = waitsToo ? add([{ n: 2 }], { workerGroups: ['one'], priority: -1 }) : [];
    await first.onCompletePromise();
    await advance(0);
    expect(behind.state).toBe('pending');
    return { scheduler, add, gap, behind, grouped };
  }

  test.each([{ workerGroups: ['one'] }, { transfer: [] }])('by an urgent task with %o', async (options) => {
    const { add, gap, behind } = await betweenTasks();
    const urgent = add([{ n: 2 }], { ...options, priority: 1 });
    await advance(0);
    open(gap);
    expect(await outcomes([behind, ...urgent])).toEqual([1, 2]);
  });

  test('by a task with a group, when the other is cancelled', async () => {
    const { scheduler, gap, behind, grouped } = await betweenTasks(true);
    scheduler.cancel(behind);
    open(gap);
    expect(await outcomes(grouped)).toEqual([2]);
  });
});

describe('a crash in the middle of a batch', () => {
  test('runs only the task that was running again, behind the others', async () => {
    const { scheduler, pool, add } = await warmPool();
    const log = newLog();
    const [requeued, started] = [record(pool, 'task.requeue_required'), record(scheduler, 'task.running')];
    const tasks = add(numbered(200, log, { 120: { exits: counter() } }));
    expect(await skipWaits(pool, outcomes(tasks))).toEqual(range(200));
    expect(entries(log)).toEqual([...range(200), 120]);
    expect(started.map(({ payload }) => payload.n)).toEqual(entries(log));
    expect(requeued.map(({ taskId }) => taskId)).toEqual(['t120']);
  });

  test('rejects only the task that was running, under requeueFailedTasks: false', async () => {
    const { pool, add } = await warmPool({ requeueFailedTasks: false });
    const log = newLog();
    const results = await skipWaits(pool, outcomes(add(numbered(200, log, { 120: { exits: counter() } }))));
    expect(results).toEqual(range(200).map((n) => (n === 120 ? expect.any(WorkerCrashError) : n)));
    expect(entries(log)).toEqual(range(200));
  });

  test('blames no task that had a slot and had not begun', async () => {
    const { pool, add } = await warmPool({ requeueFailedTasks: false, maxConcurrentTasks: 8 });
    const log = newLog();
    const results = await skipWaits(pool, outcomes(add(numbered(50, log, { 2: { exits: counter() } }))));
    expect(results).toEqual(range(50).map((n) => (n === 2 ? expect.any(WorkerCrashError) : n)));
    expect(entries(log)).toEqual(range(50));
  });

  test('loses and repeats nothing else on two threads', async () => {
    const { pool, add } = await warmPool({ maxThreads: 2 });
    const log = newLog();
    const killers = [300, 301, 900, 1500];
    const special = Object.fromEntries(killers.map((n) => [n, { exits: counter() }]));
    expect(await skipWaits(pool, outcomes(add(numbered(2000, log, special))))).toEqual(range(2000));
    const ascending = (list) => list.sort((a, b) => a - b);
    expect(ascending(entries(log))).toEqual(ascending([...range(2000), ...killers]));
  });

  test('by terminateWithError fails that task, and starts no other in that worker', async () => {
    const { scheduler } = start(
      class {
        constructor(_, context) {
          this.context = context;
        }
        run(n) {
          if (this.isDead) return 'ran in a dead worker';
          this.isDead = n === 1500;
          if (this.isDead) this.context.terminateWithError(new Error('bad connection'));
          return n;
        }
      },
      { maxThreads: 1 },
    );
    const results = await Promise.all(range(2000).map((n) => scheduler.run('work', n).catch(({ name }) => name)));
    expect(results).toEqual(range(2000).map((n) => (n === 1500 ? 'WorkerTerminationError' : n)));
  });
});

describe("a thread's own timers and I/O", () => {
  class Ticking {
    setup() {
      const { ticks } = this.config;
      const { stat } = process.getBuiltinModule('fs');
      const tick = () => stat('.', () => setTimeout(tick, bump(ticks) && 1));
      tick();
    }
    constructor(config) {
      this.config = config;
    }
    run(isAsync) {
      return isAsync ? Promise.resolve() : undefined;
    }
  }

  test.each([
    ['a flood of sync tasks', false, 4096],
    ['a flood of async tasks', true, 4096],
    ['one task after another', false, 1],
  ])('keep working during %s, and after it', async (_, isAsync, lookahead) => {
    const ticks = counter();
    const { scheduler } = start(Ticking, { maxThreads: 1, config: { ticks } });
    function* untilTicked() {
      while (Atomics.load(ticks, 0) < 5) yield isAsync;
    }
    for await (const _ of scheduler.map('work', untilTicked(), { lookahead }));
    await until(() => Atomics.load(ticks, 0) >= 10);
    expect(scheduler.stats.done).toBeGreaterThan(0);
  });

  test('a thread sleeps once it has no task', async () => {
    const { scheduler } = start(
      (wake) => {
        const { idle } = performance.eventLoopUtilization();
        // Only a loop that waits in the kernel gains idle time, however loaded the machine is.
        const look = () => (performance.eventLoopUtilization().idle > idle + 20 ? bump(wake) : setTimeout(look, 10));
        look();
      },
      { maxThreads: 1 },
    );
    const slept = counter();
    await scheduler.run('work', slept);
    await expect.poll(() => slept[0], { timeout: 20_000 }).toBe(1);
  });
});
