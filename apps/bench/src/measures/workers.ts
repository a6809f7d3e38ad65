import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { FyflowScheduler } from 'fyflow-scheduler';
import { THREADS } from '../drivers/driver.ts';
import { compiled } from '../harness/compiled.ts';
import type { Contestant } from '../harness/suite.ts';
import { counted } from '../work/workloads.ts';
import { liveBytes } from './heap.ts';

const WARM_UP = 10_000;

async function open(): Promise<FyflowScheduler> {
  const { FyflowScheduler, WorkerManager } = await import('fyflow-scheduler');
  return new FyflowScheduler({ jobs: WorkerManager.module(compiled('jobs-worker.js'), { maxThreads: THREADS }) });
}

async function rateOf(work: (size: number) => Promise<number>, size: number): Promise<{ value: number }> {
  await work(WARM_UP);
  const start = performance.now();
  assert.equal(await work(size), size);
  return { value: (1000 * size) / (performance.now() - start) };
}

async function countOf(values: AsyncIterable<unknown>): Promise<number> {
  let count = 0;
  for await (const value of values) if (value !== count++) assert.fail(`value ${count - 1} is ${value}`);
  return count;
}

export const streamed = (size: number): Contestant => ({
  work: `${counted(size)} values from a thread`,
  name: 'fyflow stream',
  unit: 'tasks/s',
  async measure() {
    const scheduler = await open();
    return rateOf((to) => countOf(scheduler.stream('jobs', to, { fn: 'count' })), size);
  },
});

export const transferredStream = (size: number): Contestant => ({
  ...streamed(size),
  name: 'a transferred ReadableStream',
  measure() {
    const worker = new Worker(compiled('readable-worker.js'));
    return rateOf(async (to) => {
      worker.postMessage(to);
      return countOf((await once(worker, 'message'))[0]);
    }, size);
  },
});

/** How much the host's heap grows. */
export const behindSlowConsumer = (size: number): Contestant => ({
  work: `${counted(size)} values, with a pause at every 1,000th`,
  name: 'fyflow stream',
  unit: 'B',
  isSteady: true,
  async measure() {
    const heaps: number[] = [];
    for await (const value of (await open()).stream('jobs', size, { fn: 'count' })) {
      if (value % 1000 === 0) await sleep(2);
      if (value % (size / 10) === size / 20) heaps.push(liveBytes());
    }
    return { value: Math.max(0, Math.max(...heaps) - (heaps[0] as number)) };
  },
});

export const recursion = (size: number): Contestant => ({
  work: `${counted(size)} calls of a recursion`,
  name: 'fyflow context.run',
  unit: 'tasks/s',
  async measure() {
    const scheduler = await open();
    let most = 0;
    const watch = setInterval(() => (most = Math.max(most, scheduler.stats.running + scheduler.stats.queued)), 5);
    const { value } = await rateOf((calls) => scheduler.run('jobs', calls, { fn: 'split' }), size);
    clearInterval(watch);
    return { value, note: `at most ${most} tasks at once` };
  },
});
