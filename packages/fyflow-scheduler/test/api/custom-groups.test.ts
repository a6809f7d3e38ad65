import { ConcurrentLimitGroup, RateLimitGroup } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { fakeClock, inBothModes, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { obedient, task, timed } from './support.ts';

function plainGroup(limit: number) {
  return {
    limit,
    held: new Set(),
    log: [],
    canRun() {
      return this.held.size < this.limit;
    },
    onStart(key, cost) {
      const ticket = { number: this.log.length };
      this.held.add(ticket);
      this.log.push(['start', key, cost]);
      return ticket;
    },
    onFinish(key, ticket) {
      this.log.push(['finish', key, this.held.delete(ticket)]);
    },
    getMetrics() {
      return { limit: this.limit, running: this.held.size, available: this.limit - this.held.size, utilization: 0 };
    },
  };
}

inBothModes('a plain object with four methods', (mode) => {
  test('limits tasks, gets each ticket back, and shows in metrics and stats', async () => {
    const mine = plainGroup(1);
    const { scheduler } = start(obedient, { ...mode, groups: ['mine'] }, { mine });
    scheduler.addTasks(range(3).map((n) => task(`t${n}`, { fail: n === 1 && 'no' })));
    await scheduler.onIdle();
    expect(mine.log).toEqual(
      range(3).flatMap(() => [
        ['start', undefined, 1],
        ['finish', undefined, true],
      ]),
    );
    expect(scheduler.getResourceMetrics()).toEqual({ mine: { limit: 1, running: 0, available: 1, utilization: 0 } });
    expect(scheduler.getResourceStats()).toEqual({ mine: { totalAcquired: 3, totalReleased: 3 } });
  });
});

test.each([
  [undefined, 150],
  [{ periodicRetryIntervalMs: 400 }, 400],
])('with the options %o, a plain group that opens at 101 ms is noticed at %i ms', async (options, time) => {
  fakeClock();
  const mine = plainGroup(0);
  const { scheduler, starts } = timed({ groups: ['mine'] }, { mine }, options);
  scheduler.addTask(task('a'));
  await vi.advanceTimersByTimeAsync(101);
  mine.limit = 1;
  await vi.advanceTimersByTimeAsync(1000);
  expect(starts).toEqual({ a: [time] });
});

test('a release by its own task wakes a plain group without waiting for a poll', async () => {
  fakeClock();
  const { scheduler, starts } = timed({ groups: ['mine'] }, { mine: plainGroup(1) });
  scheduler.addTasks([task('a', { ms: 7 }), task('b')]);
  await vi.advanceTimersByTimeAsync(100);
  expect(starts).toEqual({ a: [0], b: [7] });
});

test('a plain group is not polled while nothing waits for it', async () => {
  fakeClock();
  const mine = plainGroup(1);
  const { scheduler } = timed({ groups: ['mine'] }, { mine });
  scheduler.addTasks([task('a', { ms: 70 }), task('b')]);
  await vi.advanceTimersByTimeAsync(200);
  const canRun = vi.spyOn(mine, 'canRun');
  await vi.advanceTimersByTimeAsync(1000);
  expect([scheduler.stats.done, canRun.mock.calls.length]).toEqual([2, 0]);
});

test.each([
  ['concurrency', () => new ConcurrentLimitGroup(1)],
  ['rate', () => new RateLimitGroup([{ limit: 1, windowMs: 10 }])],
])('a %s group follows the same contract by hand, and is not polled', async (_, create) => {
  fakeClock();
  const group = create();
  const ticket = group.onStart();
  const { scheduler, starts } = timed({ groups: ['group'] }, { group });
  scheduler.addTask(task('a'));
  await vi.advanceTimersByTimeAsync(20);
  expect(group.canRun()).toBe(false);
  const canRun = vi.spyOn(group, 'canRun');
  await vi.advanceTimersByTimeAsync(1001);
  expect(canRun).not.toHaveBeenCalled();
  group.onFinish(undefined, ticket);
  await vi.advanceTimersByTimeAsync(100);
  expect(starts).toEqual({ a: [1021] });
});
