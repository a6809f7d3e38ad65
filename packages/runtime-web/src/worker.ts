import { callback } from '@fyflow/core/support';
import type { WorkerClass } from '@fyflow/core/worker';
import { serve } from './serve.ts';

/**
 * Offers this class to the pool that made this worker with `WorkerManager.fromWorker`.
 * Outside a worker it does nothing, so a page can import the same file to run the class inline.
 */
export function expose(worker: WorkerClass): void {
  callback('The class to expose', worker);
  if (typeof DedicatedWorkerGlobalScope === 'function') serve(() => worker);
}
