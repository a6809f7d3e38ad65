import type { AsyncScope } from '../base/async-scope.ts';
import { autoId } from '../base/auto-id.ts';
import { label, record } from '../base/check.ts';
import { ignore } from '../base/deferred.ts';
import { messageOf } from '../base/errors.ts';
import type { RetryPolicy } from '../base/options/retry-policy.ts';
import {
  checkPriority,
  checkSettings,
  type FyflowTaskConfig,
  type OwnOptions,
  type TaskSettings,
} from '../base/options/task-options.ts';
import { UNQUEUED } from '../base/structures/ranked.ts';
import type { Deadline } from '../base/time/deadlines.ts';
import type { Lane } from '../dispatch/lane.ts';
import type { Run } from '../runs/run.ts';
import type { Share } from './dedupe.ts';
import { type Family, whenDescendantsEnd } from './lineage.ts';
import { keepResolve, type Resolve, rejection, takeResolve } from './task-promise.ts';

export type TaskState = 'pending' | 'running' | 'done' | 'failed' | 'user_action' | 'cancelled';

/** What few tasks need, kept apart so that the many stay small. */
export class TaskExtras {
  /** The end of a delay or a back-off. */
  wake: Deadline | undefined;
  queueTimeout: Deadline | undefined;
  parent: FyflowTask | undefined;
  family: Family | undefined;
  share: Share | undefined;
  /** The end of a follower's own delay, in case it comes to lead. */
  notBefore = 0;
  deferrals = 0;
  crashes = 0;
  /** The pool's count of completed runs when this task first crashed. */
  completionsAtCrash = 0;
  hasMovedBuffers = false;
}

export class FyflowTask<Payload = any, Result = any> {
  /** Made up by the scheduler if none was given. */
  id: string;
  readonly workerType: string;
  readonly payload: Payload;
  readonly limitKey: string | undefined;
  readonly priority: number;
  state: TaskState = 'pending';
  result: Result | undefined;
  /** The message of the last failure. */
  declare error: string | undefined;
  /** What the last failure threw. */
  declare cause: unknown;
  /** Retries used. */
  attempts = 0;
  /** Epoch milliseconds. */
  startTime: number | undefined;
  endTime: number | undefined;
  /** Milliseconds inside the worker. */
  executionTime: number | undefined;

  /** @internal */
  readonly settings: TaskSettings;
  /** @internal Its number in its scheduler; 0 until it is accepted. */
  serial = 0;
  /** @internal Whether it stays in `scheduler.tasks` after its end. */
  isRetained = false;
  /** @internal Where it waits, or would wait again. */
  lane: Lane | undefined;
  /** @internal The attempt whose outcome counts; what any other says is dropped. */
  run: Run | undefined;
  /** @internal Its submitter's context. Set from acceptance to the end. */
  scope: AsyncScope | undefined;
  /** @internal */
  extras: TaskExtras | undefined;
  /** @internal When its present wait began. */
  queuedAt: number | undefined;
  /** @internal */
  rank = 0;
  /** @internal */
  order = 0;
  /** @internal */
  position: number = UNQUEUED;
  #promise: Promise<Result> | undefined;
  #resolve: Resolve | undefined;

  constructor(config: FyflowTaskConfig<Payload>);
  /** @internal */
  constructor(own: OwnOptions, settings: TaskSettings, workerType: string, payload: Payload);
  constructor(config: Partial<FyflowTaskConfig>, settings?: TaskSettings, workerType?: string, payload?: Payload) {
    this.settings = settings ?? checkSettings(record('The task config', config));
    this.id = config.id == null ? '' : label('id', config.id);
    this.workerType = settings ? (workerType as string) : label('workerType', config.workerType);
    this.payload = settings ? payload : config.payload;
    this.priority = config.priority == null ? 0 : checkPriority('priority', config.priority);
    this.limitKey = config.limitKey == null || config.limitKey === '' ? undefined : label('limitKey', config.limitKey);
  }

  get optional(): boolean {
    return this.settings.optional;
  }

  get handleRejection(): boolean {
    return this.settings.handleRejection;
  }

  get workerGroups(): readonly string[] {
    return this.settings.workerGroups;
  }

  get retryPolicy(): RetryPolicy | undefined {
    return this.settings.retryPolicy;
  }

  /** The outcome of this task alone. May be called at any time, and any number of times. */
  onCompletePromise(): Promise<Result> {
    if (this.#promise === undefined) {
      this.#promise = new Promise<Result>(keepResolve);
      this.#resolve = takeResolve();
      if (this.hasEnded) this.deliver();
    }
    return this.#promise;
  }

  /** The outcome of this task, once all that it spawned, and all that those spawned, have ended too. */
  onCompleteDescendants(): Promise<Result> {
    if (this.serial === 0) {
      return Promise.reject(new Error('Task must be added to a scheduler before tracking descendants'));
    }
    const outcome = Promise.all([this.onCompletePromise(), whenDescendantsEnd(this)]).then(([result]) => result);
    if (this.handleRejection) outcome.catch(ignore);
    return outcome;
  }

  toJSON(): object {
    const { id, workerType, payload, limitKey, priority, optional, state, result, error, attempts } = this;
    const { startTime, endTime, executionTime } = this;
    return {
      id,
      workerType,
      payload,
      limitKey,
      priority,
      optional,
      state,
      result,
      error,
      attempts,
      startTime,
      endTime,
      executionTime,
    };
  }

  /** @internal Or logging a task would print the whole scheduler. */
  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return this.toJSON();
  }

  /** @internal */
  get hasEnded(): boolean {
    return this.state !== 'pending' && this.state !== 'running';
  }

  /** @internal Call before user code sees the task: an id is only made up when somebody could read it. */
  ensureId(): this {
    if (this.id === '') this.id = autoId(this.workerType, this.serial);
    return this;
  }

  /** @internal */
  ensureExtras(): TaskExtras {
    this.extras ??= new TaskExtras();
    return this.extras;
  }

  /** @internal */
  noteFailure(cause: unknown): void {
    this.cause = cause;
    this.error = messageOf(cause);
  }

  /** @internal Hands the outcome of an ended task to its promise. */
  deliver(): void {
    const resolve = this.#resolve;
    this.#resolve = undefined;
    if (this.state === 'done') resolve?.(this.result);
    else if (this.state === 'failed') resolve?.(null);
    else if (resolve) {
      resolve(rejection(this.cause));
      // The caller of `run` holds the only way to hear of a failure, so that promise is left to the runtime.
      if (this.isRetained && this.handleRejection) this.#promise?.catch(ignore);
    } else if (!this.handleRejection && !this.#promise) this.onCompletePromise();
  }
}

// A task gets its own at its first failure, which spares every other one 16 bytes.
FyflowTask.prototype.error = FyflowTask.prototype.cause = undefined;
