import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Alarm } from '../../src/base/time/alarm.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

test.each([1, 1000, 2 ** 31 - 1, 2 ** 31, 365 * 86_400_000])('it rings once after %i ms, and not before', (ms) => {
  const [alarm, ring] = [new Alarm(true), vi.fn()];
  alarm.setIn(ms, ring);
  vi.advanceTimersByTime(ms - 1);
  expect([ring.mock.calls.length, alarm.isSet]).toEqual([0, true]);
  vi.advanceTimersByTime(1);
  expect([ring.mock.calls.length, alarm.isSet, vi.getTimerCount()]).toEqual([1, false, 0]);
});

test('it waits on when its timer fires ahead of the clock', () => {
  const ring = vi.fn();
  new Alarm(true).setAt(10, ring);
  const clock = vi.spyOn(performance, 'now').mockReturnValue(9.6);
  vi.advanceTimersByTime(10);
  expect(ring).not.toHaveBeenCalled();
  clock.mockRestore();
  vi.advanceTimersByTime(1);
  expect(ring).toHaveBeenCalledOnce();
});

test('a time in the past rings at the next turn, not inside the call', () => {
  const ring = vi.fn();
  new Alarm(true).setAt(-5, ring);
  expect(ring).not.toHaveBeenCalled();
  vi.advanceTimersByTime(0);
  expect(ring).toHaveBeenCalledOnce();
});

test.each([
  ['earlier', (alarm, ring) => alarm.setAt(5, ring), [5]],
  ['later', (alarm, ring) => alarm.setAt(20, ring), [20]],
  ['to never', (alarm, ring) => alarm.setAt(Infinity, ring), []],
  ['off', (alarm) => alarm.clear(), []],
])('set again, %s, it forgets the first time', (_, change, expected) => {
  const [alarm, rings] = [new Alarm(true), []];
  alarm.setAt(10, () => rings.push('first'));
  change(alarm, () => rings.push(performance.now()));
  vi.runAllTimers();
  expect(rings).toEqual(expected);
});

test('it can be set again while it rings', () => {
  const [alarm, rings] = [new Alarm(true), []];
  const ring = () => rings.push(performance.now()) < 3 && alarm.setIn(10, ring);
  alarm.setIn(10, ring);
  vi.runAllTimers();
  expect(rings).toEqual([10, 20, 30]);
});

test.each([true, false])('holding the process is %s for every part of a long wait', (holdsProcess) => {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  new Alarm(holdsProcess).setIn(2 ** 31 + 5, () => {});
  vi.runAllTimers();
  expect(timers.mock.results.map(({ value }) => value.hasRef())).toEqual([holdsProcess, holdsProcess]);
});
