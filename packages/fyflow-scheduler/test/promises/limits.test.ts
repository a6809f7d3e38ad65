import * as fc from 'fast-check';
import { ConcurrentLimitGroup, KeyedRateLimitGroup, RateLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { advance, stopClock, until } from '../support/clock.ts';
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
  workerUrl,
} from '../support/harness.ts';
import { perSecond, range, taskOf } from '../support/tasks.ts';

const holding = (hold) => hold && opened(hold);

/** The host's clock at each start. */
function startTimes(scheduler): number[] {
  const times = [];
  scheduler.addEventListener('task.running', () => times.push(performance.now()));
  return times;
}

const fullestWindow = (times: number[], windowMs: number) =>
  Math.max(...times.map((from) => times.filter((time) => time >= from && time < from + windowMs).length));

inBothModes('keys', ({ inline }) => {
  test('a key with 50,000 tasks waiting delays no other key', async () => {
    stopClock();
    const api = new KeyedRateLimitGroup(perSecond(2));
    const { scheduler } = start((n) => n, { inline, groups: ['api'] }, { api });
    scheduler.addTasks(range(50_000).map((n) => taskOf(`hot-${n}`, n, { limitKey: 'hot' })));
    const others = range(20).map((n) => scheduler.run('work', n, { limitKey: `key-${n}` }));
    expect(await Promise.all(others)).toEqual(range(20));
    await until(() => scheduler.stats.running === 0);
    expect(scheduler.stats).toEqual({ queued: 49_998, running: 0, done: 22, failed: 0 });
  });

  test('keys take turns at a full pool, each in its own order', async () => {
    const api = new KeyedRateLimitGroup(perSecond(1000));
    const { scheduler } = start(() => {}, { inline, maxThreads: 1, groups: ['api'] }, { api });
    const started = record(scheduler, 'task.running');
    for (const limitKey of 'abc') scheduler.addTasks(range(3).map((n) => taskOf(limitKey + n, n, { limitKey })));
    await scheduler.onIdle();
    expect(started.map(({ id }) => id).join(' ')).toBe('a0 b0 c0 a1 b1 c1 a2 b2 c2');
  });
});

