import { ConcurrentLimitGroup, KeyedConcurrentLimitGroup, RateLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, test, vi } from 'vitest';
import { advance, stopClock, until } from './support/clock.ts';
import { counter, latch, open, schedulerOf, start, workerUrl } from './support/harness.ts';
import { runProgram } from './support/program.ts';
import { range } from './support/tasks.ts';

const work = ({ begun, hold, retryAfterMs, cost }, context) => {
  if (begun) bump(begun);
  if (hold) block(hold);
  if (cost !== undefined) context.setCost('g', cost);
  if (retryAfterMs && begun[0] === 1) throw new fyflow.RetryAfterError(retryAfterMs);
};
const WARM_UP = 400;
const rate = (limit: number, options = {}) => new RateLimitGroup([{ limit, windowMs: 60_000 }], options);

/** One thread that is held by a task, with ten more sent ahead behind that. The host's clock stands still. */
async function linedUp(g, first = {}) {
  stopClock();
  const { scheduler } = start(work, { maxThreads: 1, groups: ['g'] }, { g });
  const run = (payload) => scheduler.run('work', payload, { limitKey: 'k' }).catch(({ name }) => name);
  await Promise.all(range(WARM_UP).map(() => run({})));
  const [hold, begun] = [latch(), counter()];
  let sent = 0;
  const held = run({ hold, begun, ...first });
  const behind = range(10).map(() =>
    run({
      get begun() {
        return ++sent && begun;
      },
    }),
  );
  await until(() => begun[0] === 1);
  await advance();
  expect(sent).toBeGreaterThanOrEqual(10);
  return { scheduler, begun, held, all: Promise.all(behind), release: () => open(hold) };
}

describe('tasks that are sent ahead under a group', () => {
  test.each([
    ['a concurrency group', () => new ConcurrentLimitGroup(2)],
    ['a keyed one', () => new KeyedConcurrentLimitGroup(2)],
  ])('share one permit of %s, and each count in its stats', async (_, create) => {
    const g = create();
    const { all, release } = await linedUp(g);
    expect(g.getMetrics().running).toBe(1);
    release();
    await all;
    expect([g.getMetrics().running, g.getStats()]).toEqual([
      0,
      { totalAcquired: WARM_UP + 11, totalReleased: WARM_UP + 11 },
    ]);
  });

  test.each(['run', 'start', 'finish'])(
    "give their room to another scheduler's task at once (hold: %s)",
    async (hold) => {
      const g = rate(WARM_UP + 12, { hold });
      const { begun, held, release } = await linedUp(g);
      const other = schedulerOf({ work: WorkerManager.inline(() => 'ran', { groups: ['g'] }) }, { g });
      expect(await other.run('work', 0, { cost: { g: 8 }, priority: 1 })).toBe('ran');
      release();
      await held;
      await until(() => begun[0] >= 4);
      await advance(1000);
      expect(begun[0]).toBe(4);
    },
  );

  test.each([
    ['its limit is set to 0', () => new ConcurrentLimitGroup(4), (g) => g.setLimit(0), (g) => g.setLimit(4)],
    ['it is paused', () => rate(1e6), (g) => g.pause(60_000), (g) => g.resume()],
  ])('do not begin once %s', async (_, create, close, reopen) => {
    const g = create();
    const { scheduler, begun, held, all, release } = await linedUp(g);
    close(g);
    release();
    await held;
    await advance(1000);
    expect([begun[0], scheduler.stats.queued]).toEqual([1, 10]);
    reopen(g);
    await all;
  });

  // The host is kept from hearing of it until the thread has long had its chance to go on.
  test.each([
    ['asks for a pause', { retryAfterMs: 30_000 }],
    ['spends the rest of the window', { cost: 1000 }],
  ])('do not begin after the one before them %s', async (_, first) => {
    const { begun, all, release } = await linedUp(rate(WARM_UP + 100), first);
    release();
    Atomics.wait(counter(), 0, 0, 100);
    await advance(1000);
    expect(begun[0]).toBe(1);
    await advance(61_000);
    expect(await all).toEqual(Array(10).fill(undefined));
  });

  test('do not begin on another thread either, once one has asked for a pause', async () => {
    stopClock();
    const { scheduler, pool } = start(work, { minThreads: 2, maxThreads: 2, groups: ['g'] }, { g: rate(1e6) });
    const run = (payload) => scheduler.run('work', payload).catch(({ name }) => name);
    await pool.ready();
    await Promise.all(range(WARM_UP).map(() => run({})));
    const [refused, other, begun, later] = [latch(), latch(), counter(), counter()];
    const first = counter();
    let sent = 0;
    const all = [run({ hold: refused, begun: first, retryAfterMs: 30_000 }), run({ hold: other, begun })];
    for (const _ of range(20)) {
      all.push(
        run({
          get begun() {
            return ++sent && later;
          },
        }),
      );
    }
    await until(() => first[0] + begun[0] === 2);
    expect(sent).toBeGreaterThanOrEqual(20);
    // The host is kept from hearing of it until both threads have long had their chance to go on.
    for (const word of [refused, other]) {
      open(word);
      Atomics.wait(counter(), 0, 0, 100);
    }
    await advance(1000);
    expect(later[0]).toBe(0);
    await advance(61_000);
    await Promise.all(all);
    expect(later[0]).toBe(20);
  });

  test('spend nothing if they are cancelled', async () => {
    const g = rate(1000);
    const { scheduler, release } = await linedUp(g);
    scheduler.cancelAll();
    release();
    expect(g.room()).toBe(1000 - WARM_UP - 1);
  });
});

