import { Job } from './job.ts';
import { submit } from './submit.ts';
import type { World } from './world.ts';

const nth = <T>(items: Iterable<T>, index: number): T | undefined => {
  const all = [...items];
  return all[index % all.length];
};

/** What each step of a history does. Those that a listener may take are synchronous. */
export const STEPS: Record<string, (world: World, step) => unknown> = {
  submit(world, { task, copies }) {
    for (let copy = 0; copy < copies; copy++) submit(world, new Job(world, task));
  },

  /** One task in the midst of so many quick ones that threads get a deep backlog. */
  burst(world, { task }) {
    if (nth(world.pools, task.pool).spec.kind !== 'shared memory') return;
    const quick = { pool: task.pool, groups: 0, keys: ['a'], cost: 1, via: 'run without id' };
    for (let index = 0; index < 40; index++)
      submit(world, new Job(world, index === 27 ? { ...task, groups: 0 } : quick));
  },

  map(world, step) {
    world.expectToSettle('map()', consume(world, step));
  },

  cancel(world, { task, descendants }) {
    world.judge.discover();
    const job = nth(
      [...world.open].filter((open) => open.task),
      task,
    );
    if (!job) return;
    world.log(`cancelling ${job.id}`);
    job.mayBeCancelled = true;
    // The descendants of a shared run belong to whichever caller had it then.
    if (descendants) for (const other of world.open) other.mayBeCancelled ||= other.parent !== undefined;
    job.pool.scheduler.cancel(job.task, { descendants });
    world.judge.expectEnded([job]);
  },

  abort(world, { signal }) {
    const controller = world.controllers[signal];
    const jobs = [...world.open].filter((job) => job.spec.signal === signal && job.isLive);
    if (controller.signal.aborted) return;
    controller.abort();
    world.judge.expectEnded(jobs);
  },

  cancelAll(world, { isInListener }) {
    for (const job of world.open) job.mayBeCancelled = true;
    // In a listener of a shared run's end, its other callers already have their outcome on the way.
    const jobs = [...world.open].filter((job) => job.isLive && !(job.dedupeKey && isInListener));
    for (const scheduler of world.schedulers) scheduler.cancelAll();
    world.judge.expectEnded(jobs);
  },

  pause(world, step) {
    const pool = nth(world.pools, step.pool);
    pool.isPaused = !world.isShuttingDown;
    pool.scheduler.pause(pool.name);
  },

  resume(world, step) {
    const pool = nth(world.pools, step.pool);
    pool.isPaused = false;
    pool.scheduler.resume(pool.name);
  },

  setLimit(world, { group, limit, key }) {
    world.limitsChangedAt = world.clock.now;
    nth(world.limits, group)?.setLimit(limit, key);
  },

  pauseGroup(world, { group, ms, key }) {
    nth(world.limits, group)?.group.pause?.(ms, key);
  },

  breakGroup(world, { group, method, times }) {
    const limit = nth(world.limits, group);
    if (limit) limit.faults = { method, times };
  },

  restartWorker: rebuild,
  updateWorkerConfig: rebuild,

  shutdown(world, { drain, timeoutMs }) {
    world.isShuttingDown = true;
    world.hurriedAt = Math.min(world.hurriedAt, world.clock.now + (drain === true ? (timeoutMs ?? Infinity) : 0));
    for (const pool of world.pools) pool.isPaused = false;
    world.expectToSettle(
      'shutdown()',
      Promise.all(world.schedulers.map((scheduler) => scheduler.shutdown({ drain, timeoutMs }))).then(() =>
        world.judge.expectEnded(world.open),
      ),
    );
  },

  throw() {
    throw new Error('scripted listener fault');
  },

  async wait(world, { ms, areTimersLate }) {
    if (!areTimersLate) return world.pass(ms);
    await world.settle();
    world.clock.now += ms;
    world.frozenMs += ms;
  },

  /** Keeps the streams going until every other task has ended. */
  stream(world) {
    return world.pass(60_000, () => [...world.open].every(({ spec }) => spec.isStream));
  },

  /** Notes what the history has got done since the last count, for a comparison with another. */
  count(world) {
    world.doneAtCount =
      world.jobs.filter(({ state, spec }) => state === 'done' && !spec.isExtra).length - world.doneAtCount;
  },

  /** Tasks that do no harm have to be done by now, and those that kill their worker must not have stopped the pool. */
  expectGoodDone(world) {
    const late = world.jobs.find(({ state, spec }) => !spec.isExtra && state !== 'done');
    if (late) world.fail('bad tasks hold no good one up', `${late.id} is ${late.state}`);
  },

  finish: (world, { run }) => nth(world.executing, run)?.finish(),
  crash: (world, { thread }) => nth(world.wires, thread)?.die(new Error('scripted death')),
  stall: (world, { thread, part }) => nth(world.wires, thread)?.stall(part),
  unstall: (world, { thread }) => nth(world.wires, thread)?.stalls.clear(),

  async tellHost(world, { thread }) {
    await world.settle();
    nth(world.wires, thread)?.tellHost();
  },

  terminate(world, { worker, restartDelay }) {
    const live = world.instances.filter(({ isTornDown, wire }) => !isTornDown && !wire?.isDead && !wire?.isBlocked);
    const instance = nth(live, worker);
    instance?.pool.terminate(instance, { restartDelay });
  },
};

