// The promises of progress, in the terms of the manual: tasks, groups, slots and time. Nothing here knows how they are kept.
import type { Job } from './job.ts';
import { STANDSTILL_MS } from './order.ts';
import type { ScriptedPool } from './scripted-pool.ts';
import type { World } from './world.ts';

const SLACK_MS = 50;

/** Call at rest. */
export function checkProgress(world: World) {
  const { now } = world.clock;
  const waiting: Job[] = [];
  const shared = new Set<string>();
  for (const job of world.open) {
    if (!job.isLive) continue;
    const isFollower = shared.has(job.dedupeKey);
    if (job.dedupeKey) shared.add(job.dedupeKey);
    else checkTimeLimits(world, job);
    if (hasNotBegun(job) && !isFollower && !job.pool.isPaused && job.dueAt <= now) waiting.push(job);
    else job.couldStartSince = undefined;
  }
  const offers = new Map(waiting.map((job) => [job, couldStart(world, job)]));
  const [idle, held] = [waiting.filter((job) => offers.get(job)), waiting.filter((job) => !offers.get(job))];
  for (const job of held) job.couldStartSince = undefined;
  for (const job of idle) checkIdleRoom(world, job, offers.get(job), waiting);
  if (idle.length > 0 && !idle.some((job) => mayWaitFor(world, job, held)))
    world.fail(
      'no task waits without a reason',
      `${idle[0].id} waits, though its groups have room and ${offers.get(idle[0])}`,
    );
  if (world.history.isCrowded) for (const job of waiting) checkStarvation(world, job, waiting);
}

/** Room is only ever kept for a task that cannot start yet, and a blocked thread is only found out in time. */
function mayWaitFor(world: World, job: Job, held: Job[]): boolean {
  return held.some((other) => other.rivals(job)) || [...world.wires].some(({ isBlocked }) => isBlocked);
}

/** The longest that one group, or a pool's slots, should take to have room once nothing more is let in. */
function drainMs(world: World): number {
  return SLACK_MS + 2 * world.longestRunMs + world.longestClosureMs;
}

function gatesOf(jobs: Job[]): number {
  return new Set(jobs.flatMap(({ needs, pool }) => [pool.name, ...needs.map(({ gate }) => gate)])).size;
}

/** A waiting task cannot keep a group idle for long. Nor, therefore, can it stop tasks that others are waiting for. */
function checkIdleRoom(world: World, job: Job, offer: string, waiting: Job[]) {
  job.couldStartSince ??= world.time;
  const idleMs = world.time - job.couldStartSince;
  if (idleMs === 0) return;
  world.reach('room kept for a waiting task');
  const others = waiting.filter((other) => other !== job);
  const costlier = new Set(
    others.filter((other) => other.lane === job.lane && job.isCheaperThan(other)).map(({ spec }) => spec.cost),
  );
  // Where only trying tells how long room takes, it is kept for up to a fifth of the time waited.
  const isUnforeseeable = ({ needs, pool }: Job) =>
    needs.some(({ limit }) => limit.spec.kind === 'custom') || pool.isShortOfWorkers;
  const waitedMs = Math.max(0, ...others.filter(isUnforeseeable).map(({ acceptedAt }) => world.clock.now - acceptedAt));
  const mostMs = Math.max(1, gatesOf(others)) * (drainMs(world) + waitedMs / 5) + costlier.size * STANDSTILL_MS;
  if (idleMs > mostMs)
    world.fail(
      'room does not idle for long',
      `${job.id} has waited ${idleMs} ms, though its groups have room and ${offer}`,
    );
}

/** However much comes later, a task's wait is bounded by the lanes that it takes turns with. */
function checkStarvation(world: World, job: Job, waiting: Job[]) {
  if (waiting.some((other) => other.lane === job.lane && other.number < job.number)) return;
  job.firstInLaneSince ??= world.time;
  const waitedMs = world.time - job.firstInLaneSince;
  if (waitedMs > 250) world.reach('a task overtaken for long');
  if (waitedMs > 6 * world.lanes.size * gatesOf([job]) * drainMs(world))
    world.fail('no task is starved', `${job.id} has been first in its lane for ${waitedMs} ms`);
}

function checkTimeLimits(world: World, job: Job) {
  const { now } = world.clock;
  const { timeoutMs, queueTimeoutMs, delayMs } = job.spec;
  if (job.starts === 0 && now >= job.acceptedAt + delayMs + queueTimeoutMs)
    world.fail('time limits hold', `${job.id} still waits after its queueTimeoutMs`);
  const isRunning = job.state === 'running' && !job.pool.wires.some((wire) => wire.hasStalled);
  if (isRunning && now >= job.runningSince + timeoutMs)
    world.fail('time limits hold', `${job.id} still runs after its timeoutMs`);
}

/** Where memory is shared, what has not begun moves, whatever the scheduler calls it. */
function hasNotBegun({ state, pool, executions, starts, dedupeKey }: Job): boolean {
  if (state === 'pending') return true;
  const hasOnlyBlocked = pool.wires.every((wire) => !wire.hasStalled || wire.hasOnlyBlocked);
  return pool.spec.kind === 'shared memory' && hasOnlyBlocked && !dedupeKey && executions.length === 0 && starts === 1;
}

/** How the task could start now, if it surely could. */
function couldStart(world: World, job: Job): string | undefined {
  const hasRoom = job.needs.every(
    ({ limit, key, cost }) => world.clock.now >= limit.unnoticedUntil && limit.fits(key, cost, true),
  );
  return hasRoom ? freeSlot(world, job.pool, job) : undefined;
}

function freeSlot(world: World, pool: ScriptedPool, job: Job): string | undefined {
  if (!pool.isHeard) return undefined;
  const { maxThreads, maxConcurrentTasks, maxTasksPerWorker, residentUnits } = pool.spec;
  const workers = [...pool.manager.getAllWorkerStatuses().values()];
  for (const { id, state } of workers) {
    if ((state !== 'healthy' && state !== 'busy') || pool.isBlocked(id)) continue;
    const runs = [...world.executing].filter(
      ({ context, instance }) => context.workerId === id && !instance.isTornDown,
    );
    if (runs.length === 0 || state === 'healthy') return `${id} is idle`;
    // A task that has seen two deaths runs alone, and a worker that is to be replaced takes nothing more.
    const mayFill =
      ![job, ...runs.map((run) => run.job)].some((each) => each.mayRunAlone) && !maxTasksPerWorker && !residentUnits;
    if (mayFill && runs.length < maxConcurrentTasks && !pool.rebuilding.get(id)) return `${id} has a free slot`;
  }
  const isChanging = workers.some(({ state }) => state === 'initializing' || state === 'failed');
  if (isChanging || pool.hasGivenUp || workers.length >= maxThreads) return undefined;
  const hasRival = world.pools.some((other) => other !== pool && other.spec.residentUnits && hasWork(world, other));
  if (residentUnits && !world.resident.fits(undefined, residentUnits)) return undefined;
  return residentUnits && hasRival ? undefined : `${pool.name} could start another worker`;
}

function hasWork(world: World, pool: ScriptedPool): boolean {
  return [...world.open].some((job) => job.isLive && job.pool === pool);
}
