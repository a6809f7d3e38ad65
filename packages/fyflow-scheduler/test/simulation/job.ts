import type { Limit } from './limit.ts';
import type { Execution, ScriptedPool } from './scripted-pool.ts';
import type { World } from './world.ts';

export interface Need {
  limit: Limit;
  key: string | undefined;
  cost: number;
  /** The group and the key, as one string. */
  gate: string;
}

/** The judge's books of one task. */
export class Job {
  readonly number: number;
  readonly id: string;
  readonly spec;
  readonly pool: ScriptedPool;
  readonly needs: Need[];
  /** Its pool, groups and keys, as one string. */
  readonly lane: string;
  readonly priority: number;
  /** Tasks that share a run also share their groups, as the same work would. */
  readonly dedupeKey: string | undefined;
  readonly executions: Execution[] = [];
  /** As events tell it. A task that a worker or a `map` submits is `offered` until it is seen. */
  state = 'offered';
  /** The library's own object, once it has been seen. */
  task;
  parent: Job | undefined;
  /** Whether the history submitted it itself, so that its place in the order is known. */
  isDirect = false;
  acceptedAt = 0;
  /** The end of its delay or back-off. */
  dueAt = 0;
  runningSince = 0;
  starts = 0;
  retries = 0;
  /** Attempts that ended with their worker. */
  losses = 0;
  /** By the world's `time`: since when it has had room and a slot, and since when nothing has been before it in its lane. */
  couldStartSince: number | undefined;
  firstInLaneSince: number | undefined;
  /** Whether its lane has stood still for so long that cheaper tasks may pass. */
  mayBePassed = false;
  mayBeCancelled = false;
  isAwaited = false;
  outcome: { value?: unknown; error?: unknown } | undefined;
  readonly #world: World;

  constructor(world: World, spec) {
    this.#world = world;
    this.number = world.jobs.push(this) - 1;
    this.id = `t${this.number}`;
    this.spec = spec;
    this.priority = spec.priority ?? 0;
    this.pool = world.pools[spec.pool % world.pools.length];
    this.needs = world.limitsIn(spec.groups | this.pool.spec.groups).flatMap((limit) => {
      const cost = limit.spec.kind === 'custom' ? 1 : Math.min(spec.cost, limit.spec.limit);
      return (limit.isKeyed ? spec.keys : [undefined]).map((key) => ({
        limit,
        key,
        cost,
        gate: `${limit.id}${key ?? ''}`,
      }));
    });
    this.lane = [this.pool.name, ...this.needs.map(({ gate }) => gate)].join();
    world.lanes.add(this.lane);
    if (spec.isDeduped) this.dedupeKey = `${this.lane} ${spec.cost}`;
    world.open.add(this);
  }

  get payload() {
    return { job: this.number, keys: this.spec.keys };
  }

  get options() {
    const { groups, maxRetries, backoffMs, delayMs, timeoutMs, queueTimeoutMs, signal } = this.spec;
    const costs = this.needs.filter(({ cost }) => cost !== 1).map(({ limit, cost }) => [limit.id, cost]);
    const all = {
      id: this.id,
      workerGroups: groups ? this.#world.limitsIn(groups).map(({ id }) => id) : undefined,
      cost: costs.length > 0 ? Object.fromEntries(costs) : undefined,
      priority: this.priority || undefined,
      retryPolicy: maxRetries ? { maxRetries, backoffMs } : undefined,
      delayMs: delayMs || undefined,
      timeoutMs,
      queueTimeoutMs,
      dedupeKey: this.dedupeKey,
      signal: this.#world.controllers[signal]?.signal,
    };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)) as any;
  }

  /** Whether it came by `run` or `map`. */
  get isCalled(): boolean {
    return /^(run|map)/.test(this.spec.via);
  }

  /** Whether all of its groups are of the kinds that lend permits to a task that is sent ahead. */
  get mayBorrow(): boolean {
    return this.needs.every(({ limit: { spec, isRate } }) =>
      isRate ? spec.minSpacingMs === 0 : /concurrent/i.test(spec.kind),
    );
  }

  get isLive(): boolean {
    return this.state === 'pending' || this.state === 'running';
  }

  /** Whether the two compete for a pool, a gate or the resident units. */
  rivals(other: Job): boolean {
    if (this.pool === other.pool || (this.pool.spec.residentUnits && other.pool.spec.residentUnits)) return true;
    return this.needs.some(({ gate }) => other.needs.some((need) => need.gate === gate));
  }

  /** Whether two workers may have died under it. Without shared memory, one that had not begun is counted in. */
  get mayRunAlone(): boolean {
    return this.#world.jobs.reduce((sum, other) => sum + (other.isSameWork(this) ? other.losses : 0), 0) >= 2;
  }

  /** For a task of the same lane. */
  isCheaperThan(other: Job): boolean {
    return this.needs.some(({ cost }, index) => cost < other.needs[index].cost);
  }

  isSameWork(other: Job): boolean {
    return other === this || (this.dedupeKey !== undefined && other.dedupeKey === this.dedupeKey);
  }

  accept() {
    if (this.state !== 'offered') return;
    this.acceptedAt = this.#world.clock.now;
    this.#world.tally.accepted++;
    this.wait(this.spec.delayMs ?? 0);
  }

  /** It goes into its lane after this long. */
  wait(ms: number) {
    this.state = 'pending';
    this.dueAt = this.#world.clock.now + ms;
    this.couldStartSince = this.firstInLaneSince = undefined;
  }
}
