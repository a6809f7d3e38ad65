import { RateLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { fakeClock, schedulerOf } from '../support/harness.ts';
import { runProgram } from '../support/program.ts';
import { range } from '../support/tasks.ts';

const instant = (options = {}) => WorkerManager.inline((n) => n, options);

test('instant tasks finish under fake timers that are never advanced', async () => {
  fakeClock();
  const scheduler = schedulerOf({ work: instant() });
  expect(await Promise.all(range(20_000).map((n) => scheduler.run('work', n)))).toEqual(range(20_000));
  let sum = 0;
  for await (const n of scheduler.map('work', Array(20_000).fill(1))) sum += n;
  expect(sum).toBe(20_000);
});

test('a scheduler goes on with real timers after a test that ended in the middle of its work', async () => {
  fakeClock();
  const rate = new RateLimitGroup([{ limit: 1, windowMs: 20 }]);
  const scheduler = schedulerOf({ work: instant() }, { rate });
  const limited = { workerGroups: ['rate'] };
  const left = [...range(2).map((n) => scheduler.run('work', n, limited)), scheduler.run('work', 0, { delayMs: 10 })];
  left.push(...range(10_000).map((n) => scheduler.run('work', n)));
  await left[0];
  vi.useRealTimers();
  expect(await scheduler.run('work', 'later', { delayMs: 1 })).toBe('later');
  expect(await scheduler.run('work', 'later', limited)).toBe('later');
  expect(await Promise.all(left)).toHaveLength(10_003);
});

test('a task that waited for a window on a fake clock that has gone holds no later one up', async () => {
  fakeClock();
  const scheduler = schedulerOf(
    { work: instant({ groups: ['rate'] }) },
    { rate: new RateLimitGroup([{ limit: 1, windowMs: 20 }]) },
  );
  const left = range(2).map((n) => scheduler.run('work', n));
  await vi.advanceTimersByTimeAsync(0);
  vi.useRealTimers();
  expect(await Promise.all([...left, scheduler.run('work', 2)])).toEqual(range(3));
});

test('instant tasks finish under fake timers that were there before the library loaded', async () => {
  const { lines } = await runProgram(
    `
    const scheduler = new fyflow.FyflowScheduler({ work: fyflow.WorkerManager.inline(() => 1) });
    console.log((await Promise.all(Array.from({ length: 20_000 }, () => scheduler.run('work')))).length);`,
    "import { mock } from 'node:test'; mock.timers.enable();",
  );
  expect(lines).toEqual(['20000']);
});
