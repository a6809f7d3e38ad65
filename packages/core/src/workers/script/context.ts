import { amount } from '../../base/check.ts';
import type { TerminationOptions } from '../../base/errors.ts';
import type { Meta } from '../../base/options/meta.ts';
import type { ChildOptions, SpawnTaskConfig } from '../../base/options/task-options.ts';
import { transferList } from '../../base/options/transfer.ts';
import type { GroupIdOf, PayloadOf, ResultOf, Typed, Unchecked } from '../../base/options/typed.ts';
import { checkQuota, type Quota } from '../../base/quota.ts';
import { type Abortable, controllerOf } from './abortable.ts';

/** The named units held, by group id. */
export type Grants = Record<string, string[]>;

type Spawn<Name, Pool, Groups, Fn, Id> = Typed<
  Omit<SpawnTaskConfig, 'workerType' | 'payload'>,
  Pool,
  Groups,
  Fn,
  Id
> & {
  /** The name of the pool. */
  workerType: Name;
  /** What the worker is given. */
  payload?: PayloadOf<Pool, Fn>;
};

/** The second argument of a worker's constructor. */
export interface BaseWorkerContext {
  /** The id of this worker's place in its pool, such as `hash-2`. */
  readonly workerId: string;
  /** The named units that the worker holds, and in a task those of the task too, by group id. */
  readonly grants: Grants;
  /** Asks the pool to tear this worker down. Never throws. */
  terminateWithError(error: unknown, options?: TerminationOptions): void;
}

/** The second argument of `run`. With the types of the scheduler's pools and groups, the names in its calls are checked. */
export interface TaskWorkerContext<Pools = any, Groups = any> extends BaseWorkerContext {
  /** The id of the task. */
  readonly taskId: string;
  /** 1 on a first run. */
  readonly attempt: number;
  /** The task's `meta`. */
  readonly meta: Meta | undefined;
  /** Aborts when the task is cancelled or times out. */
  readonly signal: AbortSignal;
  /** `progress` is a fraction from 0 to 1. */
  sendProgress(progress: number, message?: string, details?: any): void;
  /**
   * Runs a child, and gives its outcome. Meanwhile this task's slot serves its own descendants.
   *
   * @example
   * const url = await context.run('upload', bytes);
   */
  run<N extends keyof Pools & string, Fn extends string | undefined = undefined, Id extends string = string>(
    workerType: N,
    payload: PayloadOf<Pools[N], Fn>,
    options?: Typed<ChildOptions, Pools[N], Groups, Fn, Id>,
  ): Promise<ResultOf<Pools[N], Fn>>;
  /**
   * Submits a task that this one does not wait for.
   *
   * @example
   * context.spawnTask({ workerType: 'crawl', payload: link });
   */
  spawnTask<N extends keyof Pools & string, Fn extends string | undefined = undefined, Id extends string = string>(
    config: Spawn<N, Pools[N], Groups, Fn, Id>,
  ): void;
  /** Arrives as a `task.message` event. */
  emit(name: string, data?: any): void;
  /** Marks buffers in the result to be moved, not copied, and returns the result. */
  transfer<Result>(result: Result, buffers: readonly object[]): Result;
  /** Replaces this attempt's estimated cost in a group. */
  setCost<Id extends string>(groupId: (GroupIdOf<Groups> & string) | Unchecked<Id>, actual: number): void;
  /** Tells a rate group what the server has said of its quota, as `readQuota` gives it. Does nothing with no quota. */
  reportQuota<Id extends string>(groupId: (GroupIdOf<Groups> & string) | Unchecked<Id>, quota: Quota | undefined): void;
}

/** Another name for `TaskWorkerContext`. */
export type WorkerContext = TaskWorkerContext;

/** What a running task tells its scheduler. */
export type Report =
  | [kind: 'progress', progress: number, message: string | undefined, details: unknown]
  | [kind: 'message', name: string, data: unknown]
  | [kind: 'cost', groupId: string, actual: number]
  | [kind: 'quota', groupId: string, quota: Quota]
  | [kind: 'spawn', config: SpawnTaskConfig];

/** One attempt, as the side that executes it knows it. */
export interface ContextSource extends Abortable {
  readonly taskId: string;
  readonly attempt: number;
  readonly meta: Meta | undefined;
  readonly grants: Grants | undefined;
  report(report: Report): void;
  moveWithResult(buffers: object[]): void;
  /** Throws for a child that is refused. */
  runChild(workerType: string, payload: unknown, options: ChildOptions | undefined): Promise<unknown>;
}

/** Methods are getters, so that they survive destructuring and cost nothing until they are used. */
export class TaskContext implements TaskWorkerContext {
  readonly #worker: BaseWorkerContext;
  readonly #source: ContextSource;

  constructor(worker: BaseWorkerContext, source: ContextSource) {
    this.#worker = worker;
    this.#source = source;
  }

  get workerId(): string {
    return this.#worker.workerId;
  }

  get taskId(): string {
    return this.#source.taskId;
  }

  get attempt(): number {
    return this.#source.attempt;
  }

  get meta(): Meta | undefined {
    return this.#source.meta;
  }

  get signal(): AbortSignal {
    return controllerOf(this.#source).signal;
  }

  get grants(): Grants {
    return { ...this.#worker.grants, ...this.#source.grants };
  }

  get terminateWithError(): BaseWorkerContext['terminateWithError'] {
    return this.#worker.terminateWithError;
  }

  get sendProgress(): TaskWorkerContext['sendProgress'] {
    // Clamped, since `done / total` is NaN for empty input and no task should fail over its progress bar.
    return (progress, message, details) =>
      this.#source.report(['progress', Math.min(1, Math.max(0, progress || 0)), message, details]);
  }

  get run(): TaskWorkerContext['run'] {
    return ((workerType: string, payload: unknown, options?: ChildOptions) => {
      try {
        return this.#source.runChild(workerType, payload, options);
      } catch (error) {
        return Promise.reject(error);
      }
    }) as TaskWorkerContext['run'];
  }

  get spawnTask(): TaskWorkerContext['spawnTask'] {
    return (config) => this.#source.report(['spawn', config]);
  }

  get emit(): TaskWorkerContext['emit'] {
    return (name, data) => this.#source.report(['message', name, data]);
  }

  get setCost(): TaskWorkerContext['setCost'] {
    return (groupId, actual) => this.#source.report(['cost', groupId, amount('The actual cost', actual)]);
  }

  get reportQuota(): TaskWorkerContext['reportQuota'] {
    return (groupId, quota) => void (quota != null && this.#source.report(['quota', groupId, checkQuota(quota)]));
  }

  get transfer(): TaskWorkerContext['transfer'] {
    return (result, buffers) => {
      this.#source.moveWithResult(transferList('buffers', buffers));
      return result;
    };
  }
}
