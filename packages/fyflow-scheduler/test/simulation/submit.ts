import { Job } from './job.ts';
import { FyflowTask } from './source.ts';
import type { World } from './world.ts';

/** Resolves once the task has settled, in whatever way. */
export function submit(world: World, job: Job): Promise<void> {
  const { judge } = world;
  const { pool, payload, options, spec } = job;
  const { scheduler } = pool;
  const wasSubmitting = world.isSubmitting;
  let promise: Promise<unknown>;
  world.log(`submitting ${job.id}`);
  world.isSubmitting = job.isDirect = true;
  // Only a task with an id can be looked up, so one without must be sure of its welcome.
  const isWelcome = !world.isShuttingDown && pool.spec.maxQueued === undefined && !options.cost && !options.signal;
  if (spec.via === 'run without id' && isWelcome) {
    job.accept();
    promise = scheduler.run(pool.name, payload, { ...options, id: undefined });
  } else if (spec.via === 'run') promise = scheduler.run(pool.name, payload, options);
  else {
    const task = new FyflowTask({ ...options, workerType: pool.name, payload, optional: spec.via === 'optional' });
    try {
      promise = scheduler.addTask(task, { createPromise: true });
      world.expectToSettle(`The descendants of ${job.id}`, Promise.allSettled([task.onCompleteDescendants()]));
    } catch (error) {
      promise = Promise.reject(error);
    }
  }
  world.isSubmitting = wasSubmitting;
  judge.discover();
  job.isAwaited = true;
  return promise.then(
    (value) => {
      judge.onOutcome(job, { value });
      if (spec.isStream && !world.isCalm) submit(world, new Job(world, spec));
    },
    (error) => judge.onOutcome(job, { error }),
  );
}
