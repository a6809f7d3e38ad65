import {
  ConcurrentLimitGroup,
  KeyedConcurrentLimitGroup,
  KeyedRateLimitGroup,
  RateLimitGroup,
  ShutdownError,
} from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { advance, sleep, stopClock, tick } from '../support/clock.ts';
import { inBothModes, latch, nextEvent, open, record, rejection, start } from '../support/harness.ts';
import { perSecond } from '../support/tasks.ts';
import { desk } from './desk.ts';

const costing = (budget: number, options = {}) => ({ cost: { budget }, limitKey: 'k', ...options });

describe.each([
  { kind: 'ConcurrentLimitGroup', make: (n) => new ConcurrentLimitGroup(n), resize: (group, n) => group.setLimit(n) },
  {
    kind: 'KeyedConcurrentLimitGroup',
    make: (n) => new KeyedConcurrentLimitGroup(n),
    resize: (group, n) => group.setLimit(n, 'k'),
  },
  {
    kind: 'RateLimitGroup',
    make: (n) => new RateLimitGroup(perSecond(n)),
    resize: (group, n) => group.setWindows(perSecond(n)),
  },
  {
    kind: 'KeyedRateLimitGroup',
    make: (n) => new KeyedRateLimitGroup(perSecond(n)),
    resize: (group, n) => group.setWindows(perSecond(n), 'k'),
  },
])('cost in a $kind', ({ make, resize }) => {
  test('tasks start while their costs fit, up to the very limit', async () => {
    const { add, starts } = desk({ budget: make(10) });
    for (const [id, cost] of Object.entries({ a: 6, b: 4, c: 10, d: 0.5 })) add(id, costing(cost), 1000);
    await tick(5000);
    expect(starts).toEqual({ a: [0], b: [0], c: [1000], d: [2000] });
  });

  test('fractions add up to the limit and no further', async () => {
    const times = desk({ budget: make(3) }).addMany(31, costing(0.1), 1000);
    await tick(999);
    expect(times()).toHaveLength(30);
  });

  test('one above the limit is refused at submission, naming the group, the cost and the limit', async () => {
    const { scheduler, add } = desk({ budget: make(10) });
    expect(() => add('a', costing(11))).toThrow(/(?=.*budget)(?=.*11)(?=.*10)/);
    await expect(scheduler.run('work', 0, costing(11))).rejects.toThrow(/budget/);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 0, failed: 0 });
  });

  test('an endless stream of cheap tasks, of another lane, does not starve a costly one', async () => {
    const { add, addMany, starts } = desk(
      { budget: make(10), other: new ConcurrentLimitGroup(99) },
      { groups: ['budget'] },
    );
    for (let n = 0; n < 10; n++) addMany(1, costing(1, { delayMs: 100 * n }), 1000);
    await tick(950);
    add('costly', costing(10, { workerGroups: ['other'] }), 1000);
    const cheap = addMany(300, costing(1), 1000);
    await tick(60_000);
    expect(cheap().filter((time) => time < starts.costly[0]).length).toBeLessThan(64);
    expect(cheap()).toHaveLength(300);
  });

  test('a task under which the limit is lowered blocks nobody, says why, and runs once it fits again', async () => {
    const budget = make(10);
    const { scheduler, add, starts } = desk({ budget });
    add('first', costing(10), 1000);
    add('large', costing(8));
    add('small', costing(2));
    await tick(10);
    resize(budget, 5);
    await tick(4990);
    expect(starts).toEqual({ first: [0], small: [1000] });
    expect(scheduler.explain('large')).toMatchObject({ reason: 'over-limit', group: 'budget' });
    resize(budget, 8);
    await tick();
    expect(starts.large).toEqual([5000]);
  });

  test('such a task can be cancelled or time out, and a shutdown rejects it', async () => {
    const budget = make(10);
    const { scheduler, add } = desk({ budget });
    const tasks = [
      add('cancelled', costing(8)),
      add('impatient', costing(8, { queueTimeoutMs: 50 })),
      add('left', costing(8)),
    ];
    resize(budget, 5);
    await tick(100);
    scheduler.cancel('cancelled');
    const closed = scheduler.shutdown();
    await tick(100);
    await closed;
    const errors = await Promise.all(tasks.map(rejection));
    expect(errors.map(({ name }) => name)).toEqual(['CancelledError', 'TimeoutError', 'ShutdownError']);
    expect(errors[2]).toBeInstanceOf(ShutdownError);
  });

  test('a costly task that is cancelled lets the cheap one behind it start', async () => {
    const { scheduler, add, starts } = desk({ budget: make(10) });
    add('first', costing(5), 1000);
    add('large', costing(8));
    add('small', costing(2));
    await tick(10);
    scheduler.cancel('large');
    await tick(5000);
    expect(starts.small[0]).toBeLessThanOrEqual(10);
  });

  test('setCost refunds an estimate at once, and the last word counts', async () => {
    const { add, addMany } = desk({ budget: make(10) });
    add('estimate', costing(10), async ({ setCost }) => {
      await sleep(100);
      setCost('budget', 7);
      await sleep(100);
      setCost('budget', 4);
      await sleep(800);
    });
    const times = addMany(3, costing(3), 5000);
    await tick(5000);
    expect(times()).toEqual([100, 200, 1000]);
  });

  test('setCost above the estimate is a debt that delays later starts', async () => {
    const { add, starts } = desk({ budget: make(10) });
    add('estimate', costing(1), ({ setCost }) => {
      setCost('budget', 10);
      return sleep(1000);
    });
    add('later', costing(1, { delayMs: 1 }));
    await tick(5000);
    expect(starts.later).toEqual([1000]);
  });
});

