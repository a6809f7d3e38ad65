// For a resolver that names no runtime. Its code is the web's. Its types also take Node's options, because
// TypeScript's `bundler` resolution comes here for programs that run on Node too.
import type { WorkerManagerConstructor } from '@fyflow/core/host';
import type { NodeThreadOptions } from '@fyflow/runtime-node';
import { WorkerManager as WebWorkerManager } from '@fyflow/runtime-web';

export * from '@fyflow/core';
export * from '@fyflow/limits';
export { expose, ThreadWrapper, type WebFactoryOptions } from '@fyflow/runtime-web';
export type { NodeThreadOptions };

export type WorkerManager<Payload = any, Result = any> = WebWorkerManager<Payload, Result>;

/** A pool of workers, inline or on threads. */
export const WorkerManager: WorkerManagerConstructor<NodeThreadOptions> = WebWorkerManager;
