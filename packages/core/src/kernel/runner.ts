import type { AsyncScope } from '../base/async-scope.ts';
import type { Emitter } from '../base/emitter.ts';
import { RetryAfterError, toError } from '../base/errors.ts';
import type { Meta } from '../base/options/meta.ts';
import type { ChildOptions } from '../base/options/task-options.ts';
import { now } from '../base/time/clock.ts';
import type { Deadlines } from '../base/time/deadlines.ts';
import type { TaskEventDetail } from '../workers/pool/pool-events.ts';
import type { WorkerSet } from '../workers/pool/worker-set.ts';
import type { Loss } from '../workers/run.ts';
import type { Report } from '../workers/script/context.ts';
import { forgetAbandoned, noteAbandoned } from './abandoned-runs.ts';
import type { Hooks } from './hooks.ts';
import type { Ledger } from './ledger.ts';
import type { Locations } from './locations.ts';
import type { Recovery } from './recovery.ts';
import type { SchedulerEvents } from './scheduler-events.ts';
import type { Suspects } from './suspects.ts';
import {
  type Attempt,
  attemptsOf,
  carrierOf,
  failuresOf,
  type RunObserver,
  type TaskRun,
  type TaskRunSink,
} from './task-run.ts';

export interface RunnerParts {
  readonly ledger: Ledger;
  readonly locations: Locations;
  readonly deadlines: Deadlines;
  readonly events: Emitter<SchedulerEvents>;
  readonly hooks: Hooks;
  reportError(error: unknown, source: string): void;
}

/** Turns what the workers of one pool say of their runs into what becomes of tasks and permits. */
export class Runner implements TaskRunSink {
  readonly deadlines: Deadlines;
  /** Runs that nothing can stop, until they end. */
  readonly abandoned = new Set<TaskRun>();
  readonly #parts: RunnerParts;
  readonly #pool: WorkerSet;
  readonly #recovery: Recovery;
  readonly #suspects: Suspects;
  /** Replaced, never changed, so that an observer may leave while it is being told. */
  #observers: readonly RunObserver[] = [];

  constructor(parts: RunnerParts, pool: WorkerSet, recovery: Recovery, suspects: Suspects) {
    this.deadlines = parts.deadlines;
    this.#parts = parts;
    this.#pool = pool;
    this.#recovery = recovery;
    this.#suspects = suspects;
  }

  /** Returns the function that ends it. */
  observe(observer: RunObserver): () => void {
    this.#observers = [...this.#observers, observer];
    return () => {
      this.#observers = this.#observers.filter((other) => other !== observer);
    };
  }

