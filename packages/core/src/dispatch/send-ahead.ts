import { now } from '../base/time/clock.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { Pool } from '../workers/pool/pool.ts';
import type { PoolWorker } from '../workers/pool/pool-worker.ts';
import type { Lane } from './lane.ts';
import type { Lines } from './lines.ts';
import { PoolQueue } from './pool-queue.ts';

/** Beside runs this long, a round trip is nothing. */
const LONGEST_RUN_MS = 100;
/** A thread that is silent for this long, beyond its usual pace, is in a long task. */
const STALL_MS = 10;

/** Permits and moved buffers could not be had back from a busy thread, and a suspect has to run alone. */
export function maySendAhead({ lane, settings, extras }: FyflowTask): boolean {
  return (lane as Lane).needs.length === 0 && settings.transfer === undefined && !extras?.crashes;
}

/** Takes back the tasks that would pass one which has to wait for a slot, and keeps more from being sent. */
export function makeWayFor({ lane, rank }: FyflowTask): void {
  const { route, needs } = lane as Lane;
  const { queue } = route;
  queue.contender = route;
  // Those of its own lane and rank came first, and would only be sent again.
  if (rank > queue.lowestRankAhead || (rank === queue.lowestRankAhead && needs.length > 0)) recallAll(queue);
}

/** Sends a task that found no free slot ahead to a thread, if one has room for it. */
export function sendAhead(lines: Lines, task: FyflowTask, time: number): boolean {
  const { route } = task.lane as Lane;
  const { queue } = route;
  if (queue.pool.kind === 'inline') return false;
  if (task.rank > queue.lowestRankAhead) {
    recallAll(queue);
    if ((task.lane as Lane).tasks.first !== task) return false;
  }
  const { contender } = queue;
  if (contender !== undefined) {
    if (contender === route || !contender.isDue) queue.contender = undefined;
    else if (contender.rank >= task.rank) return false;
  }

  const worker = hungriest(queue.pool, time);
  if (worker === undefined) return false;
  lines.take(task);
  queue.lowestRankAhead = Math.min(queue.lowestRankAhead, task.rank);
  queue.runner.offer(task, worker);
  return true;
}

/** Makes a task that was sent ahead either waiting or running. */
export function settleAhead(task: FyflowTask): void {
  // Its heir would take its place, in front of those that were sent ahead after it.
  if (task.run?.isAhead && task.extras?.share?.followers?.size) recallAll(PoolQueue.of(task));
  const { run } = task;
  if (run?.isAhead && !run.worker.slots.takeBack(run)) run.worker.slots.backlog?.confirm(run);
}

export function recallAll(queue: PoolQueue): void {
  queue.lowestRankAhead = Infinity;
  for (const worker of [...queue.pool.ready]) worker.slots.recall();
}

/** Posts what was sent ahead, and takes back what another thread would start sooner. */
export function balance({ pool, waiting }: PoolQueue): void {
  let fullest: PoolWorker | undefined;
  for (const worker of pool.ready) {
    worker.slots.backlog?.flush();
    if (worker.slots.ahead > (fullest?.slots.ahead ?? 0)) fullest = worker;
  }
  if (fullest === undefined || pool.ready.length === 1) return;
  // A thread with free slots of its own may be blocked all the same, so an idle one still takes a task from it.
  const excess = fullest.slots.load - pool.settings.maxConcurrentTasks;
  if (waiting.waiters.size === 0 && pool.freeWorker(excess <= 0)) {
    fullest.slots.recall(Math.max(1, Math.ceil(excess / 2)));
    return;
  }
  const time = now();
  const stalled = pool.ready.filter((worker) => isStalled(worker, time));
  if (stalled.length === pool.ready.length) return;
  // As many are left as it has free slots, or it would be handed them again, beyond recall.
  for (const worker of stalled) worker.slots.recall(Math.max(0, worker.slots.load - pool.settings.maxConcurrentTasks));
}

function isStalled(worker: PoolWorker, time: number): boolean {
  return time - worker.slots.activeAt > STALL_MS + 4 * worker.pool.runMs;
}

/** The thread with the shortest backlog that wants more. */
function hungriest(pool: Pool, time: number): PoolWorker | undefined {
  if (pool.runMs > LONGEST_RUN_MS) return undefined;
  const runMs = pool.runMs / pool.settings.maxConcurrentTasks;
  let best: PoolWorker | undefined;
  let bestSize = Infinity;
  for (const worker of pool.ready) {
    const { backlog } = worker.slots;
    if (backlog === undefined || backlog.size >= bestSize) continue;
    // Never deeper than the number of runs that the pace was measured on.
    if (!backlog.wantsMore(runMs, pool.supervisor.completions)) continue;
    if (!worker.slots.isOpen || isStalled(worker, time)) continue;
    best = worker;
    bestSize = backlog.size;
  }
  return best;
}
