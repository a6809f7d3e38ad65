import {
  ConcurrentLimitGroup,
  KeyedConcurrentLimitGroup,
  KeyedRateLimitGroup,
  ShutdownError,
  WorkerManager,
} from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { desk } from '../limits/desk.ts';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, record, rejection, schedulerOf } from '../support/harness.ts';
import { perSecond, range, taskOf } from '../support/tasks.ts';

describe('a waiting task runs', () => {
  test.each([
    ['concurrency', (limit) => new KeyedConcurrentLimitGroup(1, { limitFor: limit })],
    ['rate', (limit) => new KeyedRateLimitGroup(perSecond(1), { windowsFor: () => perSecond(limit()) })],
  ])('when the %s limit of its key goes from 0 to 5, unannounced', async (_, create) => {
    let limit = 0;
    const { addMany } = desk({ tenant: create(() => limit) });
    const starts = addMany(3, { limitKey: 'a' }, 1000);
    await tick(500);
    expect(starts()).toEqual([]);
    limit = 5;
    await tick(100);
    expect(starts()).toHaveLength(3);
  });

  test('when the maxCost of a polled group comes back', async () => {
    let limit = 10;
    const metrics = () => ({ limit, running: 0, available: limit, utilization: 0 });
    const polled = {
      canRun: (_, cost) => cost <= limit,
      onStart() {},
      onFinish() {},
      maxCost: () => limit,
      getMetrics: metrics,
    };
    const { add, starts } = desk({ polled });
    add('t', { cost: { polled: 5 } });
    limit = 2;
    await tick(100);
    limit = 10;
    await tick(100);
    expect(starts.t).toHaveLength(1);
  });

  test("when another of its group's subscribers throws", async () => {
    const one = new ConcurrentLimitGroup(1);
    one.subscribe(() => {
      throw new Error('gauge');
    });
    const { scheduler, addMany } = desk({ one });
    const errors = record(scheduler, 'scheduler.error');
    const starts = addMany(3, {}, 5);
    await tick(20);
    expect(starts()).toEqual([0, 5, 10]);
    expect(errors[0].error.message).toBe('gauge');
  });

  test('after a task has thrown a value that throws whenever it is read', async () => {
    const touchy = new Proxy({}, { get: () => JSON.parse('{'), getPrototypeOf: () => JSON.parse('{') });
    const { scheduler, add } = desk({ one: new ConcurrentLimitGroup(1) });
    record(scheduler, 'scheduler.error');
    const first = add('first', {}, () => {
      throw touchy;
    });
    const next = add('next', {}, () => 'ran');
    await tick(100);
    expect([first.task.state, next.task.state]).toEqual(['user_action', 'done']);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 1, failed: 1 });
  });
});

test("cancel and explain know nothing of another scheduler's task", async () => {
  const [own, other] = [desk({}), desk({})];
  const { task } = own.add('t', {}, (context) => context.spawnTask({ workerType: 'work', payload: 100 }));
  await tick(10);
  const waiting = own.add('waiting', { delayMs: 50 }).task;
  expect([task, waiting].map((each) => other.scheduler.cancel(each, { descendants: true }))).toEqual([false, false]);
  expect(other.scheduler.explain(waiting)).toBeNull();
  await tick(100);
  expect([own.scheduler.stats.done, other.scheduler.stats.failed]).toEqual([3, 0]);
});

test('pool.shutdown() rejects delayed and backing-off tasks at once', async () => {
  const { pool, add } = desk({});
  const delayed = add('delayed', { delayMs: 60_000 });
  const retried = add('retried', { retryPolicy: { maxRetries: 1, backoffMs: 60_000 } }, () => JSON.parse('{'));
  await tick();
  await pool.shutdown();
  for (const outcome of [delayed, retried]) expect(await rejection(outcome)).toBeInstanceOf(ShutdownError);
});

test('a pool that waits for a resident group does not stop the children of the task that holds it', async () => {
  fakeClock();
  const resident = { residentGroups: { gpu: 1 }, residentTurnMs: 10 };
  const family = WorkerManager.inline(
    async (isParent) => {
      if (!isParent) return sleep(10);
      for (const _ of range(20)) await scheduler.run('family', false);
    },
    { ...resident, maxConcurrentTasks: 4 },
  );
  const scheduler = schedulerOf(
    { family, work: WorkerManager.inline(() => 1, resident) },
    { gpu: new ConcurrentLimitGroup(1) },
  );
  scheduler.run('family', true);
  await tick(1);
  scheduler.addTask(taskOf('rival'));
  await tick(15_000);
  expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 22, failed: 0 });
});
