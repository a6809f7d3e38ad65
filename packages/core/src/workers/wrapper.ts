import type { TerminationOptions } from '../base/errors.ts';
import type { SpawnTaskConfig } from '../base/options/task-options.ts';
import type { Halts } from './halts.ts';
import type { Run } from './run.ts';
import type { WorkerSpec } from './script/instance.ts';

/** One worker instance, inline or in a thread. It starts building when it is made, and reports nothing before that returns. */
export interface WorkerWrapper {
  /** Whether `kill` stops code that is running. */
  readonly isKillable: boolean;
  /** Whether a kill is known to take seconds, and then to work. */
  readonly exitsSlowly: boolean;
  /** Set from its exit on, while its last messages may still be on their way to listeners. */
  readonly hasDied: boolean;
  /** Only where runs can be sent ahead. */
  readonly backlog: Backlog | undefined;
  /** Starts a run that holds a slot. Its end may be reported before this returns. */
  run(run: Run): void;
  /** Blocks for up to `ms` for the end of the run that it was just given, if that may come so soon. */
  awaitReply?(ms: number): void;
  abort(run: Run, reason: unknown): void;
  /** The consumer of a stream has read this many more of its values. */
  noteRead(run: Run, count: number): void;
  /** False only if the worker is known never to have begun the run. */
  hasBegun(run: Run): boolean;
  /** Whether the run's outcome has arrived, and waits its turn to be reported. */
  hasAnswered(run: Run): boolean;
  /** Takes in all that the worker has published, and then goes on: at once where it can. */
  poll(then: () => void): void;
  /** Reports all that the worker has published, however long that takes. */
  flush(): void;
  /** Answers with `onPong` once the worker has begun all that it was given, and is free. Only a thread can be blocked. */
  ping?(): void;
  holdProcess(isHeld: boolean): void;
  /** Runs `teardown()`, and answers with `onStopped`. */
  stop(): void;
  /** Ends the worker, and answers with `onExit` once nothing of it runs. */
  kill(): void;
}

/** The runs that were sent to a thread before it could say that it is free. Each leaves by beginning, or by being taken back. */
export interface Backlog {
  readonly size: number;
  readonly isFull: boolean;
  /** Whether it is shorter than it should be, when its thread ends a run every `runMs`. */
  wantsMore(runMs: number, deepest: number): boolean;
  /** Oldest first. */
  list(): Run[];
  add(run: Run): void;
  flush(): void;
  /** False if the thread claimed the run first. */
  takeBack(run: Run): boolean;
  /** Reports the start of a run that the thread has claimed, and so of the older ones, ahead of its own word. */
  confirmUpTo(run: Run): void;
}

/** News of runs. */
export interface RunEvents {
  /** The thread has claimed a run from its backlog. */
  onClaim(run: Run, time: number): void;
  /** The thread has begun a run that `awaitsNotice`. */
  onNotice(run: Run, time: number): void;
  onEnd(run: Run, hasSucceeded: boolean, outcome: unknown, executionMs: number, time: number): void;
  onPong(): void;
}

/** News of the worker itself. */
export interface LifeEvents {
  onSetupStart(): void;
  onReady(): void;
  onBuildFailure(error: unknown): void;
  /** A spawn that cannot be honoured, by a run or by a task that the host has forgotten. */
  onSpawnLost(parent: Run | string, config: SpawnTaskConfig, error?: unknown): void;
  onTerminate(error: unknown, metadata: TerminationOptions): void;
  onStopped(failure?: { error: unknown }): void;
  /** The last event. Every result that the worker published has been reported. */
  onExit(error: unknown): void;
}

export interface WrapperEvents {
  readonly life: LifeEvents;
  readonly runs: RunEvents;
  readonly halts: Halts;
}

export type Launch = (spec: WorkerSpec, events: WrapperEvents) => WorkerWrapper;
