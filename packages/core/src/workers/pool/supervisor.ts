import type { TerminationOptions } from '../../base/errors.ts';
import { Alarm } from '../../base/time/alarm.ts';
import type { FyflowTask } from '../../tasks/task.ts';
import type { Pool } from './pool.ts';
import type { PoolWorker } from './pool-worker.ts';

const FIRST_BACKOFF_MS = 50;
const LONGEST_BACKOFF_MS = 5000;

export interface Failure {
  error: Error;
  /** `task`: a suspect that is known to kill workers did it again, which says nothing about the pool. */
  blame: 'build' | 'worker' | 'task';
  metadata: TerminationOptions;
}

/** A pool's restart budget: when a failed place is rebuilt, when the pool gives up, and when it tries again. */
export class Supervisor {
  /** Goes up with each failure that counts. A worker from an earlier epoch died together with that one. */
  epoch = 0;
  /** Runs that ended with their worker alive. */
  completions = 0;
  hasGivenUp = false;
  lastFailure: Failure | undefined;
  readonly #pool: Pool;
  #failuresInRow = 0;
  #awaitsProof = false;
  #hasWarned = false;
  /** Fresh workers that a pool which gave up may still try, one at a time. */
  #probes = 0;
  readonly #revival = new Alarm(false);

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  /** Whether building is over, until the revival timer or `restartWorker`. */
  get isSpent(): boolean {
    return this.hasGivenUp && this.#probes === 0;
  }

  hasProofAgainst({ extras }: FyflowTask): boolean {
    return extras !== undefined && extras.crashes > 0 && this.completions > extras.completionsAtCrash;
  }

  noteCompletion(): void {
    this.completions++;
    if (!this.#awaitsProof) return;
    this.#awaitsProof = false;
    // A killed thread's last result may come after every place has been retired.
    if (this.#canRevive()) this.reset();
    this.#pool.client?.onProof();
  }

  /** A build that works ends an outage of builds. The budget stays spent until a task completes. */
  noteReady(): void {
    if (this.lastFailure?.blame === 'build') this.#resume();
  }

  /** A task has come to a pool that gave up and holds this many others that are not suspects. */
  noteArrival(unsuspected: number): void {
    if (this.#pool.settings.requeueFailedTasks && unsuspected <= this.#probes && this.#canRevive()) this.#probes++;
  }

  /** Returns whether the pool has given up over this failure. */
  noteFailure(worker: PoolWorker, failure: Failure): boolean {
    const pool = this.#pool;
    const { place } = worker;
    const hadGivenUp = this.hasGivenUp;
    this.lastFailure = failure;
    this.#awaitsProof = true;
    place.hasFailed = true;
    place.isOutOfService = failure.metadata.canRestart === false;
    place.noteError(failure.error.message, failure.metadata);
    if (failure.blame === 'task') return false;

    if (this.#failuresInRow === 0 || worker.epoch === this.epoch) {
      this.#failuresInRow++;
      this.epoch++;
    }
    this.#probes = failure.blame === 'build' ? 0 : Math.max(0, this.#probes - 1);
    this.hasGivenUp ||= this.#failuresInRow > pool.settings.maxWorkerRestarts || !this.#canRevive();
    if (!this.#canRevive()) {
      this.#probes = 0;
      this.#revival.clear();
    } else if (this.hasGivenUp) {
      this.#revival.setIn(pool.settings.reviveAfterMs || Infinity, () => {
        this.#probes ||= 1;
        pool.changed();
      });
    }

    const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** place.failuresInRow++, LONGEST_BACKOFF_MS);
    const waitMs = failure.metadata.restartDelay ?? (this.hasGivenUp ? 0 : backoffMs);
    if (waitMs > 0 && !place.isOutOfService && !pool.isClosed) place.backoff.setIn(waitMs, () => pool.changed());
    return this.hasGivenUp && !hadGivenUp;
  }

  announceGivingUp(workerId: string, error: Error): void {
    const { events, name, settings } = this.#pool;
    const maxRestarts = settings.maxWorkerRestarts;
    const poolRestartCount = Math.min(this.#failuresInRow - 1, maxRestarts);
    if (events.emit('worker.restart_limit_exceeded', { workerId, poolRestartCount, maxRestarts, error })) return;
    if (!this.#hasWarned) console.error(`fyflow: pool "${name}" has given up restarting its workers.`, error);
    this.#hasWarned = true;
  }

  reset(): void {
    this.#failuresInRow = 0;
    this.#hasWarned = false;
    this.#resume();
  }

  #resume(): void {
    this.hasGivenUp = false;
    this.#probes = 0;
    this.#revival.clear();
  }

  #canRevive(): boolean {
    const { places, settings, isClosed } = this.#pool;
    return !isClosed && (places.length < settings.maxThreads || places.some((place) => !place.isOutOfService));
  }
}
