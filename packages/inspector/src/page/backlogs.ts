import type { WaitingTasks, WaitReason } from '@fyflow/core';
import { COLORS, formatCount, formatMs, type WaitingEntry } from '@fyflow/panels';

const CAUSES: Partial<Record<WaitReason, string>> = {
  duplicate: 'the outcome of a task that they duplicate',
  delayed: 'the end of a delay',
  backoff: 'the end of a back-off',
  paused: 'the pool to be resumed',
  'pool-gave-up': 'the pool, which gave up restarting its workers',
  group: 'room in group',
  store: 'the store of group',
  'over-limit': 'a higher limit in group',
  'resident-group': 'resident group',
  'worker-starting': 'a worker to be set up',
  'pool-full': 'a free slot',
};

/** The waiting tasks by pool and reason, under names that last from one snapshot to the next. */
export class Backlogs {
  /** The largest first. */
  names: string[] = [];
  /** Also those that have gone, of which there are only so many: pools, times reasons, times groups. */
  readonly #latest = new Map<string, WaitingTasks>();

  update(waiting: readonly WaitingTasks[]): void {
    this.names = waiting.map((backlog) => {
      const name = JSON.stringify([backlog.workerType, backlog.reason, backlog.group]);
      this.#latest.set(name, backlog);
      return name;
    });
  }

  describe(name: string): WaitingEntry {
    const { workerType, reason, group, count, oldestId, oldestAgeMs } = this.#latest.get(name) as WaitingTasks;
    const about = {
      label: `${workerType}: ${group ?? reason}`,
      color: COLORS.amber,
      heading: `${workerType} → ${reason}`,
    };
    if (!this.names.includes(name))
      return { ...about, isWaiting: false, note: 'none now', explanation: 'No task waits for this now.' };

    const tasks = count === 1 ? '1 task waits' : `${formatCount(count)} tasks wait`;
    const cause = `${CAUSES[reason] ?? reason}${group === undefined ? '' : ` "${group}"`}`;
    const age = formatMs(oldestAgeMs);
    return {
      ...about,
      isWaiting: true,
      note: oldestId === undefined ? formatCount(count) : `${formatCount(count)}, for up to ${age}`,
      explanation: `${tasks} for ${cause}.${oldestId === undefined ? '' : ` The oldest, ${oldestId}, has waited ${age}.`}`,
    };
  }
}
