import type { AsyncScope } from '../base/async-scope.ts';
import type { Emitter } from '../base/emitter.ts';
import type { SchedulerEvents } from './scheduler-events.ts';
import type { FyflowTask, SchedulerStats, TaskOwner, TaskState } from './task.ts';
import { TaskIndex } from './task-index.ts';

export interface LedgerEvents {
  /** For a task that has a signal. */
  onEnd(task: FyflowTask): void;
  /** The last live task has ended. */
  onDrained(): void;
}

/**
 * Every change of a task's state is made here, with its counters, promise and events. Listeners run last, so callers
 * finish their own bookkeeping first. A task that a feature has made is counted and announced as its `visible` one.
 */
export class Ledger {
  readonly index: TaskIndex;
  /** Tasks that are queued or running. */
  live = 0;
  readonly #emitter: Emitter<SchedulerEvents>;
  readonly #events: LedgerEvents;
  #hasAnnouncedDrain = true;
  #lastWallTime: number | undefined;

  constructor(emitter: Emitter<SchedulerEvents>, events: LedgerEvents, maxCompleted: number) {
    this.#emitter = emitter;
    this.#events = events;
    this.index = new TaskIndex(maxCompleted);
  }

  accept(task: FyflowTask, isListed: boolean): void {
    if (isListed) this.index.add(task);
    countsOf(task).queued++;
    this.live++;
    this.#hasAnnouncedDrain = false;
  }

  start({ visible: task }: FyflowTask): void {
    if (task.state !== 'pending') return;
    this.#setState(task, 'running');
    task.extras?.queueTimeout?.cancel();
    if (this.#isObservable(task)) task.startTime = this.#wallTime();
    if (this.#emitter.hasListeners) this.#emitter.emitIn(task.scope, 'task.running', task.ensureId());
  }

  /** Its attempt is over, and it waits for another. */
  reopen(work: FyflowTask): void {
    const task = work.visible;
    this.#setState(task, 'pending');
    task.attempts = work.attempts;
    task.executionTime = work.executionTime;
  }

  announceRetry({ visible: task }: FyflowTask, error: unknown): void {
    task.noteFailure(error);
    if (this.#emitter.hasListeners)
      this.#emitter.emitIn(task.scope, 'task.retrying', task.ensureId() as FyflowTask & { error: string });
  }

  /** Ends a task with an error, in the state that its options call for. */
  fail(task: FyflowTask, error: unknown): void {
    this.end(task, task.settings.optional ? 'failed' : 'user_action', error);
  }

  /** `outcome` is the result or the error. */
  end(task: FyflowTask, state: TaskState, outcome: unknown): void {
    const isVisible = task.visible === task;
    if (isVisible) this.#setState(task, state);
    else task.state = state;
    if (state !== 'done') task.noteFailure(outcome);
    else {
      task.result = outcome;
      if (task.error !== undefined) task.error = task.cause = undefined;
    }
    const { scope } = task;
    task.scope = undefined;
    if (task.extras !== undefined) {
      task.extras.queueTimeout?.cancel();
      task.extras.lineage?.onEnd();
      (task.owner as TaskOwner).onEnd(task);
    }
    if (isVisible) this.#close(task, scope);
    else task.deliver();
  }

  #setState(task: FyflowTask, state: TaskState): void {
    const counts = countsOf(task);
    if (task.state === 'pending') counts.queued--;
    else counts.running--;
    task.state = state;
    if (state === 'running') counts.running++;
    else if (state === 'done') counts.done++;
    else if (state === 'pending') counts.queued++;
    else counts.failed++;
  }

  #close(task: FyflowTask, scope: AsyncScope | undefined): void {
    this.live--;
    if (this.#isObservable(task)) {
      task.endTime = this.#wallTime();
      if (task.executionTime !== undefined) task.startTime ??= task.endTime - Math.round(task.executionTime);
    }
    if (task.settings.signal !== undefined) this.#events.onEnd(task);
    this.index.onEnd(task);
    task.deliver();
    if (this.#emitter.hasListeners) this.#announceEnd(task.ensureId(), scope);
    if (this.live > 0 || this.#hasAnnouncedDrain) return;
    this.#hasAnnouncedDrain = true;
    this.#events.onDrained();
  }

  /** The wall clock is only read for tasks that somebody can see. */
  #isObservable(task: FyflowTask): boolean {
    return task.id !== '' || this.#emitter.hasListeners;
  }

  /** Tasks of one millisecond share one boxed number. */
  #wallTime(): number {
    const time = Date.now();
    if (time !== this.#lastWallTime) this.#lastWallTime = time;
    return this.#lastWallTime;
  }

  #announceEnd(task: FyflowTask, scope: AsyncScope | undefined): void {
    const emitter = this.#emitter;
    if (task.state === 'done') emitter.emitIn(scope, 'task.completed', task);
    else if (task.state === 'cancelled') emitter.emitIn(scope, 'task.cancelled', task);
    else {
      const failed = task as FyflowTask & { error: string };
      emitter.emitIn(scope, 'task.failed', failed);
      if (task.state === 'user_action') emitter.emitIn(scope, 'task.user_action', failed);
    }
  }
}

function countsOf({ owner }: FyflowTask): SchedulerStats {
  return (owner as TaskOwner).counts;
}
