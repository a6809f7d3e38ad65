import { CancelledError, messageOf } from '../base/errors.ts';
import { now } from '../base/time/clock.ts';
import { afterThisStep } from '../base/time/turns.ts';
import { PoolQueue } from '../dispatch/pool-queue.ts';
import { recallAll, settleAhead } from '../dispatch/send-ahead.ts';
import { priorityOf } from '../tasks/dedupe.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { Engine } from './engine.ts';
import { liveTasks } from './live-tasks.ts';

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
    for (const task of all) settleAhead(task);
    for (const task of all)
      if (task.scope !== undefined && this.#end(task, 'cancelled', this.errorFor(reason))) count++;
    return count;
  }

  reject(task: FyflowTask, error: unknown): void {
    this.#end(task, 'failed', error);
  }

  errorFor(reason: unknown): CancelledError {
    if (this.#recent && this.#recent.cause === reason) return this.#recent;
    const why = reason === undefined ? '' : `: ${messageOf(reason)}`;
    if (!this.#recent) afterThisStep(() => (this.#recent = undefined));
    this.#recent = new CancelledError(`The task was cancelled${why}`, { cause: reason });
    return this.#recent;
  }

  cancelAll(reason: unknown): number {
    for (const queue of this.#engine.queues) recallAll(queue);
    return this.cancel(liveTasks(this.#engine), reason);
  }

  #end(task: FyflowTask, how: 'cancelled' | 'failed', error: unknown): boolean {
    const { ledger, lines, sleepers, dispatcher } = this.#engine;
    settleAhead(task);
    if (task.hasEnded) return false;
    const queue = PoolQueue.of(task);
    const { extras } = task;
    const heir = extras?.share && queue.dedupe.leave(task, extras.share);
    if (heir) this.#handOver(task, heir);
    const { run } = task;
    if (run !== undefined) queue.runner.detach(run);
    else if (!sleepers.remove(task)) lines.remove(task);
    dispatcher.tendLater(queue);
    if (how === 'cancelled') ledger.transition(task, 'cancelled', error);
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
    } else if (startAt > now()) this.#engine.sleepers.add(heir, startAt);
    else this.#engine.lines.restore(heir);
  }
}
