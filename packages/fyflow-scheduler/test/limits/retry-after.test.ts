import {
  ConcurrentLimitGroup,
  KeyedConcurrentLimitGroup,
  KeyedRateLimitGroup,
  RateLimitGroup,
  RetryAfterError,
} from 'fyflow-scheduler';
import { describe, expect, test, vi } from 'vitest';
import { advance, sleep, stopClock, tick } from '../support/clock.ts';
import { inBothModes, nextEvent, record, rejection, start } from '../support/harness.ts';
import { perSecond } from '../support/tasks.ts';
import { desk } from './desk.ts';

/** A task that is refused on its first `times` runs. */
function refused(wait, options?, times = 1) {
  let runs = 0;
  return () => {
    if (runs++ < times) throw new RetryAfterError(wait, options);
    return 'served';
  };
}

const roomy = () => new RateLimitGroup(perSecond(1000));
const roomyByKey = () => new KeyedRateLimitGroup(perSecond(1000));

describe('RetryAfterError', () => {
  test.each([
    [250, 250],
    ['3', 3000],
    ['1.5', 1500],
    [null, 1000],
    [undefined, 1000],
    ['soon', 1000],
    ['Tue, 01 Jan 2030 00:00:07 GMT', 7000],
    ['Tuesday, 01-Jan-30 00:00:07 GMT', 7000],
    ['Tue Jan  1 00:00:07 2030', 7000],
    ['2030-01-01T00:00:07Z', 7000],
    ['2, 2', 2000],
    ['1893456007', 7000],
    ['1893456007.5', 7500],
    ['1893456007000', 7000],
    [1893456007, 7000],
    [1893456007000, 7000],
    ['6m0s', 360_000],
    ['20ms', 20],
    ['1.5s', 1500],
    ['0h1m2.5s', 62_500],
    ['2 Minutes', 120_000],
    ['3 parsecs', 1000],
  ])('%j puts the task off for %d ms', async (wait, ms) => {
    const { add, starts } = desk({ rate: roomy() });
    vi.setSystemTime('2030-01-01T00:00:00Z');
    const outcome = add('a', {}, refused(wait));
    await tick(400_000);
    expect([await outcome, starts.a]).toEqual(['served', [0, ms]]);
  });

  test.each([
    [0, 100],
    [' 0 ', 100],
    ['-5', 100],
    ['Mon, 01 Jan 2001 00:00:00 GMT', 100],
    [undefined, 1000],
  ])('%j gets a wait that doubles from %d ms up to 30 s, with jitter', async (wait, firstMs) => {
    const { add, starts } = desk({});
    for (const id of 'abcd') add(id, {}, refused(wait, {}, 12));
    await tick(400_000);
    for (const times of Object.values(starts)) {
      expect(times).toHaveLength(13);
      for (const [n, time] of times.slice(1).entries()) {
        const longest = Math.min(firstMs * 2 ** n, 30_000);
        expect(time - times[n]).toBeGreaterThanOrEqual(longest / 2);
        expect(time - times[n]).toBeLessThanOrEqual(longest);
      }
    }
    expect(new Set(Object.values(starts).map((times) => times.at(-1))).size).toBeGreaterThan(1);
  });

  test.each([
    [undefined, 3_600_001],
    [undefined, '4000000000'],
    [{ maxDeferralMs: 100 }, 101],
  ])('under policy %j, a wait of %j is an ordinary failure and pauses nothing', async (retryPolicy, wait) => {
    const { add, starts } = desk({ rate: roomy() });
    const error = rejection(add('a', { retryPolicy }, refused(wait)));
    add('later', { delayMs: 1 });
    await tick(10);
    expect(await error).toBeInstanceOf(RetryAfterError);
    expect(starts).toEqual({ a: [0], later: [1] });
  });

  test('resume() lifts the pause, and leaves the spacing', async () => {
    const rate = new RateLimitGroup(perSecond(1000), { minSpacingMs: 50 });
    const { add, starts } = desk({ rate });
    add('a', {}, refused(60_000));
    await tick(10);
    rate.resume();
    await tick(100);
    expect(starts.a).toEqual([0, 50]);
  });

  test.each(['each key', 'the whole group'])(
    'resume(key) lifts a pause of %s for that key, and resume() for all',
    async (how) => {
      const host = roomyByKey();
      const { add, starts } = desk({ host });
      for (const key of how === 'each key' ? 'ab' : [undefined]) host.pause(60_000, key);
      for (const limitKey of 'ab') add(limitKey, { limitKey });
      await tick(10);
      host.resume('a');
      await tick(10);
      host.resume();
      await tick(10);
      expect(starts).toEqual({ a: [10], b: [20] });
    },
  );

  test('pauses every plain rate group of the task, for other tasks too, and no other group', async () => {
    const { add, starts } = desk(
      { calls: roomy(), tokens: roomy(), spare: roomy(), cpu: new ConcurrentLimitGroup(1) },
      { groups: [] },
    );
    add('refused', { workerGroups: ['calls', 'tokens', 'cpu'] }, refused(500));
    for (const id of ['calls', 'tokens', 'spare', 'cpu']) add(id, { workerGroups: [id], delayMs: 1 });
    await tick(1000);
    expect(starts).toEqual({ refused: [0, 500], calls: [601], tokens: [601], spare: [1], cpu: [1] });
  });

  test.each([
    ['plain', roomy],
    ['keyed', roomyByKey],
  ])('has the starts of a %s group come back gradually, and all within its window', async (_, groupOf) => {
    const { add, starts } = desk({ rate: groupOf() }, { maxConcurrentTasks: 1000 });
    add('refused', { limitKey: 'k' }, refused(500));
    for (let n = 0; n < 900; n++) add('later', { limitKey: 'k', delayMs: 1, id: `later ${n}` });
    await tick(2000);
    const by = (ms: number) =>
      Object.values(starts)
        .flat()
        .filter((time) => time > 0 && time <= ms).length;
    expect([by(499), by(500), by(810), by(1500)]).toEqual([0, 1, 8, 901]);
  });

  test('pauses only its own key if the task has a keyed rate group', async () => {
    const { add, starts } = desk({ all: roomy(), host: roomyByKey() });
    add('refused', { limitKey: 'a' }, refused(500));
    for (const limitKey of 'ab') add(limitKey, { limitKey, delayMs: 1 });
    await tick(1000);
    expect(starts).toEqual({ refused: [0, 500], a: [601], b: [1] });
  });

  test('does not take a keyed concurrency group for a keyed rate group', async () => {
    const { add, starts } = desk({ all: roomy(), host: new KeyedConcurrentLimitGroup(9) });
    add('refused', { limitKey: 'a' }, refused(500));
    add('b', { limitKey: 'b', delayMs: 1 });
    await tick(1000);
    expect(starts.b).toEqual([601]);
  });

  test('pauses the groups that it names, and only those', async () => {
    const { add, starts } = desk({ all: roomy(), host: roomyByKey() }, { groups: [] });
    add('refused', { limitKey: 'a', workerGroups: ['all', 'host'] }, refused(500, { groups: ['all'] }));
    for (const id of ['all', 'host']) add(id, { limitKey: 'a', workerGroups: [id], delayMs: 1 });
    await tick(1000);
    expect(starts).toEqual({ refused: [0, 500], all: [601], host: [1] });
  });

  test.each([
    [{}, undefined, 0],
    [{ rate: roomy() }, [], 0],
    [{ rate: roomy() }, ['typo'], 1],
  ])('with no group to pause, the task alone waits (%#)', async (held, groups, reportCount) => {
    const { scheduler, add, starts } = desk(held, { maxConcurrentTasks: 1 });
    const reports = record(scheduler, 'scheduler.error');
    add('refused', {}, refused(500, { groups }));
    add('other', { delayMs: 1 });
    await tick(1000);
    expect([starts, reports.length]).toEqual([{ refused: [0, 500], other: [1] }, reportCount]);
  });

  test('uses no retry, asks no retryIf, waits no back-off and announces no failure', async () => {
    const { scheduler, add, starts } = desk({ rate: roomy() });
    const failures = record(scheduler, 'task.failed');
    const retryPolicy = { maxRetries: 1, backoffMs: 9000, retryIf: vi.fn(() => false) };
    const outcome = add('a', { retryPolicy }, refused(100, {}, 3));
    await tick(1000);
    expect([await outcome, outcome.task.attempts, starts.a]).toEqual(['served', 0, [0, 100, 200, 300]]);
    expect([failures, retryPolicy.retryIf.mock.calls]).toEqual([[], []]);
  });

  test.each([
    [undefined, 101],
    [{ maxDeferrals: 2 }, 3],
    [{ maxDeferrals: 0 }, 1],
  ])('under policy %j it fails the task at run %d, and still pauses', async (retryPolicy, runs) => {
    const { add, starts } = desk({ rate: roomy() });
    const error = rejection(add('a', { retryPolicy }, refused(10, {}, Infinity)));
    add('later', { delayMs: 10 * runs - 5 });
    await tick(5000);
    expect(await error).toBeInstanceOf(RetryAfterError);
    expect([starts.a.length, starts.later]).toEqual([runs, [10 * runs]]);
  });

  test("the refused attempt's cost stays spent", async () => {
    const { add, starts } = desk({ tokens: new RateLimitGroup(perSecond(10)) });
    add('a', { cost: { tokens: 6 } }, refused(100));
    await tick(5000);
    expect(starts.a).toEqual([0, 1000]);
  });

  test('the slot that the refused task frees starts nothing, and the task keeps its place', async () => {
    const { add, starts } = desk({ rate: roomy() }, { maxConcurrentTasks: 1 });
    const refuse = refused(500);
    add('a', {}, () => sleep(10).then(refuse));
    add('b');
    await tick(1000);
    expect(starts).toEqual({ a: [0, 510], b: [611] });
  });

  test('refusals that overlap pause until the latest of their ends, not their sum', async () => {
    const { add, starts } = desk({ rate: roomy() });
    for (const [id, ms] of Object.entries({ a: 300, b: 500, c: 100 })) {
      const refuse = refused(ms);
      add(id, {}, () => sleep(10).then(refuse));
    }
    await tick(2000);
    expect(starts).toEqual({ a: [0, 510], b: [0, 611], c: [0, 669] });
  });

  test("a program's own subclass counts", async () => {
    class Throttled extends RetryAfterError {}
    const { add, starts } = desk({ rate: roomy() });
    add('a', {}, () => {
      if (performance.now() === 0) throw new Throttled(100);
    });
    await tick(1000);
    expect(starts.a).toEqual([0, 100]);
  });
});

inBothModes('RetryAfterError', (mode) => {
  const refuseOnce = class {
    seen = new Set();
    run({ wait, groups }, { taskId }) {
      class Throttled extends fyflow.RetryAfterError {
        name = 'Throttled';
      }
      if (wait === undefined || this.seen.has(taskId)) return 'served';
      this.seen.add(taskId);
      throw groups ? new Throttled(wait, { groups }) : new fyflow.RetryAfterError(wait);
    }
  };

  test.each([
    [undefined, 'host'],
    [['all'], 'all'],
  ])('with groups %j pauses %s, and the task runs again', async (groups, paused) => {
    stopClock();
    const options = { ...mode, maxThreads: 1, groups: ['all', 'host'] };
    const { scheduler } = start(refuseOnce, options, { all: roomy(), host: roomyByKey() });
    const outcome = scheduler.run('work', { wait: '2', groups }, { id: 'a', limitKey: 'a' });
    expect((await nextEvent(scheduler, 'task.retrying')).cause).toBeInstanceOf(RetryAfterError);
    await advance(1999);
    expect(scheduler.explain('a')).toMatchObject({ state: 'pending', group: paused, until: Date.now() + 1 });
    await advance(1);
    expect(await outcome).toBe('served');
  });
});