inBothModes('several groups', ({ inline }) => {
  test('a task takes all of its groups or none, and starts the moment that all are free', async () => {
    stopClock();
    const groups = { a: new ConcurrentLimitGroup(1), b: new ConcurrentLimitGroup(1) };
    const { scheduler } = start(holding, { inline, maxThreads: 1, maxConcurrentTasks: 8 }, groups);
    const [holdB, holdBoth] = [latch(), latch()];
    scheduler.addTask(taskOf('b', holdB, { workerGroups: ['b'] }));
    scheduler.addTask(taskOf('ab', holdBoth, { workerGroups: ['a', 'b'] }));
    scheduler.addTask(taskOf('ba', null, { workerGroups: ['b', 'a'] }));
    await scheduler.run('work', null, { workerGroups: ['a'] });
    expect([groups.a.getMetrics().running, scheduler.tasks.get('ab').state]).toEqual([0, 'pending']);
    open(holdB);
    expect((await nextEvent(scheduler, 'task.running')).id).toBe('ab');
    expect(scheduler.getResourceMetrics()).toMatchObject({ a: { running: 1 }, b: { running: 1 } });
    open(holdBoth);
    await scheduler.onIdle();
    expect(scheduler.stats.done).toBe(4);
  });

  test('any mix of groups, in any order, ends with no limit passed', async () => {
    const limits = [1, 2, 3];
    const groups = Object.fromEntries(limits.map((limit, g) => [`g${g}`, new ConcurrentLimitGroup(limit)]));
    const { scheduler } = start(
      async ({ needs, inside, fails }) => {
        const seen = needs.map((g) => [g, Atomics.add(inside, g, 1) + 1]);
        await new Promise(setImmediate);
        for (const g of needs) Atomics.sub(inside, g, 1);
        if (fails) throw seen;
        return seen;
      },
      { inline, maxConcurrentTasks: 4 },
      groups,
    );
    const inside = new Int32Array(new SharedArrayBuffer(12));
    const jobs = fc.sample(fc.record({ needs: fc.shuffledSubarray([0, 1, 2]), fails: fc.boolean() }), {
      seed: 1,
      numRuns: 600,
    });
    const seen = await Promise.all(
      jobs.map((job) =>
        scheduler.run('work', { ...job, inside }, { workerGroups: job.needs.map((g) => `g${g}`) }).catch((s) => s),
      ),
    );
    expect(seen.flat().filter(([g, count]) => count > limits[g])).toEqual([]);
    for (const [g, { totalAcquired, totalReleased }] of Object.values(scheduler.getResourceStats()).entries()) {
      const wanted = jobs.filter(({ needs }) => needs.includes(g)).length;
      expect([totalAcquired, totalReleased]).toEqual([wanted, wanted]);
    }
  });

  test('a group that both the pool and the task name is taken once', async () => {
    const one = new ConcurrentLimitGroup(1);
    const { scheduler } = start(() => 'ran', { inline, groups: ['one', 'one'] }, { one });
    expect(await scheduler.run('work', 0, { workerGroups: ['one', 'one'] })).toBe('ran');
    expect(one.getStats()).toMatchObject({ totalAcquired: 1, totalReleased: 1 });
  });

  test('one group under two ids is never passed', async () => {
    const one = new ConcurrentLimitGroup(1);
    const { scheduler } = start(() => 'ran', { inline }, { first: one, second: one });
    const held = [];
    scheduler.addEventListener('task.running', () => held.push(one.getMetrics().running));
    await scheduler.run('work', 0, { workerGroups: ['first', 'second'] });
    expect(held).toEqual([1]);
  });

  test('a run that timed out keeps its group until it has really ended', async () => {
    stopClock();
    const one = new ConcurrentLimitGroup(1);
    const { scheduler } = start(holding, { inline, maxThreads: 1, maxConcurrentTasks: 2, groups: ['one'] }, { one });
    const hold = latch();
    const late = rejection(scheduler.run('work', hold, { timeoutMs: 100 }));
    const next = taskOf('next', null);
    scheduler.addTask(next);
    await nextEvent(scheduler, 'task.running');
    // On a thread the time limit is armed by a notice that has no event, so the clock creeps up on it.
    await until(() => scheduler.stats.failed === 1 || void vi.advanceTimersByTime(1));
    expect((await late).name).toBe('TimeoutError');
    expect([next.state, one.getMetrics().running]).toEqual(['pending', 1]);
    open(hold);
    await next.onCompletePromise();
    expect(one.getMetrics().running).toBe(0);
  });

  test.each([
    ['a concurrency limit', () => new ConcurrentLimitGroup(1)],
    ['a rate limit', () => new RateLimitGroup(perSecond(1))],
    ['a keyed limit', () => new KeyedRateLimitGroup(perSecond(1))],
  ])('eight workers behind %s of one: one is started', async (_, group) => {
    stopClock();
    const { scheduler, pool } = start(() => {}, { inline, maxThreads: 8, groups: ['one'] }, { one: group() });
    const built = record(pool, 'worker.initialization.started');
    const tasks = range(10).map(() => scheduler.run('work', 0, { limitKey: 'k' }));
    for (const task of tasks) {
      await task;
      await advance(1000);
    }
    expect(built).toHaveLength(1);
  });
});

