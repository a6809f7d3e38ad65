import type { Permits } from '../dispatch/permits.ts';
import type { PoolQueue } from '../dispatch/pool-queue.ts';
import { TimeoutError, toError } from '../errors.ts';
import type { Loss, PoolClient } from '../pools/pool-client.ts';
import type { PoolWorker } from '../pools/pool-worker.ts';
import { NO_SLOT, Run } from './run.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { SpawnTaskConfig } from '../tasks/task-options.ts';
import { now } from '../time/clock.ts';
import type { Report } from '../worker/context.ts';
import type { Engine, RunObserver } from '../scheduler/engine.ts';
import { Recovery } from './recovery.ts';
import { deliverReport, reportLostSpawn } from './reports.ts';

/** A thread's first line runs a little after its clock read, and no window may open early for that. */
const THREAD_START_LAG_MS = 2;

/** Sees the runs of one pool through, from admission to outcome. */
export class Runner implements PoolClient {
  readonly #engine: Engine;
  readonly #queue: PoolQueue;
  readonly #recovery: Recovery;

  constructor(engine: Engine, queue: PoolQueue) {
    this.#engine = engine;
    this.#queue = queue;
    this.#recovery = new Recovery(engine, queue);
  }

  /** Starts an admitted task in a free slot. */
  start(task: FyflowTask, worker: PoolWorker, permits: Permits | undefined, time: number): void {
    const run = new Run(task, worker);
    run.permits = permits;
    run.timeoutMs = task.settings.timeoutMs ?? worker.pool.settings.timeoutMs;
    // Another task may be keeping the thread from starting this one.
    run.awaitsNotice = run.timeoutMs !== undefined && worker.pool.kind === 'thread' && worker.load > 0;
    task.run = run;
    this.#begin(run, time);
    if (run.isCurrent) worker.wrapper.run(run);
    else {
      // A listener has ended it already.
      permits?.refund();
      worker.release(run);
    }
  }

  onRunStart(run: Run, time: number): void {
    if (run.startedAt === undefined) this.#begin(run, time);
    else if (run.isCurrent && run.deadline === undefined) this.#armTimeout(run, time);
  }

  onRunEnd(run: Run, hasSucceeded: boolean, outcome: unknown, executionMs: number, time: number): void {
    const { worker, permits } = run;
    const { pool } = worker;
    if (permits?.isTimed && pool.kind === 'thread')
      permits.setStartTime(time - Math.max(0, executionMs - THREAD_START_LAG_MS));
    // Before the permits go back, so that nothing starts on them.
    const deferral = hasSucceeded ? undefined : this.#recovery.honourRetryAfter(run, outcome);
    worker.release(run);
    if (!run.isCurrent) return;
    const { task } = run;
    this.#close(run, hasSucceeded ? 'done' : 'failed', executionMs, time);
    if (hasSucceeded) this.#engine.ledger.transition(task, 'done', outcome);
    else this.#recovery.afterThrow(task, outcome, deferral);
    if (pool.events.hasListeners) this.#announceEnd(run, hasSucceeded, outcome, executionMs);
  }

  /** Stops counting on a run. It keeps its slot for the grace, and the caller aborts it once the task is dealt with. */
  detach(run: Run): void {
    const { deadlines } = this.#engine;
    const time = now();
    this.#close(run, 'interrupted', time - (run.startedAt as number), time);
    deadlines.cancel(run.deadline);
    if (run.slot === NO_SLOT) return;
    // Its thread may obey at once or never, and either way what was sent ahead is better placed anew.
    run.worker.recall();
    this.#setDeadline(run, time + run.worker.pool.settings.cancelGraceMs, () => {
      if (run.slot !== NO_SLOT) run.worker.endGrace(run);
    });
  }

  onRunReturn({ task }: Run): void {
    task.run = undefined;
    this.#engine.lines.restore(task);
  }

  onRunLost(run: Run, loss: Loss, error: Error): void {
    this.detach(run);
    const hasFailed = this.#recovery.afterLoss(run, loss, error);
    if (hasFailed) this.#announceEnd(run, false, error, run.task.executionTime as number);
  }

  onRunAbandon(run: Run): void {
    this.#engine.deadlines.cancel(run.deadline);
    this.#engine.abandoned.add(run);
    this.#engine.hopeless.reconsiderForShutdown();
  }

  onRunGone(run: Run): void {
    const { deadlines, abandoned } = this.#engine;
    deadlines.cancel(run.deadline);
    if (abandoned.size > 0) abandoned.delete(run);
    run.permits?.release();
  }

  onReport(run: Run, report: Report): void {
    deliverReport(this.#engine, run, report);
  }

  onSpawnLost(parent: FyflowTask | string, worker: PoolWorker, config: SpawnTaskConfig, error?: unknown): void {
    reportLostSpawn(this.#engine, parent, worker, config, error);
  }

  onChange(): void {
    this.#engine.lines.offer(this.#queue.waiting);
    this.#engine.dispatcher.tendLater(this.#queue);
  }

  onHalt(): void {
    this.#engine.lines.reconsider(this.#queue);
  }

  onBuildFailure(error: Error): void {
    this.#recovery.afterBuildFailure(error);
  }

  onProof(): void {
    this.#recovery.afterProof();
  }

  freeCapacity(): number {
    const { pool, counts, contending, isPaused } = this.#queue;
    return isPaused ? 0 : Math.max(0, pool.capacity - counts.running - contending);
  }

  takeResidency(): Permits | undefined {
    return this.#engine.residency.take(this.#queue.pool);
  }

  reportError(error: unknown, source: string): void {
    this.#engine.reportError(error, source);
  }

  #begin(run: Run, time: number): void {
    const { task, worker } = run;
    const { events } = worker.pool;
    if (task.extras !== undefined) {
      this.#engine.deadlines.cancel(task.extras.queueTimeout);
      if (this.#queue.suspects.delete(task)) worker.isExclusive = true;
    }
    worker.occupy(run, time);
    this.#queue.meter.wait.record(time - (task.queuedAt as number));
    if (run.timeoutMs !== undefined && !run.awaitsNotice) this.#armTimeout(run, time);
    this.#engine.ledger.transition(task, 'running');
    if (events.wants('task.started') && run.isCurrent) events.emit('task.started', run.describe());
  }

  /** Parts a task from its attempt. */
  #close(run: Run, outcome: Parameters<RunObserver>[2], ms: number, time: number): void {
    run.task.run = undefined;
    run.task.executionTime = ms;
    this.#queue.meter.noteEnd(ms, time);
    for (const observe of this.#engine.observers) observe(this.#queue, run, outcome, ms, time);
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
      this.#recovery.afterFailure(run.task, error);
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
