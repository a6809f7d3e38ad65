import type { SpawnTaskConfig } from '../../base/options/task-options.ts';
import type { Run } from '../run.ts';
import type { Grants } from '../script/context.ts';
import type { Place } from './place.ts';
import type { Verdict } from './supervisor.ts';

/** What a worker holds from before its build until it is gone. */
export interface Lease {
  grants(): Grants | undefined;
  groupIds(): string[];
  release(heldMs: number): void;
}

/** What a pool asks and tells the scheduler that it serves. News of one run goes to that run's sink. */
export interface PoolClient {
  /** Slots or workers came or went: at this place, or anywhere. */
  onChange(place?: Place): void;
  /** The pool may have become unable to run anything. */
  onHalt(): void;
  onBuildFailure(error: Error): void;
  /** Judges a death by the runs that were under way. */
  judgeDeath(runs: Run[]): Verdict;
  /** A spawn that cannot be honoured, by a run or by a task that the host has forgotten. */
  onSpawnLost(parent: Run | string, config: SpawnTaskConfig, error?: unknown): void;
  /** A killed thread has not exited. */
  onWorkerStuck(workerId: string): void;
  freeCapacity(): number;
  /** For a pool with resident groups: what one more worker holds, or undefined if it has to wait. */
  takeLease(): Lease | undefined;
  reportError(error: unknown, source: string): void;
}
