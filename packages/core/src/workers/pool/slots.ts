import type { Loss } from '../../runs/recovery.ts';
import { NO_SLOT, type Run } from '../../runs/run.ts';
import type { Backlog } from '../wrapper.ts';
import type { PoolWorker } from './pool-worker.ts';

/** The runs of one worker: those that hold its slots, those that were sent ahead, and those that it has abandoned. */
export class Slots {
  /** The runs that hold a slot, in no order. */
  readonly runs: Run[] = [];
  /** Runs that gave up their slot and may still be executing. */
  readonly abandoned = new Set<Run>();
  readonly backlog: Backlog | undefined;
  /** When a run last began or ended. */
  activeAt = 0;
  runsBegun = 0;
  /** While it runs a suspect, the worker takes nothing else. */
  isExclusive = false;
  readonly #worker: PoolWorker;
  readonly #mostRuns: number;

  constructor(worker: PoolWorker) {
    this.#worker = worker;
    this.#mostRuns = worker.pool.settings.maxTasksPerWorker;
    this.backlog = worker.wrapper.backlog;
  }

  /** Runs that hold a slot or were sent ahead. */
  get load(): number {
    return this.runs.length + this.ahead;
  }

  get ahead(): number {
    return this.backlog === undefined ? 0 : this.backlog.size;
  }

  /** Whether the worker may be given another run, free slots aside. */
  get isOpen(): boolean {
    return !this.isExclusive && this.runsBegun + this.ahead < this.#mostRuns;
  }

  occupy(run: Run, time: number): void {
    run.startedAt = this.activeAt = time;
    run.slot = this.runs.push(run) - 1;
    if (++this.runsBegun >= this.#mostRuns) this.#worker.retire();
  }

  /** Forgets a run that is not executing. */
  free(run: Run): void {
    if (run.slot === NO_SLOT) this.abandoned.delete(run);
    else this.#vacate(run);
  }

  /** Frees the slot of a run that cannot be stopped. */
  abandon(run: Run): void {
    if (run.slot === NO_SLOT) return;
    this.abandoned.add(run);
    this.#vacate(run);
    run.runner.onAbandoned(run);
  }

  /** Takes back up to `count` runs that were sent ahead, newest first, and returns how many it got. */
  recall(count = Infinity): number {
    let recalled = 0;
    for (const run of this.backlog?.list().reverse() ?? []) {
      // The thread claims in order, so it has all the older ones too.
      if (recalled === count || !this.takeBack(run)) break;
      recalled++;
    }
    return recalled;
  }

  /** False if the thread has claimed the run. */
  takeBack(run: Run): boolean {
    if (!this.backlog?.takeBack(run)) return false;
    run.runner.onTakenBack(run);
    this.#onLighter();
    return true;
  }

  /** Takes every run off the worker. Those that may still be executing keep their permits. */
  loseAll(loss: Loss, error: Error): void {
    const worker = this.#worker;
    this.recall();
    for (const run of this.backlog?.list() ?? []) this.backlog?.confirm(run);
    for (const run of [...this.runs, ...this.abandoned]) {
      const hasBegun = worker.wrapper.hasBegun(run);
      if (worker.phase === 'exited') run.runner.release(run);
      else this.abandon(run);
      if (run.isCurrent) run.runner.onLost(run, hasBegun ? loss : 'displaced', error);
      if (worker.phase !== 'exited') worker.wrapper.abort(run, error);
    }
  }

  #vacate(run: Run): void {
    const last = this.runs.pop() as Run;
    if (last !== run) {
      last.slot = run.slot;
      this.runs[run.slot] = last;
    }
    run.slot = NO_SLOT;
    this.isExclusive = false;
    this.#onLighter();
  }

  /** Also after a run is taken back: one that was only sent ahead may have been all that kept a slot from being free. */
  #onLighter(): void {
    if (this.load === 0) this.#worker.onEmpty();
    this.#worker.pool.changed();
  }
}
