import { now } from '../../base/time/clock.ts';
import { BLOCKED_AFTER_MS } from './responsiveness.ts';
import type { WorkerInstance } from './worker-instance.ts';
import type { WorkerSet } from './worker-set.ts';

/** Beside runs this long, a round trip is nothing. */
const LONGEST_RUN_AHEAD_MS = 100;
/** A shorter run is over before the host could have gone to sleep and been woken. */
const QUICK_RUN_MS = 0.015;
const QUICK_REPLY_WAIT_MS = 0.05;

export type Workers = readonly WorkerInstance[];

/** Chooses the worker for each run, and evens out what the threads were sent ahead. */
export class Balancer {
  readonly #pool: WorkerSet;

  constructor(pool: WorkerSet) {
    this.#pool = pool;
  }

  /** The slots that no run holds or was sent ahead for. */
  freeSlots(among: Workers): number {
    const { settings } = this.#pool;
    return among.reduce((free, { slots }) => free + Math.max(0, settings.maxConcurrentTasks - slots.load), 0);
  }

  /** Runs that were sent ahead and have no slot in sight. */
  get surplus(): number {
    let surplus = 0;
    for (const { slots } of this.#pool.ready) surplus += slots.surplus;
    return surplus;
  }

  /** A free slot is worth nothing on a thread that is blocked, so a reservation then keeps a whole thread. */
  get hasBlockers(): boolean {
    return this.#pool.ready.some(({ slots }) => slots.mayBlock);
  }

  /** The worker that is nearest to empty. */
  get lightest(): WorkerInstance | undefined {
    const { ready } = this.#pool;
    return ready.length > 0 ? ready.reduce((a, b) => (b.slots.load < a.slots.load ? b : a)) : undefined;
  }

  emptyWorker(among: Workers): WorkerInstance | undefined {
    return this.#leastLoaded(among, 1, true, undefined);
  }

  /** `spared` is left to become empty. */
  freeWorker(among: Workers, isRecallable: boolean, spared?: WorkerInstance): WorkerInstance | undefined {
    return this.#leastLoaded(among, this.#pool.settings.maxConcurrentTasks, isRecallable, spared);
  }

  /** The thread with the shortest backlog that wants more. */
  workerToSendAhead(among: Workers, time: number, mostAhead: number): WorkerInstance | undefined {
    const pool = this.#pool;
    if (pool.runMs > LONGEST_RUN_AHEAD_MS) return undefined;
    const runMs = pool.runMs / pool.settings.maxConcurrentTasks;
    // Never deeper than the runs since the last failure, so nothing stands behind one killer after another.
    const deepest = Math.min(mostAhead, pool.supervisor.completions);
    let best: WorkerInstance | undefined;
    let bestSize = Infinity;
    for (const worker of among) {
      const { slots } = worker;
      if (slots.ahead >= bestSize || !slots.wantsAhead(runMs, deepest)) continue;
      if (this.#isInLongRun(worker, time)) continue;
      best = worker;
      bestSize = slots.ahead;
    }
    return best;
  }

  recallAll(): void {
    for (const worker of [...this.#pool.ready]) worker.slots.recall();
  }

  recallSurplus(workers: Workers, sparesPinned: boolean): void {
    for (const { slots } of [...workers]) slots.recall(slots.surplus, sparesPinned);
  }

  /** Posts what was sent ahead, and takes back what another thread would start sooner. An empty one may be reserved. */
  balance(hasWaiting: boolean, isReserved: boolean): void {
    const { ready, settings } = this.#pool;
    let fullest: WorkerInstance | undefined;
    for (const worker of ready) {
      worker.slots.flush();
      if (worker.slots.ahead > (fullest?.slots.ahead ?? 0)) fullest = worker;
    }
    if (fullest === undefined || ready.length === 1) return;
    // A thread with free slots of its own may be blocked all the same, so an idle one still takes a run from it.
    const excess = fullest.slots.load - settings.maxConcurrentTasks;
    const hasTaker =
      !hasWaiting && (excess > 0 ? this.freeWorker(ready, true) : !isReserved && this.emptyWorker(ready));
    if (hasTaker && fullest.slots.recall(Math.max(1, Math.ceil(excess / 2)), true) > 0) return;
    const time = now();
    const slow = ready.filter((worker) => this.#isInLongRun(worker, time));
    if (slow.length === ready.length) return;
    // As many are left as it has free slots, or it would only be handed them again.
    this.recallSurplus(slow, true);
  }

  /**
   * Waits on the spot for the one run of a thread, if the pool's runs are that quick. The thread is then free for the
   * next while it is still polling, and neither side has to wake the other.
   */
  awaitQuickReply({ slots, wrapper }: WorkerInstance): void {
    if (this.#pool.runMs < QUICK_RUN_MS && slots.runs.length === 1 && slots.ahead === 0)
      wrapper.awaitReply?.(QUICK_REPLY_WAIT_MS);
  }

  /** Earlier workers win ties, so that later ones can idle out. A busy thread that may block comes last. */
  #leastLoaded(
    among: Workers,
    below: number,
    isRecallable: boolean,
    spared: WorkerInstance | undefined,
  ): WorkerInstance | undefined {
    let best: WorkerInstance | undefined;
    let bestScore = Infinity;
    for (const worker of among) {
      const { slots } = worker;
      const { load } = slots;
      if (load >= below || worker === spared) continue;
      const score = load > 0 && slots.mayBlock ? below + load : load;
      if (score >= bestScore || !slots.accepts(isRecallable)) continue;
      if (load === 0) return worker;
      best = worker;
      bestScore = score;
    }
    return best;
  }

  #isInLongRun({ slots }: WorkerInstance, time: number): boolean {
    return time - slots.activeAt > BLOCKED_AFTER_MS + 4 * this.#pool.runMs;
  }
}
