import { KeyedRateLimitGroup } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { counter, inBothModes, latch, open, record, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { obedient } from './support.ts';

inBothModes('run', (mode) => {
  test('gives the result or the error, shows in stats and events, and retains nothing', async () => {
    const { pool, scheduler } = start(obedient, mode);
    const [completed, failed] = [record(scheduler, 'task.completed'), record(scheduler, 'task.failed')];
    const onPool = record(pool, 'task.completed');
    expect(await scheduler.run('work', { value: 1 })).toBe(1);
    await expect(scheduler.run('work', { fail: 'no' })).rejects.toThrow(new RangeError('no'));
    expect(completed).toMatchObject([{ workerType: 'work', payload: { value: 1 }, state: 'done', result: 1 }]);
    expect(failed).toMatchObject([{ state: 'user_action', error: 'no' }]);
    expect(onPool).toMatchObject([{ taskId: completed[0].id }]);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 1, failed: 1 });
    expect(scheduler.tasks.size).toBe(0);
  });

  test('gives each task an id of its own, the same in the worker and in events', async () => {
    const { scheduler } = start((_, { taskId }) => taskId, mode);
    const completed = record(scheduler, 'task.completed');
    const ids = await Promise.all(range(1000).map((n) => scheduler.run('work', n)));
    expect(new Set(ids).size).toBe(1000);
    expect(completed.map(({ id }) => id)).toEqual(completed.map(({ payload }) => ids[payload]));
  });

  test('lists a task that was given an id while it lives', async () => {
    const { scheduler } = start(obedient, mode);
    const hold = latch();
    const both = Promise.all([scheduler.run('work', { hold }, { id: 'named' }), scheduler.run('work', { hold })]);
    expect([...scheduler.tasks.keys()]).toEqual(['named']);
    open(hold);
    await both;
    expect(scheduler.tasks.size).toBe(0);
  });

  test('retains none of the tasks that its task spawned, at any depth', async () => {
    const { scheduler } = start(obedient, mode);
    await scheduler.run('work', { spawn: [{ id: 'child', payload: { spawn: [{ id: 'grandchild' }] } }] });
    await scheduler.onIdle();
    expect([scheduler.stats.done, scheduler.tasks.size]).toEqual([3, 0]);
  });

  test('takes the task options', async () => {
    const api = new KeyedRateLimitGroup([{ limit: 5, windowMs: 60_000 }]);
    const { scheduler } = start(obedient, mode, { api });
    const options = { workerGroups: ['api'], limitKey: 'tenant', retryPolicy: { maxRetries: 1 } };
    expect(await scheduler.run('work', { tries: counter(), failTimes: 1, value: 'ok' }, options)).toBe('ok');
    expect(api.getKeyMetrics('tenant').available).toBe(3);
  });
});

test.each([
  ['an unknown pool', 'Nope', undefined, 'Unknown worker type: Nope'],
  ['a missing key', 'work', { workerGroups: ['api'] }, 'Missing limit key for group "api"'],
  ['optional', 'work', { optional: true }, 'optional'],
])('run rejects, and does not throw, for %s', async (_, workerType, options, message) => {
  const { scheduler } = start(
    obedient,
    { inline: true },
    { api: new KeyedRateLimitGroup([{ limit: 1, windowMs: 1 }]) },
  );
  const promise = scheduler.run(workerType, {}, options);
  await expect(promise).rejects.toThrow(message);
  expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 0, failed: 0 });
});
