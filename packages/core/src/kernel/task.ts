import type { Costs } from '../admission/group.ts';
import type { Lane } from '../admission/lane.ts';
import type { AsyncScope } from '../base/async-scope.ts';
import { autoId } from '../base/auto-id.ts';
import { label, record } from '../base/check.ts';
import { ignore } from '../base/deferred.ts';
import { type CancelledError, messageOf, ShutdownError } from '../base/errors.ts';
import type { Meta } from '../base/options/meta.ts';
import type { RetryPolicy } from '../base/options/retry-policy.ts';
import {
  arePlain,
  checkPriority,
  checkSettings,
  type FyflowTaskConfig,
  type OwnOptions,
  type TaskSettings,
} from '../base/options/task-options.ts';
import { UNQUEUED } from '../base/structures/ranked.ts';
import type { Deadline } from '../base/time/deadlines.ts';
import type { Run } from '../workers/run.ts';
import { keepResolve, type Resolve, rejection, takeResolve } from './task-promise.ts';

/** Where a task is. One that fails for good ends as `user_action`, or as `failed` if it is `optional`. */
export type TaskState = 'pending' | 'running' | 'done' | 'failed' | 'user_action' | 'cancelled';

/** Counts tasks, not attempts. The four add up to the tasks accepted. */
export interface SchedulerStats {
  /** Includes blocked, delayed and backing-off tasks. */
  queued: number;
  /** Tasks that are in a worker. */
  running: number;
  /** Tasks that succeeded. */
  done: number;
  /** Includes cancelled tasks. */
  failed: number;
}

/**
 * How a task came. One that was `added` stays in `scheduler.tasks` after its end. One that was `called`, by `run` or
 * `map`, has a caller who waits for it. One that is `detached`, from `runTask` or a called task's spawn, has neither.
 */
export type Origin = 'added' | 'called' | 'detached';

/** The queue of the pool that accepted a task. */
export interface TaskOwner {
  readonly counts: SchedulerStats;
  /** For a task that has `extras`. */
  onEnd(task: FyflowTask): void;
}

/** A delay or a back-off, after which the task joins its lane. */
export class Sleep {
  readonly lane: Lane;
  readonly end: Deadline;
  readonly since: number;
  /** The sleepers of its pool and kind, which it is among. */
  readonly among: Set<FyflowTask>;

  constructor(lane: Lane, end: Deadline, since: number, among: Set<FyflowTask>) {
    this.since = since;
    this.among = among;
    this.lane = lane;
    this.end = end;
  }
}

/** Keeps tasks out of the queue while another does their work. */
export interface Holder {
  readonly work: FyflowTask;
  /** How many tasks it holds. */
  readonly size: number;
  /** Lets a task go. Returns what is left to do once that has been ended with `reason`. */
  remove(task: FyflowTask, reason: unknown): (() => void) | undefined;
}

/** Where a live task is: waiting in a lane, asleep, given to a worker, or held by a feature. */
export type Location = Lane | Sleep | Run | Holder;

/** A task's tie to those that it has spawned, and to its parent. */
export interface Lineage {
  onEnd(): void;
  whenDescendantsEnd(): Promise<void>;
}

/** Takes the values of a task that streams. */
export interface Consumer {
  /** Whether it has left values unread for a while. */
  readonly isAway: boolean;
  push(value: unknown, run: Run): void;
}

/** What few tasks need, kept apart so that the many stay small. */
export class TaskExtras {
  queueTimeout: Deadline | undefined;
  lineage: Lineage | undefined;
  consumer: Consumer | undefined;
  deferrals = 0;
  /** Workers that died under it since it last ended a run. */
  deaths = 0;
  /** Those of them with no other run beside it. */
  loneDeaths = 0;
}

/** A task as an object, for `addTask`. It shows its state and outcome as it goes, and can be added once. */
export class FyflowTask<Payload = any, Result = any> {
  /** Made up by the scheduler if none was given. */
  id: string;
  /** The name of the pool. */
  readonly workerType: string;
  /** What the worker is given. */
  readonly payload: Payload;
  /** Its key for keyed groups that have no `keyFrom`. */
  readonly limitKey: string | undefined;
  /** Higher starts first. */
  readonly priority: number;
  /** Where a task is. One that fails for good ends as `user_action`, or as `failed` if it is `optional`. */
  state: TaskState = 'pending';
  /** What the worker returned. */
  result: Result | undefined;
  /** The message of the last failure. */
  declare error: string | undefined;
  /** What the last failure threw. */
  declare cause: unknown;
  /** Retries used. */
  attempts = 0;
  /** Epoch milliseconds. */
  startTime: number | undefined;
  /** Epoch milliseconds of its end. */
  endTime: number | undefined;
  /** Milliseconds inside the worker. */
  executionTime: number | undefined;

