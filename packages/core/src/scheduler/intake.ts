import type { AsyncScope } from '../base/async-scope.ts';
import { refuse } from '../base/check.ts';
import { QueueFullError, TimeoutError } from '../base/errors.ts';
import { UNQUEUED } from '../base/structures/ranked.ts';
import { now } from '../base/time/clock.ts';
import { checkCostFits } from '../dispatch/groups.ts';
import type { Lane } from '../dispatch/lane.ts';
import { PoolQueue } from '../dispatch/pool-queue.ts';
import { recallAll, settleAhead } from '../dispatch/send-ahead.ts';
import { leaderOf, priorityOf } from '../tasks/dedupe.ts';
import { FyflowTask } from '../tasks/task.ts';
import type { Listing } from '../tasks/task-index.ts';
import type { Engine } from './engine.ts';

/** The way in. A task is first checked and given its lane, which may throw and changes nothing; then it is accepted. */
export class Intake {
  readonly #engine: Engine;
  #serial = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  submit(task: FyflowTask, wanted: 'retained' | 'transient', scope: AsyncScope): void {
    // Decided first, since `keyFrom` has an id made up.
    const listing = wanted === 'transient' && task.id === '' ? 'unlisted' : wanted;
    const queue = this.#prepare(task);
    try {
      this.#engine.shutdown.checkOpen();
      if (queue.pool.settings.maxQueued !== Infinity) checkRoom(queue, Number(takesRoom(task, queue)));
    } catch (error) {
      this.#unprepare(task);
      throw error;
    }
    this.#accept(task, listing, scope, now());
  }

  /** All or none. The tasks are retained. */
  submitAll(tasks: readonly FyflowTask[], scope: AsyncScope): void {
    let prepared = 0;
    try {
      const wanted = new Map<PoolQueue, number>();
      for (const task of tasks) {
        const queue = this.#prepare(task);
        prepared++;
        if (queue.pool.settings.maxQueued === Infinity || !takesRoom(task, queue)) continue;
        wanted.set(queue, (wanted.get(queue) ?? 0) + 1);
      }
      this.#engine.shutdown.checkOpen();
      for (const [queue, count] of wanted) checkRoom(queue, count);
    } catch (error) {
      for (const task of tasks.slice(0, prepared)) this.#unprepare(task);
      throw error;
    }
    const time = now();
    for (const task of tasks) this.#accept(task, 'retained', scope, time);
  }

  #prepare(task: FyflowTask): PoolQueue {
    if (!(task instanceof FyflowTask)) refuse('A task', task, 'a FyflowTask');
    if (task.serial !== 0)
      throw new TypeError(`Task "${task.id}" has already been added; make a new FyflowTask to run it again`);
    const queue = this.#engine.queueFor(task.workerType);
    if (queue.pool.isClosed) throw this.#engine.shutdown.refusal ?? queue.pool.haltError();
    const { workerGroups, cost } = task.settings;
    task.serial = ++this.#serial;
    try {
      task.lane = queue.routeFor(workerGroups).laneFor(task);
      if (cost !== undefined) this.#checkCost(task.lane, cost);
    } catch (error) {
      this.#unprepare(task);
      throw error;
    }
    return queue;
  }

  #unprepare(task: FyflowTask): void {
    task.lane?.route.forgetIfEmpty(task.lane);
    task.lane = undefined;
    task.serial = 0;
  }

  #checkCost({ needs, route }: Lane, cost: Readonly<Record<string, number>>): void {
    for (const id in cost) {
      if (route.links.includes(this.#engine.groups.get(id))) continue;
      throw new TypeError(
        `cost names group "${id}", which is in neither the pool's groups nor the task's workerGroups`,
      );
    }
    for (const need of needs) checkCostFits(need, need.link.costOf(cost));
  }

  #accept(task: FyflowTask, listing: Listing, scope: AsyncScope, time: number): void {
    const { ledger, lines, signals, cancellation, dispatcher, shutdown } = this.#engine;
    const { signal, dedupeKey, delayMs, queueTimeoutMs } = task.settings;
    const lane = task.lane as Lane;
    const { queue } = lane.route;
    const { pool } = queue;
    if (pool.supervisor.hasGivenUp) this.#noteArrival(queue);
    ledger.accept(task, queue, listing);
    task.scope = scope;
    pool.isResting = false;
    dispatcher.tendLater(queue);
    // A listener may have begun a shutdown in the middle of a batch.
    if (signal?.aborted || shutdown.refusal)
      cancellation.cancel([task], signal?.aborted ? signal.reason : shutdown.refusal);
    else {
      if (signal !== undefined) signals.watch(task, signal);
      const longestWaitMs = queueTimeoutMs ?? pool.settings.queueTimeoutMs;
      if (longestWaitMs !== undefined) this.#limitWait(task, delayMs, longestWaitMs);
      if (dedupeKey !== undefined && queue.dedupe.join(task, dedupeKey)) {
        if (delayMs > 0) task.ensureExtras().notBefore = now() + delayMs;
        this.#hurry(leaderOf(task));
      } else if (delayMs > 0) this.#engine.sleepers.add(task, now() + delayMs);
      else lines.append(task, task.priority, time);
    }
    lane.route.forgetIfEmpty(lane);
  }

  /** Raises a waiting leader to the priority of a new follower. A suspect stays behind. */
  #hurry(leader: FyflowTask): void {
    const { lines } = this.#engine;
    if (leader.rank >= priorityOf(leader) || leader.extras?.crashes) return;
    if (leader.run?.isAhead) recallAll(PoolQueue.of(leader));
    if (leader.position === UNQUEUED) return;
    lines.remove(leader);
    leader.rank = priorityOf(leader);
    lines.restore(leader);
  }

  #noteArrival(queue: PoolQueue): void {
    queue.pool.supervisor.noteArrival(queue.contending - queue.suspects.size);
    queue.pool.changed();
  }

  #limitWait(task: FyflowTask, delayMs: number, ms: number): void {
    const { deadlines, cancellation } = this.#engine;
    task.ensureExtras().queueTimeout = deadlines.add(now() + delayMs + ms, () => {
      const leader = leaderOf(task);
      settleAhead(leader);
      if (task.hasEnded || leader.run !== undefined || leader.executionTime !== undefined) return;
      cancellation.reject(
        task,
        new TimeoutError(`Task "${task.ensureId().id}" did not start in ${ms} ms (queueTimeoutMs)`),
      );
    });
  }
}

function takesRoom({ settings }: FyflowTask, queue: PoolQueue): boolean {
  return !settings.signal?.aborted && !queue.dedupe.has(settings.dedupeKey);
}

function checkRoom(queue: PoolQueue, count: number): void {
  if (count === 0 || count <= queue.room) return;
  const { name, settings } = queue.pool;
  throw new QueueFullError(`Pool "${name}" has no room for ${count} more: maxQueued is ${settings.maxQueued}`);
}
