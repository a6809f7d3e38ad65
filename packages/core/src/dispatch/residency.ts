import type { Engine } from '../scheduler/engine.ts';
import type { Pool } from '../workers/pool/pool.ts';
import type { GroupLink, Need } from './group-link.ts';
import { checkCostFits } from './groups.ts';
import type { Permits } from './permits.ts';
import { Resident } from './resident.ts';

/** One scheduler's pools that have resident groups. It tells them which of them starve. */
export class Residency {
  readonly byPool = new Map<Pool, Resident>();
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  register(pool: Pool): void {
    const needs = Object.entries(pool.settings.residentGroups).map(([id, cost]) => {
      const need = this.#engine.groups.forResidency(id);
      checkCostFits(need, cost);
      return need;
    });
    if (needs.length > 0) this.byPool.set(pool, new Resident(pool, needs));
  }

  take(pool: Pool): Permits | undefined {
    this.#findStarved();
    return this.byPool.get(pool)?.take();
  }

  review(pool: Pool): void {
    this.#findStarved();
    this.byPool.get(pool)?.review();
    if (this.#engine.shutdown.hasBegun) this.#engine.hopeless.rejectForResidency();
  }

  onGroupChange(link: GroupLink): void {
    if (this.byPool.size > 0 && this.#engine.groups.isResident(link))
      for (const pool of this.byPool.keys()) pool.changed();
  }

  /** The resident group, if any, that this pool could not get even if every live worker yielded. */
  lostGroup(pool: Pool): GroupLink | undefined {
    const workers = new Set([...this.#engine.abandoned].map((run) => run.worker));
    const stuck = [...workers].filter((worker) => !worker.pool.workers.has(worker));
    return this.byPool.get(pool)?.needs.find(({ link }) => {
      let room = link.maxCost(undefined);
      if (room === 0) return true;
      for (const worker of stuck) {
        if (worker.residency?.needs.includes(link.whole as Need)) room -= link.costOf(worker.residency.costs);
      }
      return link.costOf(pool.settings.residentGroups) > room;
    })?.link;
  }

  stop(): void {
    for (const resident of this.byPool.values()) resident.stop();
  }

  #findStarved(): void {
    for (const { pool, routes, isStopped } of this.#engine.queues) {
      const resident = this.byPool.get(pool);
      // A pool that is waiting out a back-off could not use its turn.
      const isEmpty = pool.workers.size === 0 && !pool.places.some((place) => place.backoff.isSet);
      resident?.setStarved(
        isEmpty && !isStopped && (pool.isAwaited || routes.some((route) => route.isDue)) && !this.lostGroup(pool),
      );
    }
  }
}
