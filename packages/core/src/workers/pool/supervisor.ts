import type { TerminationOptions } from '../../base/errors.ts';
import { Alarm } from '../../base/time/alarm.ts';
import { now } from '../../base/time/clock.ts';
import type { Place } from './place.ts';
import type { PoolSettings } from './pool-options.ts';

/** First deaths of different tasks, in a row, after which the pool is the likelier cause. */
const MOST_FREE_DEATHS = 100;

/** What the runs that were under way say of a death. */
export interface Verdict {
  /**
   * `task`: a suspect died again, which says nothing of the pool. `first death`: one may be to
   * blame. `second death`: one has died alone again with nothing to show that the pool is sound, so its first counts now too.
   */
  readonly blame: 'build' | 'worker' | 'task' | 'first death' | 'second death';
  /** Whether another try brings one of those tasks nearer to its end. */
  readonly isWorthRetrying?: boolean;
}

export interface Failure extends Verdict {
  readonly error: Error;
  readonly metadata: TerminationOptions;
}

export interface Supervised {
  readonly settings: PoolSettings;
  /** Whether any place could still get a worker. */
  readonly canRevive: boolean;
  changed(): void;
}

/** A pool's restart budget: when a failed place is rebuilt, when the pool gives up, and when it tries again. */
export class Supervisor {
  /** Goes up with each failure that counts. A worker from an earlier epoch died together with that one. */
  epoch = 0;
  /** Runs that have ended with their worker alive since the last failure. */
  completions = 0;
  hasGivenUp = false;
  hasBeenReady = false;
  lastFailure: Failure | undefined;
  readonly #pool: Supervised;
  readonly #revival = new Alarm(false);
  #failedAt = 0;
  #failuresInRow = 0;
  #freeDeaths = 0;
  #hasWarned = false;
  /** Fresh workers that a pool which gave up may still try, one at a time. */
  #probes = 0;

  constructor(pool: Supervised) {
    this.#pool = pool;
  }

  /** Whether building is over, until the revival timer or `restartWorker`. */
  get isSpent(): boolean {
    return this.hasGivenUp && this.#probes === 0;
  }

  get restartsUsed(): number {
    return Math.min(this.#failuresInRow - 1, this.#pool.settings.maxWorkerRestarts);
  }

  noteCompletion(): void {
    if (this.completions++ > 0 || this.lastFailure === undefined) return;
    // A killed thread's last result may come after every place has been retired.
    if (this.#pool.canRevive) this.reset();
  }

  /** A build that works ends an outage of builds. The budget stays spent until a task completes. */
  noteReady(): void {
    this.hasBeenReady = true;
    if (this.lastFailure?.blame === 'build') this.#resume();
  }

  /** A task has come to a pool that gave up, and that holds this many others which never saw a death. */
  noteArrival(unsuspected: number, leastPauseMs: number): void {
    const { settings, canRevive } = this.#pool;
    if (!settings.requeueFailedTasks || !canRevive || now() - this.#failedAt < leastPauseMs) return;
    if (unsuspected <= this.#probes) this.#probes++;
  }

  /** Returns whether the pool has given up over this failure. */
  noteFailure(place: Place, epoch: number, failure: Failure): boolean {
    const pool = this.#pool;
    const { blame, metadata, error } = failure;
    const hadGivenUp = this.hasGivenUp;
    this.lastFailure = failure;
    this.#failedAt = now();
    this.completions = 0;
    place.noteFailure(error.message, metadata);
    if (blame === 'task' || (blame === 'first death' && ++this.#freeDeaths <= MOST_FREE_DEATHS)) {
      if (hadGivenUp && failure.isWorthRetrying && pool.canRevive) this.#probes ||= 1;
      return false;
    }

    if (this.#failuresInRow === 0 || epoch === this.epoch) {
      this.#failuresInRow += blame === 'second death' ? 2 : 1;
      this.epoch++;
    }
    this.#probes = blame === 'build' ? 0 : Math.max(0, this.#probes - 1);
    this.hasGivenUp ||= this.#failuresInRow > pool.settings.maxWorkerRestarts || !pool.canRevive;
    if (!pool.canRevive) {
      this.#probes = 0;
      this.#revival.clear();
    } else if (this.hasGivenUp) {
      if (failure.isWorthRetrying) this.#probes ||= 1;
      this.#revival.setIn(pool.settings.reviveAfterMs || Infinity, () => {
        this.#probes ||= 1;
        pool.changed();
      });
    }
    place.backOff(metadata.restartDelay ?? (this.hasGivenUp ? 0 : undefined), () => pool.changed());
    return this.hasGivenUp && !hadGivenUp;
  }

  /** True only the first time since the pool was last sound. */
  shouldWarn(): boolean {
    const isFirst = !this.#hasWarned;
    this.#hasWarned = true;
    return isFirst;
  }

  reset(): void {
    this.#failuresInRow = this.#freeDeaths = 0;
    this.#hasWarned = false;
    this.#resume();
  }

  #resume(): void {
    this.hasGivenUp = false;
    this.#probes = 0;
    this.#revival.clear();
  }
}
