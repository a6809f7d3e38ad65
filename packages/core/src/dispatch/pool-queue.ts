import type { SpawnTaskConfig } from '../base/options/task-options.ts';
import { Meter } from '../features/metrics/meter.ts';
import { Runner } from '../runs/runner.ts';
import { reportLostSpawn } from '../runs/spawn.ts';
import type { Engine } from '../scheduler/engine.ts';
import type { SchedulerStats } from '../scheduler/ledger.ts';
import { Dedupe } from '../tasks/dedupe.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { Pool } from '../workers/pool/pool.ts';
import type { PoolClient } from '../workers/pool/pool-client.ts';
import type { PoolWorker } from '../workers/pool/pool-worker.ts';
import { WaitList } from './gate.ts';
import type { Lane } from './lane.ts';
import type { Permits } from './permits.ts';
import { isOwnId, Route } from './route.ts';

/** What a scheduler keeps for one pool: the tasks that wait for it, by route. */
export class PoolQueue implements PoolClient {
  readonly pool: Pool;
  readonly runner: Runner;
  readonly counts: SchedulerStats = { queued: 0, running: 0, done: 0, failed: 0 };
  readonly meter = new Meter();
  readonly routes: Route[] = [];
  /** Routes that only the pool holds back. */
  readonly waiting = new WaitList<Route>();
  readonly dedupe = new Dedupe();
  /** Waiting tasks that were running when a worker died. */
  readonly suspects = new Set<FyflowTask>();
  /** Streams that wait for room under `maxQueued`. */
  readonly roomWaiters = new Set<() => void>();
  isPaused = false;
  /** Whether it is on the dispatcher's list to be tended. */
  needsTending = false;
  /** The last route that was refused a slot and could not be sent ahead instead. */
  contender: Route | undefined;
  /** A starved lane that keeps a slot while it waits out a spacing. Only one may, or many would idle the pool. */
  slotKeeper: Lane | undefined;
  /** No task that is sent ahead has a lower rank. */
  lowestRankAhead = Infinity;
  readonly #engine: Engine;
  readonly #usual: Route;
  readonly #byWorkerGroups = new Map<string, Route>();

  constructor(engine: Engine, pool: Pool) {
    this.#engine = engine;
    this.pool = pool;
    this.runner = new Runner(engine, this);
    this.#usual = this.#route([]);
  }

  static of(task: FyflowTask): PoolQueue {
    return (task.lane as Lane).route.queue;
  }

  get isStopped(): boolean {
    return this.isPaused || this.pool.isHalted;
  }

  /** Waiting tasks that need a slot of their own. */
  get contending(): number {
    return this.counts.queued - this.dedupe.followerCount;
  }

  /** How many more tasks `maxQueued` allows. Tasks that free slots are about to take do not count as queued. */
  get room(): number {
    const { pool, counts } = this;
    const room = pool.settings.maxQueued - this.contending;
    // A lost pool keeps no task, and a `map` must not wait for its room for ever.
    if (room === Infinity || this.#engine.hopeless.isLost(pool)) return Infinity;
    if (this.isStopped || this.routes.some((route) => route.isHeldByGroup)) return room;
    return room + Math.max(0, pool.capacity - counts.running);
  }

  routeFor(workerGroups: readonly string[]): Route {
    if (workerGroups.length === 0) return this.#usual;
    const id = workerGroups.length === 1 && isOwnId(workerGroups[0]) ? workerGroups[0] : JSON.stringify(workerGroups);
    let route = this.#byWorkerGroups.get(id);
    if (!route) {
      route = this.#route(workerGroups);
      this.#byWorkerGroups.set(id, route);
    }
    return route;
  }

  onChange(): void {
    this.#engine.lines.offer(this.waiting);
    this.#engine.dispatcher.tendLater(this);
  }

  onHalt(): void {
    this.#engine.lines.reconsider(this);
  }

  onBuildFailure(error: Error): void {
    this.runner.recovery.afterBuildFailure(error);
  }

  onProof(): void {
    this.runner.recovery.afterProof();
  }

  onSpawnLost(parent: FyflowTask | string, worker: PoolWorker, config: SpawnTaskConfig, error?: unknown): void {
    reportLostSpawn(this.#engine, parent, worker, config, error);
  }

  freeCapacity(): number {
    return this.isPaused ? 0 : Math.max(0, this.pool.capacity - this.counts.running - this.contending);
  }

  takeResidency(): Permits | undefined {
    return this.#engine.residency.take(this.pool);
  }

  reportError(error: unknown, source: string): void {
    this.#engine.reportError(error, source);
  }

  #route(workerGroups: readonly string[]): Route {
    const ids = [...this.pool.settings.groups, ...workerGroups];
    const links = new Set(ids.map((id) => this.#engine.groups.forTasks(id)));
    const same = this.routes.find(
      (route) => route.links.length === links.size && route.links.every((l) => links.has(l)),
    );
    if (same) return same;
    const route = new Route(this, [...links]);
    this.routes.push(route);
    return route;
  }
}
