import * as fc from 'fast-check';
import {
  ConcurrentLimitGroup,
  KeyedConcurrentLimitGroup,
  KeyedRateLimitGroup,
  RateLimitGroup,
  RetryAfterError,
  WorkerManager,
} from 'fyflow-scheduler';
import { recordTrace } from 'fyflow-scheduler/trace';
import { expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, schedulerOf } from '../support/harness.ts';

/** Its tasks sleep for as long as their payload says, and else for ever. */
function sleepers(options = {}, groups = {}) {
  fakeClock();
  const work = WorkerManager.inline((ms) => (typeof ms === 'number' ? sleep(ms) : new Promise(() => {})), {
    groups: Object.keys(groups),
    ...options,
  });
  const scheduler = schedulerOf({ work }, groups);
  const submit = (count: number, own = {}, payload: unknown = 'a secret') => {
    for (let n = 0; n < count; n++) scheduler.run('work', payload, own).catch(() => {});
  };
  return { scheduler, submit };
}

test('50 calls behind a hung one: it names the key, its holder and their ages, with no ids given', async () => {
  const { scheduler, submit } = sleepers({ maxConcurrentTasks: 8 }, { tenants: new KeyedConcurrentLimitGroup(1) });
  submit(1, { limitKey: 'acme', meta: { request: 'r1' } });
  await tick(1000);
  submit(50, { limitKey: 'acme' });
  await tick(4000);
  const holders = [{ id: 'work#1', key: 'acme', ageMs: 5000, isAbandoned: false, cost: 1 }];
  const backlog = { count: 50, oldestAgeMs: 4000, oldestId: 'work#2' };
  expect(scheduler.inspect()).toStrictEqual({
    time: Date.now(),
    stats: { queued: 50, running: 1, done: 0, failed: 0 },
    running: [
      {
        id: 'work#1',
        workerType: 'work',
        workerId: 'work-1',
        key: 'acme',
        attempt: 1,
        ageMs: 5000,
        isAbandoned: false,
        meta: { request: 'r1' },
      },
    ],
    waiting: [
      { workerType: 'work', reason: 'group', group: 'tenants', ...backlog, keys: [{ key: 'acme', ...backlog }] },
    ],
    groups: [
      {
        id: 'tenants',
        isAdaptive: false,
        isShared: false,
        running: 1,
        waiting: 50,
        holders,
        keys: [{ key: 'acme', queued: 50, limit: 1, used: 1, running: 1, waiting: 50, holders }],
      },
    ],
  });
  expect(scheduler.explain('work#1')).toMatchObject({
    ageMs: 5000,
    message: 'It is running, and has been for 5000 ms',
  });
  expect(scheduler.explain('work#51')).toMatchObject({ cause: 'full', ahead: 49 });
});

test('a refused task that is back at the head does not hide how long the others have waited', async () => {
  fakeClock();
  const refuse = async () => {
    await sleep(3000);
    throw new RetryAfterError(60_000);
  };
  const work = WorkerManager.inline(refuse, { groups: ['api'], maxConcurrentTasks: 1 });
  const scheduler = schedulerOf({ work }, { api: new RateLimitGroup([{ limit: 30, windowMs: 1000 }]) });
  for (let n = 0; n < 5; n++) scheduler.run('work', n).catch(() => {});
  await tick(4000);
  expect(scheduler.inspect().waiting).toMatchObject([{ count: 5, oldestAgeMs: 4000, oldestId: 'work#2' }]);
});

test.each([
  ['slots', 2, 100, 'pool-full'],
  ['a global group', 100, 2, 'group'],
])('a key that floods the pool is named while its tasks wait for %s', async (_, maxConcurrentTasks, all, reason) => {
  const groups = { all: new ConcurrentLimitGroup(all), tenants: new KeyedConcurrentLimitGroup(50) };
  const { scheduler, submit } = sleepers({ maxConcurrentTasks }, groups);
  submit(2, { limitKey: 'first' });
  await tick(10);
  submit(3, { limitKey: 'small' });
  submit(900, { limitKey: 'acme' });
  await tick(10);
  const inspection = scheduler.inspect();
  expect(inspection.waiting).toMatchObject([
    {
      reason,
      keys: [
        { key: 'acme', count: 900 },
        { key: 'small', count: 3 },
      ],
    },
  ]);
  expect(inspection.groups[1].keys.map(({ key, queued }) => `${key} ${queued}`)).toEqual([
    'acme 900',
    'small 3',
    'first 0',
  ]);
});

