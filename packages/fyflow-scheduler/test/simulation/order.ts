import type { Job } from './job.ts';
import type { World } from './world.ts';

/** A lane stays in order until one of its tasks has waited this long with cheaper ones behind it. */
export const STANDSTILL_MS = 2000;

/** Judges a `task.running` event against the tasks that still wait. */
export function checkStart(world: World, job: Job) {
  const { now } = world.clock;
  const { pool, lane } = job;
  const { kind, maxThreads, maxConcurrentTasks } = pool.spec;
  const outOfOrder = (detail: string) => world.fail('tasks start in order', `${job.id} started ${detail}`);
  // The event comes after the real start for a task that a thread claims, or that takes a shared run over.
  const mayBeClaimed = kind === 'shared memory' && (job.mayBorrow || maxConcurrentTasks > 1);
  if (mayBeClaimed && job.executions.length > job.starts) world.reach('a task sent ahead');
  const isAdmission = !mayBeClaimed && !job.dedupeKey;
  if (isAdmission && pool.isPaused) outOfOrder('in a paused pool');
  if (!job.dedupeKey && now < job.dueAt) outOfOrder('before its delay or back-off had passed');

  const isInOrder = isAdmission || (maxThreads === 1 && !job.dedupeKey);
  for (const other of world.open) {
    if (other === job) continue;
    if (other.state === 'running' && other.isSameWork(job) && other.task.state === 'running')
      outOfOrder(`beside ${other.id}, which has its dedupeKey`);
    if (other.state !== 'pending' || other.lane !== lane || other.task?.state === 'cancelled') continue;
    if (!isInOrder || !isPlain(world, other)) continue;
    if (isAdmission && other.priority > job.priority) outOfOrder(`before ${other.id}, which has a higher priority`);
    if (other.priority === job.priority && other.number < job.number && job.isDirect && job.starts === 0)
      outOfOrder(`before ${other.id}, which was submitted first`);
  }
}

/** Call after each turn. */
export function noteStandstills(world: World) {
  for (const job of world.open) {
    if (job.state !== 'pending' || world.clock.now < job.dueAt + STANDSTILL_MS) continue;
    const inLane = [...world.open].filter((other) => other.lane === job.lane && other.state === 'pending');
    if (inLane.some((other) => other.isCheaperThan(job))) for (const other of inLane) other.mayBePassed = true;
  }
}

/** Whether it has stood in its lane since its submission. */
function isPlain(world: World, job: Job): boolean {
  const mayBeOverLimit = world.limitsChangedAt > 0 && job.needs.some(({ cost }) => cost > 1);
  const hasBegun = job.starts > 0 || job.executions.length > 0;
  return job.isDirect && !hasBegun && !job.spec.delayMs && !job.dedupeKey && !mayBeOverLimit && !job.mayBePassed;
}
