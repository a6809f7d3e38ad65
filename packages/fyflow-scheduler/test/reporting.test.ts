// Tasks on threads that report faster than their host can listen.
import { expect, test } from 'vitest';
import { counter, latch, start } from './support/harness.ts';

const reporter = ({ count, isPlain, made, ended }, context) => {
  for (let n = 0; n < count; n++) {
    context.emit('row', isPlain ? n : new Set([n]));
    bump(made);
  }
  if (ended) {
    bump(ended);
    Atomics.notify(ended, 0);
  }
};

test.each([
  ['plain', true, 12_000],
  ['cloned', false, 2048],
])('a thread is never far ahead of its listener with %s messages, and loses none', async (_, isPlain, bound) => {
  const { scheduler } = start(reporter);
  const made = counter();
  let [heard, longestLead] = [0, 0];
  scheduler.addEventListener('task.message', () => {
    // Leaves the thread every chance to run away.
    while (heard === 0 && Atomics.load(made, 0) < 2000);
    longestLead = Math.max(longestLead, Atomics.load(made, 0) - ++heard);
    structuredClone({ heard });
  });
  await scheduler.run('work', { count: 50_000, isPlain, made });
  expect(heard).toBe(50_000);
  expect(longestLead).toBeLessThanOrEqual(bound);
});

test('a host that blocks until its thread has finished reporting is not deadlocked', async () => {
  const { scheduler } = start(reporter);
  const ended = latch();
  const rows = [];
  let waited: string;
  scheduler.addEventListener('task.message', ({ detail }) => {
    waited ??= Atomics.wait(ended, 0, 0, 20_000);
    rows.push(detail.data);
  });
  await scheduler.run('work', { count: 20_000, isPlain: true, made: counter(), ended });
  expect(waited).not.toBe('timed-out');
  expect(rows).toEqual([...Array(20_000).keys()]);
});
