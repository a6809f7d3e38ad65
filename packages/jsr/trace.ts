import './deno-only.ts';

export * from 'fyflow-scheduler/trace';
