import * as contract from './contract/index.js';
import * as fyflow from './node_modules/fyflow-scheduler/dist/standalone/fyflow-scheduler.js';
import { tryPool } from './try-pool.js';

const libraryUrl = new URL('node_modules/fyflow-scheduler/dist/standalone/worker.js', import.meta.url).href;

const POOLS = {
  inline: (url, options) => new fyflow.WorkerManager(url, { ...options, inline: true }),
  url: (url, options) => new fyflow.WorkerManager(url, options),
  fromWorker: (url, options) =>
    url === contract.WORKER_URL
      ? fyflow.WorkerManager.fromWorker(() => new Worker('exposed-contract.js', { type: 'module' }), options)
      : POOLS.url(url, options),
};

const MODULE_POOLS = {
  inline: (url, options) => fyflow.WorkerManager.module(url, { ...options, inline: true }),
  url: (url, options) => fyflow.WorkerManager.module(url, options),
  fromWorker: (_, options) =>
    fyflow.WorkerManager.fromWorker(() => new Worker('exposed-functions.js', { type: 'module' }), options),
};

function subject(form, capabilities) {
  return {
    fyflow,
    libraryUrl,
    can: contract.CAPABILITIES[capabilities],
    createPool: POOLS[form],
    createModulePool: MODULE_POOLS[form],
  };
}

/** A pool of this file, by URL or by `fromWorker`, tried on one task. */
function tryFile(form, file, options, payload) {
  const { WorkerManager } = fyflow;
  const pool =
    form === 'fromWorker'
      ? WorkerManager.fromWorker(() => new Worker(file, { type: 'module' }), options)
      : new WorkerManager(file, { ...options, inline: form === 'inline' });
  return tryPool(fyflow, pool, payload);
}

Object.assign(globalThis, { contract, fyflow, subject, tryFile, tryPool });
