import { WorkerManager } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { counter, fakeClock, latch, nextEvent, open, rejection, schedulerOf, start } from '../support/harness.ts';

test("drain: 'running' finishes a started task whose thread is killed for a neighbour", async () => {
  const { scheduler, pool } = start(
    async ({ hold, runs }, { emit }) => {
      if (runs && bump(runs) > 1) return 'finished';
      emit('begun');
      await opened(hold);
    },
    { maxThreads: 1, maxConcurrentTasks: 2, cancelGraceMs: 0 },
  );
  const hold = latch();
  const innocent = scheduler.run('work', { hold, runs: counter() });
  const stuck = rejection(scheduler.run('work', { hold }, { id: 'stuck' }));
  await nextEvent(scheduler, 'task.message', ({ taskId }) => taskId === 'stuck');
  const requeued = nextEvent(pool, 'task.requeue_required');
  scheduler.cancel('stuck');
  await Promise.all([scheduler.shutdown({ drain: 'running' }), stuck, requeued]);
  open(hold);
  expect(await innocent).toBe('finished');
});

test.each([
  [60_000, 0],
  [0, 500],
])('when a caller with delayMs %i leaves, the next keeps its own of %i', async (first, second) => {
  fakeClock();
  const starts = [];
  const scheduler = schedulerOf({ work: WorkerManager.inline(() => starts.push(performance.now())) });
  const before = performance.now();
  scheduler.run('work', 0, { id: 'first', dedupeKey: 'k', delayMs: first }).catch(() => {});
  scheduler.run('work', 0, { dedupeKey: 'k', delayMs: second });
  scheduler.cancel('first');
  await vi.advanceTimersByTimeAsync(1000);
  expect(starts).toEqual([before + second]);
});

test('a later shutdown hurries a close that waits for a setup', async () => {
  fakeClock();
  class Hanging {
    setup = () => new Promise(() => {});
    run() {}
  }
  const pool = new WorkerManager(Hanging, { minThreads: 1, cancelGraceMs: 10 });
  const scheduler = schedulerOf({ work: pool });
  scheduler.shutdown();
  await scheduler.onIdle();
  const closed = scheduler.shutdown({ drain: false });
  await vi.advanceTimersByTimeAsync(10);
  expect(pool.getWorkerIds()).toEqual([]);
  await closed;
});

test("a child process's result that waits behind the timer is no timeout", async () => {
  const { scheduler } = start((n) => n, { isolation: 'process', maxThreads: 1 });
  await scheduler.run('work', 0);
  const result = scheduler.run('work', 1, { timeoutMs: 500 });
  // From an immediate, so that timers come before the next poll for I/O.
  setImmediate(() => Atomics.wait(counter(), 0, 0, 1500));
  expect(await result).toBe(1);
});
