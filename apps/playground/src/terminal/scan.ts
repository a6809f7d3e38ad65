import { availableParallelism } from 'node:os';
import { ConcurrentLimitGroup, FyflowScheduler, WorkerManager } from 'fyflow-scheduler';
import type { Digest } from './digest-worker.ts';
import type { Inventory } from './inventory.ts';
import type { RawPath } from './raw-path.ts';
import { type OnProblem, walker } from './walk.ts';

const DIGEST_WORKER = new URL('./digest-worker.js', import.meta.url);

/** Folders being listed and files being read, together. */
export const DISK_LIMIT = 8;
export const THREADS = Math.min(availableParallelism(), DISK_LIMIT);

/** Fills the inventory with all that lies under `root`, or with as much as is done when `signal` aborts. */
export async function scan(
  root: RawPath,
  inventory: Inventory,
  onProblem: OnProblem,
  signal: AbortSignal,
): Promise<void> {
  const groups = ['disk'];
  const walk = WorkerManager.inline(walker(inventory, onProblem), { maxConcurrentTasks: DISK_LIMIT, groups });
  const digest = new WorkerManager<RawPath, Digest>(DIGEST_WORKER, { maxThreads: THREADS, groups });
  const scheduler = new FyflowScheduler({ walk, digest }, { disk: new ConcurrentLimitGroup(DISK_LIMIT) });

  // Threads that cannot start are one fault, not a problem with every file.
  let breakdown: unknown;
  digest.addEventListener('worker.restart_limit_exceeded', ({ detail }) => {
    breakdown = detail.error;
    scheduler.shutdown({ drain: false });
  });
  scheduler.addEventListener('task.progress', ({ detail }) => inventory.advance(detail.taskId, detail.details.bytes));
  scheduler.addEventListener('task.completed', ({ detail: task }) => {
    if (task.workerType === 'digest') inventory.finish(task.id, task.result as Digest);
  });
  scheduler.addEventListener('task.failed', ({ detail: task }) => {
    if (task.workerType === 'digest') inventory.finish(task.id);
    onProblem(task.payload, task.cause);
  });
  signal.addEventListener('abort', () => scheduler.shutdown({ drain: false }));

  // The listener above reports the root's failure like any other. Shutting down waits for all that is spawned.
  scheduler.run('walk', root).catch(() => {});
  await scheduler.shutdown();
  if (breakdown) throw breakdown;
}
