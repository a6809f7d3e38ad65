export * from '@fyflow/core/worker';
export { expose } from '@fyflow/runtime-node/worker';
