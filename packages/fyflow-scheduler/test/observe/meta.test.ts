import { AsyncLocalStorage } from 'node:async_hooks';
import { WorkerManager } from 'fyflow-scheduler';
import { observeAttempts } from 'fyflow-scheduler/trace';
import { expect, test } from 'vitest';
import { inBothModes, record, schedulerOf, start } from '../support/harness.ts';

inBothModes('a task', (mode) => {
  test('has its meta in its context and its events, and its children inherit it', async () => {
    const { scheduler, pool } = start(async (isRoot, context) => {
      context.emit('note');
      if (!isRoot) return context.meta;
      context.spawnTask({ workerType: 'work' });
      return context.run('work', false, { meta: { step: 2 } });
    }, mode);
    const details = [
      record(scheduler, 'task.completed'),
      record(scheduler, 'task.message'),
      record(pool, 'task.started'),
    ];
    expect(await scheduler.run('work', true, { meta: { request: 'r1', step: 1 } })).toEqual({ request: 'r1', step: 2 });
    await scheduler.onIdle();
    for (const list of details)
      expect(list.map(({ meta }) => `${meta.request} ${meta.step}`).sort()).toEqual(['r1 1', 'r1 1', 'r1 2']);
  });

  test("has its submitter's context where only its pool is listened to", async () => {
    const storage = new AsyncLocalStorage();
    const { scheduler, pool } = storage.run('constructor', () => start(() => {}, mode));
    const seen = [];
    pool.addEventListener('task.started', () => seen.push(storage.getStore()));
    for (const request of ['a', 'b']) await storage.run(request, () => scheduler.run('work', 0));
    expect(seen).toEqual(['a', 'b']);
  });

  test("has its events in its submitter's async context", async () => {
    const storage = new AsyncLocalStorage();
    const { scheduler, pool } = start((fails, context) => {
      context.sendProgress(1);
      context.emit('note');
      if (fails) throw new Error('refused');
    }, mode);
    const seen = new Set();
    const types = [
      'running',
      'started',
      'progress',
      'message',
      'completed',
      'retrying',
      'failed',
      'user_action',
      'cancelled',
    ];
    for (const type of types) {
      for (const target of [scheduler, pool])
        target.addEventListener(`task.${type}`, ({ detail }) =>
          seen.add(`${type} ${storage.getStore() === (detail.taskId ?? detail.id)}`),
        );
    }
    const submit = (id, fails) =>
      storage.run(id, () => scheduler.run('work', fails, { id, retryPolicy: { maxRetries: 1 } }).catch(() => {}));
    const all = [submit('good', false), submit('bad', true), submit('dropped', false)];
    scheduler.cancel('dropped');
    await Promise.all(all);
    expect([...seen].sort()).toEqual(types.map((type) => `${type} true`).sort());
  });
});

test.each([
  [{ at: new Date(0) }, '"at" in meta must be text'],
  [{ list: [1n] }, '"0" in meta must be text'],
  [{ done() {} }, '"done" in meta must be text'],
  [{ n: Number.NaN }, '"n" in meta must be text'],
  [{ text: 'x'.repeat(5000) }, 'at most 4096 characters'],
  ['r1', 'meta must be an object'],
])('meta that is not small and plain is refused: case %#', async (meta, message) => {
  await expect(schedulerOf({ work: WorkerManager.inline(String) }).run('work', 1, { meta })).rejects.toThrow(message);
});

test('no task can change the meta that it shares with others', async () => {
  const work = WorkerManager.inline((n, { meta }) => [Reflect.set(meta.user, 'n', n), meta.user.n]);
  const results = [];
  for await (const result of schedulerOf({ work }).map('work', [1, 2], { meta: { user: { n: 0 } } }))
    results.push(result);
  expect(results).toEqual([
    [false, 0],
    [false, 0],
  ]);
});

test('an observer hears of each task of a batch, and its throw harms none', async () => {
  const work = WorkerManager.inline((list) => list.map((n) => (n === 2 ? new RangeError('two') : n)), {
    batch: { maxSize: 3 },
  });
  const scheduler = schedulerOf({ work });
  const errors = record(scheduler, 'scheduler.error');
  const ends = [];
  const stop = observeAttempts(scheduler, {
    onAttempt({ task }) {
      if (task.payload === 3) throw new Error('observer');
      return { end: (outcome, error) => ends.push([task.payload, outcome, String(error)]) };
    },
  });
  expect(() => observeAttempts(scheduler, { onAttempt: () => ({ end() {} }) })).toThrow('already has an observer');
  expect(await Promise.all([1, 2, 3].map((n) => scheduler.run('work', n).catch(String)))).toEqual([
    1,
    'RangeError: two',
    3,
  ]);
  stop();
  await scheduler.run('work', 1);
  expect(ends).toEqual([
    [1, 'done', 'undefined'],
    [2, 'failed', 'RangeError: two'],
  ]);
  expect(errors).toMatchObject([{ source: 'observer' }]);
});
