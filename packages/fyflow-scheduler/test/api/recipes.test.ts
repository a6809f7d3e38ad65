import { ConcurrentLimitGroup, KeyedRateLimitGroup } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { counter, fakeClock, inBothModes, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { add, obedient, task, timed } from './support.ts';

test('a monitor on an interval sees the queue go down and the group in use', async () => {
  fakeClock();
  const { scheduler } = timed({ groups: ['cpu'] }, { cpu: new ConcurrentLimitGroup(2) });
  const lines = [];
  const monitor = setInterval(() => {
    const { running, limit } = scheduler.getResourceMetrics().cpu;
    lines.push(`${scheduler.stats.queued} queued, cpu ${running}/${limit}`);
  }, 1000);
  scheduler.addTasks(range(3).map((n) => task(`t${n}`, { ms: 1200 })));
  await vi.advanceTimersByTimeAsync(3000);
  clearInterval(monitor);
  expect(lines).toEqual(['1 queued, cpu 2/2', '0 queued, cpu 1/2', '0 queued, cpu 0/2']);
});

inBothModes('recipes', (mode) => {
  test('a listener that restarts a worker with many errors loses no task and keeps the pool at its size', async () => {
    const { pool, scheduler } = start(
      ({ fail, quit, value }, context) => {
        if (fail) throw new Error(fail);
        if (quit) context.terminateWithError(new Error(quit));
        return value;
      },
      { ...mode, maxThreads: 1 },
    );
    const restarts = [];
    pool.addEventListener('worker.failed', ({ detail: { workerId } }) => {
      if (pool.getWorkerStatus(workerId).errorCount > 5) restarts.push(pool.restartWorker(workerId, { fresh: true }));
    });
    const payloads = [...range(5).map(() => ({ fail: 'no' })), { quit: 'worn out' }, { value: 'served' }];
    const results = await Promise.all(
      payloads.map((payload, n) => add(scheduler, `t${n}`, payload, { optional: true })),
    );
    expect(results).toEqual([...range(6).map(() => null), 'served']);
    expect(await Promise.all(restarts)).toEqual([true]);
    expect([...pool.getAllWorkerStatuses().values()]).toMatchObject([{ state: 'healthy' }]);
  });

  test('a long-running scheduler with quotas, retries and optional work stays bounded', async () => {
    const api = new KeyedRateLimitGroup([{ limit: 20, windowMs: 2 }], { keyFrom: ({ payload }) => payload.endpoint });
    const poolOptions = { ...mode, maxConcurrentTasks: 8, groups: ['api'] };
    const { scheduler } = start(obedient, poolOptions, { api }, { maxCompletedTasks: 10 });
    const options = { optional: true, retryPolicy: { maxRetries: 1, backoffMs: 1 } };
    const batch = range(300).map((value) =>
      task(`t${value}`, { value, endpoint: `/e${value % 4}`, tries: counter(), failTimes: value % 3 }, options),
    );
    const results = await Promise.all(scheduler.addTasks(batch, { createPromise: true }));
    expect(results).toEqual(range(300).map((value) => (value % 3 === 2 ? null : value)));
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 200, failed: 100 });
    expect([scheduler.tasks.size, api.getStats().totalReleased]).toEqual([10, 500]);
  });
});
