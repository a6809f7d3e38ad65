import assert from 'node:assert/strict';
import type * as Fyflow from 'fyflow-scheduler';
import { compiled } from '../harness/compiled.ts';
import type { Job, Numbered } from '../work/jobs.ts';
import { spawnChildren } from '../work/spawn-children.ts';
import { AT_ONCE, collect, type Driver, type Pool, THREADS } from './driver.ts';

type Library = typeof Fyflow;
type TaskJob = (payload: Numbered, context: Fyflow.TaskWorkerContext) => ReturnType<Job>;

/** How a contestant of ours differs from the default options. */
export interface Setup {
  /** Ends the contestant's name. */
  label?: string;
  /** Every pool takes all of them. */
  groups?(library: Library): Record<string, Fyflow.ResourceGroup>;
  task?(payload: Numbered): Fyflow.TaskOptions;
  pool?: Fyflow.WorkerManagerOptions & Fyflow.NodeThreadOptions;
  scheduler?: Fyflow.FyflowSchedulerOptions;
  /** Tasks are dealt out over this many pools. */
  pools?: number;
  /** Inline only: wraps the job in one that uses its context. */
  wrap?(job: Job): TaskJob;
  /** Adds listeners. What it returns checks, at the end, what they heard. */
  watch?(scheduler: Fyflow.FyflowScheduler, pool: Fyflow.WorkerManager): () => void;
  /** Its tasks spawn their children. */
  spawns?: boolean;
}

export type Call = 'addTask' | 'addTasks' | 'run' | 'map' | 'unordered map';

function submitting(call: Call, library: Library, scheduler: Fyflow.FyflowScheduler, setup: Setup): Pool {
  const { FyflowTask } = library;
  const { task: optionsOf, pools = 1 } = setup;
  const names = poolNames(pools);
  const poolOf = (payload: Numbered) => names[pools === 1 ? 0 : payload.n % pools] as string;
  let ids = 0;
  const taskOf = (payload: Numbered) =>
    new FyflowTask({ id: `task-${ids++}`, workerType: poolOf(payload), payload, ...optionsOf?.(payload) });
  const addTask = (payload: Numbered) => scheduler.addTask(taskOf(payload), { createPromise: true });
  const run: Pool['run'] = (payload, transfer) =>
    scheduler.run(poolOf(payload), payload, transfer ? { transfer } : optionsOf?.(payload));

  if (setup.spawns) {
    const runTree = async (root: Numbered) => {
      const task = taskOf(root);
      const results: Numbered[] = [];
      const keep = ({ detail }: { detail: Fyflow.FyflowTask }) => {
        results[detail.result.n] = detail.result;
      };
      scheduler.addEventListener('task.completed', keep);
      scheduler.addTask(task);
      await task.onCompleteDescendants();
      scheduler.removeEventListener('task.completed', keep);
      return results;
    };
    return { run, runTree };
  }
  if (call === 'run') return { run };
  if (call === 'addTask') return { run: addTask };
  if (call === 'addTasks') {
    return {
      run: addTask,
      runAll: (payloads) => Promise.all(scheduler.addTasks(payloads.map(taskOf), { createPromise: true })),
    };
  }
  const ordered = call === 'map';
  const stream = (payloads: Iterable<Numbered>) => scheduler.map(poolOf({ n: 0 }), payloads, { ordered });
  return { run, stream, runAll: (payloads) => collect(stream(payloads), payloads.length), isUnordered: !ordered };
}

const poolNames = (count: number) => Array.from({ length: count }, (_, index) => `pool-${index}`);

const driver =
  (
    makePool: (library: Library, job: Job, setup: Setup, options: Fyflow.WorkerManagerOptions) => Fyflow.WorkerManager,
  ) =>
  (call: Call, setup: Setup = {}): Driver => ({
    name: `fyflow ${call}${setup.label ? `, ${setup.label}` : ''}`,
    async open(job) {
      const library = await import('fyflow-scheduler');
      const groups = setup.groups?.(library) ?? {};
      const options = { groups: Object.keys(groups), ...setup.pool };
      const pools = poolNames(setup.pools ?? 1).map((name) => [name, makePool(library, job, setup, options)] as const);
      const scheduler = new library.FyflowScheduler(Object.fromEntries(pools), groups, setup.scheduler);
      const checks = pools.map(([, pool]) => setup.watch?.(scheduler, pool));
      return {
        ...submitting(call, library, scheduler, setup),
        async close() {
          await scheduler.shutdown();
          for (const check of checks) check?.();
          for (const [id, { totalAcquired }] of Object.entries(scheduler.getResourceStats())) {
            assert.equal(totalAcquired, scheduler.stats.done, `group "${id}" did not admit every task`);
          }
        },
      };
    },
  });

export const onThreads = driver(({ WorkerManager }, _job, { spawns }, options) => {
  const script = compiled(spawns ? 'fyflow-tree-worker.js' : 'fyflow-worker.js');
  return new WorkerManager(script, { maxThreads: THREADS, ...options });
});

/** The same job, as the default export of a module. */
export const onModule = driver(({ WorkerManager }, _job, _setup, options) =>
  WorkerManager.module(compiled('function-worker.js'), { maxThreads: THREADS, ...options }),
);

export const inline = driver(({ WorkerManager }, job, { spawns, wrap }, options) =>
  WorkerManager.inline(spawns ? spawnChildren : (wrap?.(job) ?? job), { maxConcurrentTasks: AT_ONCE, ...options }),
);

export const limited: Driver = {
  name: 'fyflow, createLimiter',
  async open(job) {
    const limit = (await import('fyflow-scheduler')).createLimiter(AT_ONCE);
    return { run: (payload) => limit(() => job(payload)) };
  },
};
