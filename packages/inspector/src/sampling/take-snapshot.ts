import type { FyflowScheduler, WorkerPool, WorkerStatus } from '@fyflow/core';
import type { Snapshot, WorkerError } from '../snapshot.ts';
import type { RunLog } from './run-log.ts';

const MOST_ERRORS = 20;
const MOST_CHARACTERS = 500;

/** Only the message, as the rest of an error can hold anything. */
function errorsOf(workers: readonly WorkerStatus[]): WorkerError[] {
  const now = Date.now();
  return workers
    .flatMap(({ id, errorCount, lastError }): WorkerError[] => {
      if (!lastError) return [];
      const message = lastError.message.slice(0, MOST_CHARACTERS);
      return [{ workerId: id, message, ageMs: Math.max(0, now - lastError.timestamp), count: errorCount }];
    })
    .sort((a, b) => a.ageMs - b.ageMs)
    .slice(0, MOST_ERRORS);
}

export function takeSnapshot(scheduler: FyflowScheduler, log: RunLog): Snapshot {
  const workers = Object.values<WorkerPool>(scheduler.pools).flatMap((pool) => [
    ...pool.getAllWorkerStatuses().values(),
  ]);
  const takenAt = performance.now();
  return {
    takenAt,
    pid: process.pid,
    inspection: scheduler.inspect(),
    // With no `reset`, which would spoil the program's own readings.
    metrics: scheduler.getMetrics(),
    workerIds: workers.map(({ id }) => id),
    runs: log.read(workers, takenAt),
    errors: errorsOf(workers),
  };
}
