import { expect, test } from 'vitest';
import { latch, open, start } from './support/harness.ts';

test('tasks that share an object each get a copy of their own', async () => {
  const { scheduler } = start((payload) => ++payload.shared.seen, { maxThreads: 1 });
  const shared = { seen: 0 };
  const results = await Promise.all(Array.from({ length: 2000 }, () => scheduler.run('work', { shared })));
  expect(new Set(results)).toEqual(new Set([1]));
});

test('an object that one payload holds twice arrives as one', async () => {
  const { scheduler } = start(({ a, b }) => a === b, { maxThreads: 1 });
  const twice = {};
  const results = await Promise.all(Array.from({ length: 500 }, () => scheduler.run('work', { a: twice, b: twice })));
  expect(new Set(results)).toEqual(new Set([true]));
});

test('tasks sent ahead behind a long one move to the other thread', async () => {
  const { scheduler } = start(({ hold }) => (hold ? block(hold) : 'quick'), { maxThreads: 2 });
  const hold = latch();
  const quick = () => Array.from({ length: 3000 }, () => scheduler.run('work', {}));
  const before = quick();
  const long = scheduler.run('work', { hold });
  await Promise.all([...before, ...quick()]);
  expect(scheduler.stats).toEqual({ queued: 0, running: 1, done: 6000, failed: 0 });
  open(hold);
  await long;
});
