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
  expect(log.tightest(1000)).toEqual({ limit: 10, used: 5 });
});

test('new windows count what was spent under the old ones', () => {
  const log = logOf([perSecond(5)], [0, 300, 600]);
  log.setWindows([{ limit: 2, windowMs: 2000 }]);
  expect([log.waitMs(1, 700), log.clearAt]).toEqual([1600, 2600]);
});
