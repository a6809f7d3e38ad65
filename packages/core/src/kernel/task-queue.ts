import type { Admission } from '../admission/admission.ts';
import { Destination } from '../admission/destination.ts';
import type { Group, Need } from '../admission/group.ts';
import { Lane } from '../admission/lane.ts';
import type { Routes } from '../admission/routes.ts';
import type { SpawnTaskConfig } from '../base/options/task-options.ts';
import type { Place } from '../workers/pool/place.ts';
import type { Lease, PoolClient } from '../workers/pool/pool-client.ts';
import type { Verdict } from '../workers/pool/supervisor.ts';
import type { WorkerSet } from '../workers/pool/worker-set.ts';
import type { Run } from '../workers/run.ts';
import { Placer } from './placer.ts';
import { Recovery, type RecoveryParts } from './recovery.ts';
import { Runner, type RunnerParts } from './runner.ts';
import { Suspects } from './suspects.ts';
import { type Target, targetOf } from './target.ts';
import { Targets } from './targets.ts';
import { type FyflowTask, type SchedulerStats, Sleep, type TaskOwner } from './task.ts';
import { TaskRun } from './task-run.ts';

/** A pool that has never had a worker tries one for a new call at most this often. Other calls are rejected at once. */
const PROBE_PAUSE_MS = 1000;

export interface QueueParts extends RecoveryParts, RunnerParts {
  readonly admission: Admission;
  /** Throws for an id that no task may hold. */
  groupForTasks(id: string): Group;
  /** Has `tend` called at the end of the next dispatch. */
  tendLater(queue: TaskQueue): void;
}

/** A feature that follows one pool. Both are called after a dispatch that has touched it. */
export interface QueueWatcher {
  /** Called for every such pool before any of them builds a worker. */
  beforeTending?(): void;
  afterTending(): void;
}

/** The tasks of one pool. This is where admission and that pool's workers meet. */
export class TaskQueue implements TaskOwner, PoolClient, Target {
  readonly pool: WorkerSet;
  readonly counts: SchedulerStats = { queued: 0, running: 0, done: 0, failed: 0 };
  readonly destination: Destination = new Destination(this);
  readonly routes: Routes;
  readonly targets: Targets = new Targets(this);
  readonly runner: Runner;
  readonly placer: Placer;
  readonly watchers: QueueWatcher[] = [];
  /** For a pool with resident groups. */
  leaseSource: (() => Lease | undefined) | undefined;
  residency: { awaitedGroup(): Group | undefined; needs(group: Group): boolean; stop(): void } | undefined;
  /** Gives the target for an `affinity`. */
  pinFor: ((affinity: string) => Target) | undefined;
  /** Told whenever a slot may have become free. */
  onRoom: (() => void) | undefined;
  isPaused = false;
  readonly #parts: QueueParts;
  readonly #suspects: Suspects;
  /** Queued tasks that wait for another's outcome, and not for a slot. */
  #followers = 0;
  #needsTending = false;
  /** While the pool is halted: the tasks that have not been looked at since, which may be all of them. */
  #unjudged: FyflowTask[] | 'all' = [];