test('tasks of other keys are ahead by their priority', async () => {
  const { scheduler, submit } = sleepers({ maxConcurrentTasks: 1 }, { tenants: new KeyedConcurrentLimitGroup(50) });
  submit(1, { limitKey: 'first' });
  await tick(10);
  for (let key = 0; key < 100; key++) submit(10, { limitKey: `k${key}`, priority: 5 });
  submit(1, { id: 'urgent', limitKey: 'a', priority: 9 });
  submit(1, { id: 'idle', limitKey: 'b' });
  await tick(10);
  expect(['urgent', 'idle'].map((id) => scheduler.explain(id).ahead)).toEqual([0, 1001]);
});

test('a resident group names the worker that holds it', async () => {
  fakeClock();
  const poolOf = () => WorkerManager.inline(() => sleep(1000), { residentGroups: { gpu: 1 } });
  const scheduler = schedulerOf({ a: poolOf(), b: poolOf() }, { gpu: new ConcurrentLimitGroup(1) });
  for (const name of ['a', 'b']) scheduler.run(name, 0).catch(() => {});
  await tick(10);
  expect(scheduler.inspect().groups).toMatchObject([{ id: 'gpu', used: 1, waiting: 1, workers: ['a-1'] }]);
});

test('a run that ignores its timeout is in explain and in the trace at once', async () => {
  const { scheduler, submit } = sleepers();
  const recorder = recordTrace(scheduler);
  submit(1, { timeoutMs: 10 }, 1000);
  await tick(100);
  expect(scheduler.inspect().running).toMatchObject([{ id: 'work#1', isAbandoned: true }]);
  expect(scheduler.explain('work#1').message).toContain('goes on');
  expect(recorder.toJSON().traceEvents.map(({ args }) => args?.outcome)).toContain('abandoned');
});

test('a pause is told from a spent quota, and use is real during it', async () => {
  const api = new RateLimitGroup([{ limit: 30, windowMs: 1000 }]);
  const { scheduler, submit } = sleepers({ maxConcurrentTasks: 99 }, { api });
  submit(17, {}, 1);
  await tick(10);
  api.pause(500);
  submit(14, { id: 'last' }, 1);
  await tick(100);
  expect(scheduler.inspect().groups).toMatchObject([
    { limit: 30, used: 17, windowMs: 1000, pausedMs: 400, waiting: 14 },
  ]);
  expect(scheduler.explain('last')).toMatchObject({
    cause: 'paused',
    message: 'Group "api" is paused. About 13 tasks are ahead of it',
  });
  await tick(500);
  expect(scheduler.explain('last')).toMatchObject({ cause: 'spent', ahead: 0 });
  expect(scheduler.inspect().groups[0]).not.toHaveProperty('pausedMs');
});

test.each([
  ['of one kind', () => ({}), 0.02],
  ['with random priorities', (n) => ({ priority: ((n * 7919) % 101) - 50 }), 0.15],
  ['with 100 keys', (n) => ({ limitKey: n % 100 }), 0.05],
])('explain says roughly how many of 20,000 tasks %s are ahead', async (_, optionsOf, error) => {
  const { scheduler, submit } = sleepers({}, { keys: new KeyedConcurrentLimitGroup(9) });
  for (let n = 0; n < 20_000; n++)
    submit(1, { limitKey: 'k', ...optionsOf(n), ...(n === 10_000 && { id: 'middle', priority: 0 }) });
  await tick();
  expect(Math.abs(scheduler.explain('middle').ahead / 10_000 - 1)).toBeLessThan(error);
});

