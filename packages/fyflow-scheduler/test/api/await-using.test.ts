import { FyflowScheduler, ShutdownError, WorkerManager } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { inBothModes, record, workerUrl } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { obedient, task } from './support.ts';

inBothModes('await using', (mode) => {
  test.each([
    ['at its end', () => {}, 'fulfilled'],
    ['by a throw', () => Promise.reject(new Error('body')), 'rejected'],
  ])('finishes the work and shuts down when the block is left %s', async (_, leave, status) => {
    const work = new WorkerManager(workerUrl(obedient), { ...mode, maxThreads: 1 });
    const teardowns = record(work, 'worker.teardown.completed');
    const outer = new FyflowScheduler({ work });
    const block = async () => {
      await using scheduler = outer;
      scheduler.addTasks(range(5).map((n) => task(`t${n}`)));
      await leave();
    };
    expect(await Promise.allSettled([block()])).toMatchObject([{ status }]);
    expect([outer.stats.done, teardowns.length]).toEqual([5, 1]);
    expect(() => outer.addTask(task('late'))).toThrow(ShutdownError);
  });
});