describe.each(['run', 'start', 'finish'])('setCost under hold %s', (hold) => {
  const budget = () => new RateLimitGroup(perSecond(10), { hold });
  const opensAt = hold === 'finish' ? 1100 : 1000;
  const spending =
    (actual) =>
    async ({ setCost }) => {
      await sleep(100);
      setCost('budget', actual);
    };

  test('what was really used stays spent for its window', async () => {
    const { add, addMany } = desk({ budget: budget() });
    add('estimate', costing(10), spending(4));
    const times = addMany(2, costing(4), 5000);
    await tick(2000);
    expect(times()).toEqual([100, opensAt]);
  });

  test('a refund after the window has passed gives no extra room', async () => {
    const { add, addMany } = desk({ budget: budget() });
    add('estimate', costing(5), async ({ setCost }) => {
      await sleep(1500);
      setCost('budget', 0);
    });
    const times = addMany(3, costing(5, { delayMs: 1400 }));
    await tick(2399);
    expect(times()).toHaveLength(2);
  });

  test('a debt that comes to light after the window has passed still delays later starts', async () => {
    const { add, starts } = desk({ budget: budget() });
    add('estimate', costing(1), async ({ setCost }) => {
      await sleep(1500);
      setCost('budget', 10);
    });
    add('later', costing(5, { delayMs: 1501 }));
    await tick(5000);
    expect(starts.later).toEqual([2500]);
  });

  test('a debt above the whole limit ends, and the group works on', async () => {
    const { add, starts } = desk({ budget: budget() });
    add('estimate', costing(1), spending(25));
    add('later', costing(10, { delayMs: 101 }));
    await tick(10_000);
    expect(starts.later[0]).toBeGreaterThanOrEqual(opensAt);
  });

  test('a retry is charged the estimate again', async () => {
    const { add, starts } = desk({ budget: budget() });
    add('retried', costing(8, { retryPolicy: { maxRetries: 1 } }), async (context) => {
      await spending(3)(context);
      if (context.attempt === 1) throw new Error('again');
    });
    await tick(5000);
    expect(starts.retried).toEqual([0, opensAt]);
  });
});

describe('cost', () => {
  test('is 1 in the groups that it does not name, and all are taken in one step', async () => {
    const { scheduler, addMany } = desk({
      calls: new RateLimitGroup(perSecond(3)),
      budget: new RateLimitGroup(perSecond(100)),
    });
    const times = addMany(3, costing(40));
    await tick(999);
    const { calls, budget } = scheduler.getResourceMetrics();
    expect([times(), calls.available, budget.available]).toEqual([[0, 0], 1, 20]);
  });

  test('must fit the smallest window', () => {
    const { add } = desk({ budget: new RateLimitGroup([{ limit: 100, windowMs: 60_000 }, ...perSecond(10)]) });
    expect(() => add('a', costing(11))).toThrow(/budget/);
  });

  test.each([{ budget: -1 }, { budget: Number.NaN }, { budget: Infinity }, { bugdet: 1 }])('%o is refused', (cost) => {
    const { add } = desk({ budget: new ConcurrentLimitGroup(10) });
    expect(() => add('a', { cost })).toThrow(Object.keys(cost)[0]);
  });

  test('is read at submission, so the caller may reuse the object', async () => {
    const { add, starts } = desk({ budget: new ConcurrentLimitGroup(10) });
    const cost = { budget: 6 };
    for (const id of 'ab') add(id, { cost }, 100);
    cost.budget = 1;
    await tick(1000);
    expect(starts).toEqual({ a: [0], b: [100] });
  });
});

inBothModes('setCost', (mode) => {
  const spend = async ({ group = 'budget', actual, hold }, { setCost }) => {
    if (actual !== undefined) setCost(group, actual);
    if (hold) await opened(hold);
  };
  const options = { ...mode, maxThreads: 1, maxConcurrentTasks: 2, groups: ['budget'] };

  test('reaches the group while the task runs', async () => {
    stopClock();
    const { scheduler } = start(spend, options, { budget: new RateLimitGroup(perSecond(10)) });
    const hold = latch();
    const estimate = scheduler.run('work', { actual: 3, hold }, costing(10));
    await scheduler.run('work', {}, costing(7));
    open(hold);
    await estimate;
    await advance(999);
    expect(scheduler.getResourceMetrics().budget.available).toBe(0);
    await advance(1);
    expect(scheduler.getResourceMetrics().budget.available).toBe(10);
  });

  test('with a bad amount fails the task, and with a group that it does not hold is reported', async () => {
    const { scheduler } = start(spend, options, {
      budget: new ConcurrentLimitGroup(10),
      other: new ConcurrentLimitGroup(1),
    });
    await expect(scheduler.run('work', { actual: Number.NaN })).rejects.toThrow(/NaN/);
    const reports = record(scheduler, 'scheduler.error');
    await Promise.all([scheduler.run('work', { group: 'other', actual: 1 }), nextEvent(scheduler, 'scheduler.error')]);
    expect(reports[0].error.message).toContain('other');
    expect(Object.values(scheduler.getResourceMetrics()).map(({ running }) => running)).toEqual([0, 0]);
  });
});
