import { TimeoutError, toError } from '../base/errors.ts';
import { now } from '../base/time/clock.ts';
import type { Permits } from '../dispatch/permits.ts';
import type { PoolQueue } from '../dispatch/pool-queue.ts';
import type { Engine, RunObserver } from '../scheduler/engine.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { PoolWorker } from '../workers/pool/pool-worker.ts';
import type { Report } from '../workers/script/context.ts';
import { type Loss, Recovery } from './recovery.ts';
import { deliverReport } from './reports.ts';
import { NO_SLOT, Run } from './run.ts';

/** A thread's first line runs a little after its clock read, and no window may open early for that. */
const THREAD_START_LAG_MS = 2;

/** Sees the runs of one pool through, from admission to outcome. Wrappers tell it of each run directly. */
export class Runner {
  readonly recovery: Recovery;
  readonly #engine: Engine;
  readonly #queue: PoolQueue;

  constructor(engine: Engine, queue: PoolQueue) {
    this.#engine = engine;
    this.#queue = queue;
    this.recovery = new Recovery(engine, queue);
  }

  /** Starts an admitted task in a free slot. */
  start(task: FyflowTask, worker: PoolWorker, permits: Permits | undefined, time: number): void {
    const run = new Run(task, worker, this);
    run.permits = permits;
    // Another task may be keeping the thread from starting this one.
    run.awaitsNotice = run.timeoutMs !== undefined && worker.pool.kind === 'thread' && worker.slots.load > 0;
    task.run = run;
    this.begin(run, time);
    if (run.isCurrent) worker.wrapper.run(run);
    else {
      // A listener has ended it already.
      permits?.refund();
      this.release(run);
    }
  }

  /** Offers a task to a thread that has no free slot. It stays pending until the thread claims it. */
  offer(task: FyflowTask, worker: PoolWorker): void {
    task.run = new Run(task, worker, this);
    worker.slots.backlog?.add(task.run);
  }

  /** Gives a run its slot: at its admission or, if it was sent ahead, once its thread has claimed it. */
  begin(run: Run, time: number): void {
    const { task, worker } = run;
    const { events } = worker.pool;
    if (task.extras !== undefined) {
      this.#engine.deadlines.cancel(task.extras.queueTimeout);
      if (this.#queue.suspects.delete(task)) worker.slots.isExclusive = true;
    }
    worker.slots.occupy(run, time);
    this.#queue.meter.wait.record(time - (task.queuedAt as number));
    if (run.timeoutMs !== undefined && !run.awaitsNotice) this.#armTimeout(run, time);
    this.#engine.ledger.transition(task, 'running');
    if (events.wants('task.started') && run.isCurrent) events.emit('task.started', run.describe());
  }

  /** The thread has begun a run that `awaitsNotice`. */
  onNotice(run: Run, time: number): void {
    if (run.isCurrent && run.deadline === undefined) this.#armTimeout(run, time);
  }

  onReport(run: Run, report: Report): void {
    deliverReport(this.#engine, run, report);
  }

  /** The worker's `run` has returned or thrown. */
  onEnd(run: Run, hasSucceeded: boolean, outcome: unknown, executionMs: number, time: number): void {
    const { worker, permits } = run;
    const { pool } = worker;
    worker.slots.activeAt = time;
    if (run.isCurrent) pool.noteCompletion(worker.place, hasSucceeded, outcome, executionMs);
    // Only now does the host learn when a thread began. `InlineWrapper` knows at once.
    if (permits?.isTimed && pool.kind === 'thread')
      permits.setStartTime(time - Math.max(0, executionMs - THREAD_START_LAG_MS));
    // Before the permits go back, so that nothing starts on them.
    const deferral = hasSucceeded ? undefined : this.recovery.honourRetryAfter(run, outcome);
    this.release(run);
    if (!run.isCurrent) return;
    const { task } = run;
    this.#close(run, hasSucceeded ? 'done' : 'failed', executionMs, time);
    if (hasSucceeded) this.#engine.ledger.transition(task, 'done', outcome);
    else this.recovery.afterThrow(task, outcome, deferral);
    if (pool.events.hasListeners) this.#announceEnd(run, hasSucceeded, outcome, executionMs);
  }

  /** Frees the slot and the permits of a run of which nothing is executing. May be called twice. */
  release(run: Run): void {
    const { deadlines, abandoned } = this.#engine;
    run.worker.slots.free(run);
    deadlines.cancel(run.deadline);
    if (abandoned.size > 0) abandoned.delete(run);
    run.permits?.release();
  }

  /** Stops counting on a run. It keeps its slot for the grace, and the caller aborts it once the task is dealt with. */
  detach(run: Run): void {
    const { worker } = run;
    const time = now();
    this.#close(run, 'interrupted', time - (run.startedAt as number), time);
    this.#engine.deadlines.cancel(run.deadline);
    if (run.slot === NO_SLOT) return;
    // Its thread may obey at once or never, and either way what was sent ahead is better placed anew.
    worker.slots.recall();
    this.#setDeadline(run, time + worker.pool.settings.cancelGraceMs, () => {
      if (run.slot !== NO_SLOT) worker.endGrace(run);
    });
  }

  onTakenBack({ task }: Run): void {
    task.run = undefined;
    this.#engine.lines.restore(task);
  }

  onLost(run: Run, loss: Loss, error: Error): void {
    this.detach(run);
    const hasFailed = this.recovery.afterLoss(run, loss, error);
    if (hasFailed) this.#announceEnd(run, false, error, run.task.executionTime as number);
  }

  /** The run has given up its slot but may still be executing. */
  onAbandoned(run: Run): void {
    this.#engine.deadlines.cancel(run.deadline);
    this.#engine.abandoned.add(run);
    this.#engine.hopeless.reconsiderForShutdown();
  }

  /** Parts a task from its attempt. */
  #close(run: Run, outcome: Parameters<RunObserver>[2], ms: number, time: number): void {
    const { observers } = this.#engine;
    run.task.run = undefined;
    run.task.executionTime = ms;
    this.#queue.meter.noteEnd(ms, time);
    if (observers.length > 0) for (const observe of observers) observe(this.#queue, run, outcome, ms, time);
  }

  /** The run may have ended in time, and its result be waiting behind the timer. */
  #setDeadline(run: Run, time: number, expire: () => void): void {
    run.deadline = this.#engine.deadlines.add(time, () => run.worker.wrapper.drain(expire));
  }

  #armTimeout(run: Run, time: number): void {
    this.#setDeadline(run, time + (run.timeoutMs as number), () => {
      if (!run.isCurrent) return;
      const error = new TimeoutError(`Task "${run.taskId}" did not end in ${run.timeoutMs} ms (timeoutMs)`);
      run.worker.place.noteError(error.message);
      this.detach(run);
      this.recovery.afterFailure(run.task, error);
      this.#announceEnd(run, false, error, now() - time);
      run.worker.wrapper.abort(run, error);
    });
  }

  #announceEnd(run: Run, hasSucceeded: boolean, outcome: unknown, executionTime: number): void {
    const { events } = run.worker.pool;
    if (!events.wants(hasSucceeded ? 'task.completed' : 'task.failed')) return;
    if (hasSucceeded) events.emit('task.completed', { ...run.describe(), result: outcome, executionTime });
    else events.emit('task.failed', { ...run.describe(), error: toError(outcome), executionTime });
  }
}