inBothModes('rate windows', ({ inline }) => {
  test('a blocked task starts when its window rolls over, beside a pool that is never idle', async () => {
    stopClock();
    const scheduler = schedulerOf(
      {
        work: new WorkerManager(workerUrl(holding), { inline, maxThreads: 1, groups: ['api'] }),
        fast: WorkerManager.inline(() => {}),
      },
      { api: new RateLimitGroup(perSecond(1)) },
    );
    await scheduler.run('work', null);
    const blocked = taskOf('blocked', latch());
    scheduler.addTask(blocked);
    const stream = (async () => {
      while (blocked.state === 'pending') await scheduler.run('fast', 0);
    })();
    await advance(999);
    expect(blocked.state).toBe('pending');
    await advance(1);
    expect(blocked.state).toBe('running');
    await stream;
  });

  test('bursts on both sides of an edge share one window', async () => {
    stopClock();
    const { scheduler } = start(() => {}, { inline, groups: ['api'] }, { api: new RateLimitGroup(perSecond(5)) });
    const times = startTimes(scheduler);
    const burst = (size) => range(size).map(() => scheduler.run('work', 0));
    await Promise.all(burst(1));
    await advance(990);
    await Promise.all(burst(4));
    await advance(20);
    const late = burst(5);
    await Promise.race(late);
    await advance(979);
    expect(times).toHaveLength(6);
    await advance(1);
    await Promise.all(late);
    expect(times).toEqual([0, 990, 990, 990, 990, 1010, 1990, 1990, 1990, 1990]);
  });

  test('10,000 tasks queued at once fill each of two windows and never pass it', async () => {
    stopClock();
    const api = new RateLimitGroup([...perSecond(100), { limit: 250, windowMs: 5000 }]);
    const { scheduler } = start(() => {}, { inline, maxConcurrentTasks: 16, groups: ['api'] }, { api });
    const times = startTimes(scheduler);
    scheduler.addTasks(range(10_000).map((n) => taskOf(`t${n}`)));
    for (const done of [100, 200, 250, 250, 250, 350, 450, 500]) {
      await until(() => scheduler.stats.done >= done);
      await advance(999);
      expect(times).toHaveLength(done);
      await advance(1);
    }
    expect([fullestWindow(times, 1000), fullestWindow(times, 5000)]).toEqual([100, 250]);
  });

  test('a slow setup() saves up no starts', async () => {
    stopClock();
    const hold = latch();
    const { scheduler, pool } = start(
      class {
        constructor(config) {
          this.hold = config.hold;
        }
        setup() {
          return opened(this.hold);
        }
        run() {}
      },
      { inline, maxThreads: 1, maxConcurrentTasks: 20, groups: ['api'], config: { hold } },
      { api: new RateLimitGroup(perSecond(2)) },
    );
    const times = startTimes(scheduler);
    scheduler.addTasks(range(20).map((n) => taskOf(`t${n}`)));
    await nextEvent(pool, 'worker.setup.started');
    await advance(5500);
    open(hold);
    await until(() => scheduler.stats.done >= 2);
    await advance(999);
    expect(times).toEqual([5500, 5500]);
  });

  test('every retry spends from the window', async () => {
    stopClock();
    const api = new RateLimitGroup(perSecond(2));
    const { scheduler } = start(() => Promise.reject(new Error('again')), { inline, groups: ['api'] }, { api });
    const [times, retries] = [startTimes(scheduler), record(scheduler, 'task.retrying')];
    const failure = rejection(scheduler.run('work', 0, { retryPolicy: { maxRetries: 2 } }));
    await until(() => retries.length === 2);
    await advance(1000);
    await failure;
    expect(times).toEqual([0, 0, 1000]);
  });

  test('a group that finished tasks have spent shows as full until the window has passed', async () => {
    stopClock();
    const groups = { plain: new RateLimitGroup(perSecond(3)), keyed: new KeyedRateLimitGroup(perSecond(3)) };
    const { scheduler } = start(() => {}, { inline, maxThreads: 1, groups: ['plain', 'keyed'] }, groups);
    await Promise.all(range(3).map(() => scheduler.run('work', 0, { limitKey: 'k' })));
    const metrics = () => [scheduler.getResourceMetrics().plain, groups.keyed.getKeyMetrics('k')];
    await advance(999);
    for (const full of metrics()) expect(full).toMatchObject({ limit: 3, available: 0, utilization: 1 });
    expect([groups.plain.canRun(), groups.keyed.canRun('k')]).toEqual([false, false]);
    await advance(1);
    for (const empty of metrics()) expect(empty).toMatchObject({ limit: 3, available: 3, utilization: 0 });
  });

  test.each([3_600_000, -3_600_000])('a jump of the wall clock by %i ms moves no wait', async (jump) => {
    stopClock();
    const { scheduler } = start(
      ({ runs, hold }) => (runs && bump(runs) === 1 ? Promise.reject(new Error('once')) : hold && opened(hold)),
      { inline, maxThreads: 1, maxConcurrentTasks: 8 },
      { api: new RateLimitGroup(perSecond(1)) },
    );
    const hold = latch();
    const tasks = [
      taskOf('timed', { hold }, { timeoutMs: 1000 }),
      taskOf('retried', { hold, runs: counter() }, { retryPolicy: { maxRetries: 1, backoffMs: 1000 } }),
      taskOf('delayed', { hold }, { delayMs: 1000 }),
      taskOf('spender', {}, { workerGroups: ['api'] }),
      taskOf('blocked', { hold }, { workerGroups: ['api'] }),
    ];
    scheduler.addTasks(tasks);
    await Promise.all([nextEvent(scheduler, 'task.retrying'), tasks[3].onCompletePromise()]);
    vi.setSystemTime(Date.now() + jump);
    await scheduler.run('work', {});
    await advance(999);
    expect(tasks.map(({ state }) => state)).toEqual(['running', 'pending', 'pending', 'done', 'pending']);
    await advance(1);
    // A busy thread has to say that it has begun them, while the clock stands still.
    await until(() => scheduler.stats.queued === 0);
    expect(tasks.map(({ state }) => state)).toEqual(['user_action', 'running', 'running', 'done', 'running']);
  });
});
