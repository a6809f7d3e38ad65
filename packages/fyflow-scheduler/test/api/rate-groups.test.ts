import { RateLimitGroup } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { fakeClock, inBothModes, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { add, task, timed } from './support.ts';

function limited(windows, options?) {
  fakeClock();
  const api = new RateLimitGroup(windows, 'api');
  const { scheduler, starts } = timed({ groups: ['api'] }, { api }, options);
  let added = 0;
  const submit = (count: number, payload = {}, taskOptions = {}) =>
    scheduler.addTasks(range(count).map(() => task(`t${added++}`, payload, taskOptions)));
  return { api, submit, times: () => Object.values(starts).flat() };
}

test('ten a second starts ten at once, and ten more each second, dropping none', async () => {
  const { submit, times } = limited([{ limit: 10, windowMs: 1000 }]);
  submit(25);
  await vi.advanceTimersByTimeAsync(5000);
  expect(times()).toEqual(range(25).map((n) => Math.floor(n / 10) * 1000));
});

test('the window slides: each place comes back one window after its own start', async () => {
  const { submit, times } = limited([{ limit: 2, windowMs: 1000 }]);
  submit(1);
  await vi.advanceTimersByTimeAsync(700);
  submit(4);
  await vi.advanceTimersByTimeAsync(5000);
  expect(times()).toEqual([0, 700, 1000, 1700, 2000]);
});

test('several windows are enforced together', async () => {
  const { submit, times } = limited([
    { limit: 2, windowMs: 100 },
    { limit: 3, windowMs: 1000 },
  ]);
  submit(7);
  await vi.advanceTimersByTimeAsync(5000);
  expect(times()).toEqual([0, 0, 100, 1000, 1000, 1100, 2000]);
});

test.each([
  [400, [0, 1000, 2000]],
  [2500, [0, 2500, 5000]],
])('a run of %i ms holds its place until the window has passed and it has ended', async (ms, expected) => {
  const { submit, times } = limited([{ limit: 1, windowMs: 1000 }]);
  submit(3, { ms });
  await vi.advanceTimersByTimeAsync(10_000);
  expect(times()).toEqual(expected);
});

test('every attempt counts', async () => {
  const { api, submit, times } = limited([{ limit: 1, windowMs: 1000 }]);
  submit(1, { fail: 'no' }, { retryPolicy: { maxRetries: 2 } });
  await vi.advanceTimersByTimeAsync(5000);
  expect(times()).toEqual([0, 1000, 2000]);
  expect(api.getStats()).toEqual({ totalAcquired: 3, totalReleased: 3 });
});

test('canRun and the metrics follow the window', async () => {
  const { api, submit } = limited([{ limit: 2, windowMs: 1000 }]);
  const unused = { limit: 2, running: 0, available: 2, utilization: 0 };
  expect([api.id, api.canRun(), api.getMetrics()]).toEqual(['api', true, unused]);
  submit(2, { ms: 500 });
  await vi.advanceTimersByTimeAsync(100);
  expect(api.getMetrics()).toEqual({ limit: 2, running: 2, available: 0, utilization: 1 });
  await vi.advanceTimersByTimeAsync(899);
  expect(api.canRun()).toBe(false);
  await vi.advanceTimersByTimeAsync(1);
  expect([api.canRun(), api.getMetrics()]).toEqual([true, unused]);
});

test('a built-in group wakes on time whatever the polling interval and the wall clock', async () => {
  const { submit, times } = limited([{ limit: 1, windowMs: 333 }], { periodicRetryIntervalMs: 60_000 });
  submit(3);
  await vi.advanceTimersByTimeAsync(100);
  vi.setSystemTime(Date.now() + 3_600_000);
  await vi.advanceTimersByTimeAsync(1000);
  expect(times()).toEqual([0, 333, 666]);
});

inBothModes('a rate limit on the real clock', (mode) => {
  test('lets no start come before its window', async () => {
    const api = new RateLimitGroup([{ limit: 2, windowMs: 40 }]);
    const { scheduler } = start(() => Number(process.hrtime.bigint()) / 1e6, { ...mode, groups: ['api'] }, { api });
    const before = Number(process.hrtime.bigint()) / 1e6;
    const times = (await Promise.all(range(6).map((n) => add(scheduler, `t${n}`)))).sort((a, b) => a - b);
    for (const n of range(6)) expect(times[n] - before).toBeGreaterThanOrEqual(Math.floor(n / 2) * 40);
  });
});
