export * from '@fyflow/core';
// By name, so that a worker which imports only this bundles nothing else.
export { BaseWorker } from '@fyflow/core/worker';
export * from '@fyflow/limits';
export { expose, ThreadWrapper, type WebFactoryOptions, WorkerManager } from '@fyflow/runtime-web';
