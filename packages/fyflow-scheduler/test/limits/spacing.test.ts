import { ConcurrentLimitGroup, KeyedRateLimitGroup, RateLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, schedulerOf } from '../support/harness.ts';
import { perSecond } from '../support/tasks.ts';
import { desk } from './desk.ts';

test('a task that needs a spaced group and another is not starved by streams that take them in turn', async () => {
  const groups = {
    spaced: new RateLimitGroup(perSecond(100), { minSpacingMs: 100 }),
    one: new ConcurrentLimitGroup(1),
  };
  const { add, addMany, starts } = desk(groups, { groups: [] });
  const spaced = addMany(300, { workerGroups: ['spaced'] });
  await tick(50);
  const single = addMany(300, { workerGroups: ['one'] }, 100);
  await tick(10);
  add('both', { workerGroups: ['spaced', 'one'] });
  await tick(60_000);
  expect(spaced().filter((time) => time < starts.both[0]).length).toBeLessThan(64);
  expect([spaced().length, single().length]).toEqual([300, 300]);
});

test('a task with two spaced keys is not starved by streams that take them in turn', async () => {
  const rate = new KeyedRateLimitGroup(perSecond(100), {
    minSpacingMs: 100,
    keyFrom: (task) => task.limitKey.split('+'),
  });
  const { add, addMany, starts } = desk({ rate });
  const first = addMany(300, { limitKey: 'a' });
  await tick(50);
  const second = addMany(300, { limitKey: 'b' });
  add('both', { limitKey: 'a+b' });
  await tick(60_000);
  expect(first().filter((time) => time < starts.both[0]).length).toBeLessThan(64);
  expect([first().length, second().length]).toEqual([300, 300]);
});

test('a task of a busy pool is not starved of a spaced group by another pool', async () => {
  const spaced = new RateLimitGroup(perSecond(100), { minSpacingMs: 100 });
  fakeClock();
  let calls = 0;
  const scheduler = schedulerOf(
    {
      stream: WorkerManager.inline(() => calls++, { groups: ['spaced'] }),
      busy: WorkerManager.inline((ms) => sleep(ms).then(() => calls), { maxConcurrentTasks: 1 }),
    },
    { spaced },
  );
  for (let n = 0; n < 300; n++) scheduler.run('stream', undefined);
  await tick(50);
  for (let n = 0; n < 300; n++) scheduler.run('busy', 100);
  const callsBefore = scheduler.run('busy', 0, { workerGroups: ['spaced'] });
  await tick(60_000);
  expect(await callsBefore).toBeLessThan(64);
  expect(scheduler.stats.done).toBe(601);
});

test('a starved task does not keep a spaced group from the tasks that its other group waits for', async () => {
  const groups = { api: new RateLimitGroup(perSecond(1000), { minSpacingMs: 10 }), db: new ConcurrentLimitGroup(1) };
  const { scheduler, add, addMany } = desk(groups, { groups: [] });
  const call = () => scheduler.run('work', undefined, { workerGroups: ['api'] });
  addMany(100, { workerGroups: ['db'] }, () => call().then(call));
  await tick(55);
  add('both', { workerGroups: ['api', 'db'] });
  await tick(60_000);
  expect(scheduler.stats).toMatchObject({ queued: 0, running: 0, done: 301 });
});

test('a starved task gives its slot up while an urgent stream takes every start, whenever that begins', async () => {
  fakeClock();
  for (let pollingFrom = 10; pollingFrom < 25; pollingFrom++) {
    const api = new RateLimitGroup(perSecond(1000), { minSpacingMs: 20 });
    const pool = (maxConcurrentTasks) => WorkerManager.inline((work) => work?.(), { maxConcurrentTasks });
    const scheduler = schedulerOf({ call: pool(5), job: pool(1) }, { api });
    const call = (type, work?, priority = 0) => scheduler.run(type, work, { workerGroups: ['api'], priority });
    let jobs = 0;
    const poll = () => void call('call', () => jobs < 30 && poll(), 1);
    for (let n = 0; n < 150; n++) call('call');
    await tick(10);
    for (let n = 0; n < 30; n++) {
      scheduler.run('job', async () => {
        await sleep(30);
        if (n === pollingFrom) poll();
        await sleep(30);
        jobs++;
      });
    }
    call('job');
    await tick(10_000);
    expect(scheduler.stats).toMatchObject({ queued: 0, running: 0 });
  }
});

test('a draining shutdown does not blame an abandoned run for what a reservation holds back', async () => {
  const api = new RateLimitGroup([{ limit: 1, windowMs: 100 }], { hold: 'start' });
  const groups = { api, one: new ConcurrentLimitGroup(1) };
  const { scheduler, add, addMany } = desk(groups, { groups: [], cancelGraceMs: 10 });
  add('stuck', { workerGroups: ['api'] }, () => new Promise(() => {})).catch(() => {});
  await tick(10);
  scheduler.cancel('stuck');
  await tick(190);
  const calls = addMany(60, { workerGroups: ['api'] });
  await tick(50);
  addMany(60, { workerGroups: ['one'] }, 100);
  add('both', { workerGroups: ['api', 'one'] });
  await Promise.all([scheduler.shutdown({ timeoutMs: 60_000 }), tick(60_000)]);
  expect(calls()).toHaveLength(60);
});
