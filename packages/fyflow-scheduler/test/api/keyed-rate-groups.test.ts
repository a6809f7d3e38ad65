import { KeyedRateLimitGroup } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { counter, fakeClock, inBothModes, latch, open, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { obedient, reaches, task, timed } from './support.ts';

function limited(limit: number, options?) {
  fakeClock();
  const api = new KeyedRateLimitGroup([{ limit, windowMs: 1000 }], options);
  return { api, ...timed({ groups: ['api'] }, { api }) };
}

const keyed = (id: string, payload = {}) => task(id, payload, { limitKey: id[0] });

test('each limitKey has its own windows, and a saturated key delays no other', async () => {
  const { scheduler, starts } = limited(1);
  scheduler.addTasks(['a1', 'a2', 'a3', 'b1', 'b2'].map((id) => keyed(id)));
  await vi.advanceTimersByTimeAsync(300);
  scheduler.addTask(keyed('c1'));
  await vi.advanceTimersByTimeAsync(5000);
  expect(starts).toEqual({ a1: [0], a2: [1000], a3: [2000], b1: [0], b2: [1000], c1: [300] });
});

test('keyFrom reads the key off the task, in place of limitKey', async () => {
  const keyFrom = vi.fn((one) => one.payload.endpoint);
  const { api, scheduler, starts } = limited(1, { id: 'api', keyFrom });
  scheduler.addTasks([
    keyed('a1', { endpoint: '/users' }),
    keyed('a2', { endpoint: '/orders' }),
    keyed('b1', { endpoint: '/users' }),
  ]);
  await vi.advanceTimersByTimeAsync(1000);
  expect(starts).toEqual({ a1: [0], a2: [0], b1: [1000] });
  expect(keyFrom.mock.calls[0][0]).toMatchObject({ id: 'a1', workerType: 'work', limitKey: 'a' });
  expect([api.id, api.getActiveKeys().sort()]).toEqual(['api', ['/orders', '/users']]);
});

test.each([
  ['no limitKey', undefined],
  ['a keyFrom that gives undefined', { keyFrom: () => undefined }],
  ['a keyFrom that gives null', { keyFrom: () => null }],
  ['a keyFrom that gives an empty string', { keyFrom: () => '' }],
])('a task with %s is refused at addTask', (_, options) => {
  const { scheduler } = limited(1, options);
  expect(() => scheduler.addTask(task('a'))).toThrow('Missing limit key for group "api"');
  expect([scheduler.tasks.size, scheduler.stats.queued]).toEqual([0, 0]);
});

test.each([
  ['twice the largest window by default', {}, 6000],
  ['idleKeyTtlMs', { idleKeyTtlMs: 4000 }, 4000],
])('an idle key leaves after %s', async (_, options, ttl) => {
  fakeClock();
  const api = new KeyedRateLimitGroup(
    [3000, 1000].map((windowMs) => ({ limit: 5, windowMs })),
    options,
  );
  timed({ groups: ['api'] }, { api }).scheduler.addTask(keyed('a1'));
  await vi.advanceTimersByTimeAsync(ttl - 1);
  expect(api.getActiveKeys()).toEqual(['a']);
  await vi.advanceTimersByTimeAsync(2);
  expect([api.getActiveKeys(), api.getMetrics().activeKeys]).toEqual([[], 0]);
});

test('a key stays while its task runs, and its quiet time counts from the end', async () => {
  const { api, scheduler } = limited(1);
  scheduler.addTask(keyed('a1', { ms: 10_000 }));
  await vi.advanceTimersByTimeAsync(9000);
  expect(api.getActiveKeys()).toEqual(['a']);
  await vi.advanceTimersByTimeAsync(2999);
  expect(api.getActiveKeys()).toEqual(['a']);
  await vi.advanceTimersByTimeAsync(2);
  expect(api.getActiveKeys()).toEqual([]);
});

test('a key that has left the active keys still owes the quota that it spent', async () => {
  const { api, scheduler, starts } = limited(1, { idleKeyTtlMs: 100 });
  scheduler.addTask(keyed('a1'));
  await vi.advanceTimersByTimeAsync(500);
  expect(api.getActiveKeys()).toEqual([]);
  scheduler.addTask(keyed('a2'));
  await vi.advanceTimersByTimeAsync(1000);
  expect(starts).toEqual({ a1: [0], a2: [1000] });
});

test('asking about a key does not make it active', () => {
  const { api } = limited(2);
  expect([api.canRun('stranger'), api.canRun()]).toEqual([true, true]);
  expect(api.getKeyMetrics('stranger')).toEqual({ limit: 2, running: 0, available: 2, utilization: 0 });
  expect(api.getActiveKeys()).toEqual([]);
  expect(api.getMetrics()).toMatchObject({ running: 0, utilization: 0, activeKeys: 0 });
});

inBothModes('a keyed rate limit', (mode) => {
  test('of 2 runs 6 tasks of 3 keys at once, and reports by key and in total', async () => {
    const api = new KeyedRateLimitGroup([{ limit: 2, windowMs: 1 }]);
    const { scheduler } = start(obedient, { ...mode, maxConcurrentTasks: 10, groups: ['api'] }, { api });
    const [began, hold] = [counter(), latch()];
    scheduler.addTasks(range(12).map((n) => keyed('abc'[n % 3] + n, { began, hold })));
    await reaches(began, 6);
    await expect.poll(() => scheduler.stats).toMatchObject({ queued: 6, running: 6 });
    expect(api.getActiveKeys().sort()).toEqual(['a', 'b', 'c']);
    expect(api.getKeyMetrics('a')).toEqual({ limit: 2, running: 2, available: 0, utilization: 1 });
    expect(scheduler.getResourceMetrics().api).toMatchObject({
      running: 6,
      available: 0,
      utilization: 1,
      activeKeys: 3,
    });
    open(hold);
    await scheduler.onIdle();
    expect(api.getStats()).toEqual({ totalAcquired: 12, totalReleased: 12 });
  });
});
