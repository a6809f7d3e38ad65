import type { Job } from './job.ts';
import type { World } from './world.ts';

/** Holds what a promise settled with against what happened to its task. */
export function checkOutcome(world: World, job: Job) {
  const { id, task, outcome, spec } = job;
  const wrong = (detail: string) => world.fail('every outcome has its cause', `${id} ${detail}`);
  if (task && (task.state === 'done') !== Boolean(outcome.value)) wrong(`settled against its state, ${task.state}`);

  if (outcome.value) {
    const { job: number, execution } = outcome.value as any;
    const source = world.jobs[number];
    if (!job.isSameWork(source)) wrong(`got the result of ${source.id}`);
    else if (source !== job) world.reach('a shared result');
    if (source.executions[execution].wasAborted && !source.executions[execution].instance.wire)
      wrong('got the result of a run that had been given up');
    return;
  }
  if (!('error' in outcome) && spec.via !== 'optional') wrong(`resolved to ${outcome.value}`);
  const error = outcome.error ?? task.cause;
  world.reach(error.name);
  if (!hasCause(world, job, error)) wrong(`failed for no reason, with ${error.name}: ${error.message}`);
}

function hasCause(world: World, job: Job, error): boolean {
  const { spec, pool, task } = job;
  const sharers = job.dedupeKey ? world.jobs.filter((other) => job.isSameWork(other)) : [job];
  const hasNoRetryLeft = !task || job.dedupeKey !== undefined || task.attempts === (spec.maxRetries ?? 0);
  const rejectsForPool = pool.spec.requeueFailedTasks === false;
  switch (error.name) {
    case 'CancelledError':
      return job.mayBeCancelled || world.controllers[spec.signal]?.signal.aborted || world.clock.now >= world.hurriedAt;
    case 'TimeoutError':
      if (error.message.includes('queueTimeoutMs'))
        return job.starts === 0 && world.clock.now >= job.acceptedAt + spec.delayMs + spec.queueTimeoutMs;
      if (error.message.includes('setupTimeoutMs')) return rejectsForPool;
      return hasNoRetryLeft && sharers.some((sharer) => sharer.spec.timeoutMs);
    case 'ShutdownError':
      return world.isShuttingDown || rejectsForPool || (job.isCalled && pool.neverHadWorker(error));
    case 'QueueFullError':
      return pool.spec.maxQueued !== undefined && !task;
    case 'RangeError':
      return error.message.includes('can never fit') && world.limitsChangedAt > 0 && !task;
    case 'WorkerCrashError':
      return pool.wires.filter(({ isDead }) => isDead).length >= (rejectsForPool ? 1 : 3);
    case 'WorkerTerminationError':
      return hasNoRetryLeft && world.instances.some((instance) => instance.pool === pool && instance.hasTerminated);
    default:
      if (error.message === 'scripted failure') return hasNoRetryLeft && job.isSameWork(world.jobs[error.job]);
      // The error of a failed build.
      return rejectsForPool && error.message.startsWith('scripted');
  }
}
