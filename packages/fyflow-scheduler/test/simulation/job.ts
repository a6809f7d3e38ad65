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

/** What the judge knows of the tasks with one pool, groups and keys. Times are the clock's. */
export class LaneBook {
  /** The lane's turn dates from no earlier than the first of these, and no later than the second. */
  earliestTurn = Infinity;
  latestTurn = 0;
  /** Starts and ends of its rivals since it last started a task. */
  chances = 0;
}

/** The judge's books of one task. */
export class Job {
  readonly number: number;
  readonly id: string;
  readonly spec;
  readonly pool: ScriptedPool;
  readonly needs: Need[];
  readonly lane: LaneBook;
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
  overtaken = 0;
  /** Whether it has been seen waiting, and due, since it last became pending. */
  isInLane = false;
  wasRequeued = false;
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
    const laneId = [this.pool.name, ...this.needs.map(({ gate }) => gate)].join();
    if (!world.lanes.has(laneId)) world.lanes.set(laneId, new LaneBook());
    this.lane = world.lanes.get(laneId);
    if (spec.isDeduped) this.dedupeKey = `${laneId} ${spec.cost}`;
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

  get isLive(): boolean {
    return this.state === 'pending' || this.state === 'running';
  }

  /** Whether the two compete for a pool, a gate or the resident units. */
  rivals(other: Job): boolean {
    if (this.pool === other.pool || (this.pool.spec.residentUnits && other.pool.spec.residentUnits)) return true;
    return this.needs.some(({ gate }) => other.needs.some((need) => need.gate === gate));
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
    const { lane } = this;
    const { clock, open } = this.#world;
    const isLaneEmpty = ![...open].some((job) => job.lane === lane && job !== this && job.state === 'pending');
    this.state = 'pending';
    this.isInLane = false;
    this.dueAt = clock.now + ms;
    if (isLaneEmpty) lane.earliestTurn = clock.now;
    // A task that comes back may bring its old turn with it.
    if (this.starts > 0) lane.earliestTurn = Math.min(lane.earliestTurn, this.acceptedAt);
  }
}
