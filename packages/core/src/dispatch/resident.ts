import { Alarm } from '../base/time/alarm.ts';
import { now } from '../base/time/clock.ts';
import type { Pool } from '../workers/pool/pool.ts';
import type { PoolWorker } from '../workers/pool/pool-worker.ts';
import type { GroupLink, Need } from './group-link.ts';
import { Permits } from './permits.ts';

/** Long enough to bridge the gap between one task and the next that a caller submits on its result. */
const IDLE_MOMENT_MS = 50;

/** A pool whose workers hold groups. Pools with work and no worker go first, in the order that they began to wait. */
export class Resident {
  readonly pool: Pool;
  readonly needs: readonly Need[];
  #isStarved = false;
  readonly #retry = new Alarm(true);
  readonly #nextYield = new Alarm(true);

  constructor(pool: Pool, needs: readonly Need[]) {
    this.pool = pool;
    this.needs = needs;
  }

  costOf({ group }: GroupLink): number {
    return this.needs.find(({ link }) => link.group === group)?.link.costOf(this.pool.settings.residentGroups) ?? 0;
  }

  /** The first group that has no room for another worker. */
  refusal(): { link: GroupLink; waitMs: number } | undefined {
    for (const { link } of this.needs) {
      const waitMs = link.waitMs(undefined, this.costOf(link));
      if (waitMs > 0) return { link, waitMs };
    }
    return undefined;
  }

  /** A group that goes to another pool first. */
  promisedGroup(): GroupLink | undefined {
    return this.needs.find(({ link }) => ([...link.commons.starved][0] ?? this) !== this)?.link;
  }

  /** The permits for one more worker, if it is this pool's turn and they are free. */
  take(): Permits | undefined {
    if (this.promisedGroup()) return undefined;
    const permits = new Permits(this.needs, this.pool.settings.residentGroups);
    const waitMs = this.refusal()?.waitMs ?? permits.take()?.link.pollMs;
    if (waitMs !== undefined) {
      this.#retry.setIn(waitMs, () => this.pool.changed());
      return undefined;
    }
    for (const { link } of this.needs) link.commons.holders.add(this);
    this.setStarved(false);
    return permits;
  }

  setStarved(isStarved: boolean): void {
    if (isStarved === this.#isStarved) return;
    this.#isStarved = isStarved;
    this.#nextYield.clear();
    this.#retry.clear();
    for (const { link } of this.needs) link.commons.starved[isStarved ? 'add' : 'delete'](this);
    if (!isStarved) for (const { pool } of [...this.#rivals('starved'), ...this.#rivals('holders')]) pool.changed();
  }

  /** Call when this pool or its workers have changed, as that may bring some pool's turn nearer. */
  review(): void {
    if (this.pool.workers.size === 0) for (const { link } of this.needs) link.commons.holders.delete(this);
    for (const starved of this.#rivals('starved')) starved.#makeRoom();
  }

  stop(): void {
    this.setStarved(false);
    this.#retry.clear();
    this.review();
  }

  /** Those who share a group with this pool, itself included. */
  #rivals(kind: 'starved' | 'holders'): Set<Resident> {
    return new Set(this.needs.flatMap(({ link }) => [...link.commons[kind]]));
  }

  /** Retires the fewest holders that make room soonest, or sets the alarm for when all of those are due. */
  #makeRoom(): void {
    this.#nextYield.clear();
    const holders = [...this.#rivals('holders')]
      .flatMap((resident) => [...resident.pool.workers].map((worker) => ({ resident, worker, dueAt: dueAt(worker) })))
      .sort((a, b) => a.dueAt - b.dueAt || 0);
    const shortfalls = this.needs.map(({ link }) => ({ link, missing: this.costOf(link) - link.room(undefined) }));
    const isEnough = (leaving: typeof holders): boolean =>
      shortfalls.every(
        ({ link, missing }) => leaving.reduce((freed, { resident }) => freed + resident.costOf(link), 0) >= missing,
      );
    if (!isEnough(holders)) return;
    let leaving = holders;
    for (const spared of [...holders].reverse()) {
      const rest = leaving.filter((holder) => holder !== spared);
      if (isEnough(rest)) leaving = rest;
    }
    const time = leaving.at(-1)?.dueAt ?? Infinity;
    if (time > now()) this.#nextYield.setAt(time, () => this.pool.changed());
    else for (const { worker } of leaving) worker.retire();
  }
}

/** A turn only ends once the worker has run something, or two pools could take turns at loading and no more. */
function dueAt({ pool, phase, phaseAt, slots }: PoolWorker): number {
  const { activeAt, load, runsBegun } = slots;
  if (phase !== 'ready') return phase === 'starting' ? Infinity : -Infinity;
  const idleAt = load === 0 ? activeAt + IDLE_MOMENT_MS : Infinity;
  return runsBegun === 0 ? idleAt : Math.min(idleAt, phaseAt + pool.settings.residentTurnMs);
}
