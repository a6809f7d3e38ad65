import { Exposure } from '@fyflow/core/guest';
import type { WorkerClass } from '@fyflow/core/worker';
import { serve } from './serve.ts';

const exposure = /* @__PURE__ */ new Exposure();

/**
 * Offers this class to the pool that made this worker with `WorkerManager.fromWorker`.
 * Outside a worker it does nothing, so a page can import the same file to run the class inline.
 */
export function expose(worker: WorkerClass): void {
  if (exposure.offer(worker) && typeof DedicatedWorkerGlobalScope === 'function') serve(() => exposure.load());
}
