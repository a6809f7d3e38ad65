import type { Deadline } from '../base/time/deadlines.ts';
import type { Permits } from '../dispatch/permits.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { TaskEventDetail } from '../workers/pool/pool-events.ts';
import type { PoolWorker } from '../workers/pool/pool-worker.ts';
import type { ContextSource, Grants, Report } from '../workers/script/context.ts';
import type { Runner } from './runner.ts';

export const NO_SLOT = -1;

/**
 * One attempt at a task on one worker. It can outlive its claim on the task: a cancelled run keeps
 * its slot until its grace ends, and its permits until it has really stopped.
 */
export class Run implements ContextSource {
  task: FyflowTask;
  /** @internal */
  readonly worker: PoolWorker;
  /** @internal */
  readonly runner: Runner;
  readonly attempt: number;
  controller: AbortController | undefined;
  /** @internal */
  permits: Permits | undefined;
  readonly timeoutMs: number | undefined;
  /** Whether its timeout waits for the thread to say that it has begun. */
  awaitsNotice = false;
  /** @internal The timeout while it counts, then the end of its grace. */
  deadline: Deadline | undefined;
  /** Undefined while it has only been sent ahead. */
  startedAt: number | undefined;
  /** Its index in `slots.runs`. */
  slot: number = NO_SLOT;
  /** Its number in the thread protocol. */
  serial = 0;
  /** Whether it is in its thread's backlog. */
  isAhead = false;

  /** @internal */
  constructor(task: FyflowTask, worker: PoolWorker, runner: Runner) {
    this.task = task;
    this.worker = worker;
    this.runner = runner;
    this.timeoutMs = task.settings.timeoutMs ?? worker.pool.settings.timeoutMs;
    this.attempt = task.attempts + 1;
  }

  /** Whether its outcome still counts. */
  get isCurrent(): boolean {
    return this.task.run === this;
  }

  get taskId(): string {
    return this.task.ensureId().id;
  }

  get grants(): Grants | undefined {
    return this.permits?.grants();
  }

  describe(): TaskEventDetail {
    const { place, pool } = this.worker;
    return { taskId: this.taskId, workerId: place.id, workerType: pool.kind, timestamp: Date.now() };
  }

  report(report: Report): void {
    this.runner.onReport(this, report);
  }

  /** An inline result crosses no thread, so there is nothing to move. */
  moveWithResult(): void {}
}
