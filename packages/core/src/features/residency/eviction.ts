import type { WorkerInstance } from '../../workers/pool/worker-instance.ts';
import type { Contender, Contest } from './contest.ts';

/** Long enough to bridge the gap between one task and the next that a caller submits on its result. */
const IDLE_MOMENT_MS = 50;

export interface Holder {
  readonly pool: Contender;
  readonly worker: WorkerInstance;
  /** From when it may be asked to make way. */
  readonly dueAt: number;
}

/** A turn only ends once the worker has run something, or two pools could take turns at loading and no more. */
export function dueAt({ queue }: Contender, { phase, phaseAt, slots }: WorkerInstance): number {
  const { activeAt, load, runsBegun } = slots;
  if (phase !== 'ready') return phase === 'starting' ? Infinity : -Infinity;
  const idleAt = load === 0 ? activeAt + IDLE_MOMENT_MS : Infinity;
  return runsBegun === 0 ? idleAt : Math.min(idleAt, phaseAt + queue.pool.settings.residentTurnMs);
}

/** The fewest workers that free what is missing soonest, in the order that they are due. None if not even all would. */
export function chooseHolders(missing: Map<Contest, number>): Holder[] {
  const pools = new Set([...missing.keys()].flatMap(({ holders }) => [...holders]));
  const holders = [...pools]
    .flatMap((pool) => [...pool.queue.pool.workers].map((worker) => ({ pool, worker, dueAt: dueAt(pool, worker) })))
    .sort((a, b) => a.dueAt - b.dueAt || 0);
  const surpluses = [...missing].map(([contest, amount]) => ({
    contest,
    surplus: holders.reduce((freed, { pool }) => freed + pool.costAt(contest), -amount),
  }));
  if (surpluses.some(({ surplus }) => surplus < 0)) return [];
  const chosen: Holder[] = [];
  for (const holder of holders.reverse()) {
    if (surpluses.some(({ contest, surplus }) => holder.pool.costAt(contest) > surplus)) chosen.push(holder);
    else for (const each of surpluses) each.surplus -= holder.pool.costAt(each.contest);
  }
  return chosen.reverse();
}
