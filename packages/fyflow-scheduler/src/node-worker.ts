export * from '@fyflow/core/worker';
