import { messageOf, RetryAfterError, WorkerCrashError } from '../base/errors.ts';
import { backoffMs, deferralMs, mayDefer, type RetryPolicy } from '../base/options/retry-policy.ts';
import { UNQUEUED } from '../base/structures/ranked.ts';
import { now } from '../base/time/clock.ts';
import type { Need } from '../dispatch/group-link.ts';
import type { PoolQueue } from '../dispatch/pool-queue.ts';
import type { Engine } from '../scheduler/engine.ts';
import { priorityOf } from '../tasks/dedupe.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { Run } from './run.ts';

/** Deaths after which a task that is known to kill workers is given up. */
const MOST_CRASHES = 3;

/** Why a run will have no outcome of its own. */
export type Loss =
  /** Through no fault of the task: it never began, or its worker was stopped for another's sake. */
  | 'displaced'
  | 'crashed'
  /** Its worker called `terminateWithError`. */
  | 'terminated';

/** What a `RetryAfterError` asks of its own task: `sleepMs` is 0 if a paused group holds it back anyway. */
export interface Deferral {
  sleepMs: number;
}

/** Decides what becomes of a task whose attempt did not succeed: it ends, is retried, is put off or is requeued. */
export class Recovery {
  readonly #engine: Engine;
  readonly #queue: PoolQueue;

  constructor(engine: Engine, queue: PoolQueue) {
    this.#engine = engine;
    this.#queue = queue;
  }

