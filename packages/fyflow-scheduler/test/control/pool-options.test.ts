import { ConcurrentLimitGroup, FyflowTask, QueueFullError, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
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
} from '../support/harness.ts';
import { inEveryMode, stage } from '../support/stage.ts';

inEveryMode('maxQueued', (mode) => {
  test('refuses what would wait beyond it, counts none of that, and has room again after a cancel', async () => {
    const { scheduler, add, occupy, lineUp, order, stats } = await stage(mode, { maxQueued: 2 });
    const release = await occupy();
    for (const name of 'ab') add(name);
    await lineUp();
    expect(() => add('c')).toThrow(QueueFullError);
    expect(await rejection(scheduler.run('work', {}))).toBeInstanceOf(QueueFullError);
    expect([stats(), scheduler.tasks.has('c')]).toEqual([{ queued: 2, running: 1, done: 0, failed: 0 }, false]);
    scheduler.cancel('a');
    add('d');
    release();
    await scheduler.onIdle();
    expect(order()).toBe('_bd');
  });

  test.each([0, 2])('of %d makes map wait', async (maxQueued) => {
    const { scheduler } = await stage(mode, { maxQueued });
    const names = [...'abcdefghijklmnopqrstuvwxyz'];
    const results = [];
    for await (const name of scheduler.map(
      'work',
      names.map((name) => ({ name })),
    )) {
      expect(scheduler.stats.queued + scheduler.stats.running).toBeLessThanOrEqual(maxQueued + 1);
      results.push(name);
    }
    expect(results).toEqual(names);
  });
});

inBothModes('maxQueued', (mode) => {
  test('does not count tasks that have a free slot, so a burst fills the pool first', async () => {
    const { scheduler } = start(() => 'ran', { ...mode, maxThreads: 2, maxQueued: 1 });
    const outcomes = await Promise.allSettled([1, 2, 3, 4].map((n) => scheduler.run('work', n)));
    expect(outcomes.map(({ value, reason }) => value ?? reason.name)).toEqual(['ran', 'ran', 'ran', 'QueueFullError']);
  });

  test('refuses a batch whole', async () => {
    const { scheduler, occupy } = await stage(mode, { maxQueued: 2 });
    await occupy();
    const batch = [1, 2, 3].map((n) => new FyflowTask({ id: `${n}`, workerType: 'work', payload: {} }));
    expect(() => scheduler.addTasks(batch)).toThrow(QueueFullError);
    expect(scheduler.stats.queued).toBe(0);
    scheduler.addTasks(batch.slice(1));
    expect(scheduler.stats.queued).toBe(2);
  });

  test('never drops a task that it has accepted, when that comes back for a retry', async () => {
    const { add, started } = await stage(mode, { maxQueued: 1 });
    const hold = latch();
    const retried = add('a', { retryPolicy: { maxRetries: 1 } }, { hold, fails: 1 });
    await started('a');
    const waiting = add('b');
    open(hold);
    expect(await Promise.all([retried, waiting])).toEqual(['a', 'b']);
  });

  test('bounds the tasks that wait for a group, however many slots are free', async () => {
    const options = { maxQueued: 2, maxConcurrentTasks: 50, groups: ['one'] };
    const { add, occupy } = await stage(mode, options, { one: new ConcurrentLimitGroup(1) });
    await occupy();
    for (const name of 'ab') add(name);
    await advance();
    expect(() => add('c')).toThrow(QueueFullError);
  });
});

inBothModes('minThreads', (mode) => {
  test('ready() resolves once that many are set up, with no task', async () => {
    const [hold, setups] = [latch(), counter()];
    const { pool } = start(
      class {
        constructor({ hold, setups }) {
          this.setup = () => bump(setups) > 1 && opened(hold);
        }
        run() {}
      },
      { ...mode, minThreads: 2, maxThreads: 3, config: { hold, setups } },
    );
    let isReady = false;
    const ready = pool.ready().then(() => {
      isReady = true;
    });
    await nextEvent(pool, 'worker.setup.completed');
    await until(() => setups[0] === 2);
    expect(isReady).toBe(false);
    open(hold);
    await ready;
    expect([...pool.getAllWorkerStatuses().values()].map(({ state }) => state)).toEqual(['healthy', 'healthy']);
  });

  test('only the workers above it idle out', async () => {
    const { scheduler, pool, occupy } = await stage(mode, { minThreads: 1, maxThreads: 2, idleTimeout: 100 });
    for (const release of [await occupy('a'), await occupy('b')]) release();
    await scheduler.onIdle();
    await advance(99);
    expect(pool.getWorkerIds()).toHaveLength(2);
    await advance(1);
    await until(() => pool.getWorkerIds().length === 1);
    const teardowns = record(pool, 'worker.teardown.started');
    await advance(60_000);
    expect([pool.getWorkerIds().length, teardowns]).toEqual([1, []]);
  });

  test('a worker that dies is replaced with no task waiting', async () => {
    const { scheduler, pool } = start((_, context) => context.terminateWithError(new Error('bad')), {
      ...mode,
      minThreads: 1,
    });
    await pool.ready();
    const rebuilt = nextEvent(pool, 'worker.setup.completed');
    expect((await rejection(scheduler.run('work', null))).name).toBe('WorkerTerminationError');
    await rebuilt;
  });

  test('ready() rejects with the cause if no worker can be built', async () => {
    const { pool } = start(
      class {
        setup() {
          throw new Error('no database');
        }
        run() {}
      },
      { ...mode, minThreads: 1, maxWorkerRestarts: 0 },
    );
    record(pool, 'worker.restart_limit_exceeded');
    await expect(pool.ready()).rejects.toThrow(/no database/);
  });

  test('ready() settles if the scheduler shuts down first', async () => {
    stopClock();
    const { scheduler, pool } = start(
      class {
        setup() {
          return new Promise(() => {});
        }
        run() {}
      },
      { ...mode, minThreads: 1 },
    );
    const ready = rejection(pool.ready());
    scheduler.shutdown({ drain: false });
    await advance(10_000);
    expect((await ready).name).toBe('ShutdownError');
  });
});

