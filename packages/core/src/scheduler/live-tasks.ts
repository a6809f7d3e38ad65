import { recallAll } from '../dispatch/send-ahead.ts';
import { leaderOf } from '../tasks/dedupe.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { Engine } from './engine.ts';

/** Every task that has not ended, running ones first. Followers come before the leaders that would hand over to them. */
export function* liveTasks({ queues, sleepers, groups }: Engine): Generator<FyflowTask> {
  for (const queue of queues) yield* queue.dedupe.followers();
  for (const { pool } of queues) {
    for (const { slots } of pool.workers) {
      for (const run of [...slots.runs, ...(slots.backlog?.list() ?? [])]) if (run.isCurrent) yield run.task;
    }
  }
  for (const { routes } of queues) for (const route of routes) for (const lane of route.allLanes()) yield* lane.tasks;
  yield* sleepers.tasks;
  for (const link of new Set(groups.byId.values())) yield* link.oversized;
}

/** The tasks that have not begun, and share no run that has. Takes back all that were sent ahead, to be sure of that. */
export function waitingTasks(engine: Engine): FyflowTask[] {
  for (const queue of engine.queues) recallAll(queue);
  return [...liveTasks(engine)].filter((task) => leaderOf(task).run === undefined);
}
