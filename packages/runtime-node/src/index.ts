import type { WorkerPool } from '@fyflow/core';
import { bindRuntime, ThreadWrapper, type WorkerManagerConstructor } from '@fyflow/core/host';
import { builtin } from './builtin.ts';
import { launcher } from './launcher.ts';
import { loadWorker } from './load-worker.ts';
import { FACTORY_CHECKS, type FactoryOptions, NODE_CHECKS, type NodeThreadOptions } from './options.ts';

export { expose } from './worker.ts';
export { type NodeThreadOptions, ThreadWrapper };

const CHECKS = { ...NODE_CHECKS, ...FACTORY_CHECKS };

/** A pool of workers, by what its tasks take and give. */
export type WorkerManager<Payload = any, Result = any> = WorkerPool<Payload, Result>;

/** A pool of workers: inline, on worker threads or in child processes. */
export const WorkerManager: WorkerManagerConstructor<NodeThreadOptions, FactoryOptions> = /* @__PURE__ */ bindRuntime<
  NodeThreadOptions,
  FactoryOptions
>({ checks: CHECKS, launcher, load: loadWorker, cores: () => builtin('node:os').availableParallelism() });
