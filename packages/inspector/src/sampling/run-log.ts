import type { FyflowScheduler, WorkerStatus } from '@fyflow/core';
import { type ChromeTrace, recordTrace, type TraceRecorder } from '@fyflow/core/trace';
import type { EndedRun } from '../snapshot.ts';

/** Recording costs something for each run, so it is given up where more end between two readings. */
const MOST_RUNS = 250;
/** A trace also holds samples of the queues. */
const MOST_EVENTS = 2000;
/** A burst is recorded for no longer than this. */
const GUARD_MS = 10;
/** A little more than the timeline shows. */
const KEPT_MS = 7000;
const OUTCOMES: readonly unknown[] = ['done', 'failed', 'interrupted'];

function runsOf({ traceEvents }: ChromeTrace): EndedRun[] {
  // A worker with runs that overlap has more tracks, such as "api-1 (2)".
  const workerIds = new Map(
    traceEvents
      .filter(({ name, ph }) => ph === 'M' && name === 'thread_name')
      .map(({ tid, args }) => [tid, String(args.name).replace(/ \(\d+\)$/, '')]),
  );
  return traceEvents
    .filter(({ cat, args }) => cat === 'task' && OUTCOMES.includes(args.outcome))
    .map(({ tid, ts, dur = 0, args }) => ({
      workerId: workerIds.get(tid) as string,
      start: Math.round(ts / 1000),
      end: Math.round((ts + dur) / 1000),
      outcome: args.outcome as EndedRun['outcome'],
    }));
}

/** The runs that have ended lately. It uses a trace, since a listener would slow the scheduler for the rest of its life. */
export class RunLog {
  readonly #scheduler: FyflowScheduler;
  #runs: EndedRun[] = [];
  #recorder: TraceRecorder | undefined;
  #guard: NodeJS.Timeout | undefined;
  /** These three are as of the last reading. */
  #readAt = performance.now();
  #tasksEnded: number;
  #runsByWorker: Map<string, number> | undefined;

  constructor(scheduler: FyflowScheduler) {
    this.#scheduler = scheduler;
    this.#tasksEnded = this.#countEnded();
  }

  read(workers: readonly WorkerStatus[], now: number): EndedRun[] {
    const trace = this.stop();
    const runsByWorker = new Map(
      workers.map(({ id, tasksCompleted, errorCount }) => [id, tasksCompleted + errorCount]),
    );
    const added = trace?.otherData.droppedEvents === 0 ? runsOf(trace) : this.#stretches(runsByWorker, now);
    this.#runs = [...this.#runs.filter(({ end }) => end > now - KEPT_MS), ...added];

    if (!this.#isBusy()) this.#record();
    this.#readAt = now;
    this.#tasksEnded = this.#countEnded();
    this.#runsByWorker = runsByWorker;
    return this.#runs;
  }

  stop(): ChromeTrace | undefined {
    clearInterval(this.#guard);
    const trace = this.#recorder?.stop();
    this.#recorder = undefined;
    return trace;
  }

  #record(): void {
    this.#recorder = recordTrace(this.#scheduler, { maxEvents: MOST_EVENTS });
    this.#guard = setInterval(() => {
      if (this.#isBusy()) this.stop();
    }, GUARD_MS).unref();
  }

  /** One for each worker that has run anything since the last reading. */
  #stretches(runsByWorker: Map<string, number>, now: number): EndedRun[] {
    const before = this.#runsByWorker;
    if (!before) return [];
    return [...runsByWorker]
      .filter(([workerId, runs]) => runs > (before.get(workerId) ?? 0))
      .map(([workerId]) => ({ workerId, start: this.#readAt, end: now, outcome: 'many' }));
  }

  #isBusy(): boolean {
    return this.#countEnded() - this.#tasksEnded > MOST_RUNS;
  }

  #countEnded(): number {
    const { done, failed } = this.#scheduler.stats;
    return done + failed;
  }
}
