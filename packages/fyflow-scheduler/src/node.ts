export * from '@fyflow/core';
export * from '@fyflow/limits';
export { type NodeThreadOptions, ThreadWrapper, WorkerManager } from '@fyflow/runtime-node';
