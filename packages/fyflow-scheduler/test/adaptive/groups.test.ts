import {
  ConcurrentLimitGroup,
  KeyedConcurrentLimitGroup,
  KeyedRateLimitGroup,
  RateLimitGroup,
  RetryAfterError,
  WorkerManager,
} from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { advance, sleep, stopClock, tick, until } from '../support/clock.ts';
import { fakeClock, record, schedulerOf, start } from '../support/harness.ts';
import { perSecond } from '../support/tasks.ts';

const range = (length: number) => Array.from({ length }, (_, n) => n);
const adaptive = true;

function stage(g, pool = {}) {
  fakeClock();
  const starts: number[] = [];
  const since = performance.now();
  const work = (task, context) => [starts.push(performance.now() - since), task?.(context)][1];
  const scheduler = schedulerOf(
    { work: WorkerManager.inline(work, { maxConcurrentTasks: Infinity, groups: ['g'], ...pool }) },
    { g },
  );
  const run = (task?, options?) => scheduler.run('work', task, options).catch((error) => error);
  const flood = (count: number, task?, options?) => range(count).map(() => run(task, options));
  return { scheduler, starts, run, flood };
}

const refusedOnce = (wait?) => {
  let runs = 0;
  return async () => {
    await sleep(5);
    if (runs++ === 0) throw new RetryAfterError(wait);
  };
};

describe('an adaptive rate', () => {
  test('spreads its starts over the window, by their cost', async () => {
    const { starts, run } = stage(new RateLimitGroup(perSecond(10), { adaptive }));
    for (const g of [1, 3, 1, 1]) run(undefined, { cost: { g } });
    await tick(1000);
    expect(starts).toEqual([0, 100, 400, 500]);
  });

  test('falls on a refusal, and climbs back to its ceiling only while tasks wait', async () => {
    const g = new RateLimitGroup(perSecond(100), { adaptive });
    const { run, flood } = stage(g);
    expect(g.getMetrics()).toMatchObject({ limit: 100, ceiling: 100 });
    flood(50);
    run(refusedOnce(200));
    await tick(2000);
    const { limit } = g.getMetrics();
    expect(limit).toBeLessThan(90);
    for (const _ of range(100)) await Promise.all([run(), tick(200)]);
    expect(g.getMetrics().limit).toBe(limit);
    flood(1000);
    await tick(10_000);
    expect(g.getMetrics()).toMatchObject({ limit: 100, ceiling: 100 });
  });

  test('is back within a minute after a minute in which all timed out', async () => {
    const g = new RateLimitGroup(perSecond(100), { adaptive, hold: 'start' });
    const { flood } = stage(g, { timeoutMs: 100 });
    let isDown = true;
    flood(20_000, () => isDown && sleep(200));
    await tick(60_000);
    expect(g.getMetrics().limit).toBeLessThan(10);
    isDown = false;
    await tick(60_000);
    expect(g.getMetrics().limit).toBe(100);
  });

  test('slows one key alone, and forgets it once that is idle', async () => {
    const g = new KeyedRateLimitGroup(perSecond(100), { adaptive });
    const { run, flood } = stage(g);
    for (const limitKey of 'ab') flood(5, undefined, { limitKey });
    run(refusedOnce(100), { limitKey: 'a' });
    await tick(1000);
    expect([g.getKeyMetrics('a').limit < 90, g.getKeyMetrics('b').limit, g.getMetrics().ceiling]).toEqual([
      true,
      100,
      200,
    ]);
    await tick(70_000);
    expect([g.getActiveKeys(), g.getKeyMetrics('a').limit]).toEqual([[], 100]);
  });
});

describe('an adaptive concurrency', () => {
  test.each([
    ['refusals', refusedOnce, {}],
    ['timeouts', () => () => sleep(50), { timeoutMs: 20 }],
  ])('falls once for a burst of %s, and climbs back', async (_, taskOf, options) => {
    const g = new ConcurrentLimitGroup(20, { adaptive });
    const { run, flood } = stage(g);
    await Promise.all([...flood(500, () => sleep(10)), tick(1000)]);
    for (const _ of range(20)) run(taskOf(), options);
    await tick(30);
    expect(g.getMetrics()).toMatchObject({ limit: 14, ceiling: 20 });
    flood(2000, () => sleep(10));
    await tick(800);
    expect(g.getMetrics().limit).toBe(20);
  });

  test('is wide open within a quarter of a second if runs are long', async () => {
    const { starts, flood } = stage(new ConcurrentLimitGroup(100, { adaptive }));
    flood(200, () => sleep(5000));
    await tick(250);
    expect(starts).toHaveLength(100);
  });

  test('takes a fall back if the work itself has become slower', async () => {
    const { flood, starts } = stage(new ConcurrentLimitGroup(32, { adaptive }));
    let ms = 10;
    flood(8000, () => sleep(ms));
    await tick(500);
    ms = 100;
    await tick(3000);
    const before = starts.length;
    await tick(5000);
    expect(starts.length - before).toBeGreaterThan(0.9 * 32 * 50);
  });

  test('lowers one key alone', async () => {
    const g = new KeyedConcurrentLimitGroup(4, { adaptive });
    const { run } = stage(g);
    run(refusedOnce(10), { limitKey: 'a' });
    run(undefined, { limitKey: 'b' });
    await tick(100);
    expect([g.getKeyMetrics('a').limit, g.getKeyMetrics('b').limit]).toEqual([1, 4]);
    await tick(70_000);
    expect(g.getActiveKeys()).toEqual([]);
  });
});

