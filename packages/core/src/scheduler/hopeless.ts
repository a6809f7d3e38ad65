import { ShutdownError } from '../base/errors.ts';
import type { Need } from '../dispatch/group-link.ts';
import { PoolQueue } from '../dispatch/pool-queue.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { Pool } from '../workers/pool/pool.ts';
import type { Engine } from './engine.ts';
import { waitingTasks } from './live-tasks.ts';

/** Throws in a row after which a shutdown stops waiting for a custom group. */
const MOST_GROUP_FAULTS = 3;

/** Rejects waiting tasks that nothing will ever start. Most are only hopeless once a shutdown has begun. */
export class Hopeless {
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** For a task whose pool is paused or halted. Returns whether it was rejected. */
  rejectForPool(task: FyflowTask): boolean {
    const { pool } = PoolQueue.of(task);
    if (!this.isLost(pool)) return false;
    this.#engine.cancellation.reject(task, pool.haltError());
    return true;
  }

  /** Whether a pool rejects its tasks instead of keeping them. */
  isLost(pool: Pool): boolean {
    return pool.isHalted && (pool.isClosed || this.#engine.shutdown.hasBegun || !pool.settings.requeueFailedTasks);
  }

  /** For a task that a group has refused. Returns whether it was rejected. */
  rejectForGroup(task: FyflowTask, need: Need, maxCost: number): boolean {
    if (!this.#engine.shutdown.hasBegun) return false;
    const { link } = need;
    const cost = link.costOf(task.settings.cost);
    let why: string;
    if (maxCost === 0 || cost > maxCost) why = `has a limit of ${maxCost}`;
    else if ((link.fault?.count ?? 0) >= MOST_GROUP_FAULTS) why = 'keeps throwing';
    else if (this.#isHeldByAbandoned(need, cost)) why = 'is held by a run that was abandoned';
    else return false;
    const error = new ShutdownError(`The task can never start: group "${link.id}" ${why}`, {
      cause: link.fault?.error,
    });
    this.#engine.cancellation.reject(task, error);
    return true;
  }

  rejectForResidency(): void {
    const { queues, residency, cancellation } = this.#engine;
    for (const queue of queues) {
      const link = queue.pool.workers.size === 0 && queue.counts.queued > 0 && residency.lostGroup(queue.pool);
      if (!link) continue;
      const error = new ShutdownError(`The task can never start: its pool cannot get resident group "${link.id}"`);
      const tasks = waitingTasks(this.#engine).filter((task) => PoolQueue.of(task) === queue);
      for (const task of tasks) cancellation.reject(task, error);
    }
  }

  /** Has every waiting task asked again, since what it waits for may never come. */
  reconsiderForShutdown(): void {
    const { shutdown, queues, groups, lines, dispatcher } = this.#engine;
    if (!shutdown.hasBegun) return;
    for (const link of groups.byId.values()) lines.restoreOversized(link);
    for (const queue of queues) {
      lines.reconsider(queue);
      dispatcher.tendLater(queue);
    }
  }

  #isHeldByAbandoned({ link, key }: Need, cost: number): boolean {
    let held = 0;
    for (const { permits, worker } of this.#engine.abandoned) {
      // A thread that is on its way out returns its permits in a moment.
      if (!permits || (worker.wrapper.isKillable && worker.pool.workers.has(worker))) continue;
      if (permits.needs.some((need) => need.link === link && need.key === key)) held += link.costOf(permits.costs);
    }
    // Asked afresh, since what refused the task may have been a reservation.
    if (held === 0 || (link.group.waitMs && link.waitMs(key, cost) < Infinity)) return false;
    return cost + held > (link.ask((group) => group.maxCost?.(key) ?? group.getMetrics().limit) ?? Infinity);
  }
}
