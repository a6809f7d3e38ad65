import { PoolQueue } from '../dispatch/pool-queue.ts';
import { closeLineage } from '../tasks/lineage.ts';
import type { FyflowTask, TaskState } from '../tasks/task.ts';
import { type Listing, TaskIndex } from '../tasks/task-index.ts';
import type { Engine } from './engine.ts';

/** Counts tasks, not attempts. The four add up to the tasks accepted. */
export interface SchedulerStats {
  /** Includes blocked, delayed and backing-off tasks. */
  queued: number;
  running: number;
  done: number;
  /** Includes cancelled tasks. */
  failed: number;
}

/** The record of tasks. Every change of a task's state is made here, with its counters, promise, lineage and events. */
export class Ledger {
  readonly index: TaskIndex;
  /** Tasks that are queued or running. */
  live = 0;
  readonly #engine: Engine;
  #hasAnnouncedDrain = true;
  #lastWallTime: number | undefined;

  constructor(engine: Engine, maxCompleted: number) {
    this.#engine = engine;
    this.index = new TaskIndex(maxCompleted);
  }

  get stats(): SchedulerStats {
    const sum = { queued: 0, running: 0, done: 0, failed: 0 };
    for (const { counts } of this.#engine.queues) {
      sum.queued += counts.queued;
      sum.running += counts.running;
      sum.done += counts.done;
      sum.failed += counts.failed;
    }
    return sum;
  }

  accept(task: FyflowTask, queue: PoolQueue, listing: Listing): void {
    task.isRetained = listing === 'retained';
    if (listing !== 'unlisted') this.index.add(task);
    queue.counts.queued++;
    this.live++;
    this.#hasAnnouncedDrain = false;
  }

  /** Ends a task with an error, in the state that its options call for. */
  fail(task: FyflowTask, error: unknown): void {
    this.transition(task, task.settings.optional ? 'failed' : 'user_action', error);
  }

  /** Listeners run last, so callers finish their own bookkeeping first. `outcome` is the result or the error. */
  transition(task: FyflowTask, state: TaskState, outcome?: unknown): void {
    const { events } = this.#engine;
    const queue = PoolQueue.of(task);
    const { counts } = queue;
    if (task.state === 'pending') counts.queued--;
    else counts.running--;
    task.state = state;
    if (state === 'pending') counts.queued++;
    else if (state === 'running') {
      counts.running++;
      if (this.#isVisible(task)) task.startTime = this.#wallTime();
      if (events.hasListeners) events.emit('task.running', task.ensureId());
    } else this.#end(task, queue, outcome);
  }

  #end(task: FyflowTask, queue: PoolQueue, outcome: unknown): void {
    const { events, signals } = this.#engine;
    const isDone = task.state === 'done';
    this.live--;
    if (isDone) {
      queue.counts.done++;
      task.result = outcome;
      if (task.error !== undefined) task.error = task.cause = undefined;
    } else {
      queue.counts.failed++;
      task.noteFailure(outcome);
    }
    task.lane = task.scope = undefined;
    if (this.#isVisible(task)) {
      task.endTime = this.#wallTime();
      if (task.executionTime !== undefined) task.startTime ??= task.endTime - Math.round(task.executionTime);
    }
    if (task.settings.signal !== undefined) signals.forget(task, task.settings.signal);
    const followers = task.extras === undefined ? undefined : this.#closeExtras(task, queue);
    this.index.onEnd(task);
    task.deliver();
    if (events.hasListeners) this.#announceEnd(task.ensureId());
    if (followers) this.#share(task, followers, outcome);
    if (this.live === 0 && !this.#hasAnnouncedDrain) this.#announceDrain();
  }

  /** The wall clock is only read for tasks that somebody can see. */
  #isVisible(task: FyflowTask): boolean {
    return task.isRetained || task.id !== '' || this.#engine.events.hasListeners;
  }

  /** Tasks of one millisecond share one boxed number. */
  #wallTime(): number {
    const time = Date.now();
    if (time !== this.#lastWallTime) this.#lastWallTime = time;
    return this.#lastWallTime;
  }

  #closeExtras(task: FyflowTask, queue: PoolQueue): Set<FyflowTask> | undefined {
    const { queueTimeout, share } = task.ensureExtras();
    this.#engine.deadlines.cancel(queueTimeout);
    queue.suspects.delete(task);
    closeLineage(task);
    return share && queue.dedupe.dissolve(share);
  }

  #share(leader: FyflowTask, followers: Set<FyflowTask>, outcome: unknown): void {
    for (const follower of followers) {
      if (follower.hasEnded) continue;
      follower.executionTime = leader.executionTime;
      if (leader.state === 'done' || leader.state === 'cancelled') this.transition(follower, leader.state, outcome);
      else this.fail(follower, outcome);
    }
  }

  #announceEnd(task: FyflowTask): void {
    const { events } = this.#engine;
    if (task.state === 'done') events.emit('task.completed', task);
    else if (task.state === 'cancelled') events.emit('task.cancelled', task);
    else {
      const failed = task as FyflowTask & { error: string };
      events.emit('task.failed', failed);
      if (task.state === 'user_action') events.emit('task.user_action', failed);
    }
  }

  #announceDrain(): void {
    const { events, idle } = this.#engine;
    this.#hasAnnouncedDrain = true;
    if (events.wants('scheduler.completed')) events.emit('scheduler.completed', this.stats);
    idle.check();
  }
}
