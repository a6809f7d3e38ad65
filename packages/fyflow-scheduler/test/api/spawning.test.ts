import { ConcurrentLimitGroup, KeyedRateLimitGroup, ShutdownError, WorkerManager } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import {
  counter,
  inBothModes,
  latch,
  nextEvent,
  open,
  record,
  schedulerOf,
  start,
  workerUrl,
} from '../support/harness.ts';
import { add, isPending, obedient, reaches, task } from './support.ts';

test('onCompleteDescendants rejects before the task is added', async () => {
  await expect(task('a').onCompleteDescendants()).rejects.toThrow(
    'Task must be added to a scheduler before tracking descendants',
  );
});

inBothModes('spawning', (mode) => {
  test('a worker spawns into another pool, and task.spawn_request says who asked', async () => {
    const pool = new WorkerManager(workerUrl(obedient), mode);
    const scheduler = schedulerOf({ work: pool, double: WorkerManager.inline((n) => n * 2) });
    const requests = record(scheduler, 'task.spawn_request');
    const spawnConfig = { id: 'child', workerType: 'double', payload: 21 };
    const parent = task('parent', { spawn: [spawnConfig] });
    scheduler.addTask(parent);
    await parent.onCompleteDescendants();
    expect(scheduler.tasks.get('child')).toMatchObject({ state: 'done', result: 42 });
    const [workerId] = pool.getWorkerIds();
    expect(requests).toEqual([
      { parentTask: parent, spawnConfig, workerId, workerType: mode.inline ? 'inline' : 'thread' },
    ]);
    expect(requests[0].parentTask).toBe(parent);
    expect(scheduler.stats.done).toBe(2);
  });

  test('a spawned task takes groups, a key, a retry policy and optional', async () => {
    const api = new KeyedRateLimitGroup([{ limit: 9, windowMs: 60_000 }]);
    const { scheduler } = start(obedient, mode, { api });
    const options = { workerGroups: ['api'], limitKey: 'tenant', retryPolicy: { maxRetries: 2 }, optional: true };
    await add(scheduler, 'parent', { spawn: [{ id: 'child', payload: { fail: 'no' }, ...options }] });
    await scheduler.onIdle();
    expect(scheduler.tasks.get('child')).toMatchObject({ ...options, state: 'failed', attempts: 2 });
    expect(api.getKeyMetrics('tenant').available).toBe(6);
  });

  test.each([
    [{ workerType: 'Nope' }, 'Unknown worker type: Nope'],
    [{ workerGroups: ['api'] }, 'Missing limit key for group "api"'],
  ])('the spawn %o emits task.spawn_failed and spares the parent', async (config, message) => {
    const { scheduler } = start(obedient, mode, { api: new KeyedRateLimitGroup([{ limit: 1, windowMs: 1 }]) });
    const failures = record(scheduler, 'task.spawn_failed');
    const parent = task('parent', { spawn: [{ id: 'child', ...config }], value: 1 });
    scheduler.addTask(parent);
    expect(await parent.onCompleteDescendants()).toBe(1);
    const spawnConfig = { id: 'child', workerType: 'work', payload: {}, ...config };
    expect(failures).toEqual([{ parentTask: parent, spawnConfig, error: expect.any(Error) }]);
    expect(failures[0].error.message).toContain(message);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 1, failed: 0 });
  });

  test('a spawned task goes behind those that were already queued', async () => {
    const { scheduler } = start(obedient, { ...mode, maxThreads: 1 });
    const started = record(scheduler, 'task.running');
    scheduler.addTasks([task('parent', { spawn: [{ id: 'child' }] }), task('a'), task('b')]);
    await scheduler.onIdle();
    expect(started.map(({ id }) => id)).toEqual(['parent', 'a', 'b', 'child']);
  });

  test('a spawned task does not wait for its parent to end', async () => {
    const { scheduler } = start(async (hold, context) => {
      if (!hold) return;
      context.spawnTask({ id: 'child', workerType: 'work', payload: null });
      await opened(hold);
    }, mode);
    const hold = latch();
    scheduler.addTask(task('parent', hold));
    expect((await nextEvent(scheduler, 'task.completed')).id).toBe('child');
    open(hold);
  });
});

inBothModes('waiting for descendants', (mode) => {
  test("resolves with the task's own result once its grandchild has ended, and again afterwards", async () => {
    const { scheduler } = start(obedient, mode);
    const [began, hold] = [counter(), latch()];
    const child = { id: 'child', payload: { spawn: [{ id: 'grandchild', payload: { began, hold } }] } };
    const root = task('root', { spawn: [child], value: 'mine' });
    scheduler.addTask(root);
    const waits = [root.onCompleteDescendants(), root.onCompleteDescendants()];
    expect(await root.onCompletePromise()).toBe('mine');
    await reaches(began, 1);
    expect(await isPending(Promise.race([...waits, root.onCompleteDescendants()]))).toBe(true);
    open(hold);
    expect(await Promise.all(waits)).toEqual(['mine', 'mine']);
    expect(scheduler.stats.done).toBe(3);
    expect(await root.onCompleteDescendants()).toBe('mine');
  });

  test('does not wait for unrelated tasks', async () => {
    const { scheduler } = start(obedient, mode);
    const hold = latch();
    const root = task('root', { value: 1 });
    scheduler.addTasks([task('other', { hold }), root]);
    expect(await root.onCompleteDescendants()).toBe(1);
    open(hold);
  });

  test('resolves although a descendant failed, which task.failed reports', async () => {
    const { scheduler } = start(obedient, mode);
    const failed = record(scheduler, 'task.failed');
    const root = task('root', { spawn: [{ id: 'child', payload: { fail: 'no' } }], value: 1 });
    scheduler.addTask(root);
    expect(await root.onCompleteDescendants()).toBe(1);
    expect(failed).toMatchObject([{ id: 'child' }]);
  });

  test('matches onCompletePromise when the task itself fails: a rejection, or null if it is optional', async () => {
    const { scheduler } = start(obedient, mode);
    const payload = { spawn: [{ id: 'child' }], fail: 'root broke' };
    const [required, optional] = [task('required', payload), task('optional', payload, { optional: true })];
    scheduler.addTasks([required, optional]);
    await expect(required.onCompleteDescendants()).rejects.toThrow('root broke');
    await expect(required.onCompleteDescendants()).rejects.toBe(required.cause);
    expect(await optional.onCompleteDescendants()).toBeNull();
  });

  test('resolves across a shutdown when the workflow can finish', async () => {
    const { scheduler } = start(obedient, mode);
    const root = task('root', { spawn: [{ id: 'child', payload: { spawn: [{ id: 'grandchild' }] } }], value: 1 });
    scheduler.addTask(root);
    expect(await Promise.all([root.onCompleteDescendants(), scheduler.shutdown()])).toEqual([1, undefined]);
    expect(scheduler.stats.done).toBe(3);
  });

  test('rejects at shutdown when a descendant can never run', async () => {
    const { scheduler } = start(obedient, mode, { closed: new ConcurrentLimitGroup(0) });
    const root = task('root', { spawn: [{ id: 'child', workerGroups: ['closed'] }] });
    scheduler.addTask(root);
    const wait = root.onCompleteDescendants();
    await scheduler.shutdown();
    await expect(wait).rejects.toBeInstanceOf(ShutdownError);
  });
});
