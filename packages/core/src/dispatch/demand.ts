import type { FyflowTask } from '../tasks/task.ts';
import type { Need } from './group-link.ts';
import type { PoolQueue } from './pool-queue.ts';

/** Lanes to look at beyond one a slot, in case the first ones have no room. */
const SPARE_LANES = 64;

/** How many more tasks a pool could run now if it had the slots: those that their groups have room for. */
export function wantedSlots({ pool, waiting, isPaused }: PoolQueue): number {
  let wanted = 0;
  for (const worker of pool.ready) wanted += Math.max(0, worker.slots.load - pool.settings.maxConcurrentTasks);
  if (waiting.waiters.size === 0 || isPaused) return wanted;

  // Copied first, since asking a group runs user code.
  const heads: [task: FyflowTask, needs: readonly Need[], count: number][] = [];
  for (const route of waiting.waiters) {
    for (const { tasks, needs } of route.lanes) {
      if (heads.push([tasks.first as FyflowTask, needs, tasks.size]) > pool.capacity + SPARE_LANES) break;
    }
  }
  const rooms = new Map<Need, number>();
  for (const [task, needs, count] of heads) {
    let fitting = count;
    for (const need of needs) {
      const room = rooms.get(need) ?? need.link.room(need.key);
      const cost = need.link.costOf(task.settings.cost);
      rooms.set(need, room);
      if (cost > 0) fitting = Math.min(fitting, Math.max(0, Math.floor(room / cost)));
    }
    for (const need of needs) rooms.set(need, (rooms.get(need) ?? 0) - fitting * need.link.costOf(task.settings.cost));
    wanted += fitting;
  }
  // A route only parks on its pool once its groups have agreed.
  return Math.max(1, wanted);
}
