import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { SlidingLog } from '../src/sliding-log.ts';

const perSecond = (limit: number) => ({ limit, windowMs: 1000 });

function logOf(windows, times: number[], cost = 1) {
  const log = new SlidingLog(windows);
  for (const time of times) log.record(time, cost, time);
  return log;
}

test.each([
  // windows, starts, now, cost, wait
  [[perSecond(2)], [], 0, 1, 0],
  [[perSecond(2)], [0], 0, 1, 0],
  [[perSecond(2)], [0, 400], 400, 1, 600],
  [[perSecond(2)], [0, 400], 999, 1, 1],
  [[perSecond(2)], [0, 400], 1000, 1, 0],
  [[perSecond(2)], [0, 400], 1000, 2, 400],
  [[perSecond(2)], [0, 400], 400, 0, 0],
  [[perSecond(2)], [990, 995], 1001, 1, 989],
  [[perSecond(2)], [0, 1, 2, 3], 3, 1, 999],
  [[perSecond(2)], [], 0, 3, Infinity],
  [[perSecond(0)], [], 0, 0, Infinity],
  [[perSecond(Infinity)], [0, 0, 0], 0, 1, 0],
  [[perSecond(2), { limit: 3, windowMs: 5000 }], [0, 0], 0, 1, 1000],
  [[perSecond(2), { limit: 3, windowMs: 5000 }], [0, 0, 1000], 1000, 1, 4000],
])('under %j after starts at %j, at %d a cost of %d waits %d ms', (windows, starts, now, cost, wait) => {
  expect(logOf(windows, starts).waitMs(cost, now)).toBe(wait);
});

test('ten costs of 0.1 fill a limit of 1 exactly, window after window', () => {
  const log = new SlidingLog([perSecond(1)]);
  for (let now = 0; now < 1_000_000; now += 100) {
    if (log.waitMs(0.1, now) !== 0) expect.fail(`refused at ${now}`);
    log.record(now, 0.1, now);
  }
  expect(log.waitMs(0.1, 999_999)).toBe(1);
});

test('a refund frees room at once, and leaves the window with what it refunds', () => {
  const log = logOf([perSecond(10)], [0, 500], 5);
  log.record(0, -3, 600);
  expect([log.waitMs(3, 600), log.waitMs(4, 600), log.waitMs(6, 600)]).toEqual([0, 400, 900]);
  expect(log.tightest(1000)).toMatchObject({ limit: 10, used: 5 });
});

test('new windows count what was spent under the old ones', () => {
  const log = logOf([perSecond(5)], [0, 300, 600]);
  log.setWindows([{ limit: 2, windowMs: 2000 }]);
  expect([log.waitMs(1, 700), log.clearAt]).toEqual([1600, 2600]);
});

test('it agrees with a list of everything that was ever spent', () => {
  const limits = fc.integer({ min: 1, max: 30 });
  const windowLists = fc.array(fc.record({ limit: limits, windowMs: fc.integer({ min: 1, max: 60 }) }), {
    minLength: 1,
    maxLength: 3,
  });
  const step = fc.record({
    passMs: fc.constantFrom(0, 0, 1, 1, 2, 5, 70),
    cost: fc.integer({ min: 1, max: 4 }),
    ageMs: fc.constantFrom(0, 0, 0, 3, 40, 200),
    refunds: fc.option(fc.nat(5), { freq: 2 }),
    newLimit: fc.option(limits, { freq: 2 }),
  });
  fc.assert(
    fc.property(windowLists, fc.array(step, { maxLength: 200, size: 'max' }), (first, steps) => {
      const log = new SlidingLog(first);
      const spent = [];
      let [windows, now] = [first, 0];
      const used = ({ windowMs }, at) => spent.reduce((sum, s) => sum + (s.time + windowMs > at ? s.cost : 0), 0);
      const fits = (cost, at) => windows.every((window) => used(window, at) + cost <= window.limit);

      for (const { passMs, cost, ageMs, refunds, newLimit } of steps) {
        now += passMs;
        if (newLimit) {
          windows = windows.with(0, { ...windows[0], limit: newLimit });
          log.setWindows(windows);
        }
        if (log.surelyFits(cost) && !fits(cost, now)) return false;
        const wait = log.waitMs(cost, now);
        // `fits` only ever turns true as time passes, so the wait is right if it is the first moment that fits.
        if (!fits(cost, now + wait) && (wait !== Infinity || fits(cost, Infinity))) return false;
        if (wait > 0 && fits(cost, now + wait - 1)) return false;
        const tightest = log.tightest(now);
        if (tightest.limit - tightest.used !== Math.min(...windows.map((w) => w.limit - used(w, now)))) return false;
        if (windows.some((window) => used(window, Math.max(now, log.clearAt)) > 0)) return false;

        const refunded = refunds === null ? undefined : spent.at(-1 - refunds);
        if (refunded?.cost > 0) {
          log.record(refunded.time, -1, now);
          refunded.cost--;
        }
        log.record(now - ageMs, cost, now);
        spent.push({ time: now - ageMs, cost });
      }
      return true;
    }),
    { seed: 1, numRuns: 200 },
  );
});
