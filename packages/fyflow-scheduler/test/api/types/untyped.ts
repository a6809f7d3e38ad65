import type {
  AddTaskOptions,
  BaseWorkerContext,
  FyflowSchedulerOptions,
  KeyedRateLimitGroupOptions,
  KeyedTaskLike,
  ProgressData,
  RateWindow,
  ResourceGroup,
  ResourceGroupMetrics,
  ResourceGroupStats,
  SpawnTaskConfig,
  TaskWorkerContext,
  WorkerConfig,
  WorkerContext,
  WorkerInstanceState,
  WorkerInterface,
  WorkerManagerOptions,
  WorkerStatus,
} from 'fyflow-scheduler';
import {
  BaseWorker,
  ConcurrentLimitGroup,
  FyflowScheduler,
  FyflowTask,
  InlineWrapper,
  KeyedRateLimitGroup,
  RateLimitGroup,
  ThreadWrapper,
  WorkerManager,
  WorkerTerminationError,
} from 'fyflow-scheduler';
import { exactly } from './exactly.ts';

declare const url: string;

export const wrappers = [InlineWrapper, ThreadWrapper];

export class Scaler extends BaseWorker implements WorkerInterface {
  private scale: number;

  constructor(config: WorkerConfig = {}, workerContext?: BaseWorkerContext) {
    super(config, workerContext);
    this.scale = (config as any).scale ?? 1;
  }

  async setup(): Promise<void> {}
  async teardown(): Promise<void> {}

  async run(payload: any, context?: TaskWorkerContext): Promise<any> {
    const child: SpawnTaskConfig = { id: 'child', workerType: 'Scaler', payload: {}, workerGroups: ['cpu'] };
    context?.spawnTask(child);
    context?.sendProgress(0.1, 'begun');
    exactly<WorkerContext | undefined>()(context);
    this.workerContext?.terminateWithError(new Error('worn out'), { canRestart: true });
    return payload.amount * this.scale;
  }
}

const windows: RateWindow[] = [{ limit: 5, windowMs: 100 }];
const keyed: KeyedRateLimitGroupOptions = { id: 'keyed', keyFrom: (t: KeyedTaskLike) => t.limitKey, idleKeyTtlMs: 1 };
const perHost = new KeyedRateLimitGroup(windows, { keyFrom: (t) => t.payload.host });
const groups: Record<string, ResourceGroup> = {
  cpu: new ConcurrentLimitGroup(2, 'cpu'),
  rate: new RateLimitGroup(windows, 'rate'),
  keyed: new KeyedRateLimitGroup(windows, keyed),
  perHost,
  plain: {
    canRun: () => true,
    onStart() {},
    onFinish() {},
    getMetrics: () => ({ limit: 1, running: 0, available: 1, utilization: 0 }),
  },
};
const poolOptions: WorkerManagerOptions = {
  maxThreads: 1,
  maxConcurrentTasks: 1,
  inline: false,
  config: { scale: 2 },
  groups: ['cpu'],
  idleTimeout: 0,
  requeueFailedTasks: true,
  maxWorkerRestarts: 1,
};
const pool: WorkerManager = new WorkerManager(url, poolOptions);
const pools: Record<string, WorkerManager> = { Scaler: pool };
const options: FyflowSchedulerOptions = { maxCompletedTasks: 1, periodicRetryIntervalMs: 1 };
export const annotated: FyflowScheduler[] = [
  new FyflowScheduler(pools, groups, options),
  new FyflowScheduler({ count: WorkerManager.inline((text: string) => text.length) }),
];

const scheduler = new FyflowScheduler({
  Scaler: new WorkerManager(url, { inline: true }),
  Other: new WorkerManager(url),
});
const task: FyflowTask = new FyflowTask({
  id: 'a',
  workerType: 'Scaler',
  payload: { amount: 1 },
  optional: true,
  retryPolicy: { maxRetries: 1, backoffMs: 1 },
  workerGroups: ['cpu'],
  limitKey: 'k',
  handleRejection: false,
});
const tasks = [1, 2].map((n) => new FyflowTask({ id: `t${n}`, workerType: 'Scaler', payload: n }));
const addOptions: AddTaskOptions = { createPromise: true };

try {
  exactly<any>()(await scheduler.addTask(task, { createPromise: true }));
  exactly<any>()(
    await scheduler.addTask(new FyflowTask({ id: 'b', workerType: 'X', payload: 1 }), { createPromise: true }),
  );
  exactly<any[]>()(await Promise.all(scheduler.addTasks(tasks, { createPromise: true }) as Promise<any>[]));
  await scheduler.addTask(task, addOptions);
  exactly<any>()(await scheduler.run('Other', { anything: true }));
  exactly<any>()(await task.onCompleteDescendants());
} catch (error) {
  if (error instanceof WorkerTerminationError) exactly<boolean | undefined>()(error.metadata.canRestart);
}

exactly<Record<string, ResourceGroupMetrics>>()(scheduler.getResourceMetrics());
exactly<Record<string, ResourceGroupStats>>()(scheduler.getResourceStats());
exactly<Map<string, FyflowTask>>()(scheduler.tasks);
exactly<'queued' | 'running' | 'done' | 'failed'>()('' as keyof typeof scheduler.stats);
exactly<number[]>()([perHost.getMetrics().activeKeys, perHost.getKeyMetrics('a').running]);
exactly<string[]>()(perHost.getActiveKeys());
exactly<'initializing' | 'healthy' | 'busy' | 'failed' | 'terminated'>()('' as WorkerInstanceState);

scheduler.addEventListener('task.progress', (e) => exactly<ProgressData>()(e.detail));
scheduler.addEventListener('task.completed', (e) => console.log(e.detail.result.anything, e.detail.payload.anything));
scheduler.addEventListener('task.failed', (e: any) => console.log(e.detail));
scheduler.addEventListener('task.failed', (e: Event) => console.log(e.type));
pool.addEventListener('worker.failed', async (e) => {
  exactly<WorkerStatus | null>()(pool.getWorkerStatus(e.detail.workerId));
  exactly<boolean>()(await pool.restartWorker(e.detail.workerId, { fresh: true }));
  exactly<boolean>()(await pool.updateWorkerConfig(e.detail.workerId, { scale: 3 }));
  exactly<Map<string, WorkerStatus>>()(pool.getAllWorkerStatuses());
});
export const targets: EventTarget[] = [scheduler, pool];
exactly<Promise<void>>()(scheduler.shutdown());
