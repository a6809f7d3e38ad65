import { TimeoutError, WorkerCrashError } from '../../base/errors.ts';
import { type Loss, NO_SLOT, type Run, type RunHost } from '../run.ts';
import type { Backlog, RunEvents, WorkerWrapper } from '../wrapper.ts';
import { Loans } from './loans.ts';
import type { Place } from './place.ts';
import type { PoolSettings } from './pool-options.ts';
import type { Responsiveness } from './responsiveness.ts';
import type { ThreadParts } from './thread-parts.ts';

/** A thread's first line runs a little after its clock read, and no window may open early for that. */
const THREAD_START_LAG_MS = 2;

export interface SlotsOwner {
  readonly workerId: string;
  readonly place: Place;
  /** Whether its runs are left to end by themselves. */
  readonly isWorking: boolean;
  readonly phase: string;
  /** A slot may have become free. */
  onLighter(): void;
  /** A run that counts has returned or thrown. */
  onCompletion(hasSucceeded: boolean, outcome: unknown, executionMs: number): void;
  onTimeout(error: Error): void;
  onAbandoned(run: Run, isAbandoned: boolean): void;
  /** It has begun as many runs as it may. */
  retire(): void;
  kill(): void;
}

/** The runs of one worker, with their time limits: those that hold its slots, were sent ahead, or have lost their slot. */
export class RunSlots implements RunEvents, RunHost {
  readonly workerId: string;
  readonly place: Place;
  readonly wrapper: WorkerWrapper;
  readonly loans = new Loans();
  /** The runs that hold a slot, in no order. */
  readonly runs: Run[] = [];
  /** When a run last began or ended, or else when the worker became ready. */
  activeAt = 0;
  runsBegun = 0;
  readonly #owner: SlotsOwner;
  readonly #settings: PoolSettings;
  readonly #backlog: Backlog | undefined;
  /** Only for a thread with several slots. */
  readonly #responsiveness: Responsiveness | undefined;
  /** Runs that gave up their slot and may still be executing, and whether nothing can stop them. */
  readonly #slotless = new Map<Run, boolean>();
  /** Set while a run has the worker to itself. */
  #isExclusive = false;

  constructor(
    owner: SlotsOwner,
    settings: PoolSettings,
    launch: (events: RunEvents) => WorkerWrapper,
    threadParts: ThreadParts | undefined,
  ) {
    this.workerId = owner.workerId;
    this.place = owner.place;
    this.#owner = owner;
    this.#settings = settings;
    this.wrapper = launch(this);
    this.#backlog = this.wrapper.backlog;
    if (threadParts && this.wrapper.ping && settings.maxConcurrentTasks > 1)
      this.#responsiveness = new threadParts.Responsiveness(this, this.wrapper);
  }

  /** Runs that have a slot of their own or were sent ahead. */
  get load(): number {
    return this.runs.length - this.loans.borrowed + this.ahead;
  }

  get ahead(): number {
    return this.#backlog === undefined ? 0 : this.#backlog.size;
  }

  get hasFreeSlot(): boolean {
    return this.runs.length - this.loans.borrowed < this.#settings.maxConcurrentTasks;
  }

