import { randomInt } from 'node:crypto';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { ConcurrentLimitGroup, FyflowScheduler, WorkerManager } from 'fyflow-scheduler';
import { expect, onTestFinished, test } from 'vitest';

const TASKS = 1_000_000;
const DEATHS = 200;
const STUCK_TASKS = 40;
const CALLERS = 1000;
/** Four bytes kept of each task would pass this. */
const MOST_HEAP_GROWTH = 3_000_000;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

function heapUsed(): number {
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

/** What a task is to do, and what is done to it. Threads make the timing random, so no seed could replay a run. */
function planFor(index: number) {
  if (index % (TASKS / DEATHS) === 2500) {
    const does = ['exits', 'throws', 'rejects'][randomInt(3)];
    return { pool: does === 'exits' && randomInt(2) ? 'sharing' : 'alone', does };
  }
  if (index % (TASKS / STUCK_TASKS) === 100)
    return { pool: 'alone', does: randomInt(2) ? 'spins' : 'hangs', timeoutMs: 10 };
  return {
    pool: randomInt(4) ? 'alone' : 'sharing',
    does: randomInt(8) ? 'returns' : 'yields',
    timeoutMs: randomInt(50) ? undefined : 1,
    cancelsAfterMs: randomInt(50) ? undefined : randomInt(20),
    priority: randomInt(500) ? undefined : 1,
    workerGroups: randomInt(500) ? undefined : ['two'],
  };
}

test('a million tasks on real threads each settle once, through 200 deaths, cancels and timeouts', async () => {
  const shared = (length: number) => new Uint8Array(new SharedArrayBuffer(length));
  const books = { starts: shared(TASKS), published: shared(TASKS), reruns: new Int32Array(new SharedArrayBuffer(4)) };
  const url = new URL('./chaos-worker.js', import.meta.url);
  const pools = {
    alone: new WorkerManager(url, { maxThreads: 2, cancelGraceMs: 50, config: { ...books, isAlone: true } }),
    sharing: new WorkerManager(url, { maxThreads: 1, maxConcurrentTasks: 4, config: books }),
  };
  const scheduler = new FyflowScheduler<any>(pools, { two: new ConcurrentLimitGroup(2) });
  onTestFinished(() => scheduler.shutdown({ drain: false }));

  const endings = new Uint8Array(TASKS);
  const counts = { settled: 0, done: 0, CancelledError: 0, TimeoutError: 0, deaths: 0, requeues: 0 };
  const wrong: unknown[] = [];
  for (const type of ['task.completed', 'task.failed', 'task.cancelled'] as const)
    scheduler.addEventListener(type, ({ detail }) => endings[detail.payload.index]++);
  scheduler.addEventListener('scheduler.error', ({ detail }) => wrong.push(detail));
  for (const pool of Object.values(pools)) {
    pool.addEventListener('worker.failed', () => counts.deaths++);
    pool.addEventListener('task.requeue_required', () => counts.requeues++);
    pool.addEventListener('worker.restart_limit_exceeded', ({ detail }) => wrong.push(detail));
  }

  async function runOne(index: number) {
    const { pool, does, cancelsAfterMs, ...options } = planFor(index) as any;
    const id = cancelsAfterMs === undefined ? undefined : `task-${index}`;
    const timer = id && setTimeout(() => scheduler.cancel(id), cancelsAfterMs);
    try {
      const result = await scheduler.run(pool, { index, does }, { ...options, id });
      if (result.index !== index) wrong.push({ index, result });
      counts.done++;
    } catch (error) {
      const hasCause = { CancelledError: id, TimeoutError: options.timeoutMs }[error.name];
      if (hasCause) counts[error.name]++;
      else wrong.push({ index, error });
    }
    clearTimeout(timer);
  }

  const heap: number[] = [];
  let next = 0;
  async function caller() {
    while (next < TASKS) {
      await runOne(next++);
      if (++counts.settled % (TASKS / 10) === 0) heap.push(heapUsed());
    }
  }
  await Promise.all(Array.from({ length: CALLERS }, caller));
  await scheduler.shutdown();
  console.log(counts, `heap in MB: ${heap.map((bytes) => (bytes / 1e6).toFixed(1)).join(' ')}`);

  expect(wrong).toEqual([]);
  expect(endings.findIndex((count) => count !== 1)).toBe(-1);
  expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: counts.done, failed: TASKS - counts.done });
  expect(scheduler.getResourceMetrics().two.running).toBe(0);
  expect(counts.deaths).toBe(DEATHS);
  expect(counts.CancelledError).toBeGreaterThan(0);
  expect(counts.TimeoutError).toBeGreaterThanOrEqual(STUCK_TASKS);

  expect(books.published.reduce((sum, flag) => sum + flag, 0)).toBeGreaterThan(counts.done * 0.99);
  expect(books.reruns[0]).toBe(0);
  expect(books.starts.reduce((sum, count) => sum + Math.max(0, count - 1), 0)).toBeLessThanOrEqual(counts.requeues);
  // The last sample is taken with no task left.
  expect(Math.max(...heap.slice(1, -1)) - heap[0]).toBeLessThan(MOST_HEAP_GROWTH);
});
