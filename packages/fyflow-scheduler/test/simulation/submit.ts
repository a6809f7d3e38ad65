import { Job } from './job.ts';
import { FyflowTask, Packs } from './source.ts';
import type { World } from './world.ts';

// No lane here grows long, so a short one has to count as that.
Packs.prototype.isLong = ({ entries }) => entries.size >= 2;
let packed = 0;
const { add } = Packs.prototype;
Packs.prototype.add = function (task, lane) {
  return add.call(this, task, lane) && ++packed > 0;
};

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
    const before = packed;
    promise = scheduler.run(pool.name, payload, { ...options, id: undefined });
    if (packed > before) world.reach('a packed call');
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
