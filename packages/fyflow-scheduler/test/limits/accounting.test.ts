import { ConcurrentLimitGroup, RateLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { fakeClock, schedulerOf } from '../support/harness.ts';

test('a cost counts under either id of a group that has two', async () => {
  const group = new ConcurrentLimitGroup(10);
  const work = WorkerManager.inline(() => group.getMetrics().running, { groups: ['b'] });
  expect(await schedulerOf({ work }, { a: group, b: group }).run('work', 0, { cost: { b: 8 } })).toBe(8);
});

test('a running total within the estimate is held for as long as the run', () => {
  fakeClock();
  const group = new RateLimitGroup([{ limit: 100, windowMs: 1000 }]);
  const ticket = group.onStart(undefined, 100);
  group.setCost(undefined, ticket, 10);
  group.setCost(undefined, ticket, 90);
  vi.advanceTimersByTime(5000);
  expect(group.getMetrics().available).toBe(10);
});
