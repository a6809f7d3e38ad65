// Runs in the page: one library, set up one way, on no-op tasks.
import { wrap } from 'comlink';
import { FyflowScheduler, WorkerManager } from 'fyflow-scheduler';
import workerpool from 'workerpool';
import { type Pool, runAll, THREADS } from '../drivers/driver.ts';
import type { Numbered } from '../work/jobs.ts';

declare const Worker: new (url: string, options: { type: 'module' }) => Parameters<typeof wrap>[0];

export interface Setting {
  library: keyof typeof LIBRARIES;
  /** Tasks that one worker is given at a time. */
  perWorker?: number;
  feed?: number;
}

const WARM_UP_TASKS = 5000;

const LIBRARIES = {
  fyflow(perWorker?: number): Pool['run'] {
    const create = () => new Worker('fyflow-worker.js', { type: 'module' });
    const pool = WorkerManager.fromWorker(create, { maxThreads: THREADS, maxConcurrentTasks: perWorker });
    const scheduler = new FyflowScheduler({ pool });
    return (payload) => scheduler.run('pool', payload);
  },
  /** It has no pool, so tasks are dealt to the workers in turn. */
  comlink(): Pool['run'] {
    const workers = Array.from({ length: THREADS }, () =>
      wrap<Pool['run']>(new Worker('comlink-worker.js', { type: 'module' })),
    );
    return (payload) => (workers[payload.n % THREADS] as Pool['run'])(payload);
  },
  workerpool(): Pool['run'] {
    const pool = workerpool.pool('workerpool-worker.js', { minWorkers: 'max', maxWorkers: THREADS });
    return (payload) => pool.exec('job', [payload]) as unknown as Promise<Numbered>;
  },
};

const numbered = (length: number) => Array.from({ length }, (_, n) => ({ n }));

export async function measure({ library, perWorker, feed }: Setting, count: number) {
  const pool = { run: LIBRARIES[library](perWorker), feed };
  for (let round = 0; round < 3; round++) await runAll(pool, numbered(WARM_UP_TASKS));
  const payloads = numbered(count);
  const start = performance.now();
  const results = await runAll(pool, payloads);
  const seconds = (performance.now() - start) / 1000;
  return { seconds, results: JSON.stringify(results) };
}
