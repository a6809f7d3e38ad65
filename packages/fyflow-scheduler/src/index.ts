// For a resolver that names no runtime. Its code is the web's. Its types also take Node's options, because
// TypeScript's `bundler` resolution comes here for programs that run on Node too.
import type { WorkerManagerConstructor } from '@fyflow/core/host';
import type { NodeThreadOptions } from '@fyflow/runtime-node';
import { type WebFactoryOptions, WorkerManager as WebWorkerManager } from '@fyflow/runtime-web';

export * from '@fyflow/core';
// By name, so that a worker which imports only this bundles nothing else.
export { BaseWorker } from '@fyflow/core/worker';
export * from '@fyflow/limits';
export { expose, ThreadWrapper } from '@fyflow/runtime-web';
export type { NodeThreadOptions, WebFactoryOptions };

/** A pool of workers, by what its tasks take and give. */
export type WorkerManager<Payload = any, Result = any> = WebWorkerManager<Payload, Result>;

/** A pool of workers, inline or on threads. */
export const WorkerManager: WorkerManagerConstructor<NodeThreadOptions, WebFactoryOptions> = WebWorkerManager;