function rebuild(world: World, step) {
  const { manager, rebuilding } = nth(world.pools, step.pool);
  const id = nth<string>(manager.getWorkerIds(), step.worker);
  if (id === undefined) return;
  const count = (change: number) => rebuilding.set(id, (rebuilding.get(id) ?? 0) + change);
  count(1);
  world.expectToSettle(
    `${step.do}(${id})`,
    manager[step.do](id, {}).then(() => count(-1)),
  );
}

async function consume(world: World, { task, items, lookahead, ordered, settled, isAsync, breaksAfter }) {
  const jobs: Job[] = [];
  const yielded = new Set<Job>();
  let isSourceOpen = false;
  function* source() {
    isSourceOpen = true;
    try {
      while (jobs.length < items) {
        // One more for the item that is on its way to the loop below.
        if (jobs.length > yielded.size + lookahead) world.fail('map keeps its word', 'It pulled past its lookahead');
        const job = new Job(world, { ...task, isDeduped: false, via: 'map' });
        job.mayBeCancelled = true;
        jobs.push(job);
        yield job.payload;
      }
    } finally {
      isSourceOpen = false;
    }
  }
  async function* slowSource() {
    yield* source();
  }
  const { name, scheduler } = nth(world.pools, task.pool);
  const each = (payload) => world.jobs[payload.job].options;
  try {
    const options = { lookahead, ordered, settled, each };
    for await (const item of scheduler.map(name, isAsync ? slowSource() : source(), options)) {
      const job = world.jobs[(settled ? item.payload : item).job];
      // A shutdown takes the items that it cancels out of the stream.
      const isInTurn = !ordered || world.isShuttingDown || job === jobs[yielded.size];
      if (yielded.has(job) || !isInTurn) world.fail('map keeps its word', `It yielded ${job.id} out of turn`);
      yielded.add(job);
      world.judge.onOutcome(job, item.status === 'rejected' ? { error: item.reason } : { value: item.value ?? item });
      if (yielded.size === breaksAfter) break;
    }
    if (yielded.size < Math.min(items, breaksAfter)) world.fail('map keeps its word', 'It ended early, in silence');
  } catch (error) {
    if (settled && error.name !== 'ShutdownError') world.fail('map keeps its word', `It threw ${error.stack}`);
  }
  world.judge.expectEnded(jobs);
  if (isSourceOpen && !isAsync) world.fail('map keeps its word', 'It left its source open');
}
