import type { WorkerPool } from '@fyflow/core';
import { bindRuntime, ThreadWrapper, type WorkerManagerConstructor } from '@fyflow/core/host';
import { launcher } from './launcher.ts';
import { NODE_CHECKS, type NodeThreadOptions } from './options.ts';

export { expose } from './worker.ts';
export { type NodeThreadOptions, ThreadWrapper };

export type WorkerManager<Payload = any, Result = any> = WorkerPool<Payload, Result>;

/** A pool of workers: inline, on worker threads or in child processes. */
export const WorkerManager: WorkerManagerConstructor<NodeThreadOptions> =
  /* @__PURE__ */ bindRuntime<NodeThreadOptions>({ checks: NODE_CHECKS, launcher });
