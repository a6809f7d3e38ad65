import { bindRuntime, type WorkerManagerConstructor } from './pools/worker-manager.ts';
import type { WorkerPool } from './pools/worker-pool.ts';

export type { DetailEvent } from './emitter.ts';
export type { MapOptions, Settled } from './map/map-options.ts';
export type { Distribution } from './observe/histogram.ts';
export type { PoolMetrics } from './observe/meter.ts';
export { InlineWrapper } from './pools/inline-wrapper.ts';
export type { WorkerInstanceState, WorkerStatus } from './pools/place.ts';
export type { ProgressData, WorkerManagerEvents } from './pools/pool-events.ts';
export type { WorkerManagerOptions } from './pools/pool-options.ts';
export type { Cloned, TaskFunction } from './pools/worker-manager.ts';
export type { WorkerPool } from './pools/worker-pool.ts';
export type {
  GroupListener,
  KeyedTaskLike,
  ResourceGroup,
  ResourceGroupMetrics,
  ResourceGroupStats,
} from './resource-group.ts';
export type { FyflowSchedulerOptions } from './scheduler/engine.ts';
export type { Explanation, WaitReason } from './scheduler/explain.ts';
export type { SchedulerStats } from './scheduler/ledger.ts';
export {
  type AddTaskOptions,
  type CancelOptions,
  FyflowScheduler,
  type PayloadOf,
  type ResultOf,
  type TaskOf,
} from './scheduler/scheduler.ts';
export type { SchedulerEvents } from './scheduler/scheduler-events.ts';
export type { ShutdownOptions } from './scheduler/shutdown.ts';
export type { RetryPolicy } from './tasks/retry-policy.ts';
export { FyflowTask, type TaskState } from './tasks/task.ts';
export type { FyflowTaskConfig, TaskOptions } from './tasks/task-options.ts';
export * from './worker.ts';

export type WorkerManager<Payload = any, Result = any> = WorkerPool<Payload, Result>;

/** Serves inline pools. The runtime packages export one that has threads too. */
export const WorkerManager: WorkerManagerConstructor = /* @__PURE__ */ bindRuntime({
  checks: {},
  launcher() {
    throw new TypeError(
      '@fyflow/core runs inline pools only. Pass inline: true, or import WorkerManager from fyflow-scheduler, @fyflow/runtime-node or @fyflow/runtime-web',
    );
  },
});