test('a group that binds is not lent and recalled again and again', async () => {
  const g = new ConcurrentLimitGroup(8);
  const finishes = vi.spyOn(g, 'onFinish');
  const { scheduler } = start(work, { maxThreads: 2, groups: ['g'] }, { g });
  await Promise.all(range(10_000).map((n) => scheduler.run('work', {}, { cost: { g: 1 + (n % 3) } })));
  expect(finishes.mock.calls.filter(([, , isRefund]) => isRefund).length).toBeLessThan(100);
});

test('a group that has lent to a scheduler does not keep it after its shutdown', async () => {
  const { lines } = await runProgram(`
    import { setFlagsFromString } from 'node:v8';
    import { runInNewContext } from 'node:vm';
    setFlagsFromString('--expose-gc');
    const g = new fyflow.ConcurrentLimitGroup(100);
    async function use() {
      const work = new fyflow.WorkerManager(${JSON.stringify(workerUrl(() => 0))}, { maxThreads: 1, groups: ['g'] });
      const scheduler = new fyflow.FyflowScheduler({ work }, { g });
      await Promise.all(Array.from({ length: 500 }, () => scheduler.run('work')));
      return scheduler;
    }
    const staying = await use();
    const gone = await use().then((scheduler) => scheduler.shutdown().then(() => new WeakRef(scheduler)));
    for (; gone.deref(); runInNewContext('gc')()) await new Promise(setImmediate);
    console.log(staying.stats.done);`);
  expect(lines).toEqual(['500']);
});

test('a subclass of a built-in group is asked just before each start', async () => {
  const ended = counter();
  let [mostAhead, starts] = [0, 0];
  class Own extends ConcurrentLimitGroup {
    override onStart(...args) {
      mostAhead = Math.max(mostAhead, starts++ - Atomics.load(ended, 0));
      return super.onStart(...args);
    }
  }
  const g = new Own(100);
  const { scheduler } = start(work, { maxThreads: 1, groups: ['g'] }, { g });
  await Promise.all(range(WARM_UP).map(() => scheduler.run('work', { begun: ended })));
  expect([mostAhead, starts]).toEqual([0, WARM_UP]);
});
