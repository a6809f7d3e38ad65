import { Exposure } from '@fyflow/core/guest';
import type { Exposed, WorkerClass } from '@fyflow/core/worker';
import { serve } from './serve.ts';

const exposure = /* @__PURE__ */ new Exposure();

/**
 * Offers this class, or these functions, to the pool that made this worker with `WorkerManager.fromWorker`.
 * Outside a worker it does nothing, so a page can import the same file to run the class inline.
 *
 * @example
 * expose({ thumbnail, probe });
 */
export function expose(worker: WorkerClass | Exposed): void {
  if (exposure.offer(worker) && typeof DedicatedWorkerGlobalScope === 'function') serve(() => exposure.load());
}