  onStart(run: TaskRun, time: number): void {
    const { events } = this.#pool;
    const observers = this.#observers;
    for (let index = 0; index < observers.length; index++) (observers[index] as RunObserver).onStart?.(run, time);
    const { passengers } = run.task;
    if (passengers === undefined) this.#parts.ledger.start(run.task);
    else for (const task of passengers) this.#parts.ledger.start(task);
    if (!events.wants('task.started')) return;
    for (const attempt of attemptsOf(run))
      if (run.isCurrent) events.emitIn(attempt.task.visible.scope, 'task.started', this.#describe(attempt));
  }

  onRealStart(run: TaskRun, time: number): void {
    run.permits?.setStartTime(time);
  }

  onEnd(run: TaskRun, hasSucceeded: boolean, outcome: unknown, executionMs: number, time: number): void {
    // Before the permits go back, so that nothing starts on them.
    const sleepMs = hasSucceeded ? undefined : this.#recovery.honourRetryAfter(run, outcome);
    const carrier = carrierOf(run.task);
    const sleeps = carrier && hasSucceeded ? this.#honourEach(run, outcome) : undefined;
    // It may have waited on a blocked thread, with its slot and permits held.
    this.#release(run, Math.max(executionMs, time - (run.startedAt as number)));
    if (!run.isCurrent) return;
    this.#parts.locations.move(run.task, undefined);
    this.#close(run, hasSucceeded ? 'done' : 'failed', executionMs, time);
    if (carrier === undefined) this.#settle(run, hasSucceeded, outcome, sleepMs, executionMs);
    else {
      for (const [attempt, isOk, own] of carrier.unload(run, hasSucceeded, outcome)) {
        if (attempt.task.hasEnded) continue;
        if (isOk === undefined) this.#recovery.afterLoss(attempt, 'displaced', own as Error);
        else this.#settle(attempt, isOk, own, sleeps ? sleeps.get(own) : sleepMs, executionMs);
      }
    }
    run.close(hasSucceeded ? undefined : { reason: outcome });
  }

  onValue(run: TaskRun, value: unknown): void {
    if (!run.isCurrent) return;
    run.hasYielded = true;
    run.task.extras?.consumer?.push(value, run);
  }

  onChild(run: TaskRun, workerType: string, payload: unknown, options: ChildOptions | undefined): Promise<unknown> {
    const { runChild } = this.#parts.hooks;
    if (runChild === undefined) throw new TypeError('context.run needs a pool of a WorkerManager');
    return runChild(run, workerType, payload, options);
  }

  onSlotBack(run: TaskRun): void {
    run.children?.onSlotBack();
  }

  onInterrupt(run: TaskRun): void {
    const time = now();
    this.#close(run, 'interrupted', time - (run.startedAt as number), time);
    run.host.startGrace(run, time);
  }

  onTimeout(run: TaskRun, error: Error): void {
    this.#recovery.noteTimeout(run);
    this.onFault(run, error);
  }

  /** Fails the attempt, and tells its run to stop. */
  onFault(run: TaskRun, error: Error): void {
    const abort = this.#parts.locations.withdraw(run.task, error);
    for (const [attempt] of failuresOf(run, error)) {
      if (!attempt.task.hasEnded) this.#fail(attempt, error, run.task.executionTime as number);
    }
    abort?.();
  }

  /** For one passenger, while its carrier runs on. */
  failAttempt(attempt: Attempt, error: Error): void {
    const abort = this.#parts.locations.withdraw(attempt.task, error);
    this.#fail(attempt, error, attempt.task.executionTime as number);
    abort?.();
  }

  onTakenBack({ task, lane, permits }: TaskRun): void {
    this.#parts.locations.takeBack(task, lane, this.#pool.settings.maxConcurrentTasks === 1);
    permits?.refund();
  }

  onLost(run: TaskRun, loss: Loss, error: Error): void {
    this.#parts.locations.withdraw(run.task);
    const failures = failuresOf(run, error);
    const ownLoss = loss === 'crashed alone' && failures.length > 1 ? 'crashed' : loss;
    for (const [attempt] of failures) {
      if (attempt.task.hasEnded) continue;
      const { scope } = attempt.task.visible;
      if (!this.#recovery.afterLoss(attempt, ownLoss, error))
        this.#announceEnd(attempt, scope, false, error, run.task.executionTime as number);
      else {
        const detail = {
          taskId: attempt.taskId,
          workerId: run.host.workerId,
          originalError: error,
          ...metaOf(attempt),
        };
        this.#pool.events.emitIn(scope, 'task.requeue_required', detail, attempt.task.visible);
      }
    }
    run.close({ reason: error });
  }

  onAbandon(run: TaskRun): void {
    this.abandoned.add(run);
    noteAbandoned(run);
  }

  onRelease(run: TaskRun, hasBegun: boolean): void {
    const time = now();
    if (!hasBegun) run.permits?.refund();
    // A thread that died may not have said when it began.
    else if (run.permits?.isTimed && !run.permits.hasStartTime) run.permits.setStartTime(time);
    this.#release(run, time - (run.startedAt as number));
  }

  /** Acts on a call that a task made on its context. */
  onReport(run: TaskRun, report: Report): void {
    const { events, hooks } = this.#parts;
    const poolEvents = this.#pool.events;
    if (report[0] === 'cost' || report[0] === 'quota') this.#amend(run, report);
    else if (report[0] === 'spawn') {
      if (run.isCurrent && poolEvents.hasListeners)
        poolEvents.emitIn(run.scope, 'task.spawn_request', { ...this.#describe(run), spawnConfig: report[1] });
      hooks.spawning?.onSpawn(run, report[1]);
    } else if (run.isCurrent && (events.hasListeners || poolEvents.hasListeners))
      for (const attempt of attemptsOf(run)) this.#announceReport(attempt, report);
  }

  #announceReport(attempt: Attempt, report: Extract<Report, ['message' | 'progress', ...unknown[]]>): void {
    const { events } = this.#parts;
    const poolEvents = this.#pool.events;
    const { visible } = attempt.task;
    const where = { taskId: attempt.taskId, workerId: attempt.host.workerId, ...metaOf(attempt) };
    const { scope } = visible;
    if (report[0] === 'message')
      events.emitIn(scope, 'task.message', { ...where, name: report[1], data: report[2] }, visible);
    else {
      const [, progress, message, details] = report;
      if (poolEvents.wants('task.progress'))
        poolEvents.emitIn(scope, 'task.progress', { ...this.#describe(attempt), progress, message, details }, visible);
      events.emitIn(scope, 'task.progress', { ...where, progress, message, details }, visible);
    }
  }

  #settle(attempt: Attempt, hasSucceeded: boolean, outcome: unknown, sleepMs: number | undefined, ms: number): void {
    const { scope } = attempt.task.visible;
    this.#suspects.noteCompletion(attempt.task);
    attempt.observed?.end(attempt.task, hasSucceeded, outcome);
    if (hasSucceeded) this.#parts.ledger.end(attempt.task, 'done', outcome);
    else this.#recovery.afterThrow(attempt, outcome, sleepMs);
    if (this.#pool.events.hasListeners) this.#announceEnd(attempt, scope, hasSucceeded, outcome, ms);
  }

  #fail(attempt: Attempt, error: Error, ms: number): void {
    const { scope } = attempt.task.visible;
    attempt.observed?.end(attempt.task, false, error);
    this.#recovery.afterFailure(attempt, error);
    this.#announceEnd(attempt, scope, false, error, ms);
  }

  /** For a carrier's results, any of which may be a refusal. */
  #honourEach(run: TaskRun, results: unknown): Map<unknown, number | undefined> {
    const refusals = Array.isArray(results) ? results.filter((result) => result instanceof RetryAfterError) : [];
    return new Map([...new Set(refusals)].map((error) => [error, this.#recovery.honourRetryAfter(run, error)]));
  }

  #amend(run: TaskRun, [kind, groupId, value]: Extract<Report, ['cost' | 'quota', ...unknown[]]>): void {
    const isHeld = run.permits?.amend(groupId, ({ group, key }, ticket) =>
      kind === 'cost' ? group.setCost(key, ticket, value) : group.reportQuota(key, ticket, value),
    );
    // A cancelled run has still spent what it says, and a finished one has no permits left to change.
    if (isHeld || !run.isCurrent) return;
    const source = kind === 'cost' ? 'context.setCost' : 'context.reportQuota';
    this.#parts.reportError(new TypeError(`Task "${run.taskId}" does not hold group "${groupId}"`), source);
  }

  /** Nothing of the run is executing. */
  #release(run: TaskRun, heldMs: number): void {
    if (this.abandoned.size > 0 && this.abandoned.delete(run)) forgetAbandoned(run);
    run.lane.route.destination.noteRun(heldMs);
    run.permits?.release(heldMs);
  }

  #close(run: TaskRun, outcome: 'done' | 'failed' | 'interrupted', ms: number, time: number): void {
    const observers = this.#observers;
    run.task.executionTime = ms;
    for (let index = 0; index < observers.length; index++)
      (observers[index] as RunObserver).onEnd?.(run, outcome, ms, time);
  }

  #describe(attempt: Attempt): TaskEventDetail {
    const { taskId, host } = attempt;
    return { taskId, workerId: host.workerId, workerType: this.#pool.kind, timestamp: Date.now(), ...metaOf(attempt) };
  }

  #announceEnd(
    run: Attempt,
    scope: AsyncScope | undefined,
    hasSucceeded: boolean,
    outcome: unknown,
    executionTime: number,
  ): void {
    const { events } = this.#pool;
    if (!events.wants(hasSucceeded ? 'task.completed' : 'task.failed')) return;
    if (hasSucceeded)
      events.emitIn(scope, 'task.completed', { ...this.#describe(run), result: outcome, executionTime });
    else events.emitIn(scope, 'task.failed', { ...this.#describe(run), error: toError(outcome), executionTime });
  }
}

function metaOf({ task }: Attempt): { meta: Meta } | undefined {
  const { meta } = task.visible;
  return meta && { meta };
}
