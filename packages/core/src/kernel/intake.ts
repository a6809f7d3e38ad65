import type { Groups } from '../admission/groups.ts';
import type { Lane } from '../admission/lane.ts';
import type { AsyncScope } from '../base/async-scope.ts';
import { refuse } from '../base/check.ts';
import { QueueFullError, TimeoutError } from '../base/errors.ts';
import { now } from '../base/time/clock.ts';
import type { Deadlines } from '../base/time/deadlines.ts';
import type { Cancellation } from './cancellation.ts';
import type { Hooks } from './hooks.ts';
import type { Ledger } from './ledger.ts';
import type { Lifecycle } from './lifecycle.ts';
import { type Locations, runOf, workOf } from './locations.ts';
import type { Signals } from './signals.ts';
import type { Target } from './target.ts';
import { FyflowTask, type Origin } from './task.ts';
import type { TaskQueue } from './task-queue.ts';

export interface IntakeParts {
  readonly ledger: Ledger;
  readonly locations: Locations;
  readonly cancellation: Cancellation;
  readonly lifecycle: Lifecycle;
  readonly groups: Groups;
  readonly signals: Signals;
  readonly deadlines: Deadlines;
  readonly hooks: Hooks;
  queueFor(workerType: string): TaskQueue;
}

/** The way in. A task is first checked and given its lane, which may throw and changes nothing; then it is accepted. */
export class Intake {
  readonly #parts: IntakeParts;
  #serial = 0;

  constructor(parts: IntakeParts) {
    this.#parts = parts;
  }

  /** A task that brings its own `target` is not held to `maxQueued`. */
  submit(task: FyflowTask, origin: Origin, scope: AsyncScope, target?: Target): void {
    // Decided first, since `keyFrom` has an id made up.
    const isListed = origin === 'added' || task?.id !== '';
    const queue = this.#queueFor(task, target);
    const lane = this.#prepare(task, queue, target);
    try {
      if (!task.isChild) this.#parts.lifecycle.checkOpen();
      if (target === undefined && this.#takesRoom(task, queue, origin)) checkRoom(queue, 1);
    } catch (error) {
      unprepare(task, lane);
      throw error;
    }
    this.#accept(task, queue, lane, origin, isListed, scope, now());
  }

  /** All or none. */
  addAll(tasks: readonly FyflowTask[], scope: AsyncScope): void {
    const lanes: Lane[] = [];
    try {
      const wanted = new Map<TaskQueue, number>();
      for (const task of tasks) {
        const queue = this.#queueFor(task);
        lanes.push(this.#prepare(task, queue));
        if (this.#takesRoom(task, queue, 'added')) wanted.set(queue, (wanted.get(queue) ?? 0) + 1);
      }
      this.#parts.lifecycle.checkOpen();
      for (const [queue, count] of wanted) checkRoom(queue, count);
    } catch (error) {
      for (const [index, lane] of lanes.entries()) unprepare(tasks[index] as FyflowTask, lane);
      throw error;
    }
    const time = now();
    for (let index = 0; index < tasks.length; index++) {
      const task = tasks[index] as FyflowTask;
      this.#accept(task, this.#parts.queueFor(task.workerType), lanes[index] as Lane, 'added', true, scope, time);
    }
  }

  #queueFor(task: FyflowTask, target?: Target): TaskQueue {
    if (!(task instanceof FyflowTask)) refuse('A task', task, 'a FyflowTask');
    if (task.serial !== 0)
      throw new TypeError(`Task "${task.id}" has already been added; make a new FyflowTask to run it again`);
    const queue = this.#parts.queueFor(task.workerType);
    if (queue.pool.isClosed && !target?.hasLender) throw this.#parts.lifecycle.refusal ?? queue.pool.haltError();
    return queue;
  }

  #prepare(task: FyflowTask, queue: TaskQueue, target?: Target): Lane {
    const { workerGroups, cost } = task.settings;
    let lane: Lane | undefined;
    task.serial = ++this.#serial;
    try {
      lane = (target ?? queue.targetFor(task.affinity)).routes.find(workerGroups).find(task);
      if (cost !== undefined) this.#checkCost(lane, cost);
      return lane;
    } catch (error) {
      unprepare(task, lane);
      throw error;
    }
  }

  #checkCost({ needs, route }: Lane, cost: Readonly<Record<string, number>>): void {
    for (const id in cost) {
      const named = this.#parts.groups.get(id);
      if (route.groups.some((group) => group.id === named.id)) continue;
      throw new TypeError(
        `cost names group "${id}", which is in neither the pool's groups nor the task's workerGroups`,
      );
    }
    for (const { group, key } of needs) group.checkCost(key, group.costOf(cost));
  }

  /** A task that its pool is about to reject is given that reason, and not a full queue. */
  #takesRoom(task: FyflowTask, queue: TaskQueue, origin: Origin): boolean {
    if (queue.pool.settings.maxQueued === Infinity || task.settings.signal?.aborted) return false;
    return (
      !queue.rejects(origin) && !(task.settings.dedupeKey !== undefined && this.#parts.hooks.sharing?.wouldJoin(task))
    );
  }

  #accept(
    task: FyflowTask,
    queue: TaskQueue,
    lane: Lane,
    origin: Origin,
    isListed: boolean,
    scope: AsyncScope,
    time: number,
  ): void {
    const { ledger, locations, signals, cancellation, lifecycle, hooks } = this.#parts;
    const { signal, dedupeKey, delayMs, queueTimeoutMs } = task.settings;
    task.origin = origin;
    task.owner = queue;
    task.scope = scope;
    queue.noteArrival(task);
    ledger.accept(task, isListed);
    // A listener may have begun a shutdown in the middle of a batch.
    if (signal?.aborted || (lifecycle.refusal && !task.isChild))
      cancellation.cancel([task], signal?.aborted ? signal.reason : lifecycle.refusal, signal?.aborted);
    else {
      if (signal !== undefined) signals.watch(task, signal);
      const longestWaitMs = queueTimeoutMs ?? queue.pool.settings.queueTimeoutMs;
      if (longestWaitMs !== undefined) this.#limitWait(task, delayMs, longestWaitMs);
      const work = dedupeKey !== undefined && hooks.sharing ? hooks.sharing.hold(task) : task;
      if (work === undefined) queue.onWait(workOf(task));
      else if (delayMs > 0) locations.sleep(work, lane, now() + delayMs);
      else locations.enqueueNew(work, lane, time, work === task && !queue.pool.isHalted);
    }
    lane.owner.onEmpty(lane);
  }

  #limitWait(task: FyflowTask, delayMs: number, ms: number): void {
    const { deadlines, cancellation, locations, hooks } = this.#parts;
    task.ensureExtras().queueTimeout = deadlines.add(now() + delayMs + ms, () => {
      const work = workOf(task);
      locations.recall(work);
      if (task.hasEnded || runOf(work) !== undefined || work.executionTime !== undefined) return;
      const why = hooks.describeWait ? `. ${hooks.describeWait(work)}` : '';
      cancellation.fail(
        task,
        new TimeoutError(`Task "${task.ensureId().id}" did not start in ${ms} ms (queueTimeoutMs)${why}`),
      );
    });
  }
}

function unprepare(task: FyflowTask, lane: Lane | undefined): void {
  lane?.owner.onEmpty(lane);
  task.serial = 0;
}

function checkRoom(queue: TaskQueue, count: number): void {
  if (count <= queue.room) return;
  const { name, settings } = queue.pool;
  throw new QueueFullError(`Pool "${name}" has no room for ${count} more: maxQueued is ${settings.maxQueued}`);
}
