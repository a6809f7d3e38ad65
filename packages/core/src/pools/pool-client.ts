import type { Permits } from '../dispatch/permits.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { SpawnTaskConfig } from '../tasks/task-options.ts';
import type { Report } from '../worker/context.ts';
import type { PoolWorker } from './pool-worker.ts';
import type { Run } from '../runs/run.ts';

/** Why a run will have no outcome of its own. */
export type Loss =
  /** Through no fault of the task: it never began, or its worker was stopped for another's sake. */
  | 'displaced'
  | 'crashed'
  /** Its worker called `terminateWithError`. */
  | 'terminated';

/** What a pool tells the scheduler that it serves. */
export interface PoolClient {
  /** Slots or workers came or went. */
  onChange(): void;
  /** The pool may have become unable to run anything. */
  onHalt(): void;
  onBuildFailure(error: Error): void;
  /** A run has completed for the first time since a crash. */
  onProof(): void;
  freeCapacity(): number;
  /** The permits for one more worker, or undefined if it has to wait. */
  takeResidency(): Permits | undefined;

  onRunStart(run: Run, time: number): void;
  onRunEnd(run: Run, hasSucceeded: boolean, outcome: unknown, executionMs: number, time: number): void;
  /** A run that was sent ahead has been taken back. */
  onRunReturn(run: Run): void;
  onRunLost(run: Run, loss: Loss, error: Error): void;
  /** The run has given up its slot but may still be executing. */
  onRunAbandon(run: Run): void;
  /** Nothing of the run is executing. May come twice. */
  onRunGone(run: Run): void;
  onReport(run: Run, report: Report): void;
  onSpawnLost(parent: FyflowTask | string, worker: PoolWorker, config: SpawnTaskConfig, error?: unknown): void;
  reportError(error: unknown, source: string): void;
}
