import { formatMs, type WaitingEntry } from '@fyflow/panels';
import type { Explanation, FyflowTask } from 'fyflow-scheduler';
import type { Watcher } from './watcher.ts';

export function describeTask(watcher: Watcher, task: FyflowTask): WaitingEntry {
  const { reason, message, until, ahead }: Partial<Explanation> = watcher.scheduler.explain(task) ?? {};
  const isWaiting = task.state === 'pending';
  // `until` is when the first in the queue may start, which says little about a task behind it.
  const wait = until === undefined || ahead ? '' : ` for ${formatMs(Math.max(0, until - Date.now()))}`;
  return {
    label: task.id,
    color: watcher.colorOf(task),
    note: isWaiting ? undefined : reason,
    isWaiting,
    heading: `explain(${JSON.stringify(task.id)}) → ${reason}`,
    explanation: `${message}${wait}.`,
  };
}
