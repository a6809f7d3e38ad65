import type { Execution } from './scripted-pool.ts';
import type { World } from './world.ts';

/** Judges a call of `run` as it begins, by what workers have really done. */
export function checkExecution(world: World, run: Execution) {
  const { job, instance, context } = run;
  if (world.isSubmitting) world.fail('tasks start in order', `${job.id} began inside the call that submitted it`);
  const isUnannounced = world.history.isHeard && !job.dedupeKey && job.executions.length >= job.starts;
  if (isUnannounced && (job.pool.isPaused || job.state === 'cancelled'))
    world.fail('tasks start in order', `${job.id} was sent ahead, and began after a pause or its cancel`);
  if (isUnannounced && job.pool.spec.maxConcurrentTasks === 1) checkLoan(world, run);
  if (!instance.isSetUp || instance.isTornDown)
    world.fail('no limit is passed', `${job.id} began on a worker that is not set up`);

  const units = (of): string[] => Object.values<string[]>(of.grants).flat();
  let beside = 0;
  for (const other of world.executing) {
    // An inline run that was given up has lost its slot, though it goes on.
    if (other.instance === instance && (instance.wire || !other.context.signal.aborted)) beside++;
    const shared = other.instance === instance ? units(instance.context) : [];
    const twice = units(context).find((unit) => !shared.includes(unit) && units(other.context).includes(unit));
    if (twice) world.fail('no limit is passed', `${job.id} and ${other.job.id} both have unit ${twice}`);
  }
  if (beside >= instance.pool.spec.maxConcurrentTasks)
    world.fail('no limit is passed', `${job.id} began on a worker with no free slot`);
  checkRealStarts(world, run);

  for (const {
    ending,
    wasAborted,
    mayBeLost,
    startedAt,
    endedAt,
    instance: { wire },
  } of job.executions) {
    // A result that is held up on its way can lose to a timeout, or to the wait for a killed thread.
    const cameLate = wire && (job.spec.timeoutMs || job.dedupeKey || (wire.hasStalled && wire.isKilled));
    // When timers are late, a run can return after its time is up and before anybody has said so.
    const wasOverdue = endedAt - startedAt >= job.spec.timeoutMs;
    if (ending === 'returns' && !wasAborted && !mayBeLost && !cameLate && !wasOverdue)
      world.fail('a finished task is not run again', `${job.id} began again after its result was published`);
  }
}

/** A task that was sent ahead must fit its groups as they are when it begins. */
function checkLoan(world: World, { job }: Execution) {
  for (const { limit, key, gate, cost } of job.needs) {
    world.reach('a task sent ahead with permits');
    const others = [...world.executing].flatMap(({ job, script }) =>
      script.also === 'refunds' ? [] : job.needs.filter((need) => need.gate === gate),
    );
    const isOver = !limit.isRate && others.reduce((sum, other) => sum + other.cost, cost) > limit.limitOf(key);
    if (isOver || limit.limitOf(key) === 0 || limit.pausedUntil(key) > world.clock.now)
      world.fail('no limit is passed', `${job.id} was sent ahead, and began after ${gate} was paused or lowered`);
  }
}

/** A thread can begin a task long after its admission, and no window or spacing of real starts may be broken for that. */
function checkRealStarts(world: World, run: Execution) {
  for (const { limit, gate, cost } of run.job.needs) {
    if (!limit.isRate) continue;
    const earlier = world.recentExecutions.flatMap(({ job, startedAt, script }) => {
      const need = job.needs.find((other) => other.gate === gate);
      return need ? [{ agoMs: run.startedAt - startedAt, cost: script.also === 'refunds' ? 0 : need.cost }] : [];
    });
    const tooClose = earlier.find(({ agoMs }) => agoMs < limit.spec.minSpacingMs);
    if (tooClose) world.fail('no limit is passed', `${gate} saw two real starts ${tooClose.agoMs} ms apart`);
    for (const { limit: most, windowMs } of limit.windows(limit.highest)) {
      const spent = earlier.reduce((sum, other) => sum + (other.agoMs < windowMs ? other.cost : 0), cost);
      if (spent > most) world.fail('no limit is passed', `${gate} saw real starts of ${spent} in ${windowMs} ms`);
    }
  }
}

const nameOf = (key: string, cost: number) => `${key} at cost ${cost}`;

/** Every run that executes holds its groups. At rest, nothing else holds them but tasks that a thread could begin unasked. */
export function checkHoldings(world: World, isAtRest = false) {
  // A thread that terminated itself keeps what it was sent until its exit.
  const isLeaving = ({ hasTerminated, wire }) => hasTerminated && wire && !wire.hasExited;
  const isExact = isAtRest && world.pools.every(({ isQuiet }) => isQuiet) && !world.instances.some(isLeaving);
  const allStats = isAtRest && world.schedulers.map((scheduler) => scheduler.getResourceStats());
  for (const limit of world.limits) {
    const spare = new Map<string, number>();
    const add = (key: string, cost: number, count: number) =>
      spare.set(nameOf(key, cost), (spare.get(nameOf(key, cost)) ?? 0) + count);
    for (const { key, estimate } of limit.held.values()) add(key, estimate, 1);
    for (const { job } of world.executing) {
      for (const need of job.needs) if (need.limit === limit) add(need.key, need.cost, -1);
    }
    const borrowers = [...world.open].flatMap(({ task, pool, needs, mayBorrow }) =>
      isExact &&
      task?.state !== 'running' &&
      pool.spec.kind === 'shared memory' &&
      pool.spec.maxConcurrentTasks === 1 &&
      mayBorrow
        ? needs.filter((need) => need.limit === limit)
        : [],
    );
    for (const [what, count] of spare) {
      if (count < 0) world.fail('a run holds its groups to its real end', `${limit.id} is not held for key ${what}`);
      if (count > 0 && isExact && count > borrowers.filter((need) => nameOf(need.key, need.cost) === what).length)
        world.fail('permits add up', `${limit.id} is held by no task, for key ${what}`);
    }
    if (!allStats) continue;
    for (const permit of [...limit.held.values()].reverse()) {
      permit.isLent = isExact && spare.get(nameOf(permit.key, permit.estimate)) > 0;
      add(permit.key, permit.estimate, -1);
    }
    // Each scheduler keeps its own counts of a group that keeps none.
    const counts = allStats.slice(limit.group.getStats ? -1 : 0).map((stats) => stats[limit.id]);
    const [totalAcquired, totalReleased] = ['totalAcquired', 'totalReleased'].map((name) =>
      counts.reduce((sum, stats) => sum + stats[name], 0),
    );
    if (totalAcquired !== limit.acquired || totalAcquired - totalReleased !== limit.held.size)
      world.fail('permits add up', `${limit.id} counts ${totalAcquired} - ${totalReleased}, not ${limit.held.size}`);
  }
}
