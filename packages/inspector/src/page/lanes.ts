import { type Bar, COLORS, ENDINGS, type Lane } from '@fyflow/panels';
import type { EndedRun, Snapshot } from '../snapshot.ts';

const COLOR_OF: Record<EndedRun['outcome'], string> = {
  done: COLORS.teal,
  failed: ENDINGS.failed,
  interrupted: ENDINGS.cancelled,
  many: COLORS.indigo,
};

export const LEGEND: Record<string, string> = {
  running: COLORS.amber,
  done: COLOR_OF.done,
  'attempt failed': COLOR_OF.failed,
  interrupted: COLOR_OF.interrupted,
  'too many to draw': COLOR_OF.many,
};

export function lanesOf({ takenAt, workerIds, runs, inspection }: Snapshot): Lane[] {
  const byWorker = new Map<string, Bar[]>(workerIds.map((workerId) => [workerId, []]));
  const add = (workerId: string, bar: Bar): void => {
    if (byWorker.get(workerId)?.push(bar) === undefined) byWorker.set(workerId, [bar]);
  };
  // The running ones go underneath, or one that is stuck would hide all that its worker does beside it.
  for (const { workerId, ageMs } of inspection.running)
    add(workerId, { start: takenAt - ageMs, end: undefined, color: COLORS.amber });
  for (const { workerId, start, end, outcome } of runs) add(workerId, { start, end, color: COLOR_OF[outcome] });
  return [...byWorker].map(([workerId, bars]) => ({ workerId, bars }));
}
