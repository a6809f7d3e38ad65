import type { Job, Need } from './job.ts';
import type { ScriptedPool } from './scripted-pool.ts';
import type { World } from './world.ts';

/** A lane reserves after 32 lost chances, and one start or end of a rival can cost it a chance at each of its gates. */
const CHANCES_BEFORE_RESERVING = 16;
/** A quick gate serves many while a lane loses its chances at a slow one. Starving passes any bound. */
const MOST_OVERTAKES = 2000;

/** Judges a `task.running` event against the tasks that still wait. */
export function checkStart(world: World, job: Job) {
  const { now } = world.clock;
  const { pool, lane } = job;
  const outOfOrder = (detail: string) => world.fail('tasks start in order', `${job.id} started ${detail}`);
  const wasSentAhead = pool.spec.kind === 'shared memory' && job.needs.length === 0;
  if (wasSentAhead && job.executions.length > job.starts) world.reach('a task sent ahead');
  // The event comes after the real start for a task that was sent ahead, or that takes a shared run over.
  const isAdmission = !wasSentAhead && !job.dedupeKey;
  if (isAdmission && pool.isPaused) outOfOrder('in a paused pool');
  if (!job.dedupeKey && now < job.dueAt) outOfOrder('before its delay or back-off had passed');

  noteChance(world, job);
  lane.chances = 0;
  lane.earliestTurn = lane.latestTurn = now;
  const fronts = new Set();
  for (const other of world.open) {
    if (other === job) continue;
    if (other.state === 'running' && other.isSameWork(job) && other.task.state === 'running')
      outOfOrder(`beside ${other.id}, which has its dedupeKey`);
    if (other.state !== 'pending') continue;
    if (isAdmission && other.lane === lane && isPlain(world, other) && other.task?.state !== 'cancelled') {
      if (other.priority > job.priority) outOfOrder(`before ${other.id}, which has a higher priority`);
      if (other.priority === job.priority && other.number < job.number && job.isDirect)
        outOfOrder(`before ${other.id}, which was submitted first`);
    }
    // Tasks further back wait for their own lane's turns.
    if (!world.history.isCrowded || fronts.has(other.lane)) continue;
    fronts.add(other.lane);
    if (other.number > job.number || !takesRoomFrom(world, job, other)) continue;
    if (++other.overtaken > 16) world.reach('a task overtaken more than 16 times');
    if (other.overtaken > MOST_OVERTAKES)
      world.fail('overtaking is bounded', `${other.id} has been overtaken ${other.overtaken} times`);
  }
}

/** Whether a task that starts has taken a gate that now refuses the other, or else the slot that is all it lacks. */
function takesRoomFrom(world: World, job: Job, other: Job): boolean {
  const refusing = other.needs.filter((need) => !hasRoom(world, need, 0));
  if (refusing.length === 0) return other.rivals(job);
  return refusing.some(({ gate }) => job.needs.some((need) => need.gate === gate));
}

/** Whether it has stood in its lane since its submission. */
function isPlain(world: World, job: Job): boolean {
  const mayBeSetAside = world.limitsChangedAt > 0 && job.needs.some(({ cost }) => cost > 1);
  return job.isDirect && job.starts === 0 && !job.spec.delayMs && !job.dedupeKey && !mayBeSetAside;
}

export function noteChance(world: World, job: Job) {
  const lanes = new Set<Job['lane']>();
  for (const other of world.open) if (other.state === 'pending' && other.rivals(job)) lanes.add(other.lane);
  for (const lane of lanes) lane.chances++;
}

/** At rest, every task that waits has a reason to, and no time limit has been missed. */
export function checkWaiting(world: World) {
  const { now } = world.clock;
  const waiters: Job[] = [];
  const shared = new Set<string>();
  for (const job of world.open) {
    if (!job.isLive) continue;
    const isFollower = shared.has(job.dedupeKey);
    if (job.dedupeKey) shared.add(job.dedupeKey);
    else checkTimeLimits(world, job);
    if (job.state !== 'pending' || isFollower || job.pool.isPaused) continue;
    if (job.dueAt <= now || job.dedupeKey) waiters.push(job);
    if (job.dueAt <= now && !job.isInLane) job.lane.latestTurn = now;
    job.isInLane = job.dueAt <= now;
  }
  const offers = new Map<ScriptedPool, string | undefined>();
  for (const job of waiters) {
    if (job.dueAt > now || !job.needs.every((need) => hasRoom(world, need, 0))) continue;
    if (!offers.has(job.pool)) offers.set(job.pool, freeSlot(world, job.pool));
    const offer = offers.get(job.pool);
    if (!offer) continue;
    if (job.needs.some((need) => isKeptForSenior(world, job, need, waiters))) world.reach('room kept for a senior');
    else if (waiters.some((other) => other.pool === job.pool && insists(world, other, job))) world.reach('a slot kept');
    else world.fail('no task waits while it could run', `${job.id} waits, though its groups have room and ${offer}`);
  }
}

