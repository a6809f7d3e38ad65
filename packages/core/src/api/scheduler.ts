/// <reference lib="esnext.disposable" preserve="true" />

import { type Checks, checkOptions, count, flag, period, record, refuse } from '../base/check.ts';
import { Emitter } from '../base/emitter.ts';
import { checkCallSettings, DEFAULT_SETTINGS, type TaskOptions } from '../base/options/task-options.ts';
import type { GroupIdOf, PayloadOf, ResultOf, Typed, Unchecked, ValueOf } from '../base/options/typed.ts';
import type { ResourceGroup, ResourceGroupMetrics, ResourceGroupStats } from '../base/resource-group.ts';
import type { Explanation } from '../features/explain/explain.ts';
import { inspect } from '../features/inspect/inspect.ts';
import type { Inspection } from '../features/inspect/inspection.ts';
import { withDescendants } from '../features/lineage/lineage.ts';
import type { Settled } from '../features/map/map-options.ts';
import { TaskStream } from '../features/map/task-stream.ts';
import type { PoolMetrics } from '../features/metrics/meter.ts';
import type { ShutdownOptions } from '../features/shutdown/shutdown.ts';
import { ValueStream } from '../features/stream/value-stream.ts';
import { type FyflowSchedulerOptions, Kernel } from '../kernel/kernel.ts';
import type { SchedulerEvents } from '../kernel/scheduler-events.ts';
import { FyflowTask, type SchedulerStats } from '../kernel/task.ts';
import type { WorkerSet } from '../workers/pool/worker-set.ts';
import { addFeatures, type Features } from './features.ts';
import { proxyOf } from './proxy.ts';
import type { PoolProxy, Source, TaskOf, TypedMapOptions, UsesGroups } from './scheduler-types.ts';
import { WorkerPool } from './worker-pool.ts';

/** The options of `addTask` and `addTasks`. */
export interface AddTaskOptions {
  /** Returns a promise for the outcome. */
  createPromise?: boolean;
}

/** The options of `cancel`. */
export interface CancelOptions {
  /** Becomes the `cause` of the `CancelledError`. */
  reason?: unknown;
  /** Also cancels all that the task has spawned. */
  descendants?: boolean;
}

const SCHEDULER_CHECKS: Checks<FyflowSchedulerOptions> = {
  maxCompletedTasks: count,
  periodicRetryIntervalMs: period,
};
const CANCEL_CHECKS: Checks<CancelOptions> = { reason: (_, reason) => reason, descendants: flag };
const NO_OPTIONS: TaskOptions = {};

/** Runs independent tasks on pools of workers, within the limits of resource groups. */
export class FyflowScheduler<
  Pools extends Record<string, WorkerPool> = any,
  Groups extends Record<string, ResourceGroup> = any,
