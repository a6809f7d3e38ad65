import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ArrivalClock } from '../../src/time/arrival-clock.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** How far behind the clock each reading is, when this much time passes before each. */
function lags(clock: ArrivalClock, gaps: number[]) {
  return gaps.map((gap) => {
    vi.advanceTimersByTime(gap);
    return performance.now() - clock.read();
  });
}

const times = (count: number, gap: number) => new Array(count).fill(gap);

test('tasks that come slowly each get the true time', () => {
  expect(lags(new ArrivalClock(), times(100, 1))).toEqual(times(100, 0));
});

test('a burst that turns slow dates at most 15 tasks early', () => {
  const clock = new ArrivalClock();
  lags(clock, times(97, 0));
  expect(lags(clock, times(100, 1)).filter((lag) => lag > 0)).toHaveLength(15);
});

test('a later step never gets the reading of an earlier burst', async () => {
  const clock = new ArrivalClock();
  lags(clock, times(97, 0));
  await undefined;
  expect(lags(clock, [5, 5])).toEqual([0, 0]);
});
