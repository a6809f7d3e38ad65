import { ConcurrentLimitGroup, KeyedConcurrentLimitGroup, RateLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, schedulerOf } from '../support/harness.ts';
import { perSecond } from '../support/tasks.ts';
import { desk } from './desk.ts';

describe('priority at a group', () => {
  test.each([new ConcurrentLimitGroup(1), new RateLimitGroup(perSecond(1))])(
    'holds across pools (%#)',
    async (shared) => {
      fakeClock();
      const pool = () => WorkerManager.inline(sleep, { groups: ['shared'], maxConcurrentTasks: 9 });
      const scheduler = schedulerOf({ a: pool(), b: pool() }, { shared });
      const order = [];
      const submit = (name, priority) => scheduler.run(name, 100, { priority }).then(() => order.push(name + priority));
      for (const name of 'ab') submit(name, 0);
      await tick(10);
      for (const [name, priority] of [
        ['a', 1],
        ['b', 2],
        ['a', 3],
      ])
        submit(name, priority);
      await tick(5000);
      expect(order).toEqual(['a0', 'a3', 'b2', 'a1', 'b0']);
    },
  );

  test('an urgent task that its own key holds back keeps nobody waiting', async () => {
    const { add, starts } = desk({ all: new ConcurrentLimitGroup(2), host: new KeyedConcurrentLimitGroup(1) });
    add('first', { limitKey: 'a' }, 1000);
    await tick();
    add('urgent', { limitKey: 'a', priority: 9 });
    add('other', { limitKey: 'b' });
    await tick(2000);
    expect(starts).toEqual({ first: [0], other: [0], urgent: [1000] });
  });

  test('an urgent costly task is not starved by cheap ones of a lower priority', async () => {
    const { add, addMany, starts } = desk({ memory: new ConcurrentLimitGroup(2) });
    addMany(1, {}, 5);
    addMany(500, {}, 10);
    await tick(1);
    add('urgent', { priority: 1, cost: { memory: 2 } });
    await tick(500);
    expect(starts.urgent).toHaveLength(1);
  });

  test('room that is kept for a costly task is still open to a more urgent one', async () => {
    const { scheduler, add, addMany, starts } = desk({
      memory: new ConcurrentLimitGroup(2),
      key: new KeyedConcurrentLimitGroup(9),
    });
    add('long', { limitKey: 'a' }, 60_000);
    add('costly', { limitKey: 'b', cost: { memory: 2 } });
    const cheap = addMany(100, { limitKey: 'c' }, 10);
    await untilRoomIsKept(scheduler);
    const [time, before] = [performance.now(), cheap().length];
    add('urgent', { limitKey: 'd', priority: 1 });
    await tick();
    expect([starts.urgent, cheap().length]).toEqual([[time], before]);
    scheduler.cancel('costly');
    await tick();
    expect(cheap()).toHaveLength(before + 1);
  });

  test('room is not kept for a costly task whose pool is paused', async () => {
    fakeClock();
    const pool = () => WorkerManager.inline(sleep, { groups: ['memory'], maxConcurrentTasks: 9 });
    const scheduler = schedulerOf({ cheap: pool(), costly: pool() }, { memory: new ConcurrentLimitGroup(2) });
    const submit = (...args) => scheduler.run(...args).catch(() => {});
    submit('cheap', 60_000);
    await tick();
    submit('costly', 0, { cost: { memory: 2 } });
    await tick();
    for (let n = 0; n < 100; n++) submit('cheap', 10);
    await untilRoomIsKept(scheduler);
    const { done } = scheduler.stats;
    scheduler.pause('costly');
    await tick(10 * (100 - done));
    expect(scheduler.stats.done).toBe(100);
  });
});

/** Until the one free place of the group stands idle beside waiting tasks. */
async function untilRoomIsKept(scheduler) {
  do await tick(1);
  while (scheduler.stats.running === 2);
  expect(scheduler.stats).toMatchObject({ running: 1 });
  expect(scheduler.stats.queued).toBeGreaterThan(1);
}