  /** Runs that were sent ahead and have no slot in sight. */
  get surplus(): number {
    return Math.max(0, this.load - this.#settings.maxConcurrentTasks);
  }

  /** Whether it takes no other run until its present ones have ended. */
  get isExclusive(): boolean {
    return this.#isExclusive;
  }

  /** Whether the process has to stay alive for it. */
  get isAwaited(): boolean {
    return this.runs.length === 0 ? this.ahead > 0 : this.runs.some((run) => !run.isUnread);
  }

  /** Whether one of its runs has lately kept others from beginning. */
  get mayBlock(): boolean {
    return this.#responsiveness?.mayBlock === true;
  }

  get isEmpty(): boolean {
    return this.load + this.#slotless.size === 0;
  }

  /** Those that hold a slot, and then those that were sent ahead. */
  list(): Run[] {
    return [...this.runs, ...(this.#backlog?.list() ?? [])];
  }

  /** The runs that a worker which has died may have been executing. A parent stands for the children in its slot. */
  begun(): Run[] {
    return [...this.list(), ...this.#slotless.keys()].filter(
      (run) => this.wrapper.hasBegun(run) && (this.loans.stackOf(run)?.[0] ?? run) === run,
    );
  }

  noteReady(time: number): void {
    this.activeAt = time;
  }

  /** Whether the worker may be given another run, free slots aside. */
  accepts(isRecallable: boolean): boolean {
    if (this.#isExclusive || this.wrapper.hasDied) return false;
    if (this.ahead > 0 && this.runsBegun + this.ahead >= this.#settings.maxTasksPerWorker) return false;
    if (this.#responsiveness === undefined || this.load === 0) return true;
    const backlog = this.#backlog;
    return !backlog?.isFull && this.#responsiveness.accepts(isRecallable && backlog !== undefined);
  }

  /** Whether its backlog is shorter than it should be. */
  wantsAhead(runMs: number, deepest: number): boolean {
    return this.#backlog?.wantsMore(runMs, deepest) === true && this.loans.isEmpty && this.accepts(true);
  }

  /** Gives a run a free slot. `needsNotice` says that the moment of its real start has to be known at once. */
  start(run: Run, time: number, needsNotice: boolean, isExclusive: boolean): void {
    const mayBeBlocked = this.#responsiveness !== undefined && this.load > 0;
    // Only the backlogs of ready workers are tended.
    if (mayBeBlocked && this.#backlog !== undefined && run.isRecallable && this.#owner.phase === 'ready') {
      this.sendAhead(run);
      return;
    }
    this.#responsiveness?.noteGiven(false, mayBeBlocked ? 0 : time - this.activeAt);
    this.#isExclusive = isExclusive;
    run.awaitsNotice = needsNotice || (mayBeBlocked && run.timeoutMs !== undefined);
    // An idle thread that never takes the run must not escape the timeout.
    this.#begin(run, time, !mayBeBlocked);
  }

  /** Call for a run that has begun to await children. Nothing is queued behind it from then on. */
  beginLending(run: Run): void {
    this.loans.open(run);
    if (this.surplus > 0) this.recall(this.surplus);
  }

  /** Whether no descendant is in the run's slot. */
  hasSlotToLend(run: Run): boolean {
    return this.loans.stackOf(run)?.at(-1) === run && this.#owner.isWorking && !this.wrapper.hasDied;
  }

  /** As `start`, in the slot of an ancestor. */
  startOnLoan(lender: Run, run: Run, time: number, needsNotice: boolean): void {
    this.loans.add(lender, run);
    run.isOnLoan = true;
    // The lender may still be at work, and block its thread.
    run.awaitsNotice = needsNotice || (this.wrapper.isKillable && run.timeoutMs !== undefined);
    this.#begin(run, time, !this.wrapper.isKillable);
  }

  /** The run has no slot until the thread claims it. */
  sendAhead(run: Run): void {
    this.#responsiveness?.noteGiven(true, 0);
    this.#backlog?.add(run);
  }

  /** Shows the thread what was sent ahead. */
  flush(): void {
    this.#backlog?.flush();
  }

  /** Takes back up to `count` runs that were sent ahead, newest first, and returns how many it got. */
  recall(count = Infinity, sparesPinned = false): number {
    let recalled = 0;
    for (const run of this.#backlog?.list().reverse() ?? []) {
      if (!run.isAhead || (sparesPinned && run.isPinned)) continue;
      // The thread claims in order, so it has all the older ones too.
      if (recalled === count || !this.#takeBack(run)) break;
      recalled++;
    }
    return recalled;
  }

  recallRun(run: Run): void {
    if (run.isAhead && !this.#takeBack(run)) this.#backlog?.confirmUpTo(run);
  }

  startGrace(run: Run, time: number): void {
    run.deadline?.cancel();
    if (run.slot === NO_SLOT) return;
    this.#setDeadline(run, time + this.#settings.cancelGraceMs, () => {
      if (run.slot === NO_SLOT) return;
      if (this.wrapper.isKillable) this.#owner.kill();
      else this.#evict(run);
    });
    // Its thread may obey at once or never, and either way what was sent ahead is better placed anew.
    this.recall();
  }

  abort(run: Run, reason: unknown): void {
    this.wrapper.abort(run, reason);
  }

  onClaim(run: Run, time: number): void {
    this.#responsiveness?.noteProgress();
    this.#occupy(run, time, true);
    if (run.isTimed) run.sink.onRealStart(run, time);
    // A slot that is still free may now be filled from another thread's backlog.
    if (this.ahead === 0) this.#owner.onLighter();
  }

  onNotice(run: Run, time: number): void {
    run.awaitsNotice = false;
    if (run.isCurrent && run.deadline === undefined) this.#armTimeout(run, time);
    if (run.isTimed) run.sink.onRealStart(run, time);
  }

  onEnd(run: Run, hasSucceeded: boolean, outcome: unknown, executionMs: number, time: number): void {
    this.activeAt = time;
    this.#responsiveness?.noteProgress();
    if (run.isCurrent) this.#owner.onCompletion(hasSucceeded, outcome, executionMs);
    this.#free(run);
    // Only now does the host learn just when a thread began. An inline run has said so at once.
    if (this.wrapper.isKillable && run.isTimed)
      run.sink.onRealStart(run, time - Math.max(0, executionMs - THREAD_START_LAG_MS));
    run.sink.onEnd(run, hasSucceeded, outcome, executionMs, time);
  }

  onPong(): void {
    this.#responsiveness?.onPong();
    this.#owner.onLighter();
  }

  /** Takes every run off the worker. Unless that has exited, they may still be executing. */
  loseAll(loss: Loss, error: Error, hasExited: boolean): void {
    this.#responsiveness?.stop();
    this.recall();
    for (const run of this.#backlog?.list() ?? []) this.#backlog?.confirmUpTo(run);
    // Requeued, such a parent would only call the same child again.
    const lenders = loss === 'displaced' ? this.loans.lendersToStopped() : undefined;
    for (const run of [...this.runs, ...this.#slotless.keys()]) {
      const hasBegun = this.wrapper.hasBegun(run);
      if (hasExited) this.#release(run, hasBegun);
      else this.#evict(run);
      if (run.isCurrent && lenders?.has(run)) run.sink.onLost(run, 'terminated', stoppedForChild(run));
      else if (run.isCurrent) run.sink.onLost(run, hasBegun ? loss : 'displaced', error);
      if (!hasExited) this.wrapper.abort(run, error);
    }
  }

  /** For a worker that will not exit. */
  abandonAll(): void {
    for (const run of [...this.#slotless.keys()]) this.#abandon(run);
  }

  #begin(run: Run, time: number, isTimeRunning: boolean): void {
    this.#occupy(run, time, isTimeRunning);
    if (run.isCurrent) this.wrapper.run(run);
    else this.#release(run, false);
  }

  #occupy(run: Run, time: number, isTimeRunning: boolean): void {
    run.startedAt = this.activeAt = time;
    run.slot = this.runs.push(run) - 1;
    if (isTimeRunning) this.#armTimeout(run, time);
    if (++this.runsBegun >= this.#settings.maxTasksPerWorker) this.#owner.retire();
    run.sink.onStart(run, time);
  }

  #armTimeout(run: Run, time: number): void {
    if (run.timeoutMs === undefined) return;
    this.#setDeadline(run, time + run.timeoutMs, () => {
      if (!run.isCurrent) return;
      const error = new TimeoutError(`Task "${run.taskId}" did not end in ${run.timeoutMs} ms (timeoutMs)`);
      this.#owner.onTimeout(error);
      run.sink.onTimeout(run, error);
    });
  }

  /** The run may have ended in time, and its result be waiting behind the timer. */
  #setDeadline(run: Run, time: number, expire: () => void): void {
    const { wrapper } = this;
    run.deadline = run.sink.deadlines.add(time, () => wrapper.poll(() => wrapper.hasAnswered(run) || expire()));
  }

  /** False if the thread has claimed the run. */
  #takeBack(run: Run): boolean {
    if (!this.#backlog?.takeBack(run)) return false;
    run.sink.onTakenBack(run);
    this.#onLighter();
    return true;
  }

  /** Frees the slot of a run that may go on. A thread's exit will end it. */
  #evict(run: Run): void {
    if (run.slot === NO_SLOT) return;
    run.deadline?.cancel();
    this.#slotless.set(run, false);
    this.#vacate(run);
    if (!this.wrapper.isKillable) this.#abandon(run);
  }

  #abandon(run: Run): void {
    if (this.#slotless.get(run) !== false) return;
    this.#slotless.set(run, true);
    this.#owner.onAbandoned(run, true);
    run.sink.onAbandon(run);
  }

  #release(run: Run, hasBegun: boolean): void {
    this.#free(run);
    run.sink.onRelease(run, hasBegun);
  }

  /** Forgets a run that is not executing. */
  #free(run: Run): void {
    run.deadline?.cancel();
    if (run.slot !== NO_SLOT) this.#vacate(run);
    else {
      if (this.#slotless.get(run)) this.#owner.onAbandoned(run, false);
      this.#slotless.delete(run);
    }
  }

  #vacate(run: Run): void {
    const last = this.runs.pop() as Run;
    if (last !== run) {
      last.slot = run.slot;
      this.runs[run.slot] = last;
    }
    run.slot = NO_SLOT;
    const heir = this.loans.isEmpty ? undefined : this.loans.remove(run);
    if (heir === undefined) this.#isExclusive = false;
    else heir.sink.onSlotBack(heir);
    this.#onLighter();
  }

  #onLighter(): void {
    if (this.#responsiveness !== undefined && this.load === 0) this.#responsiveness.stop();
    this.#owner.onLighter();
  }
}

function stoppedForChild({ taskId, host }: Run): WorkerCrashError {
  return new WorkerCrashError(
    `Worker ${host.workerId} was killed, as a child of task "${taskId}" ignored its signal there`,
  );
}
