import * as fyflow from 'fyflow-scheduler';
import { recordTrace } from 'fyflow-scheduler/trace';
import { tryPool } from '../try-pool.js';
import DurationWorker from './duration-worker.js';

const { WorkerManager } = fyflow;
const importFree = new URL('./import-free-worker.js', import.meta.url).href;
const unbundled = new URL('./unbundled-worker.js', import.meta.url).href;

const POOLS = {
  fromWorker: () =>
    WorkerManager.fromWorker(() => new Worker(new URL('./duration-worker.js', import.meta.url), { type: 'module' })),
  'class, inline': () => new WorkerManager(DurationWorker),
  'import-free URL': () => new WorkerManager(importFree),
  'import-free URL, inline': () => new WorkerManager(importFree, { inline: true }),
  'unbundled URL': () => new WorkerManager(unbundled),
  'unbundled URL, inline': () => new WorkerManager(unbundled, { inline: true }),
};

globalThis.app = { recordTrace, run: (name) => tryPool(fyflow, POOLS[name](), '2m') };
