import { WorkerManager } from 'fyflow-scheduler';
import { vi } from 'vitest';
import { sleep } from '../support/clock.ts';
import { fakeClock, schedulerOf } from '../support/harness.ts';
import { taskOf } from '../support/tasks.ts';

/** A roomy inline pool on a fake clock that starts at 0. Its tasks hold all of the groups unless `groups` says otherwise. */
export function desk(groups: Record<string, unknown>, poolOptions = {}) {
  if (!vi.isFakeTimers()) fakeClock();
  /** When each attempt started, by task id. */
  const starts: Record<string, number[]> = {};
  const pool = WorkerManager.inline(
    (work, context) => {
      starts[context.taskId] = [...(starts[context.taskId] ?? []), performance.now()];
      return typeof work === 'number' ? sleep(work) : work?.(context);
    },
    { maxConcurrentTasks: 1000, idleTimeout: 0, groups: Object.keys(groups), ...poolOptions },
  );
  const scheduler = schedulerOf({ work: pool }, groups);
  let added = 0;

  /** `work` is how many milliseconds the task takes, or what it does with its context. */
  function add(id: string, options = {}, work?: number | ((context) => unknown)) {
    const task = taskOf(id, work, options);
    return Object.assign(scheduler.addTask(task, { createPromise: true }), { task });
  }

  /** Adds tasks that are alike, and returns a function that gives the times of their starts so far. */
  function addMany(count: number, options = {}, work?: number | ((context) => unknown)) {
    const ids = Array.from({ length: count }, () => add(`task-${added++}`, options, work).task.id);
    return () => ids.flatMap((id) => starts[id] ?? []);
  }

  return { scheduler, pool, starts, add, addMany };
}
