import { BaseWorker, ConcurrentLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { sleep } from '../support/clock.ts';
import { fakeClock, record, schedulerOf } from '../support/harness.ts';
import { range } from '../support/tasks.ts';

test('a class runs inline with no file, and gets its config, its context and its hooks', async () => {
  const log = [];
  class Store extends BaseWorker {
    setup() {
      log.push(`open ${this.workerContext.workerId}`);
    }
    teardown() {
      log.push('close');
    }
    run(key) {
      return this.config.lookUp(key);
    }
  }
  const work = new WorkerManager(Store, { config: { lookUp: (key) => `value of ${key}` } });
  const started = record(work, 'task.started');
  const scheduler = schedulerOf({ work });
  expect(await scheduler.run('work', 'k')).toBe('value of k');
  await scheduler.shutdown();
  expect(started).toMatchObject([{ workerType: 'inline' }]);
  expect(log).toEqual([`open ${started[0].workerId}`, 'close']);
});

test('a class gets maxThreads instances, two by default', async () => {
  class Own {
    async run() {
      await sleep(10);
      return this;
    }
  }
  fakeClock();
  const scheduler = schedulerOf({ work: new WorkerManager(Own, { maxConcurrentTasks: 2 }) });
  const instances = Promise.all(range(8).map(() => scheduler.run('work', {})));
  await vi.advanceTimersByTimeAsync(20);
  expect(new Set(await instances).size).toBe(2);
});

test('a class cannot be put on threads, and the error says what to give instead', () => {
  class Worker {
    run() {}
  }
  expect(() => new WorkerManager(Worker, { inline: false })).toThrow(/URL/);
});

test('a function gets the payload and the context, and may return, resolve or throw', async () => {
  const scheduler = schedulerOf({ work: WorkerManager.inline((act, context) => act(context)) });
  expect(await scheduler.run('work', ({ taskId }) => taskId, { id: 'mine' })).toBe('mine');
  expect(await scheduler.run('work', async () => 2)).toBe(2);
  await expect(scheduler.run('work', () => JSON.parse('{'))).rejects.toThrow(SyntaxError);
});

test.each([
  [undefined, 1],
  [{ maxConcurrentTasks: 6 }, 6],
  [{ maxConcurrentTasks: 6, groups: ['four'] }, 4],
])('a function pool with %o is one instance that runs %i at once', async (options, running) => {
  fakeClock();
  const work = WorkerManager.inline(sleep, options);
  const scheduler = schedulerOf({ work }, { four: new ConcurrentLimitGroup(4) });
  const all = Promise.all(range(20).map(() => scheduler.run('work', 10)));
  await vi.advanceTimersByTimeAsync(5);
  expect([scheduler.stats.running, work.getWorkerIds().length]).toEqual([running, 1]);
  await vi.advanceTimersByTimeAsync(200);
  await all;
});
