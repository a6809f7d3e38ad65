import { PoolQueue } from '../dispatch/pool-queue.ts';
import { recallAll } from '../dispatch/send-ahead.ts';
import { CancelledError, messageOf } from '../errors.ts';
import { leaderOf, priorityOf } from '../tasks/dedupe.ts';
import type { FyflowTask } from '../tasks/task.ts';
import { now } from '../time/clock.ts';
import { afterThisStep } from '../time/turns.ts';
import type { Engine } from './engine.ts';

/** Ends tasks from the outside, wherever they are. */
export class Cancellation {
  readonly #engine: Engine;
  /** Cancels in one step share an error, since a stack trace costs more than a task. */
  #recent: CancelledError | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Returns how many of the tasks had not ended. */
  cancel(tasks: Iterable<FyflowTask>, reason: unknown): number {
    let count = 0;
    const all = [...tasks];
    // First, or a thread that obeys one abort at once would go on to start the others.
    for (const task of all) this.settleBacklog(task);
    for (const task of all) if (task.scope !== undefined && this.#end(task, true, this.errorFor(reason))) count++;
    return count;
  }

  reject(task: FyflowTask, error: unknown): void {
    this.#end(task, false, error);
  }

  errorFor(reason: unknown): CancelledError {
    if (this.#recent && this.#recent.cause === reason) return this.#recent;
    const why = reason === undefined ? '' : `: ${messageOf(reason)}`;
    if (!this.#recent) afterThisStep(() => (this.#recent = undefined));
    this.#recent = new CancelledError(`The task was cancelled${why}`, { cause: reason });
    return this.#recent;
  }

  /** Makes a task that was sent ahead either waiting or running. */
  settleBacklog(task: FyflowTask): void {
    // Its heir would take its place, in front of those that were sent ahead after it.
    if (task.run?.isAhead && task.extras?.share?.followers.size) recallAll(PoolQueue.of(task));
    const { run } = task;
    if (run?.isAhead && !run.worker.takeBack(run)) run.worker.wrapper.backlog?.confirm(run);
  }

  /** Every task that has not ended, running ones first. Followers come before the leaders that would hand over to them. */
  *liveTasks(): Generator<FyflowTask> {
    const { queues, groups } = this.#engine;
    for (const queue of queues) yield* queue.dedupe.followers();
    for (const { pool } of queues) {
      for (const { runs, wrapper } of pool.workers) {
        for (const run of [...runs, ...(wrapper.backlog?.list() ?? [])]) if (run.isCurrent) yield run.task;
      }
    }
    for (const { routes, sleepers } of queues) {
      for (const route of routes) for (const lane of route.allLanes()) yield* lane.tasks;
      yield* sleepers;
    }
    for (const link of new Set(groups.byId.values())) yield* link.oversized;
  }

  cancelAll(reason: unknown): number {
    for (const queue of this.#engine.queues) recallAll(queue);
    return this.cancel(this.liveTasks(), reason);
  }

  /** The tasks that have not begun, and share no run that has. */
  waitingTasks(): FyflowTask[] {
    for (const queue of this.#engine.queues) recallAll(queue);
    return [...this.liveTasks()].filter((task) => leaderOf(task).run === undefined);
  }

  #end(task: FyflowTask, isCancelled: boolean, error: unknown): boolean {
    const { ledger, lines, deadlines, dispatcher } = this.#engine;
    this.settleBacklog(task);
    if (task.hasEnded) return false;
    const queue = PoolQueue.of(task);
    const { extras } = task;
    const heir = extras?.share && queue.dedupe.leave(task, extras.share);
    if (heir) this.#handOver(task, heir);
    const { run } = task;
    if (run !== undefined) queue.runner.detach(run);
    else if (extras?.wake) {
      deadlines.cancel(extras.wake);
      extras.wake = undefined;
      queue.sleepers.delete(task);
    } else lines.remove(task);
    dispatcher.tendLater(queue);
    if (isCancelled) ledger.transition(task, 'cancelled', error);
    else ledger.fail(task, error);
    if (run !== undefined) run.worker.wrapper.abort(run, error);
    else if (heir?.run && heir.state === 'pending') ledger.transition(heir, 'running');
    return true;
  }

  /** A leader leaves, and the next caller of its `dedupeKey` takes over its run or its place. */
  #handOver(leader: FyflowTask, heir: FyflowTask): void {
    const { run } = leader;
    const { wake, deferrals } = leader.ensureExtras();
    // A back-off belongs to the shared work, and a delay to the caller who asked for it.
    const startAt = leader.executionTime === undefined ? heir.ensureExtras().notBefore : (wake?.time ?? 0);
    heir.attempts = leader.attempts;
    heir.executionTime = leader.executionTime;
    heir.ensureExtras().deferrals = deferrals;
    heir.rank = priorityOf(heir);
    heir.order = leader.order;
    heir.queuedAt = leader.queuedAt;
    if (run) {
      run.task = heir;
      heir.run = run;
      leader.run = undefined;
    } else if (startAt > now()) this.#engine.intake.enqueueAt(heir, startAt);
    else this.#engine.lines.restore(heir);
  }
}
