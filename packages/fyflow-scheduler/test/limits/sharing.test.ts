import {
  ConcurrentLimitGroup,
  KeyedConcurrentLimitGroup,
  KeyedRateLimitGroup,
  RateLimitGroup,
  RetryAfterError,
  UnitGroup,
} from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { perSecond } from '../support/tasks.ts';
import { desk } from './desk.ts';

const limitKey = 'k';

describe.each([
  { kind: 'ConcurrentLimitGroup', make: () => new ConcurrentLimitGroup(1) },
  { kind: 'KeyedConcurrentLimitGroup', make: () => new KeyedConcurrentLimitGroup(1) },
  { kind: 'UnitGroup', make: () => new UnitGroup(['only']) },
  { kind: 'RateLimitGroup', make: () => new RateLimitGroup([{ limit: 1, windowMs: 7 }]) },
  { kind: 'KeyedRateLimitGroup', make: () => new KeyedRateLimitGroup([{ limit: 1, windowMs: 33 }]) },
])('two schedulers that share a $kind', ({ make }) => {
  test('keep its limit together, and each wakes the moment that the other releases', async () => {
    const shared = make();
    const times = [desk({ shared }), desk({ otherName: shared })].map(({ addMany }) => addMany(3, { limitKey }, 33));
    await tick(1000);
    expect(times.flatMap((of) => of()).sort((a, b) => a - b)).toEqual([0, 33, 66, 99, 132, 165]);
  });

  test('do not starve each other', async () => {
    const shared = make();
    const [busy, modest] = [desk({ shared }), desk({ shared })];
    busy.addMany(200, { limitKey }, 33);
    await tick(10);
    const times = modest.addMany(3, { limitKey }, 33);
    await tick(33 * 100);
    expect(times()).toHaveLength(3);
  });

  test('one goes on when the other has shut down', async () => {
    const shared = make();
    const [leaver, stayer] = [desk({ shared }), desk({ shared })];
    leaver.addMany(5, { limitKey }, 33);
    await tick(10);
    const times = stayer.addMany(2, { limitKey }, 33);
    leaver.scheduler.shutdown({ drain: 'running' });
    await tick(1000);
    expect(times()).toEqual([33, 66]);
  });
});

describe('two schedulers that share a group', () => {
  test('both hear of a raised limit', async () => {
    const shared = new ConcurrentLimitGroup(0);
    const times = [desk({ shared }), desk({ shared })].map(({ addMany }) => addMany(1, {}, 100));
    await tick(7);
    shared.setLimit(2);
    await tick(1000);
    expect(times.map((of) => of())).toEqual([[7], [7]]);
  });

  test('both obey a refusal that one of them got', async () => {
    const shared = new RateLimitGroup(perSecond(100));
    desk({ shared }).add('refused', { retryPolicy: { maxDeferrals: 0 } }, () =>
      Promise.reject(new RetryAfterError(500)),
    );
    const times = desk({ shared }).addMany(1, { delayMs: 1 });
    await tick(1000);
    expect(times()).toEqual([500]);
  });

  test('take turns at a window that both wait for', async () => {
    const shared = new RateLimitGroup(perSecond(2));
    const times = [desk({ shared }), desk({ shared })].map(({ addMany }) => addMany(500));
    await tick(99_999);
    const counts = times.map((of) => of().length);
    expect(counts[0] + counts[1]).toBe(200);
    expect(Math.min(...counts)).toBeGreaterThan(20);
  });

  test("a costly task of one is not starved by the other's cheap ones", async () => {
    const shared = new ConcurrentLimitGroup(2);
    const [cheap, costly] = [desk({ shared }), desk({ shared })];
    cheap.addMany(1, {}, 5);
    cheap.addMany(500, {}, () => sleep(10));
    await tick(1);
    const times = costly.addMany(1, { cost: { shared: 2 } });
    await tick(1500);
    expect(times()).toHaveLength(1);
  });
});
