import type { SpawnTaskConfig } from '../../base/options/task-options.ts';
import type { Permits } from '../../dispatch/permits.ts';
import type { FyflowTask } from '../../tasks/task.ts';
import type { PoolWorker } from './pool-worker.ts';

/** What a pool asks and tells the scheduler that it serves. News of one run goes to that run's `runner`. */
export interface PoolClient {
  /** Slots or workers came or went. */
  onChange(): void;
  /** The pool may have become unable to run anything. */
  onHalt(): void;
  onBuildFailure(error: Error): void;
  /** A run has completed for the first time since a crash. */
  onProof(): void;
  onSpawnLost(parent: FyflowTask | string, worker: PoolWorker, config: SpawnTaskConfig, error?: unknown): void;
  freeCapacity(): number;
  /** The permits for one more worker, or undefined if it has to wait. */
  takeResidency(): Permits | undefined;
  reportError(error: unknown, source: string): void;
}
