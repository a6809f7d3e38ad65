import { setImmediate as nextTurn } from 'node:timers/promises';
import { ConcurrentLimitGroup, KeyedConcurrentLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { schedulerOf } from '../support/harness.ts';
import { runProgram } from '../support/program.ts';
import { range } from '../support/tasks.ts';

const all = (count: number, run: (n: number) => unknown) => Promise.all(range(count).map(run));
const byName = (count: number, create: () => unknown) =>
  Object.fromEntries(range(count).map((n) => [`n${n}`, create()]));
const pool = (options = {}) => WorkerManager.inline(() => nextTurn(), { maxConcurrentTasks: 64, ...options });

// Time would be a matter of chance here, so these count what the groups are asked.
test.each([
  {
    what: 'schedulers that share a group',
    work(n, counted) {
      const g = counted(new ConcurrentLimitGroup(4));
      const schedulers = range(n).map(() => schedulerOf({ work: pool({ groups: ['g'] }) }, { g }));
      return all(5 * n, (task) => schedulers[task % n].run('work'));
    },
  },
  {
    what: 'pools that share a key',
    work(n, counted) {
      const scheduler = schedulerOf(
        byName(n, () => pool({ groups: ['g'] })),
        { g: counted(new KeyedConcurrentLimitGroup(1)) },
      );
      return all(5 * n, (task) => scheduler.run(`n${task % n}`, 0, { limitKey: 'hot' }));
    },
  },
  {
    what: 'pools that share a resident group',
    work(n, counted) {
      const scheduler = schedulerOf(
        byName(n, () => pool({ residentGroups: { g: 1 } })),
        { g: counted(new ConcurrentLimitGroup(15)) },
      );
      return all(5 * n, (task) => scheduler.run(`n${task % n}`));
    },
  },
  {
    what: 'groups',
    work(n, counted) {
      const scheduler = schedulerOf(
        { work: pool({ maxConcurrentTasks: 4 }) },
        byName(n, () => counted(new ConcurrentLimitGroup(1))),
      );
      return all(5 * n, (task) => scheduler.run('work', 0, { workerGroups: [`n${task % n}`] }));
    },
  },
  {
    what: 'keys, with a pause after each task',
    work(n, counted) {
      const scheduler = schedulerOf(
        { work: pool({ groups: ['g'], maxConcurrentTasks: 4 }) },
        { g: counted(new KeyedConcurrentLimitGroup(1)) },
      );
      return all(n, async (key) => {
        await scheduler.run('work', 0, { limitKey: `k${key}` });
        scheduler.pause();
        scheduler.resume();
      });
    },
  },
  {
    what: 'keys, under a limit that moves with each task',
    work(n, counted) {
      const g = counted(new ConcurrentLimitGroup(10));
      const groups = { g, key: new KeyedConcurrentLimitGroup(1) };
      const scheduler = schedulerOf({ work: pool({ groups: ['key', 'g'] }) }, groups);
      return all(5 * n, async (key) => {
        await scheduler.run('work', 0, { limitKey: `k${key}`, cost: { g: 1 + (key % 3) } });
        g.setLimit(8 + (key % 4));
      });
    },
  },
])('ten times the $what are at most 15 times the work', async ({ work }) => {
  const questionsFor = async (n: number) => {
    let questions = 0;
    await work(n, (group) => {
      for (const method of ['canRun', 'waitMs', 'maxCost', 'room']) {
        const ask = group[method].bind(group);
        group[method] = (...args) => ++questions && ask(...args);
      }
      return group;
    });
    return questions;
  };
  expect((await questionsFor(600)) / (await questionsFor(60))).toBeLessThanOrEqual(15);
});

test('keys that have lapsed are freed in a quiet process', async () => {
  const { lines } = await runProgram(`
    import { setFlagsFromString } from 'node:v8';
    import { runInNewContext } from 'node:vm';
    setFlagsFromString('--expose-gc');
    const megabytes = () => (runInNewContext('gc')(), process.memoryUsage().heapUsed / 2 ** 20);
    const group = new fyflow.KeyedRateLimitGroup([{ limit: 1, windowMs: 1000 }]);
    const before = megabytes();
    for (let n = 0; n < 100_000; n++) group.onFinish('k' + n, group.onStart('k' + n));
    console.log(megabytes() - before > 10);
    while (megabytes() - before > 2) await new Promise((resolve) => setTimeout(resolve, 100));
    console.log(group.canRun('k0'));`);
  expect(lines).toEqual(['true', 'true']);
});