inBothModes('maxTasksPerWorker', (mode) => {
  test.each([
    [1, 3],
    [4, 3],
    [1, 150],
  ])(
    'with %d at once, each instance runs %d, failed ones included, and is torn down',
    async (maxConcurrentTasks, most) => {
      const [builds, teardowns] = [counter(), counter()];
      const { scheduler, pool } = start(
        class {
          constructor({ builds, teardowns }) {
            this.number = bump(builds);
            this.teardown = () => bump(teardowns);
          }
          async run(n) {
            if (n % 2) throw this.number;
            return this.number;
          }
        },
        {
          ...mode,
          maxThreads: 1,
          maxConcurrentTasks,
          maxTasksPerWorker: most,
          maxWorkerRestarts: 0,
          config: { builds, teardowns },
        },
      );
      const deaths = record(pool, 'worker.failed');
      const numbers = await Promise.all(
        Array.from({ length: 2 * most + 1 }, (_, n) => scheduler.run('work', n).catch((number) => number)),
      );
      expect(numbers).toEqual(numbers.map((_, n) => 1 + Math.floor(n / most)));
      await scheduler.shutdown();
      expect([teardowns[0], deaths]).toEqual([3, []]);
    },
  );
});

describe('mistakes', () => {
  const twoPools = () => schedulerOf({ one: WorkerManager.inline(() => 1), two: WorkerManager.inline(() => 2) });

  test.each([
    ['priority', Number.NaN],
    ['priority', 'high'],
    ['timeoutMs', -1],
    ['queueTimeoutMs', Number.NaN],
    ['delayMs', -5],
    ['signal', 'abort'],
    ['transfer', 7],
    ['retryPolicy', 3],
    ['cost', 5],
    ['dedupeKey', true],
  ])('task option %s: %s is refused by name and value', async (name, value) => {
    const scheduler = twoPools();
    const { message } = await rejection(scheduler.run('one', null, { [name]: value }));
    expect(message).toContain(name);
    expect(message).toContain(String(value));
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 0, failed: 0 });
  });

  test.each(['factor', 'maxBackoffMs', 'jitter', 'retryIf', 'maxDeferrals'])(
    'retryPolicy.%s: -1 is refused',
    async (name) => {
      await expect(twoPools().run('one', null, { retryPolicy: { [name]: -1 } })).rejects.toThrow(
        new RegExp(`${name}.*-1`),
      );
    },
  );

  test.each([
    ['maxQueued', -1],
    ['minThreads', 3],
    ['maxTasksPerWorker', 0],
    ['cancelGraceMs', Number.NaN],
    ['residentTurnMs', -1],
  ])('pool option %s: %d is refused', (name, value) => {
    expect(
      () =>
        new WorkerManager(
          class {
            run() {}
          },
          { maxThreads: 2, [name]: value },
        ),
    ).toThrow(new RegExp(`${name}.*${value}`));
  });

  test('pause takes one pool, and refuses an unknown one', async () => {
    const scheduler = twoPools();
    expect(() => scheduler.pause('three')).toThrow(/three/);
    scheduler.pause('one');
    const held = scheduler.run('one', null);
    expect(await scheduler.run('two', null)).toBe(2);
    expect(scheduler.stats.queued).toBe(1);
    scheduler.resume();
    expect(await held).toBe(1);
  });
});

inBothModes('a pool with no bound', (mode) => {
  test.each(['maxConcurrentTasks', 'maxThreads'])('on %s runs all of its tasks at once', async (name) => {
    const { occupy, stats } = await stage(mode, { [name]: Infinity, maxQueued: 0 });
    await Promise.all([...'abc'].map((name) => occupy(name)));
    // A busy thread says when it has begun a task, and the scheduler hears that a little later.
    await until(() => stats().queued === 0);
    expect(stats().running).toBe(3);
  });

  test('starts its first worker for its first task', async () => {
    const { scheduler } = start(() => 'ran', { ...mode, maxConcurrentTasks: Infinity });
    expect(await scheduler.run('work', null)).toBe('ran');
  });
});
