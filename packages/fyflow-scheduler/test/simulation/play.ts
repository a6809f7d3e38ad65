import { getEventListeners } from 'node:events';
import { SCHEDULER_EVENTS } from './history.ts';
import { STEPS } from './steps.ts';
import { World } from './world.ts';

/** Longer than any wait, back-off or time limit of a history. */
const LONG_MS = 60_000;

/** The least share of its work that a program still gets done beside tasks that wait and cannot start. */
const LEAST_THROUGHPUT = 0.7;

/** Plays one history to its end, and throws at the first broken invariant. `seen` collects what it came across. */
export async function play(history, seen: Set<string>, trace?: string[]) {
  const { doneAtCount } = await playOnce(history, seen, trace);
  if (!history.compares) return;
  trace?.push('again, without the extra tasks');
  const steps = history.steps.filter(({ step }) => !step.task?.isExtra);
  const { doneAtCount: doneWithout } = await playOnce({ ...history, steps }, seen, trace);
  if (doneAtCount >= (history.compares === 'throughput' ? LEAST_THROUGHPUT : 1) * doneWithout) return;
  const promise = history.compares === 'throughput' ? 'room does not idle for long' : 'a waiting task stops no program';
  throw new Error(`Broken: ${promise}. ${doneAtCount} tasks were done, and ${doneWithout} without the extra ones`);
}

async function playOnce(history, seen: Set<string>, trace?: string[]): Promise<World> {
  const world = new World(history, seen, trace);
  const onRejection = (error) => world.fail('nothing throws', `Unhandled: ${error?.stack}`);
  const { error: print } = console;
  const { stackTraceLimit } = Error;
  const exitListeners = process.listeners('beforeExit');
  process.on('unhandledRejection', onRejection);
  console.error = (text, error) =>
    /given up|could not spawn|cannot start|cannot get|could not be ended/.test(text) || world.judge.onReport(error);
  // Stack traces would take most of the time.
  if (!trace) Error.stackTraceLimit = 0;
  try {
    await world.clock.during(async () => {
      world.start();
      if (history.isHeard) for (const listener of history.listeners) listen(world, listener);
      for (const { step, isHasty } of history.steps) {
        const waiting = take(world, step);
        if (waiting) await waiting;
        if (!isHasty) await world.settle();
      }
      await finish(world);
    });
  } finally {
    // Node tells of unhandled rejections at the end of a real turn.
    await new Promise((resolve) => setImmediate(resolve));
    process.off('unhandledRejection', onRejection);
    console.error = print;
    Error.stackTraceLimit = stackTraceLimit;
    // A scheduler that broke off in mid-history must not be woken when the process ends.
    for (const left of process.listeners('beforeExit'))
      if (!exitListeners.includes(left)) process.off('beforeExit', left);
  }
  if (world.violation) throw world.violation;
  return world;
}

function take(world: World, step) {
  world.logStep(step);
  return STEPS[step.do](world, step);
}

function listen(world: World, { event, skips, times, step }) {
  let calls = 0;
  const targets = SCHEDULER_EVENTS.includes(event) ? world.schedulers : world.pools.map(({ manager }) => manager);
  for (const target of targets) {
    target.addEventListener(event, () => {
      if (world.isCalm || ++calls <= skips || calls > skips + times) return;
      world.log(`in a listener of ${event}:`);
      world.reach('a listener that calls back in');
      take(world, { ...step, isInListener: true });
    });
  }
}

/** The faults stop and time passes: everything must finish, and leave nothing behind. */
async function finish(world: World) {
  const { clock, schedulers } = world;
  await world.settle();
  world.log('the faults stop');
  world.isCalm = true;
  for (const wire of world.wires) wire.stalls.clear();
  for (const limit of world.limits) limit.faults.times = 0;
  for (const run of [...world.executing]) run.finish();

  if (world.history.isMended && !world.isShuttingDown) {
    await mend(world);
    world.expectToSettle('onIdle()', Promise.all(schedulers.map((scheduler) => scheduler.onIdle())));
    await world.pass(LONG_MS);
    checkFinished(world);
  }
  take(world, { do: 'shutdown', drain: true });
  await world.pass(LONG_MS);
  checkFinished(world);

  const left = (what: string) => world.fail('nothing is left', what);
  if (clock.timers.length + clock.turns.size > 0) left('A timer is still set');
  if (world.wires.size > 0) left('A thread still lives');
  for (const { id, held, subscribers, group } of [...world.limits, world.resident]) {
    if (held.size > 0 || group.getMetrics().running > 0) left(`${id} is still held`);
    if (subscribers > 0) left(`${id} still has a subscriber`);
    if (group.getActiveKeys?.().length > 0) left(`${id} still has active keys`);
  }
  for (const { signal } of world.controllers)
    if (getEventListeners(signal, 'abort').length > 0) left('A signal is watched');
  // No public call shows these.
  for (const { kernel } of schedulers) {
    const lanes = kernel.queues.flatMap(({ routes }) => [...routes.lanes()]);
    if (lanes.some((lane) => lane.id !== '' || !lane.isListed || lane.entries.size > 0)) left('A lane is still there');
    if ([...kernel.groups.byId.values()].some(({ shared }) => shared.gates.size > 0)) left('A gate is still there');
  }
}

/** Does what an operator would: resumes, raises the limits, and restarts the workers that will not come back unasked. */
async function mend(world: World) {
  for (const group of world.limits.keys()) {
    for (const key of [undefined, 'a'])
      if (world.history.changesLimits) take(world, { do: 'setLimit', group, limit: 4, key });
  }
  for (const pool of world.pools.keys()) take(world, { do: 'resume', pool });
  // A setup that hangs has yet to fail.
  await world.pass(400);
  for (const [pool, { manager, spec }] of world.pools.entries()) {
    for (const [worker, { state, lastError }] of [...manager.getAllWorkerStatuses().values()].entries()) {
      if (state === 'failed' && (spec.reviveAfterMs === 0 || lastError.metadata.canRestart === false))
        take(world, { do: 'restartWorker', pool, worker });
    }
  }
}

function checkFinished(world: World) {
  const unfinished = (what: string) => world.fail('everything finishes', what);
  for (const job of world.jobs) {
    if (job.isAwaited && !job.outcome)
      unfinished(`${job.id} has not settled: ${job.task && job.pool.scheduler.explain(job.task)?.message}`);
  }
  const { queued, running } = world.stats;
  if (queued + running > 0) unfinished(`${queued} tasks are queued and ${running} running`);
  for (const { name } of world.promises) unfinished(`${name} has not settled`);
  if (world.violation) throw world.violation;
}