test('the oldest is found behind higher priorities, and an abandoned run is shown with what it holds', async () => {
  const { scheduler, submit } = sleepers({ cancelGraceMs: 10 }, { one: new ConcurrentLimitGroup(1) });
  scheduler.addEventListener('scheduler.stalled', () => {});
  submit(1, { id: 'hung', timeoutMs: 5 });
  submit(1, { id: 'starved', priority: -1 });
  await tick(100);
  submit(5);
  await tick();
  const { running, waiting, groups } = scheduler.inspect();
  expect(running).toMatchObject([{ id: 'hung', isAbandoned: true, ageMs: 100 }]);
  expect(waiting).toMatchObject([{ count: 6, oldestId: 'starved', oldestAgeMs: 100 }]);
  expect(groups[0].holders).toMatchObject([{ id: 'hung', isAbandoned: true }]);
});

test('it is plain JSON of bounded size, without payloads', async () => {
  const groups = {
    wide: new ConcurrentLimitGroup(Infinity),
    keys: new KeyedRateLimitGroup([{ limit: 1, windowMs: 1000 }]),
  };
  const { scheduler, submit } = sleepers({ maxConcurrentTasks: Infinity }, groups);
  for (let n = 0; n < 3000; n++) submit(2 + Number(n === 1234), { limitKey: `${n} ${'x'.repeat(1000)}` });
  await tick();
  const state = scheduler.inspect();
  const text = JSON.stringify(state);
  expect(JSON.parse(text)).toStrictEqual(state);
  expect([text.length < 60_000, text.includes('secret'), state.running.length]).toEqual([true, false, 100]);
  expect(state.groups[1].keys[0]).toMatchObject({ key: expect.stringMatching(/^1234 x+…$/), waiting: 2, running: 1 });
});

test('every waiting task is counted once, whatever it waits for', async () => {
  const options = fc
    .subarray<object>(
      [
        { delayMs: 500 },
        { dedupeKey: 'a' },
        { affinity: 1 },
        { priority: 2 },
        { cost: { slots: 3 } },
        { timeoutMs: 2, retryPolicy: { maxRetries: 9, backoffMs: 300 } },
      ],
      { maxLength: 2 },
    )
    .map((some) => Object.assign({}, ...some));
  const tasks = fc.array(fc.tuple(fc.constantFrom(1, 3, 600), fc.constantFrom('a', 'b'), options), { maxLength: 8 });
  const reasons = new Set();
  const property = fc.asyncProperty(tasks, fc.boolean(), fc.boolean(), async (all, isBatched, isPaused) => {
    const groups = { slots: new ConcurrentLimitGroup(3), keys: new KeyedConcurrentLimitGroup(2) };
    const { scheduler, submit } = sleepers(
      { maxThreads: 2, ...(isBatched && { batch: { maxSize: 4, maxWaitMs: 50 } }) },
      groups,
    );
    scheduler.addEventListener('scheduler.stalled', () => {});
    for (const [count, limitKey, own] of all) submit(count, { limitKey, ...own }, 5);
    groups.slots.setLimit(2);
    for (const ms of [0, 4, 20]) {
      await tick(ms);
      const { waiting, stats } = scheduler.inspect();
      expect(waiting.reduce((sum, { count }) => sum + count, 0)).toBe(stats.queued);
      for (const { reason } of waiting) reasons.add(reason);
      if (isPaused && ms > 0) scheduler.pause();
    }
    scheduler.cancelAll();
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
  expect([...reasons].sort()).toEqual([
    'backoff',
    'delayed',
    'duplicate',
    'group',
    'over-limit',
    'paused',
    'pool-full',
  ]);
});

test('a trace shows a run that has not ended, and a queue that grows meanwhile', async () => {
  const { scheduler, submit } = sleepers();
  const recorder = recordTrace(scheduler);
  submit(1, { id: 'hung' });
  for (const _ of [1, 2, 3]) {
    await tick(1000);
    submit(10);
  }
  await tick(1000);
  const { traceEvents } = recorder.stop();
  expect(traceEvents.filter(({ cat }) => cat === 'task')).toMatchObject([
    { name: 'hung', dur: 4e6, args: { outcome: 'running' } },
  ]);
  const queue = traceEvents.filter(({ ph, args }) => ph === 'C' && args.queued >= 10);
  expect(queue.map(({ ts, args }) => [ts - queue[0].ts, args.queued])).toEqual([
    [0, 10],
    [1e6, 20],
    [2e6, 30],
  ]);
});
