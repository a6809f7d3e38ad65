import type { WorkerPool } from '@fyflow/core';
import { bindRuntime, ThreadWrapper, type WorkerManagerConstructor } from '@fyflow/core/host';
import { NODE_CHECKS, type NodeThreadOptions, workerOptions } from './options.ts';
import { ThreadConnection } from './thread-connection.ts';

export { type NodeThreadOptions, ThreadWrapper };

export type WorkerManager<Payload = any, Result = any> = WorkerPool<Payload, Result>;

/** A pool of workers, inline or on Node's worker threads. */
export const WorkerManager: WorkerManagerConstructor<NodeThreadOptions> =
  /* @__PURE__ */ bindRuntime<NodeThreadOptions>({
    checks: NODE_CHECKS,
    launcher: (url, settings) => (spec, events) =>
      new ThreadWrapper(
        (_, link) => new ThreadConnection(workerOptions(settings, spec), link),
        url as string,
        spec,
        events,
      ),
  });
