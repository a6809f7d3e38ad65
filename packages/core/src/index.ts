import { bindRuntime, type WorkerManagerConstructor } from './api/worker-manager.ts';
import type { WorkerPool } from './api/worker-pool.ts';

export type { Cloned, TaskFunction } from './api/pool-types.ts';
export {
  type AddTaskOptions,
  type CancelOptions,
  FyflowScheduler,
} from './api/scheduler.ts';
export type { PoolProxy, TaskOf } from './api/scheduler-types.ts';
export type { WorkerPool } from './api/worker-pool.ts';
export type { DetailEvent } from './base/emitter.ts';
export type { RetryPolicy } from './base/options/retry-policy.ts';
export type { FyflowTaskConfig, TaskOptions } from './base/options/task-options.ts';
export type { PayloadOf, ResultOf } from './base/options/typed.ts';
export type {
  GroupListener,
  KeyedTaskLike,
  ResourceGroup,
  ResourceGroupMetrics,
  ResourceGroupStats,
  Setback,
  Usage,
} from './base/resource-group.ts';
export type { Explanation } from './features/explain/explain.ts';
export type * from './features/inspect/inspection.ts';
export type { MapOptions, Settled } from './features/map/map-options.ts';
export type { Distribution } from './features/metrics/histogram.ts';
export type { PoolMetrics } from './features/metrics/meter.ts';
export type { ShutdownOptions } from './features/shutdown/shutdown.ts';
export type { FyflowSchedulerOptions } from './kernel/kernel.ts';
export type { SchedulerEvents, Stall } from './kernel/scheduler-events.ts';
export { FyflowTask, type SchedulerStats, type TaskState } from './kernel/task.ts';
export type { WaitReason } from './kernel/wait-reason.ts';
export * from './worker.ts';
export { InlineWrapper } from './workers/inline-wrapper.ts';
export type { ProgressData, WorkerManagerEvents } from './workers/pool/pool-events.ts';
export type { BatchOptions, WorkerManagerOptions } from './workers/pool/pool-options.ts';
export type { WorkerInstanceState, WorkerStatus } from './workers/pool/worker-status.ts';

/** A pool of workers, by what its tasks take and give. */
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