test.each([
  ['rate', () => new RateLimitGroup(perSecond(20), { adaptive })],
  ['concurrency', () => new ConcurrentLimitGroup(20, { adaptive })],
])('a cost that fits the ceiling of a fallen %s is not stranded, even beside a flood', async (_, groupOf) => {
  const g = groupOf();
  const { run, flood } = stage(g);
  await Promise.all([run(), run(refusedOnce(10)), tick(200)]);
  expect(g.getMetrics().limit).toBeLessThan(20);
  let hasRun = false;
  flood(5, () => sleep(10));
  run(() => (hasRun = true), { cost: { g: 20 } });
  flood(5000, () => sleep(10));
  await tick(5000);
  expect(hasRun).toBe(true);
});

describe.each([false, true])('reportQuota (adaptive: %s)', (adaptive) => {
  const wide = () => new RateLimitGroup(perSecond(1e6), { adaptive });
  const reporting =
    (afterMs: number, remaining: number, resetMs = 10_000) =>
    async ({ reportQuota }) => {
      await sleep(afterMs);
      reportQuota('g', { limit: 100, remaining, resetMs });
    };
  async function startsAfter(tasks) {
    const { run, flood, starts } = stage(wide());
    for (const task of tasks) run(task);
    await tick(100);
    flood(200);
    await tick(9800);
    const count = starts.length - tasks.length;
    await tick(1000);
    expect(starts.length - tasks.length).toBeGreaterThan(count);
    return count;
  }

  test.each([
    ['allows what remains until the reset', [reporting(10, 3)], 3],
    ['allows nothing if nothing remains', [reporting(10, 0)], 0],
    ['counts later calls that are under way', [reporting(10, 5), () => sleep(50), () => sleep(50)], 3],
    ['counts earlier calls that are under way', [() => sleep(50), () => sleep(50), reporting(10, 5)], 3],
    ['is not misled by a late reply', [reporting(50, 9), reporting(10, 8)], 8],
    ['heeds an earlier call that reached the server later', [reporting(50, 4), reporting(10, 8)], 4],
    ['ignores a late reply from the window before', [reporting(50, 0, 5), reporting(10, 8)], 8],
  ])('%s', async (_, tasks, count) => {
    expect(await startsAfter(tasks)).toBe(count);
  });
});

test('reportQuota says what is wrong with its use', async () => {
  const { scheduler, run } = stage(new ConcurrentLimitGroup(1));
  const errors = record(scheduler, 'scheduler.error');
  const report = (id, quota) => run(({ reportQuota }) => reportQuota(id, quota));
  const results = [
    report('g', { remaining: 1 }),
    report('g', undefined),
    report('g', { remaining: 1, resetMs: 1 }),
    report('h', { remaining: 1, resetMs: 1 }),
  ];
  await tick(1);
  expect((await results[0]).message).toMatch(/^resetMs must be/);
  expect(errors.map(({ error }) => error.message)).toEqual([
    'reportQuota needs a rate group',
    expect.stringContaining('does not hold group "h"'),
  ]);
});

test('a quota that a thread reports stops the tasks that were sent ahead of it', async () => {
  stopClock();
  const work = (n, { reportQuota }) => n === 200 && reportQuota('g', { remaining: 0, resetMs: 60_000 });
  const { scheduler } = start(work, { maxThreads: 1, groups: ['g'] }, { g: new RateLimitGroup(perSecond(1e6)) });
  const results = range(400).map((n) => scheduler.run('work', n, { id: `t${n}` }));
  await results[200];
  await until(() => scheduler.explain('t201')?.reason !== 'pool-full');
  expect([scheduler.stats.done, scheduler.explain('t201').reason]).toEqual([201, 'group']);
  await advance(60_000);
  await Promise.all(results);
});