  constructor(parts: QueueParts, pool: WorkerSet) {
    this.#parts = parts;
    this.pool = pool;
    this.routes = this.routesTo(this.destination, pool.settings.groups);
    this.#suspects = new Suspects(parts.locations);
    const recovery = new Recovery(parts, pool.settings, this.#suspects);
    this.runner = new Runner(parts, pool, recovery, this.#suspects);
    this.placer = new Placer(parts, pool, this.targets, this.runner);
  }

  get isStopped(): boolean {
    return this.isPaused || this.pool.isHalted;
  }

  get isGrowing(): boolean {
    return this.pool.isGrowing;
  }

  /** Waiting tasks that need a slot of their own. */
  get contending(): number {
    return this.counts.queued - this.#followers;
  }

  /** How many more tasks `maxQueued` allows. Tasks that free slots are about to take do not count as queued. */
  get room(): number {
    const { pool, counts } = this;
    const room = pool.settings.maxQueued - this.contending;
    if (room === Infinity || this.isStopped || this.destination.heldByGroups.count > 0) return room;
    const { batch } = pool.settings;
    // A batch takes its whole slot, however few tasks it has.
    const busy = batch ? pool.ready.reduce((sum, { slots }) => sum + slots.load * batch.maxSize, 0) : counts.running;
    return room + Math.max(0, pool.taskCapacity - busy);
  }

  hasRoom(slots: number): boolean {
    return this.placer.hasRoom(this, slots);
  }

  routesTo(destination: Destination, groupIds: readonly string[], standIn = (group: Group): Group => group): Routes {
    return this.#parts.admission.routesTo(destination, groupIds, (id) => standIn(this.#parts.groupForTasks(id)));
  }

  /** Throws for an `affinity` that the pool cannot honour. */
  targetFor(affinity: string | undefined): Target {
    if (affinity === undefined) return this;
    if (this.pinFor === undefined) throw new TypeError('affinity needs a pool of a WorkerManager');
    return this.pinFor(affinity);
  }

  onDemand(): void {
    this.touch();
  }

  /** Whether the pool, as it stands, rejects a task of this origin and does not keep it. */
  rejects(origin: FyflowTask['origin']): boolean {
    const { pool } = this;
    if (!pool.isHalted) return false;
    const keepsNone = pool.isClosed || this.#parts.lifecycle.isShuttingDown || !pool.settings.requeueFailedTasks;
    return keepsNone || (origin === 'called' && !pool.supervisor.hasBeenReady);
  }

  /** The tasks that have a lane or a sleep of their own. */
  waiting(): FyflowTask[] {
    const { locations } = this.#parts;
    for (const task of this.queued()) locations.unpack(task);
    const { delayed, backoff } = locations.sleepersOf(this);
    return this.queued().concat([...delayed, ...backoff]);
  }

  /** The tasks that workers have been given. */
  placed(): FyflowTask[] {
    return [...this.pool.workers].flatMap(({ slots }) => slots.list().filter((run) => run.isCurrent)).map(taskOf);
  }

  /** The runs that have begun and not ended, those that have been told to stop included. */
  executing(): TaskRun[] {
    return [...this.pool.workers].flatMap(({ slots }) => slots.runs as TaskRun[]).concat([...this.runner.abandoned]);
  }

  setPaused(isPaused: boolean): void {
    if (isPaused === this.isPaused) return;
    this.isPaused = isPaused;
    this.placer.recallAll();
    for (const { destination } of this.targets.all) {
      this.#parts.admission.noteStopped(destination);
      destination.gate.open();
    }
    this.onChange();
  }

  /** Their tasks wait again, unless the pool repeats none. */
  stopRunsThatHold({ group, key }: Need, error: Error): void {
    for (const task of this.placed()) {
      const run = task.location;
      if (!(run instanceof TaskRun) || !run.lane.needs.some((need) => need.group === group && need.key === key))
        continue;
      this.#parts.locations.recall(task);
      if (!run.isCurrent) continue;
      this.runner.onLost(run, this.pool.settings.requeueFailedTasks ? 'displaced' : 'terminated', error);
      run.host.abort(run, error);
    }
  }

  noteFollowers(change: number): void {
    this.#followers += change;
  }

  /** Call before a new task is counted. */
  noteArrival({ origin }: FyflowTask): void {
    const { pool } = this;
    const { supervisor } = pool;
    pool.noteWork();
    this.touch();
    if (!supervisor.hasGivenUp) return;
    const pauseMs = origin === 'called' && !supervisor.hasBeenReady ? PROBE_PAUSE_MS : 0;
    supervisor.noteArrival(this.contending - this.#suspects.size, pauseMs);
    this.onChange();
  }

  /** A task has joined a lane or fallen asleep. */
  onWait(task: FyflowTask): void {
    if (!this.pool.isHalted) return;
    if (this.#unjudged !== 'all') this.#unjudged.push(task);
    this.touch();
  }

  onEnd(task: FyflowTask): void {
    this.#suspects.forget(task);
  }

  touch(): void {
    if (this.#needsTending) return;
    this.#needsTending = true;
    this.#parts.tendLater(this);
  }

  /** Evens out the threads' work, rejects what the pool cannot keep, and builds the workers that are wanted. */
  tend(): void {
    const { pool, placer, destination } = this;
    this.#needsTending = false;
    placer.balance(destination.gate);
    if (this.#unjudged === 'all' || this.#unjudged.length > 0) this.#rejectUnkept();
    if (pool.mayGrow) {
      const places: Place[] = [];
      pool.tend(placer.surplus + this.targets.demand(pool.capacity, places), places);
    } else pool.tend(0);
    for (const watcher of this.watchers) watcher.afterTending();
  }

  onChange(place?: Place): void {
    this.targets.open(place);
    this.onRoom?.();
    this.touch();
  }

  onHalt(): void {
    this.#unjudged = 'all';
    this.onChange();
  }

  onBuildFailure(error: Error): void {
    const { settings } = this.pool;
    if (settings.requeueFailedTasks) return;
    // Counted first, as a listener may submit more.
    for (let left = Math.min(settings.maxConcurrentTasks, this.counts.queued); left > 0; left--) {
      const lane = this.targets.firstDue()?.front;
      if (lane instanceof Lane) this.#parts.cancellation.fail(lane.first as FyflowTask, error);
    }
  }

  judgeDeath(runs: Run[]): Verdict {
    const { blame, isWorthRetrying } = this.#suspects.judge(
      runs.map(taskOf).flatMap((task) => task.passengers ?? task),
    );
    return { blame, isWorthRetrying: isWorthRetrying && this.pool.settings.requeueFailedTasks };
  }

  onSpawnLost(parent: Run | string, config: SpawnTaskConfig, error?: unknown): void {
    const known = typeof parent === 'string' ? parent : taskOf(parent).visible;
    this.#parts.hooks.spawning?.onSpawnLost(known, this.pool.name, config, error);
  }

  onWorkerStuck(workerId: string): void {
    for (const listener of this.#parts.hooks.onWorkerStuck) listener(this.pool.name, workerId);
  }

  freeCapacity(): number {
    return this.isPaused ? 0 : Math.max(0, this.pool.taskCapacity - this.counts.running - this.contending);
  }

  takeLease(): Lease | undefined {
    return this.leaseSource?.();
  }

  reportError(error: unknown, source: string): void {
    this.#parts.reportError(error, source);
  }

  /** The tasks in its lanes, without the calls that are packed behind them. */
  queued(): FyflowTask[] {
    const tasks: FyflowTask[] = [];
    for (const { entries } of this.targets.lanes()) entries.copyTo(tasks);
    return tasks;
  }

  #rejectUnkept(): void {
    const { pool } = this;
    const unjudged = this.#unjudged;
    this.#unjudged = [];
    if (!this.rejects('called')) return;
    const error = pool.haltError();
    // A pool that has only given up may have recovered by the time that a delay is over.
    const isFinal = pool.isClosed || this.#parts.lifecycle.isShuttingDown;
    for (const work of unjudged === 'all' ? this.waiting() : unjudged) {
      const { location } = work;
      const lane = isFinal && location instanceof Sleep ? location.lane : location;
      if (!(lane instanceof Lane) || targetOf(lane).hasLender) continue;
      for (const task of work.recipients) if (this.rejects(task.origin)) this.#parts.cancellation.fail(task, error);
    }
  }
}

function taskOf(run: Run): FyflowTask {
  return (run as TaskRun).task;
}