function checkTimeLimits(world: World, job: Job) {
  const { now } = world.clock;
  const { timeoutMs, queueTimeoutMs, delayMs } = job.spec;
  if (job.starts === 0 && now >= job.acceptedAt + delayMs + queueTimeoutMs)
    world.fail('time limits hold', `${job.id} still waits after its queueTimeoutMs`);
  if (job.state === 'running' && now >= job.runningSince + timeoutMs && !job.pool.wires.some((wire) => wire.hasStalled))
    world.fail('time limits hold', `${job.id} still runs after its timeoutMs`);
}

function hasRoom(world: World, { limit, key, cost }: Need, reserved: number): boolean {
  return world.clock.now >= limit.unnoticedUntil && limit.fits(key, cost + reserved);
}

/**
 * Why a group's room may idle. A gate serves its waiters in order, so it may keep room for a senior that it refuses
 * itself, and it keeps the cost of a senior that has lost its chances for long: a spaced gate keeps everything, while that
 * senior waits out a spacing. A task above a lowered limit gets none of this.
 */
function isKeptForSenior(world: World, job: Job, need: Need, waiters: Job[]): boolean {
  const seniors: [Job, Need][] = [];
  const reserved = new Map<Job['lane'], number>();
  for (const other of waiters) {
    const own = other.needs.find(({ gate }) => gate === need.gate);
    if (!own || own.cost > own.limit.limitOf(own.key) || !(other === job || mayBeSenior(world, other, job))) continue;
    seniors.push([other, own]);
    if (other.lane !== job.lane && other.lane.chances >= CHANCES_BEFORE_RESERVING)
      reserved.set(other.lane, Math.max(own.cost, reserved.get(other.lane) ?? 0));
  }
  if (need.limit.isSpaced && seniors.some(([other]) => insists(world, other, job))) return true;
  const total = [...reserved.values()].reduce((sum, cost) => sum + cost, 0);
  return seniors.some(([{ lane }, own]) => !hasRoom(world, own, total - (reserved.get(lane) ?? 0)));
}

/** Whether a starved senior may be waiting out a spacing, with its slot and its spaced groups kept. */
function insists(world: World, other: Job, job: Job): boolean {
  if (other.lane === job.lane || other.lane.chances < CHANCES_BEFORE_RESERVING) return false;
  const isShut = (need: Need) =>
    need.limit.isSpaced && (need.limit.wasJustSpaced(need.key) || !hasRoom(world, need, 0));
  return other.needs.some(isShut) && mayBeSenior(world, other, job);
}

function mayBeSenior(world: World, other: Job, job: Job): boolean {
  // A task that was running at a death goes behind all others.
  if (job.wasRequeued) return true;
  // A shared run waits at the priority of its most urgent caller.
  const priority = Math.max(
    ...world.jobs.filter((sharer) => sharer.isSameWork(other)).map((sharer) => sharer.priority),
  );
  if (priority !== job.priority) return priority > job.priority;
  if (other.lane === job.lane) return !(isPlain(world, job) && other.isDirect && other.number > job.number);
  return other.lane.earliestTurn <= Math.max(job.lane.latestTurn, world.limitsChangedAt);
}

/** How the pool could take one more task, if it surely could. */
function freeSlot(world: World, pool: ScriptedPool): string | undefined {
  if (!pool.isQuiet) return undefined;
  const { maxThreads, maxConcurrentTasks, maxTasksPerWorker, residentUnits } = pool.spec;
  const workers = [...pool.manager.getAllWorkerStatuses().values()];
  // A suspect runs alone, and a worker that is to be replaced takes nothing more.
  const hasSuspect = world.jobs.some(
    (job) => job.pool === pool && job.wasRequeued && (job.isLive || job.executions.some((run) => !run.ending)),
  );
  const mayFill = !hasSuspect && !maxTasksPerWorker && !residentUnits;
  for (const { id, state } of workers) {
    if (state !== 'healthy' && state !== 'busy') continue;
    const runs = [...world.executing].filter(
      ({ context, instance }) => context.workerId === id && !instance.isTornDown,
    );
    if (runs.length === 0 || state === 'healthy') return `${id} is idle`;
    if (mayFill && runs.length < maxConcurrentTasks && !pool.rebuilding.get(id)) return `${id} has a free slot`;
  }
  const isChanging = workers.some(({ state }) => state === 'initializing' || state === 'failed');
  if (isChanging || pool.hasGivenUp || workers.length >= maxThreads) return undefined;
  const hasRival = world.pools.some((other) => other !== pool && other.spec.residentUnits);
  if (residentUnits && !world.resident.fits(undefined, residentUnits)) return undefined;
  return residentUnits && hasRival ? undefined : `${pool.name} could start another worker`;
}
