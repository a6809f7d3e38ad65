import type { Pool } from '../pools/pool.ts';
import type { PoolWorker } from '../pools/pool-worker.ts';
import type { Engine } from '../scheduler/engine.ts';
import { Alarm } from '../time/alarm.ts';
import { now } from '../time/clock.ts';
import type { GroupLink, Need } from './group-link.ts';
import { checkCostFits } from './groups.ts';
import { Permits } from './permits.ts';
import type { PoolQueue } from './pool-queue.ts';

/** Long enough to bridge the gap between one task and the next that a caller submits on its result. */
const IDLE_MOMENT_MS = 50;

/** Shares resident groups between pools. Pools with work and no worker go first, in the order that they began to wait. */
export class Residency {
  readonly #engine: Engine;
  readonly #needs = new Map<Pool, Need[]>();
  readonly #starved = new Set<PoolQueue>();
  readonly #turnEnd = new Alarm(true);
  readonly #retry = new Map<Pool, Alarm>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  register(pool: Pool): void {
    const needs = Object.entries(pool.settings.residentGroups).map(([id, cost]) => {
      const need = this.#engine.groups.forResidency(id);
      checkCostFits(need, cost);
      return need;
    });
    if (needs.length === 0) return;
    this.#needs.set(pool, needs);
    this.#retry.set(pool, new Alarm(true));
  }

  /** The first resident group that has no room for another worker of this pool. */
  refusal(pool: Pool): { link: GroupLink; waitMs: number } | undefined {
    for (const { link } of this.#needs.get(pool) ?? []) {
      const waitMs = link.waitMs(undefined, link.costOf(pool.settings.residentGroups));
      if (waitMs > 0) return { link, waitMs };
    }
    return undefined;
  }

  take(queue: PoolQueue): Permits | undefined {
    const { pool } = queue;
    const needs = this.#needs.get(pool) as Need[];
    this.#findStarved();
    for (const rival of this.#starved) {
      if (rival === queue) break;
      if (this.#needs.get(rival.pool)?.some((need) => needs.includes(need))) return undefined;
    }
    const permits = new Permits(needs, pool.settings.residentGroups);
    const waitMs = this.refusal(pool)?.waitMs ?? permits.take()?.link.pollMs;
    if (waitMs === undefined) {
      if (this.#starved.delete(queue)) this.#touchAll();
      return permits;
    }
    this.#retry.get(pool)?.setIn(waitMs, () => pool.changed());
    return undefined;
  }

  onGroupChange(link: GroupLink): void {
    if (this.#needs.size > 0 && this.#engine.groups.isResident(link)) this.#touchAll();
  }

  /** Has a holder yield for each pool that starves, or sets the alarm for when one must. */
  review(): void {
    this.#findStarved();
    this.#turnEnd.clear();
    let next = Infinity;
    for (const queue of this.#starved) {
      const link = this.refusal(queue.pool)?.link;
      const holders = link ? this.#holders(link) : [];
      // One at a time: the first may free enough.
      if (holders.some((worker) => worker.phase !== 'ready' && worker.phase !== 'starting')) continue;
      const [first] = holders
        .filter((worker) => worker.phase === 'ready')
        .sort((a, b) => this.#dueAt(a) - this.#dueAt(b) || 0);
      if (first && this.#dueAt(first) <= now()) first.retire();
      else if (first) next = Math.min(next, this.#dueAt(first));
    }
    this.#turnEnd.setAt(next, () => this.#touchAll());
    if (this.#engine.shutdown.hasBegun) this.#engine.hopeless.rejectForResidency();
  }

  /** The resident group, if any, that this pool could not get even if every live worker yielded. */
  lostGroup(pool: Pool): GroupLink | undefined {
    const workers = new Set([...this.#engine.abandoned].map((run) => run.worker));
    const forsaken = [...workers].filter((worker) => !worker.pool.workers.has(worker));
    return this.#needs.get(pool)?.find(({ link }) => {
      let room = link.maxCost(undefined);
      if (room === 0) return true;
      for (const worker of forsaken) {
        if (worker.residency?.needs.includes(link.whole as Need)) room -= link.costOf(worker.residency.costs);
      }
      return link.costOf(pool.settings.residentGroups) > room;
    })?.link;
  }

  stop(): void {
    this.#turnEnd.clear();
    for (const alarm of this.#retry.values()) alarm.clear();
  }

  #findStarved(): void {
    for (const queue of this.#engine.queues) {
      const { pool } = queue;
      if (!pool.hasResidency) continue;
      const starves =
        pool.workers.size === 0 &&
        queue.routes.some((route) => route.isDue) &&
        !queue.isStopped &&
        !this.lostGroup(pool);
      if (starves) this.#starved.add(queue);
      else if (this.#starved.delete(queue)) this.#touchAll();
    }
  }

  #holders(link: GroupLink): PoolWorker[] {
    return [...this.#needs].flatMap(([pool, needs]) => (needs.includes(link.whole as Need) ? [...pool.workers] : []));
  }

  /** A turn only ends once the worker has run something, or two pools could take turns at loading and no more. */
  #dueAt(worker: PoolWorker): number {
    const { pool, phaseAt, activeAt, load, runsBegun } = worker;
    const idleAt = load === 0 ? activeAt + IDLE_MOMENT_MS : Infinity;
    return runsBegun === 0 ? idleAt : Math.min(idleAt, phaseAt + pool.settings.residentTurnMs);
  }

  #touchAll(): void {
    for (const pool of this.#needs.keys()) pool.changed();
  }
}
