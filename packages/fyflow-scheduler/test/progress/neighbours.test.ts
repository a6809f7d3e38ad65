import { ConcurrentLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, schedulerOf } from '../support/harness.ts';
import { runProgram } from '../support/program.ts';
import { range } from '../support/tasks.ts';

test('a scheduler that shuts down in the middle of its turn leaves a shared group to the others', async () => {
  const db = new ConcurrentLimitGroup(1);
  // Each outlasts the dispatcher's slice of time.
  const work = (holds) => (holds ? sleep(5) : Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1.5));
  const [leaving, staying] = range(2).map(() =>
    schedulerOf({ work: WorkerManager.inline(work, { groups: ['db'] }) }, { db }),
  );
  await Promise.all([leaving.run('work'), staying.run('work')]);
  const [first] = range(20).map((n) => leaving.run('work', n === 0).catch(() => {}));
  const others = range(20).map(() => staying.run('work'));
  await first;
  await leaving.shutdown({ drain: false });
  expect(await Promise.all(others)).toHaveLength(20);
});

describe('a pool that waits for a resident group, whose holder awaits a task of its own pool,', () => {
  test('has it as soon as that holder is idle', async () => {
    fakeClock();
    const options = { residentGroups: { gpu: 1 }, residentTurnMs: 50, maxConcurrentTasks: 4 };
    const family = WorkerManager.inline((isParent) => isParent && sleep(200).then(() => run('family')), options);
    const other = WorkerManager.inline(() => performance.now(), options);
    const scheduler = schedulerOf({ family, other }, { gpu: new ConcurrentLimitGroup(1) });
    const run = scheduler.run.bind(scheduler);
    const parentEnd = run('family', true).then(() => performance.now());
    await tick(20);
    const otherStart = run('other');
    await tick(20_000);
    expect((await otherStart) - (await parentEnd)).toBeLessThanOrEqual(100);
  });

  test('does not let the process end before they have all run', async () => {
    const { lines } = await runProgram(`
      const options = { residentGroups: { gpu: 1 }, residentTurnMs: 0, maxConcurrentTasks: 4 };
      const scheduler = new fyflow.FyflowScheduler({
        family: fyflow.WorkerManager.inline(async (isParent) => {
          if (!isParent) return 'child';
          rival = scheduler.run('other');
          // The worker is asked to make way in the dispatch that follows.
          await new Promise(setImmediate);
          return scheduler.run('family');
        }, options),
        other: fyflow.WorkerManager.inline(() => 'other', options),
      }, { gpu: new fyflow.ConcurrentLimitGroup(1) });
      let rival;
      console.log(await scheduler.run('family', true), await rival);`);
    expect(lines).toEqual(['child other']);
  });
});
