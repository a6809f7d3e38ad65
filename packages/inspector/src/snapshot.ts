import type { Inspection, PoolMetrics } from '@fyflow/core';

/** All that the process sends to the page. Its times are those of the process's `performance.now()`. */
export interface Snapshot {
  takenAt: number;
  pid: number;
  inspection: Inspection;
  metrics: Record<string, PoolMetrics>;
  workerIds: string[];
  runs: EndedRun[];
  /** Newest first. */
  errors: WorkerError[];
}

/** One attempt, or with `many` a stretch in which too many ended to record each. */
export interface EndedRun {
  workerId: string;
  start: number;
  end: number;
  outcome: 'done' | 'failed' | 'interrupted' | 'many';
}

/** The latest error of one worker. */
export interface WorkerError {
  workerId: string;
  message: string;
  ageMs: number;
  /** How many it has had in all. */
  count: number;
}

/** How often an open page asks. */
export const POLL_MS = 500;
