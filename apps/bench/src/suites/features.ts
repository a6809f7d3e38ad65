import assert from 'node:assert/strict';
import type { Driver } from '../drivers/driver.ts';
import { inline, onThreads, type Setup } from '../drivers/fyflow.ts';
import { processPeers } from '../drivers/thread-peers.ts';
import type { Row, Suite } from '../harness/suite.ts';
import { throughput, throughputs } from '../measures/throughput.ts';
import { counted, instants, noops, tree, type Workload } from '../work/workloads.ts';
import { versus } from './versus.ts';

const FEW = 1000;
const MANY = 1_000_000;

const listeners: Setup = {
  label: 'listeners',
  watch(scheduler, pool) {
    let heard = 0;
    const count = () => heard++;
    // These four fire for every task; the others cost nothing until a task fails, spawns or reports.
    scheduler.addEventListener('task.running', count);
    scheduler.addEventListener('task.completed', count);
    pool.addEventListener('task.started', count);
    pool.addEventListener('task.completed', count);
    for (const name of ['task.failed', 'task.progress', 'task.spawn_request'] as const) {
      scheduler.addEventListener(name, count);
      pool.addEventListener(name, count);
    }
    for (const name of [
      'task.retrying',
      'task.cancelled',
      'task.user_action',
      'task.spawn_failed',
      'task.message',
    ] as const) {
      scheduler.addEventListener(name, count);
    }
    scheduler.addEventListener('scheduler.completed', () => {});
    return () => assert.equal(heard, 4 * scheduler.stats.done);
  },
};

const progress: Setup = {
  label: 'progress',
  wrap: (job) => (payload, context) => {
    context.sendProgress(0.5);
    return job(payload);
  },
  watch(scheduler) {
    let heard = 0;
    scheduler.addEventListener('task.progress', () => heard++);
    return () => assert.equal(heard, scheduler.stats.done);
  },
};

// Made once: capturing a stack would cost more than the retry.
const flake = new Error('first attempt');

const retries: Setup = {
  label: 'retries, one task in ten',
  task: () => ({ retryPolicy: { maxRetries: 1 } }),
  wrap: (job) => (payload, context) =>
    payload.n % 10 === 0 && context.attempt === 1 ? Promise.reject(flake) : job(payload),
};

const { signal } = new AbortController();

const setups: Setup[] = [
  listeners,
  progress,
  retries,
  { label: 'timeouts', task: () => ({ timeoutMs: 60_000 }) },
  { label: 'one signal', task: () => ({ signal }) },
  { label: 'dedupe keys', task: ({ n }) => ({ dedupeKey: `key-${n}` }) },
  { label: 'maxCompletedTasks', scheduler: { maxCompletedTasks: 500 } },
  { label: '100 pools', pools: 100 },
];

/** Under n log n, the cost of a task grows no faster than the logarithm of their number. */
const growth = (label: string, work: (count: number) => Workload, driver: Driver, from = FEW): Row => ({
  name: `${label}, growth from ${counted(from)}`,
  ours: throughput(work(MANY), driver),
  rivals: [throughput(work(from), driver)],
  target: { ratio: Math.log(from) / Math.log(MANY) },
});

/** A thousand tasks die young and fit the processor's cache, so the step from a tenth shows the algorithm alone. */
const growths = (label: string, work: (count: number) => Workload, driver: Driver): Row[] =>
  [FEW, MANY / 10].map((from) => growth(label, work, driver, from));

function inlineRows(setup: Setup, work: (count: number) => Workload = instants): Row[] {
  const driver = inline('addTask', setup);
  const cost = (count: number): Row => ({
    ...versus(`${setup.label}, ${counted(count)} tasks`, instants(count), driver, [inline('addTask')], 1 / 3),
    ours: throughput(work(count), driver),
  });
  return [cost(FEW), cost(MANY), ...growths(`${setup.label}`, work, driver)];
}

const processes = onThreads('run', { label: 'processes', pool: { isolation: 'process' } });

/** What each option costs: inline tasks may become three times slower, and nothing may grow faster than n log n. */
export const features: Suite = {
  name: 'features',
  rows: [
    ...growths('no options', instants, inline('addTask')),
    ...setups.flatMap((setup) => inlineRows(setup)),
    ...inlineRows({ label: 'onCompleteDescendants', spawns: true }, tree),
    growth('process isolation', noops, processes),
    {
      name: 'process isolation, against tinypool',
      ours: throughput(noops(FEW), processes),
      rivals: throughputs(noops(FEW), processPeers),
    },
  ],
};
