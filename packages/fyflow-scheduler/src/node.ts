export * from '@fyflow/core';
export * from '@fyflow/limits';
export { expose, type NodeThreadOptions, ThreadWrapper, WorkerManager } from '@fyflow/runtime-node';
