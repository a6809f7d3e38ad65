import type { AsyncScope } from '../base/async-scope.ts';
import type { Meta } from '../base/options/meta.ts';
import type { ChildOptions } from '../base/options/task-options.ts';
import type { Carrier } from '../base/propagation.ts';
import type { Deadline, Deadlines } from '../base/time/deadlines.ts';
import type { ContextSource, Grants, Report } from './script/context.ts';

export const NO_SLOT = -1;

/** Why a run will have no outcome of its own. */
export type Loss =
  /** Through no fault of its own: it never began, or its worker was stopped for another's sake. */
  | 'displaced'
  /** Its worker died, with other runs under way. */
  | 'crashed'
  | 'crashed alone'
  /** Its worker called `terminateWithError`, or was killed for the sake of a child in its slot. */
  | 'terminated';

/** Hears all that becomes of a run. */
export interface RunSink {
  /** Where a run's time limits are kept. */
  readonly deadlines: Deadlines;
  /** It has a slot: at once or, if it was sent ahead, when its thread has claimed it. */
  onStart(run: Run, time: number): void;
  /** For a run that `isTimed`: its code began no later than this. */
  onRealStart(run: Run, time: number): void;
  onReport(run: Run, report: Report): void;
  /** For a run that `isStream`. */
  onValue(run: Run, value: unknown): void;
  /** Throws for a child that is refused. */
  onChild(run: Run, workerType: string, payload: unknown, options: ChildOptions | undefined): Promise<unknown>;
  /** The descendant that had its slot has left that. */
  onSlotBack(run: Run): void;
  /** Its code has returned or thrown. */
  onEnd(run: Run, hasSucceeded: boolean, outcome: unknown, executionMs: number, time: number): void;
  onTimeout(run: Run, error: Error): void;
  /** It cannot succeed any more, though it goes on. */
  onFault(run: Run, error: Error): void;
  /** It was sent ahead, and never began. */
  onTakenBack(run: Run): void;
  /** Only for a run that `isCurrent`. */
  onLost(run: Run, loss: Loss, error: Error): void;
  /** It has no slot, and nothing can stop it. */
  onAbandon(run: Run): void;
  /** Nothing of it is executing any more, though it has not ended by itself. */
  onRelease(run: Run, hasBegun: boolean): void;
}

/** The worker that a run was given to. */
export interface RunHost {
  readonly workerId: string;
  /** Takes back a run that was sent ahead or, if its thread has claimed it, reports its start. */
  recallRun(run: Run): void;
  /** Its outcome no longer counts. It keeps its slot until the grace has passed. */
  startGrace(run: Run, time: number): void;
  abort(run: Run, reason: unknown): void;
}

/** One call of a worker's `run`. Whoever makes it says what it is for. The fields are the workers' to write. */
export abstract class Run implements ContextSource {
  declare readonly sink: RunSink;
  declare readonly host: RunHost;
  declare controller: AbortController | undefined;
  /** Whether it waits for its thread to say that it has begun. */
  declare awaitsNotice: boolean;
  /** The timeout while it counts, then the end of its grace. */
  declare deadline: Deadline | undefined;
  /** Undefined while it has only been sent ahead. */
  declare startedAt: number | undefined;
  /** Its index among its worker's runs. */
  declare slot: number;
  /** Its number in the thread protocol. */
  declare serial: number;
  /** Whether it is in its thread's backlog. */
  declare isAhead: boolean;
  /** Whether its buffers have gone to the thread. */
  declare hasMovedBuffers?: true;
  /** Whether it runs in the slot of an ancestor. */
  declare isOnLoan?: true;
  /** How many of its values and children a thread has been heard to send. */
  declare heard?: number;

  constructor(sink: RunSink, host: RunHost) {
    this.sink = sink;
    this.host = host;
    this.controller = this.deadline = this.startedAt = undefined;
    this.awaitsNotice = this.isAhead = false;
    this.slot = NO_SLOT;
    this.serial = 0;
  }

  abstract readonly attempt: number;
  abstract readonly timeoutMs: number | undefined;
  /** Whether its outcome still counts. */
  abstract get isCurrent(): boolean;
  abstract get isTimed(): boolean;
  abstract get payload(): unknown;
  abstract get fn(): string | undefined;
  abstract get meta(): Meta | undefined;
  /** The context for a thread to run it in. */
  abstract get carrier(): Carrier | undefined;
  abstract get isStream(): boolean;
  /** Whether no other worker may have it. */
  abstract get isPinned(): boolean;
  /** Whether it is a stream that nobody has read for a while. */
  abstract get isUnread(): boolean;
  /** What to call in place of an inline worker's `run`. */
  abstract get call(): ((payload: never, context: never) => unknown) | undefined;
  abstract get transfer(): readonly object[] | undefined;
  /** Whether it can be taken back from a thread, and lose nothing by that. */
  abstract get isRecallable(): boolean;
  abstract get scope(): AsyncScope;
  abstract get taskId(): string;
  abstract get grants(): Grants | undefined;
  abstract get groupIds(): string[];

  /** The task's id or, where a thread of this pool would make up the same one, its serial number. */
  abstract nameIn(poolName: string): string | number;

  report(report: Report): void {
    this.sink.onReport(this, report);
  }

  runChild(workerType: string, payload: unknown, options: ChildOptions | undefined): Promise<unknown> {
    return this.sink.onChild(this, workerType, payload, options);
  }

  /** An inline result crosses no thread, so there is nothing to move. */
  moveWithResult(): void {}
}
