import {
  ConcurrentLimitGroup,
  KeyedConcurrentLimitGroup,
  KeyedRateLimitGroup,
  RateLimitGroup,
  UnitGroup,
  WorkerManager,
} from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, record, schedulerOf } from '../support/harness.ts';
import { inEveryMode, stage } from '../support/stage.ts';
import { perSecond, taskOf } from '../support/tasks.ts';
import { desk } from './desk.ts';

describe('explain', () => {
  test('names the pool, the group, the key and the time, and the task then starts at that time', async () => {
    const { scheduler, add } = desk({ cpu: new ConcurrentLimitGroup(9), host: new KeyedRateLimitGroup(perSecond(1)) });
    const until = Date.now() + 1000;
    add('first', { limitKey: 'a.test' });
    const second = add('second', { limitKey: 'a.test' }, () => Date.now());
    await tick(400);
    expect(scheduler.explain('second')).toEqual({
      state: 'pending',
      reason: 'group',
      workerType: 'work',
      group: 'host',
      key: 'a.test',
      cause: 'spent',
      ahead: 0,
      until,
      message: expect.stringMatching(/host.*a\.test/),
    });
    await tick(600);
    expect(await second).toBe(until);
  });

  test('names the group that holds the task longest', async () => {
    const { scheduler, add } = desk({
      second: new RateLimitGroup(perSecond(1)),
      minute: new RateLimitGroup([{ limit: 1, windowMs: 60_000 }]),
    });
    for (const id of 'ab') add(id);
    await tick();
    expect(scheduler.explain('b')).toMatchObject({ group: 'minute', until: Date.now() + 60_000 });
  });

  test('gives no time where only the end of a run can help, and names the busy one of several keys', async () => {
    const { scheduler, add } = desk({ disk: new KeyedConcurrentLimitGroup(1, { keyFrom: ({ id }) => [...id] }) });
    for (const id of ['b', 'ab']) add(id, {}, 100);
    await tick();
    const explanation = scheduler.explain('ab');
    expect(explanation).toMatchObject({ reason: 'group', group: 'disk', key: 'b' });
    expect(explanation.until).toBeUndefined();
  });

  test('names the group for a cheap task that stands behind a costly one', async () => {
    const { scheduler, add } = desk({ memory: new ConcurrentLimitGroup(10) });
    for (const memory of [5, 8, 1]) add(`${memory}`, { cost: { memory } }, 100);
    await tick();
    expect(scheduler.explain('1')).toMatchObject({ reason: 'group', group: 'memory' });
  });

  test('tells a delay, a back-off, a shared run and a pause apart', async () => {
    const { scheduler, add } = desk({});
    add('delayed', { delayMs: 300, dedupeKey: 'k' });
    add('twin', { dedupeKey: 'k' });
    add('failed', { retryPolicy: { maxRetries: 1, backoffMs: 200 } }, () => Promise.reject(new Error('no')));
    await tick();
    scheduler.pause();
    add('paused');
    expect(['delayed', 'twin', 'failed', 'paused'].map((id) => scheduler.explain(id))).toMatchObject([
      { reason: 'delayed', until: Date.now() + 300 },
      { reason: 'duplicate', message: expect.stringContaining('delayed') },
      { reason: 'backoff', until: Date.now() + 200 },
      { reason: 'paused', workerType: 'work' },
    ]);
  });

  test('follows a pool from a slow setup() to giving up, with the cause', async () => {
    fakeClock();
    const pool = new WorkerManager(
      class {
        setup() {
          return sleep(100).then(() => Promise.reject(new Error('no database')));
        }
        run() {}
      },
      { maxWorkerRestarts: 0 },
    );
    record(pool, 'worker.restart_limit_exceeded');
    const scheduler = schedulerOf({ db: pool });
    scheduler.addTask(taskOf('a', null, { workerType: 'db' }));
    await tick(99);
    expect(scheduler.explain('a')).toMatchObject({ reason: 'worker-starting', workerType: 'db' });
    await tick(1);
    expect(scheduler.explain('a')).toMatchObject({
      reason: 'pool-gave-up',
      message: expect.stringContaining('no database'),
    });
  });

  test('names the resident group that a pool waits for', async () => {
    fakeClock();
    const pool = () => WorkerManager.inline(sleep, { residentGroups: { gpu: 1 } });
    const scheduler = schedulerOf({ a: pool(), b: pool() }, { gpu: new UnitGroup(['g0']) });
    for (const id of 'ab') scheduler.run(id, 1000, { id }).catch(() => {});
    await tick(10);
    expect(scheduler.explain('b')).toMatchObject({ reason: 'resident-group', group: 'gpu', workerType: 'b' });
  });

  test('spends nothing and makes no key active', async () => {
    const host = new KeyedRateLimitGroup(perSecond(1));
    const { scheduler, add } = desk({ cpu: new ConcurrentLimitGroup(0), host });
    add('a', { limitKey: 'k' });
    await tick();
    expect(scheduler.explain('a')).toMatchObject({ group: 'cpu' });
    expect([host.getActiveKeys(), host.getStats().totalAcquired]).toEqual([[], 0]);
  });
});

inEveryMode('explain', (mode) => {
  test('follows a task from a full pool to its end, and knows no stranger', async () => {
    const { scheduler, add, occupy, lineUp } = await stage(mode);
    const release = await occupy();
    const waiting = add('a');
    await lineUp();
    expect(scheduler.explain('_')).toMatchObject({ state: 'running', reason: 'running' });
    expect(scheduler.explain('a')).toMatchObject({ state: 'pending', reason: 'pool-full', workerType: 'work' });
    release();
    await waiting;
    expect(scheduler.explain('a')).toMatchObject({ state: 'done', reason: 'ended' });
    expect(scheduler.explain('stranger')).toBeNull();
  });
});
