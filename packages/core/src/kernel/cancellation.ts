import { CancelledError, messageOf } from '../base/errors.ts';
import { afterThisStep } from '../base/time/turns.ts';
import type { Ledger } from './ledger.ts';
import type { Locations } from './locations.ts';
import type { FyflowTask } from './task.ts';

/** Ends tasks from the outside, wherever they are. */
export class Cancellation {
  /** Whether an aborted task ends with its signal's own reason, and not with a `CancelledError`. */
  keepsAbortReasons = false;
  readonly #ledger: Ledger;
  readonly #locations: Locations;
  readonly #onWithdrawn: (task: FyflowTask) => void;
  /** Cancels in one step share an error, since a stack trace costs more than a task. */
  #recent: CancelledError | undefined;

  constructor(ledger: Ledger, locations: Locations, onWithdrawn: (task: FyflowTask) => void) {
    this.#ledger = ledger;
    this.#locations = locations;
    this.#onWithdrawn = onWithdrawn;
  }

  /** Returns how many of the tasks had not ended. */
  cancel(tasks: Iterable<FyflowTask>, reason: unknown, isAbort = false): number {
    let count = 0;
    const all = [...tasks];
    // First, or a thread that obeys one abort at once would go on to start the others.
    if (all.length > 1) for (const task of all) this.#locations.recall(task);
    for (const task of all)
      if (!task.hasEnded && this.#end(task, true, isAbort ? this.abortError(reason) : this.errorFor(reason))) count++;
    return count;
  }

  fail(task: FyflowTask, error: unknown): void {
    if (!task.hasEnded) this.#end(task, false, error);
  }

  abortError(reason: unknown): unknown {
    return this.keepsAbortReasons ? reason : this.errorFor(reason);
  }

  errorFor(reason: unknown): CancelledError {
    if (this.#recent && this.#recent.cause === reason) return this.#recent;
    const why = reason === undefined ? '' : `: ${messageOf(reason)}`;
    if (!this.#recent) afterThisStep(() => (this.#recent = undefined));
    this.#recent = new CancelledError(`The task was cancelled${why}`, { cause: reason });
    return this.#recent;
  }

  #end(task: FyflowTask, isCancel: boolean, error: unknown): boolean {
    const finish = this.#locations.withdraw(task, error);
    const isLive = !task.hasEnded;
    this.#onWithdrawn(task);
    if (isLive && isCancel) this.#ledger.end(task, 'cancelled', error);
    else if (isLive) this.#ledger.fail(task, error);
    finish?.();
    return isLive;
  }
}
