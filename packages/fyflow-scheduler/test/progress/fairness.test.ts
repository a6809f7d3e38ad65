import { ConcurrentLimitGroup, RateLimitGroup } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { desk } from '../limits/desk.ts';
import { sleep, tick } from '../support/clock.ts';
import { range } from '../support/tasks.ts';

/** Callers, out of step, that each submit a task of `ms` whenever their last has ended. Returns how many are done. */
function stream({ scheduler }, callers: number, ms: number, options = {}) {
  let done = 0;
  const call = async () => {
    for (;;) {
      await scheduler.run('work', ms, options);
      done++;
    }
  };
  for (const index of range(callers)) sleep(index).then(call).catch(endedByShutdown);
  return () => done;
}

const endedByShutdown = (error: Error) => expect(error.name).toMatch(/Shutdown|Cancelled/);
const needing = (...workerGroups: string[]) => ({ workerGroups });
const costing = (cost: number, ...more: string[]) => ({ workerGroups: ['memory', ...more], cost: { memory: cost } });
const slots = (limit: number) => new ConcurrentLimitGroup(limit);
const roomyDesk = (groups) => desk(groups, { groups: [] });

test('a fractional cost that a reservation keeps out is not asked about without end', async () => {
  const memory = slots(1);
  const at = roomyDesk({ memory, own: slots(1) });
  const done = stream(at, 4, 20, costing(0.01));
  at.add('costly', costing(1, 'own'));
  at.add('long', costing(0.01), 500);
  const { canRun } = memory;
  let questions = 0;
  memory.canRun = (...args) => ++questions < 100_000 && canRun.apply(memory, args);
  await tick(5000);
  expect([done() > 100, questions < 20_000]).toEqual([true, true]);
});

describe('a task that cannot start leaves others 70% of their throughput, and runs in the end', () => {
  test.each([
    ['other groups', ['own']],
    ['the same groups', []],
  ])('a costly one beside cheap ones with %s', async (_, more) => {
    const [beside, without] = [true, false].map((hasCostly) => {
      const at = roomyDesk({ memory: slots(100), own: slots(1) });
      at.add('long', costing(10), 20_000);
      if (hasCostly) at.add('costly', costing(100, ...more));
      return { ...at, done: stream(at, 4, 20, costing(1)) };
    });
    await tick(19_000);
    expect(beside.done()).toBeGreaterThan(0.7 * without.done());
    expect(beside.starts.costly).toBeUndefined();
    await tick(3000);
    expect(beside.starts.costly).toHaveLength(1);
  });

  test('a costly one each second, in the lane of the cheap ones', async () => {
    const [beside, without] = [true, false].map((hasCostly) => {
      const at = roomyDesk({ memory: slots(10) });
      at.add('long', costing(1), 20_000);
      for (const n of range(hasCostly ? 19 : 0)) at.add(`costly-${n}`, { ...costing(10), delayMs: 1000 * n + 5 });
      return { ...at, done: stream(at, 9, 10, costing(1)) };
    });
    await tick(19_000);
    expect(beside.done()).toBeGreaterThan(0.7 * without.done());
    await tick(10_000);
    expect(range(19).filter((n) => !beside.starts[`costly-${n}`])).toEqual([]);
  });

  test.each([
    ['db', 'gpu'],
    ['gpu', 'db'],
  ])('one that needs %s and %s, of which one is held for long', async (...both) => {
    const [beside, without] = [true, false].map((hasBoth) => {
      const at = roomyDesk({ db: slots(2), gpu: slots(1) });
      stream(at, 2, 3000, needing('gpu'));
      if (hasBoth) sleep(10).then(() => at.add('both', needing(...both)));
      return { ...at, done: stream(at, 4, 10, needing('db')) };
    });
    await tick(20_000);
    expect(beside.done()).toBeGreaterThan(0.7 * without.done());
    expect(beside.starts.both).toHaveLength(1);
  });

  test('one that more urgent tasks keep from one of its groups', async () => {
    const [beside, without] = [true, false].map((hasBoth) => {
      const at = roomyDesk({ db: slots(1), gpu: slots(1) });
      at.addMany(1000, { ...needing('gpu'), priority: 1 }, 3);
      if (hasBoth) at.add('both', needing('db', 'gpu'));
      return { ...at, done: stream(at, 4, 5, needing('db')) };
    });
    await tick(2900);
    expect(beside.done()).toBeGreaterThan(0.7 * without.done());
    await tick(1000);
    expect(beside.starts.both).toHaveLength(1);
  });
});

describe('a parent that awaits its children finishes', () => {
  test.each([
    ['other groups', ['own']],
    ['the same groups', []],
  ])('while a task with %s waits for all of the group', async (_, more) => {
    const { scheduler, add, starts } = roomyDesk({ memory: slots(100), own: slots(1) });
    const parent = add('parent', costing(10), async () => {
      for (const _ of range(100)) await scheduler.run('work', 1, costing(1));
      return performance.now();
    });
    add('costly', costing(100, ...more));
    await tick(2500);
    expect(parent.task.state).toBe('done');
    expect(starts.costly).toEqual([await parent]);
  });
});

describe('a task is not starved', () => {
  test('by cheap tasks that never leave all of its group free', async () => {
    const at = roomyDesk({ memory: slots(4), own: slots(1) });
    stream(at, 8, 10, costing(1));
    await tick(100);
    at.add('costly', costing(4, 'own'));
    await tick(100);
    expect(at.starts.costly).toHaveLength(1);
  });

  test('by tasks that each take one of its groups', async () => {
    const at = roomyDesk({ a: slots(1), b: slots(1), c: slots(1) });
    for (const [id, ms] of Object.entries({ a: 7, b: 11, c: 13 })) stream(at, 2, ms, needing(id));
    await tick(100);
    at.add('all', needing('a', 'b', 'c'));
    await tick(200);
    expect(at.starts.all).toHaveLength(1);
  });

  test('by tasks that each take one of its custom groups, which know nothing of costs', async () => {
    const single = (running = 0) => ({
      canRun: () => running === 0,
      onStart: () => running++,
      onFinish: () => running--,
      getMetrics: () => ({ limit: 1, running, available: 1 - running, utilization: running }),
    });
    const at = roomyDesk({ a: single(), b: single() });
    for (const [id, ms] of Object.entries({ a: 97, b: 101 })) stream(at, 2, ms, needing(id));
    await tick(150);
    at.add('both', needing('a', 'b'));
    await tick(2000);
    expect(at.starts.both).toHaveLength(1);
  });

  test('by cheap tasks that take each unit of a rate as it comes free', async () => {
    const at = roomyDesk({ memory: new RateLimitGroup([{ limit: 20, windowMs: 1000 }]), own: slots(1) });
    stream(at, 1, 50, costing(1));
    await tick(2000);
    at.add('costly', costing(20, 'own'));
    await tick(2000);
    expect(at.starts.costly).toHaveLength(1);
  });

  test("by another scheduler's tasks", async () => {
    const memory = slots(4);
    const [busy, other] = [roomyDesk({ memory }), roomyDesk({ memory })];
    stream(busy, 8, 10, costing(1));
    await tick(100);
    other.add('costly', costing(4));
    await tick(100);
    expect(other.starts.costly).toHaveLength(1);
  });
});
