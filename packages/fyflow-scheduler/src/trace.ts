export * from '@fyflow/core/trace';
