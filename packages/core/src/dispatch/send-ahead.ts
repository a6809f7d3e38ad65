import type { Pool } from '../pools/pool.ts';
import type { PoolWorker } from '../pools/pool-worker.ts';
import { Run } from '../runs/run.ts';
import type { FyflowTask } from '../tasks/task.ts';
import { now } from '../time/clock.ts';
import type { Lane } from './lane.ts';
import type { Lines } from './lines.ts';
import type { PoolQueue } from './pool-queue.ts';

/** The work to keep in a thread's backlog: enough to bridge the host's pauses. */
const AHEAD_MS = 4;
const DEEPEST = 2048;
/** Beside runs this long, a round trip is nothing. */
const LONGEST_RUN_MS = 100;
/** A thread that is silent for this long, beyond its usual pace, is in a long task. */
const STALL_MS = 10;

/** Sends a task that found no free slot ahead to a thread. If it cannot go, it may take back those that would pass it. */
export function sendAhead(lines: Lines, task: FyflowTask, time: number): boolean {
  const { route, needs } = task.lane as Lane;
  const { queue } = route;
  if (queue.pool.kind === 'inline') return false;
  if (needs.length > 0 || task.settings.transfer !== undefined || task.extras?.crashes) {
    queue.contender = route;
    // Those of its own lane and rank came first, and would only be sent again.
    if (task.rank > queue.lowestRankAhead || (task.rank === queue.lowestRankAhead && needs.length > 0))
      recallAll(queue);
    return false;
  }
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
  task.run = new Run(task, worker);
  task.run.timeoutMs = task.settings.timeoutMs ?? queue.pool.settings.timeoutMs;
  worker.wrapper.backlog?.add(task.run);
  return true;
}

export function recallAll(queue: PoolQueue): void {
  queue.lowestRankAhead = Infinity;
  for (const worker of [...queue.pool.ready]) worker.recall();
}

/** Posts what was sent ahead, and takes back what another thread would start sooner. */
export function balance({ pool, waiting }: PoolQueue): void {
  let fullest: PoolWorker | undefined;
  for (const worker of pool.ready) {
    worker.wrapper.backlog?.flush();
    if (worker.load - worker.runs.length > (fullest?.wrapper.backlog?.size ?? 0)) fullest = worker;
  }
  if (fullest === undefined || pool.ready.length === 1) return;
  // A thread with free slots of its own may be blocked all the same, so an idle one still takes a task from it.
  const excess = fullest.load - pool.settings.maxConcurrentTasks;
  if (waiting.waiters.size === 0 && pool.freeWorker(excess <= 0)) {
    fullest.recall(Math.max(1, Math.ceil(excess / 2)));
    return;
  }
  const time = now();
  const stalled = pool.ready.filter((worker) => isStalled(worker, time));
  if (stalled.length === pool.ready.length) return;
  // As many are left as it has free slots, or it would be handed them again, beyond recall.
  for (const worker of stalled) worker.recall(Math.max(0, worker.load - pool.settings.maxConcurrentTasks));
}

function isStalled(worker: PoolWorker, time: number): boolean {
  return time - worker.activeAt > STALL_MS + 4 * worker.pool.runMs;
}

/** The thread with the shortest backlog that wants more. One is topped up from half empty, so that tasks go in batches. */
function hungriest(pool: Pool, time: number): PoolWorker | undefined {
  if (pool.runMs > LONGEST_RUN_MS) return undefined;
  let best: PoolWorker | undefined;
  let bestSize = Infinity;
  for (const worker of pool.ready) {
    const { backlog } = worker.wrapper;
    if (backlog === undefined || backlog.size >= bestSize) continue;
    const paceMs = Math.max(pool.runMs / pool.settings.maxConcurrentTasks, backlog.sendMs);
    // Never deeper than the number of runs that the pace was measured on.
    const depth = Math.min(AHEAD_MS / paceMs, DEEPEST, pool.supervisor.completions);
    if (backlog.size >= (backlog.isFilling ? depth : depth / 2)) continue;
    if (!backlog.hasRoom || !worker.isOpen || isStalled(worker, time)) continue;
    best = worker;
    bestSize = backlog.size;
  }
  return best;
}