  /** @internal */
  readonly settings: TaskSettings;
  /** @internal Only read to find its lane. Most tasks have no such field. */
  declare readonly affinity?: string;
  /** @internal Its number in its scheduler; 0 until it is accepted. */
  serial = 0;
  /** @internal */
  origin: Origin = 'called';
  /** @internal Set at its acceptance, for good. */
  owner: TaskOwner | undefined;
  /** @internal Only `Locations` writes it. */
  location: Location | undefined;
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

  /**
   * Makes a task, which does nothing until it is added to a scheduler.
   *
   * @example
   * const task = new FyflowTask({ id: 'cover', workerType: 'resize', payload: path });
   */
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
    if (config.affinity != null) this.affinity = label('affinity', config.affinity);
  }

  /** Whether a failure resolves its promise to `null`. */
  get optional(): boolean {
    return this.settings.optional;
  }

  /** If false, a failure that nobody awaits is an unhandled rejection. */
  get handleRejection(): boolean {
    return this.settings.handleRejection;
  }

  /** The groups that it holds as well as its pool's. */
  get workerGroups(): readonly string[] {
    return this.settings.workerGroups;
  }

  /** Its own policy, if it was given one. */
  get retryPolicy(): RetryPolicy | undefined {
    return this.settings.retryPolicy;
  }

  /** The `meta` that it was given, or has inherited. */
  get meta(): Meta | undefined {
    return this.settings.meta;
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
    // Only a running task can spawn, so its children are known by its end.
    const outcome = this.onCompletePromise().then(async (result) => {
      await this.extras?.lineage?.whenDescendantsEnd();
      return result;
    });
    if (this.handleRejection) outcome.catch(ignore);
    return outcome;
  }

  /** Its plain fields, for logs. */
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
      ...(this.meta && { meta: this.meta }),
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

  /** @internal */
  get costs(): Costs {
    return this.settings.cost;
  }

  /** @internal The task that users see in its place. That is another only for one that a feature has made. */
  get visible(): FyflowTask {
    return this;
  }

  /** @internal Every task that its outcome goes to, `visible` last. */
  get recipients(): FyflowTask[] {
    return [this];
  }

  /** @internal For one that a feature has made to run others together: those that still want it. */
  get passengers(): FyflowTask[] | undefined {
    return undefined;
  }

  /** @internal Whether it is part of a run that has begun, and so is taken even when new work is refused. */
  get isChild(): boolean {
    return false;
  }

  /** @internal The shutdown that ended it, if one did. */
  get shutdown(): ShutdownError | undefined {
    const reason = this.state === 'cancelled' ? (this.cause as CancelledError | null)?.cause : this.cause;
    return reason instanceof ShutdownError ? reason : undefined;
  }

  /** @internal Whether, once accepted, it is known only by its promise. */
  get isAnonymous(): boolean {
    return this.id === '' && this.origin === 'called' && arePlain(this.settings) && this.extras === undefined;
  }

  /** @internal */
  get resolver(): Resolve | undefined {
    return this.#resolve;
  }

  /** @internal */
  adoptPromise(promise: Promise<Result>, resolve: Resolve): void {
    this.#promise = promise;
    this.#resolve = resolve;
  }

  /** @internal For a task that a feature has made, to do the work of one that has been accepted. */
  standFor({ owner, origin, scope, attempts }: FyflowTask): void {
    this.owner = owner;
    this.origin = origin;
    this.scope = scope;
    this.attempts = attempts;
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
      if (this.origin === 'added' && this.handleRejection) this.#promise?.catch(ignore);
    } else if (!this.handleRejection && !this.#promise) this.onCompletePromise();
  }
}

// A task gets its own at its first failure, which spares every other one 16 bytes.
FyflowTask.prototype.error = FyflowTask.prototype.cause = undefined;