> extends Emitter<SchedulerEvents<TaskOf<Pools>>> {
  /** The pools that it was given. */
  readonly pools: Readonly<Pools>;
  /** The groups that it was given. */
  readonly groups: Readonly<Record<string, ResourceGroup>>;
  /** @internal */
  readonly kernel: Kernel;
  readonly #features: Features;

  /**
   * The keys of the two objects are the names of the pools and the ids of the groups.
   *
   * @example
   * const scheduler = new FyflowScheduler({ resize }, { disk: new ConcurrentLimitGroup(4) });
   */
  constructor(
    workerPools: Pools & Record<string, UsesGroups<GroupIdOf<Groups> & string>>,
    resourceGroups?: Groups,
    options?: FyflowSchedulerOptions,
  ) {
    super();
    const settings = checkOptions('FyflowScheduler', options, SCHEDULER_CHECKS);
    const pools = Object.entries(record('workerPools', workerPools)).map(checkPool);
    this.kernel = new Kernel(this as unknown as Emitter<SchedulerEvents>, pools, resourceGroups ?? {}, settings);
    for (const queue of this.kernel.queues) (queue.pool.events as WorkerPool).features?.attach(this.kernel, queue);
    this.#features = addFeatures(this.kernel);
    this.kernel.start();
    this.pools = Object.freeze({ ...(workerPools as Pools) });
    this.groups = Object.freeze({ ...resourceGroups });
  }

  /** The counts at this moment. */
  get stats(): SchedulerStats {
    return this.kernel.stats;
  }

  /** Added tasks by id, live and ended; and those of `run` and `map` that were given an id, while they live. */
  get tasks(): Map<string, FyflowTask> {
    return this.kernel.ledger.index.byId;
  }

  /**
   * Runs one task. A mistake rejects, and nothing is kept once the task has ended. Inside a task, use `context.run`.
   *
   * @example
   * const thumbnail = await scheduler.run('images', path, { fn: 'thumbnail', timeoutMs: 5000 });
   */
  run<N extends keyof Pools & string, Fn extends string | undefined = undefined, Id extends string = string>(
    workerType: N,
    payload: PayloadOf<Pools[N], Fn>,
    options?: Typed<TaskOptions, Pools[N], Groups, Fn, Id>,
  ): Promise<ResultOf<Pools[N], Fn>>;
  run(workerType: string, payload: unknown, options?: object): Promise<unknown> {
    try {
      const task = new FyflowTask(
        options ?? NO_OPTIONS,
        options == null ? DEFAULT_SETTINGS : checkCallSettings(options),
        workerType,
        payload,
      );
      this.kernel.submit(task, 'called', this.kernel.callerScope());
      return task.onCompletePromise();
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /**
   * Runs a task for each item, and yields its outcome, failures too.
   *
   * @example
   * for await (const { status, payload } of scheduler.map('resize', paths, { settled: true })) console.log(payload, status);
   */
  map<N extends keyof Pools & string, Fn extends string | undefined = undefined, Id extends string = string>(
    workerType: N,
    payloads: Source<PayloadOf<Pools[N], Fn>>,
    options: TypedMapOptions<Pools[N], Groups, Fn, Id> & { settled: true },
  ): AsyncIterableIterator<Settled<PayloadOf<Pools[N], Fn>, ResultOf<Pools[N], Fn>>>;
  /**
   * Runs a task for each item, pulling only as far ahead as `lookahead`. Starts at the first `next()`.
   *
   * @example
   * for await (const thumbnail of scheduler.map('resize', paths)) save(thumbnail);
   */
  map<N extends keyof Pools & string, Fn extends string | undefined = undefined, Id extends string = string>(
    workerType: N,
    payloads: Source<PayloadOf<Pools[N], Fn>>,
    options?: TypedMapOptions<Pools[N], Groups, Fn, Id> & { settled?: false },
  ): AsyncIterableIterator<ResultOf<Pools[N], Fn>>;
  /** Runs a task for each item, and yields results or outcomes as `settled` says. */
  map<N extends keyof Pools & string, Fn extends string | undefined = undefined, Id extends string = string>(
    workerType: N,
    payloads: Source<PayloadOf<Pools[N], Fn>>,
    options?: TypedMapOptions<Pools[N], Groups, Fn, Id>,
  ): AsyncIterableIterator<ResultOf<Pools[N], Fn> | Settled<PayloadOf<Pools[N], Fn>, ResultOf<Pools[N], Fn>>>;
  map(workerType: string, payloads: unknown, options?: unknown): AsyncIterableIterator<unknown> {
    return new TaskStream(this.kernel, workerType, payloads, options);
  }

  /**
   * Runs a generator as one task, and yields its values. Starts at the first `next()`, and leaving the loop cancels it.
   *
   * @example
   * for await (const token of scheduler.stream('llm', prompt)) process.stdout.write(token);
   */
  stream<N extends keyof Pools & string, Fn extends string | undefined = undefined, Id extends string = string>(
    workerType: N,
    payload: PayloadOf<Pools[N], Fn>,
    options?: Typed<Omit<TaskOptions, 'dedupeKey'>, Pools[N], Groups, Fn, Id>,
  ): AsyncIterableIterator<ValueOf<ResultOf<Pools[N], Fn>>>;
  stream(workerType: string, payload: unknown, options?: object): AsyncIterableIterator<unknown> {
    return new ValueStream(this.kernel, workerType, payload, options);
  }

  /**
   * The functions of a module's pool, as methods that each take a payload and the options of `run`.
   *
   * @example
   * const thumbnail = await scheduler.proxy('images').thumbnail(path);
   */
  proxy<N extends keyof Pools & string>(workerType: N): PoolProxy<Pools[N], Groups>;
  proxy(workerType: string): unknown {
    this.kernel.queueFor(workerType);
    return proxyOf((payload, options) => (this as FyflowScheduler).run(workerType, payload, options));
  }

  /**
   * Adds a task, and returns a promise of its result. Throws if it is refused.
   *
   * @example
   * const result = await scheduler.addTask(task, { createPromise: true });
   */
  addTask<Result>(
    task: FyflowTask<unknown, Result>,
    options: AddTaskOptions & { createPromise: true },
  ): Promise<Result>;
  /**
   * Adds a task, which stays in `tasks` after its end. Throws if it is refused.
   *
   * @example
   * scheduler.addTask(new FyflowTask({ workerType: 'resize', payload: path }));
   */
  addTask(task: FyflowTask, options?: AddTaskOptions & { createPromise?: false }): undefined;
  /** Adds a task, and returns a promise of its result if `createPromise` is true. */
  addTask<Result>(task: FyflowTask<unknown, Result>, options?: AddTaskOptions): Promise<Result> | undefined;
  addTask(task: FyflowTask, options?: AddTaskOptions): Promise<unknown> | undefined {
    const createsPromise = wantsPromise(options);
    this.kernel.submit(task, 'added', this.kernel.callerScope());
    return createsPromise ? task.onCompletePromise() : undefined;
  }

  /** As `addTask`, but nothing is kept and a mistake rejects. Its `attempts` may be set first, to go on from earlier ones. */
  runTask<Result>(task: FyflowTask<unknown, Result>): Promise<Result> {
    try {
      this.kernel.submit(task, 'detached', this.kernel.callerScope());
      return task.onCompletePromise();
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /**
   * Adds all of the tasks, and returns a promise for each. If one is refused, it throws and adds none.
   *
   * @example
   * const results = await Promise.all(scheduler.addTasks(tasks, { createPromise: true }));
   */
  addTasks<Result>(
    tasks: Iterable<FyflowTask<unknown, Result>>,
    options: AddTaskOptions & { createPromise: true },
  ): Promise<Result>[];
  /**
   * Adds all of the tasks. If one is refused, it throws and adds none.
   *
   * @example
   * scheduler.addTasks(paths.map((payload) => new FyflowTask({ workerType: 'resize', payload })));
   */
  addTasks(tasks: Iterable<FyflowTask>, options?: AddTaskOptions & { createPromise?: false }): undefined;
  /** Adds all of the tasks or none, and returns a promise for each if `createPromise` is true. */
  addTasks<Result>(
    tasks: Iterable<FyflowTask<unknown, Result>>,
    options?: AddTaskOptions,
  ): Promise<Result>[] | undefined;
  addTasks(tasks: Iterable<FyflowTask>, options?: AddTaskOptions): Promise<unknown>[] | undefined {
    const createsPromises = wantsPromise(options);
    if (typeof tasks?.[Symbol.iterator] !== 'function') refuse('tasks', tasks, 'an array of FyflowTask');
    const batch = [...tasks];
    this.kernel.addAll(batch, this.kernel.callerScope());
    return createsPromises ? batch.map((task) => task.onCompletePromise()) : undefined;
  }

  /** Resolves when no task is left, and promise continuations have added none. */
  onIdle(): Promise<void> {
    return new Promise((resolve) => this.kernel.idle.wait(resolve));
  }

  /**
   * Cancels a task, waiting or running. Returns whether there was anything to cancel.
   *
   * @example
   * scheduler.cancel('cover', { reason: 'The user has left' });
   */
  cancel(task: string | FyflowTask, options?: CancelOptions): boolean {
    const { reason, descendants } =
      options === undefined ? ({} as CancelOptions) : checkOptions('cancel', options, CANCEL_CHECKS);
    const found = this.kernel.find(task);
    return found !== undefined && this.kernel.cancel(descendants ? withDescendants(found) : [found], reason) > 0;
  }

  /** Cancels every task, and returns how many there were. */
  cancelAll(options?: Pick<CancelOptions, 'reason'>): number {
    return this.kernel.cancelAll(checkOptions('cancelAll', options, CANCEL_CHECKS).reason);
  }

  /** Starts no more tasks of one pool, or of any. Running tasks go on. */
  pause<N extends string>(workerType?: (keyof Pools & string) | Unchecked<N>): void {
    this.kernel.setPaused(workerType, true);
  }

  /** Ends a `pause`. */
  resume<N extends string>(workerType?: (keyof Pools & string) | Unchecked<N>): void {
    this.kernel.setPaused(workerType, false);
  }

  /**
   * Why a task is not running, or `null` if the scheduler does not know it.
   *
   * @example
   * console.log(scheduler.explain('cover')?.message);
   */
  explain(task: string | FyflowTask): Explanation | null {
    return this.#features.explainer.explain(task);
  }

  /**
   * What holds what, since when, and who waits for it, as plain JSON of bounded size.
   *
   * @example
   * const [oldest] = scheduler.inspect().running;
   */
  inspect(): Inspection {
    return inspect(this.kernel);
  }

  /** By pool name. The distributions cover the scheduler's life, or the time since a call with `reset`. */
  getMetrics(options?: {
    /** Starts the distributions afresh after this reading. */
    reset?: boolean;
  }): Record<keyof Pools & string, PoolMetrics> {
    return this.#features.metrics.read(options) as Record<keyof Pools & string, PoolMetrics>;
  }

  /** Each group's limit and present use, by id. */
  getResourceMetrics(): Record<string, ResourceGroupMetrics> {
    return Object.fromEntries([...this.kernel.groups.byId].map(([id, group]) => [id, group.metrics()]));
  }

  /** Each group's totals, by id. */
  getResourceStats(): Record<string, ResourceGroupStats> {
    return Object.fromEntries([...this.kernel.groups.byId].map(([id, group]) => [id, group.stats()]));
  }

  /**
   * Finishes or cancels the work, then tears every worker down.
   *
   * @example
   * await scheduler.shutdown({ drain: 'running', timeoutMs: 10_000 });
   */
  async shutdown(options?: ShutdownOptions): Promise<void> {
    await this.#features.shutdown.begin(options);
  }

  /** Calls `shutdown()`, for `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.shutdown();
  }

  /** @internal */
  reportError(error: unknown, source: string): void {
    this.kernel.reportError(error, source);
  }
}

function checkPool([name, manager]: [string, unknown]): [string, WorkerSet] {
  if (!(manager instanceof WorkerPool)) refuse(`Pool "${name}"`, manager, 'a WorkerManager');
  if (!manager.workers.isFree) throw new TypeError(`Pool "${name}" already serves a scheduler that has not shut down`);
  return [name, manager.workers];
}

function wantsPromise(options: AddTaskOptions | undefined): boolean {
  if (options == null) return false;
  if (options.createPromise === true) return true;
  return checkOptions<AddTaskOptions>('addTask', options, { createPromise: flag }).createPromise === true;
}