  /** Pauses the groups that a `RetryAfterError` is about, even if the task no longer cares. */
  honourRetryAfter({ permits, task }: Run, thrown: unknown): Deferral | undefined {
    if (!(thrown instanceof RetryAfterError)) return undefined;
    const waitMs = deferralMs(this.#policy(task), thrown, task.extras?.deferrals ?? 0);
    if (waitMs === undefined) return undefined;
    const held = (permits?.needs ?? []).filter(({ link }) => link.group.pause);
    const keyed = held.filter(({ key }) => key !== undefined);
    const paused = thrown.groups?.flatMap((id) => this.#needsToPause(id, held)) ?? (keyed.length > 0 ? keyed : held);
    for (const { link, key } of paused) link.ask((group) => group.pause?.(waitMs, key));
    return { sleepMs: paused.some((need) => held.includes(need)) ? 0 : waitMs };
  }

  afterThrow(task: FyflowTask, thrown: unknown, deferral: Deferral | undefined): void {
    // Its worker has survived it, so it is no suspect.
    if (task.extras) task.extras.crashes = 0;
    if (!deferral || !mayDefer(this.#policy(task), task.ensureExtras().deferrals)) this.afterFailure(task, thrown);
    else if (this.#reopen(task, thrown)) {
      task.ensureExtras().deferrals++;
      task.rank = priorityOf(task);
      if (deferral.sleepMs > 0) this.#engine.sleepers.add(task, now() + deferral.sleepMs);
      else this.#engine.lines.restore(task);
      this.#announceRetry(task, thrown);
    }
  }

  /** Applies the retry policy. */
  afterFailure(task: FyflowTask, error: unknown): void {
    const { ledger, lines, sleepers } = this.#engine;
    const policy = this.#policy(task);
    const wantsRetry = task.attempts < (policy.maxRetries ?? 0) && this.#isRetriable(policy, error);
    // `retryIf` may have cancelled it.
    if (task.hasEnded) return;
    if (!wantsRetry) ledger.fail(task, error);
    else if (this.#reopen(task, error)) {
      const waitMs = backoffMs(policy, task.attempts++);
      if (waitMs > 0) sleepers.add(task, now() + waitMs);
      else lines.append(task, priorityOf(task));
      this.#announceRetry(task, error);
    }
  }

  /** Returns whether the attempt counts as failed, and not as requeued. */
  afterLoss({ task, worker }: Run, loss: Loss, error: Error): boolean {
    const { lines, ledger } = this.#engine;
    const { supervisor, settings, events } = this.#queue.pool;
    if (loss === 'terminated' || (loss === 'crashed' && !settings.requeueFailedTasks)) {
      this.afterFailure(task, loss === 'crashed' ? crashError(task, error) : error);
      return true;
    }
    const extras = task.ensureExtras();
    if (loss === 'crashed' && extras.crashes++ === 0) extras.completionsAtCrash = supervisor.completions;
    const hasProof = supervisor.hasProofAgainst(task);
    if (loss === 'crashed' && hasProof && extras.crashes >= MOST_CRASHES) {
      ledger.fail(task, crashError(task, error));
      return true;
    }
    if (!this.#reopen(task, error, loss === 'displaced')) return true;
    // Until some other task completes, nothing says whether the task or the pool is sick, so even later tasks go first.
    if (loss === 'crashed') lines.append(task, hasProof ? priorityOf(task) : -Infinity);
    else lines.restore(task);
    events.emit('task.requeue_required', {
      taskId: task.ensureId().id,
      workerId: worker.place.id,
      originalError: error,
    });
    return false;
  }

  /** Gives the suspects their priority back. */
  afterProof(): void {
    const { lines } = this.#engine;
    for (const task of this.#queue.suspects) {
      if (task.position === UNQUEUED || task.rank === priorityOf(task)) continue;
      lines.remove(task);
      lines.append(task, priorityOf(task));
    }
  }

  afterBuildFailure(error: Error): void {
    const { pool, routes } = this.#queue;
    if (pool.settings.requeueFailedTasks) return;
    // Counted first, as a listener may submit more.
    for (let left = Math.min(pool.settings.maxConcurrentTasks, this.#queue.counts.queued); left > 0; left--) {
      const task = routes.find((route) => route.isDue)?.lanes.first?.tasks.first;
      if (task) this.#engine.cancellation.reject(task, error);
    }
  }

  /** Makes a task pending again, for the caller to queue. If it cannot run again, ends it and returns false. */
  #reopen(task: FyflowTask, error: unknown, isDisplaced = false): boolean {
    const { ledger, shutdown, cancellation } = this.#engine;
    // A shutdown that finishes what has started also finishes what was stopped for a neighbour's sake.
    if (shutdown.refusal && !isDisplaced) ledger.transition(task, 'cancelled', cancellation.errorFor(shutdown.refusal));
    else if (task.extras?.hasMovedBuffers) {
      const message = `Task "${task.ensureId().id}" cannot run again, as its buffers were transferred: ${messageOf(error)}`;
      ledger.fail(task, new Error(message, { cause: error }));
    } else {
      ledger.transition(task, 'pending');
      task.queuedAt = now();
      if (task.extras?.crashes) this.#queue.suspects.add(task);
    }
    return !task.hasEnded;
  }

  #announceRetry(task: FyflowTask, error: unknown): void {
    task.noteFailure(error);
    const { events } = this.#engine;
    if (events.hasListeners) events.emit('task.retrying', task.ensureId() as FyflowTask & { error: string });
  }

  #policy(task: FyflowTask): RetryPolicy {
    return task.settings.retryPolicy ?? this.#queue.pool.settings.retryPolicy ?? {};
  }

  #isRetriable(policy: RetryPolicy, error: unknown): boolean {
    try {
      return policy.retryIf ? Boolean(policy.retryIf(error)) : true;
    } catch (thrown) {
      this.#engine.reportError(thrown, 'retryIf');
      return false;
    }
  }

  #needsToPause(id: string, held: Need[]): Need[] {
    const link = this.#engine.groups.byId.get(id);
    const own = held.filter((need) => need.link === link);
    if (own.length > 0) return own;
    if (link?.group.pause && link.whole) return [link.whole];
    this.#engine.reportError(new TypeError(`"${id}" is not a rate group that this task can pause`), 'RetryAfterError');
    return [];
  }
}

function crashError(task: FyflowTask, cause: Error): WorkerCrashError {
  return new WorkerCrashError(`The worker died while it ran task "${task.ensureId().id}": ${cause.message}`, { cause });
}
