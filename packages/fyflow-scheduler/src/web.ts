export * from '@fyflow/core';
export * from '@fyflow/limits';
export { expose, ThreadWrapper, type WebFactoryOptions, WorkerManager } from '@fyflow/runtime-web';
