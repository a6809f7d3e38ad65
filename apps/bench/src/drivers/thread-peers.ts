import type { ThreadPoolOptions } from 'poolifier';
import { compiled } from '../harness/compiled.ts';
import type { Numbered } from '../work/jobs.ts';
import { type Driver, THREADS } from './driver.ts';

type PiscinaOptions = ConstructorParameters<typeof import('piscina').Piscina>[0];
type TinypoolOptions = ConstructorParameters<typeof import('tinypool').Tinypool>[0];
type WorkerpoolOptions = import('workerpool').WorkerPoolOptions;

const piscina = (setting: string, options?: PiscinaOptions, feed?: number): Driver => ({
  name: `piscina, ${setting}`,
  async open() {
    const { Piscina } = await import('piscina');
    const pool = new Piscina({ filename: compiled('function-worker.js'), maxThreads: THREADS, ...options });
    return {
      run: (payload, transferList) => (transferList ? pool.run(payload, { transferList }) : pool.run(payload)),
      feed,
      close: () => pool.destroy(),
    };
  },
});

const tinypool = (setting: string, options?: TinypoolOptions, feed?: number): Driver => ({
  name: `tinypool, ${setting}`,
  async open() {
    const { Tinypool } = await import('tinypool');
    const pool = new Tinypool({ filename: compiled('function-worker.js'), maxThreads: THREADS, ...options });
    return {
      run: (payload, transferList) => (transferList ? pool.run(payload, { transferList }) : pool.run(payload)),
      feed,
      close: () => pool.destroy(),
    };
  },
});

const poolifier = (setting: string, options?: ThreadPoolOptions, feed?: number): Driver => ({
  name: `poolifier, ${setting}`,
  async open() {
    const { FixedThreadPool } = await import('poolifier');
    const pool = new FixedThreadPool<Numbered, Numbered>(THREADS, compiled('poolifier-worker.js'), options);
    return {
      run: (payload, transfer) => pool.execute(payload, undefined, undefined, transfer),
      feed,
      close: () => pool.destroy(),
    };
  },
});

const workerpool = (setting: string, options?: WorkerpoolOptions, feed?: number): Driver => ({
  name: `workerpool, ${setting}`,
  async open() {
    const { default: library } = await import('workerpool');
    const pool = library.pool(compiled('workerpool-worker.js'), { maxWorkers: THREADS, ...options });
    return {
      run: (payload, transfer) => pool.exec('job', [payload], transfer && { transfer }) as unknown as Promise<Numbered>,
      feed,
      close: () => pool.terminate(),
    };
  },
});

const kept = { minThreads: THREADS };
const untimed = { ...kept, recordTiming: false };
const leastUsed = { enableEvents: false, workerChoiceStrategy: 'LEAST_USED' } as const;

/**
 * No one tuning wins everywhere: a deep pipeline suits short tasks, and a shallow one long or uneven ones.
 * All four are faster when fed a few hundred tasks at a time than when handed the whole batch, workerpool and
 * tinypool by about three times. Turning Atomics off and poolifier's own task queue gained nothing.
 */
export const threadPeers: Driver[] = [
  piscina('defaults'),
  piscina('32 a thread, fed 512', { ...untimed, concurrentTasksPerWorker: 32 }, 512),
  piscina('2 a thread, fed 64', { ...untimed, concurrentTasksPerWorker: 2 }, 64),
  tinypool('defaults'),
  tinypool('256 a thread, fed 512', { ...kept, concurrentTasksPerWorker: 256 }, 512),
  poolifier('defaults'),
  poolifier('least used, fed 512', leastUsed, 512),
  poolifier('least used, fed 16', leastUsed, 16),
  workerpool('defaults'),
  workerpool('kept, fed 512', { minWorkers: 'max', workerType: 'thread' }, 512),
];

export const piscinaOnOneThread: Driver[] = [1, 32, 512].map((concurrentTasksPerWorker) =>
  piscina(`one thread, ${concurrentTasksPerWorker} at once`, {
    ...untimed,
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker,
  }),
);

const forked = { ...kept, runtime: 'child_process', env: process.env as Record<string, string> } as const;

export const processPeers: Driver[] = [
  tinypool('processes', forked),
  tinypool('processes, 256 each, fed 512', { ...forked, concurrentTasksPerWorker: 256 }, 512),
];

/** Those that keep up over a very long batch of short tasks. */
export const deepPeers: Driver[] = threadPeers.filter(
  ({ name }) => name.endsWith('fed 512') && !name.startsWith('workerpool'),
);
