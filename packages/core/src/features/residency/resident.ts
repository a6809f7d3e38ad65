import type { Group, Need } from '../../admission/group.ts';
import { Permits } from '../../admission/permits.ts';
import { REST_FACTOR } from '../../admission/reservation-book.ts';
import { ShutdownError } from '../../base/errors.ts';
import { Alarm } from '../../base/time/alarm.ts';
import { now } from '../../base/time/clock.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import type { QueueWatcher, TaskQueue } from '../../kernel/task-queue.ts';
import type { WorkerInstance } from '../../workers/pool/worker-instance.ts';
import { type Contender, Contest } from './contest.ts';
import { chooseHolders, dueAt, type Holder } from './eviction.ts';

/** The least time that holders get to finish their tasks, while other work waits for the room that is kept meanwhile. */
const SHORTEST_DRAIN_MS = 2000;

/**
 * A pool whose workers hold groups. With work and no worker it joins the line for them, and at the front has holders make
 * way. As a starved lane does, it lets go and rests if that takes too long and keeps others waiting.
 */
export class Resident implements Contender, QueueWatcher {
  readonly queue: TaskQueue;
  nextPlanAt = Infinity;
  readonly #kernel: Kernel;
  readonly #needs: readonly Need[];
  readonly #contests: Map<Contest, Group>;
  /** When each of its workers was due at the last look. */
  readonly #dueTimes = new WeakMap<WorkerInstance, number>();
  readonly #retry = new Alarm(true);
  readonly #plan = new Alarm(true);
  readonly #drain = new Alarm(true);
  readonly #rest = new Alarm(true);
  /** While it rests: the workers that were too slow to make way. */
  #slowHolders: Holder[] = [];
  #drainMs = 0;
  #isStarved = false;
  #hasAnnouncedStall = false;

  constructor(kernel: Kernel, queue: TaskQueue, needs: readonly Need[]) {
    this.queue = queue;
    this.#kernel = kernel;
    this.#needs = needs;
    this.#contests = new Map(needs.map(({ group }) => [Contest.for(group), group]));
    queue.watchers.push(this);
    queue.leaseSource = () => this.#take();
  }

  get hasWork(): boolean {
    return !this.queue.isStopped && (this.queue.pool.isAwaited || this.queue.targets.firstDue() !== undefined);
  }

  get fits(): boolean {
    return this.#needs.every(({ group }) => group.peek(undefined, this.#costOf(group)) === 0);
  }

  get mayEndRest(): boolean {
    return this.#slowHolders.every(({ worker }) => worker.slots.load === 0);
  }

  needs(group: Group): boolean {
    return this.#needs.some((need) => need.group === group);
  }

  costAt(contest: Contest): number {
    const group = this.#contests.get(contest);
    return group ? this.#costOf(group) : 0;
  }

  /** The first group that has no room for another worker, or else one that goes to another pool first. */
  awaitedGroup(): Group | undefined {
    return this.#needs.find(({ group }) => group.peek(undefined, this.#costOf(group)) > 0)?.group ?? this.#promised();
  }

  beforeTending(): void {
    const { pool } = this.queue;
    if (this.#rest.isSet && (this.queue.counts.queued === 0 || this.mayEndRest)) this.#endRest();
    // A pool that is waiting out a back-off could not use its turn.
    const needsWorker = pool.workers.size === 0 && !pool.places.some((place) => place.isBackingOff) && this.hasWork;
    const lost = pool.workers.size === 0 && this.queue.counts.queued > 0 ? this.#lostGroup() : undefined;
    this.#setStarved(needsWorker && lost === undefined && !this.#rest.isSet);
    if (lost === undefined) this.#hasAnnouncedStall = false;
    else this.#onLost(lost);
  }

  afterTending(): void {
    const { workers, abandonedWorkers } = this.queue.pool;
    let soonest = abandonedWorkers.size > 0 ? -Infinity : Infinity;
    for (const worker of workers) {
      const time = dueAt(this, worker);
      if (time < (this.#dueTimes.get(worker) ?? Infinity)) soonest = Math.min(soonest, time);
      this.#dueTimes.set(worker, time);
    }
    for (const contest of this.#contests.keys()) {
      if (workers.size + abandonedWorkers.size === 0) contest.holders.delete(this);
      const { first } = contest;
      if (first !== undefined && first !== this && soonest < first.nextPlanAt) first.queue.touch();
      for (const other of contest.resting) if (other.mayEndRest) other.queue.touch();
    }
    if (this.#isStarved && this.#promised() === undefined) this.#makeRoom();
  }

  stop(): void {
    this.#setStarved(false);
    this.#retry.clear();
    this.#endRest();
    for (const contest of this.#contests.keys()) contest.refused.delete(this);
    this.afterTending();
  }

  #costOf(group: Group): number {
    return group.costOf(this.queue.pool.settings.residentGroups);
  }

  #promised(): Group | undefined {
    for (const [contest, group] of this.#contests) if ((contest.first ?? this) !== this) return group;
    return undefined;
  }

  /** The permits for one more worker, if it is this pool's turn and they are free. */
  #take(): Permits | undefined {
    const permits = new Permits(this.#needs, this.queue.pool.settings.residentGroups);
    const retryMs = this.#promised() ? Infinity : (this.#refusalMs() ?? permits.take()?.group.pollMs);
    for (const contest of this.#contests.keys()) {
      if (retryMs === undefined) contest.holders.add(this);
      if (retryMs === undefined || this.#isStarved) contest.refused.delete(this);
      else contest.refused.add(this);
    }
    if (retryMs !== undefined) {
      this.#retry.setIn(retryMs, () => this.queue.touch());
      return undefined;
    }
    this.#drainMs = 0;
    this.#endRest();
    this.#setStarved(false);
    return permits;
  }

  /** When to ask again. Undefined if every group has room. */
  #refusalMs(): number | undefined {
    for (const { group } of this.#needs) {
      const waitMs = group.check(undefined, this.#costOf(group));
      if (waitMs > 0) return group.retryMs(waitMs);
    }
    return undefined;
  }

  #setStarved(isStarved: boolean): void {
    if (isStarved === this.#isStarved) return;
    this.#isStarved = isStarved;
    this.nextPlanAt = Infinity;
    for (const alarm of [this.#plan, this.#retry, this.#drain]) alarm.clear();
    for (const contest of this.#contests.keys()) {
      contest.starved[isStarved ? 'add' : 'delete'](this);
      if (!isStarved) contest.offer();
    }
  }

  /** Has holders make way, or sets the alarm for when all of those are due. */
  #makeRoom(): void {
    const missing = [...this.#contests].map(
      ([contest, group]) => [contest, this.#costOf(group) - group.room(undefined)] as const,
    );
    const holders = chooseHolders(new Map(missing));
    const time = holders.at(-1)?.dueAt ?? Infinity;
    this.nextPlanAt = time > now() ? time : Infinity;
    this.#plan.setAt(this.nextPlanAt, () => this.queue.touch());
    if (time > now()) return;
    for (const { worker } of holders) worker.yield();
    if (this.#drain.isSet) return;
    const runMs = Math.max(...holders.map(({ pool }) => pool.queue.pool.runMs).filter(Number.isFinite));
    this.#drainMs = Math.max(this.#drainMs, SHORTEST_DRAIN_MS, 2 * runMs);
    this.#drain.setIn(this.#drainMs, () => this.#onSlowDrain(holders));
  }

  /** The tasks that the holders are finishing may be waiting for the very tasks that this keeps out. */
  #onSlowDrain(holders: Holder[]): void {
    const others = [...this.#contests.keys()].flatMap(({ starved, refused }) => [...starved, ...refused]);
    const isInTheWay =
      holders.some(({ pool, worker }) => worker.phase === 'retiring' && worker.slots.hasFreeSlot && pool.hasWork) ||
      others.some((other) => other !== this && other.hasWork && other.fits);
    if (isInTheWay) {
      this.#slowHolders = holders;
      for (const { resting } of this.#contests.keys()) resting.add(this);
      this.#rest.setIn(REST_FACTOR * this.#drainMs, () => {
        this.#endRest();
        this.queue.touch();
      });
      this.#drainMs *= 2;
      this.#setStarved(false);
      for (const { worker } of holders) worker.stay();
    }
    this.queue.touch();
  }

  #endRest(): void {
    this.#rest.clear();
    this.#slowHolders = [];
    for (const { resting } of this.#contests.keys()) resting.delete(this);
  }

  /** The group, if any, that this pool could not get even if every live worker made way. */
  #lostGroup(): { group: Group; isAbandoned: boolean } | undefined {
    for (const [contest, group] of this.#contests) {
      const limit = group.maxCost(undefined);
      let room = limit;
      for (const holder of contest.holders) room -= holder.queue.pool.abandonedWorkers.size * holder.costAt(contest);
      if (limit === 0 || this.#costOf(group) > room)
        return { group, isAbandoned: limit > 0 && this.#costOf(group) <= limit };
    }
    return undefined;
  }

  #onLost({ group, isAbandoned }: { group: Group; isAbandoned: boolean }): void {
    const kernel = this.#kernel;
    const workerType = this.queue.pool.name;
    const limit = group.maxCost(undefined);
    const why = isAbandoned ? 'a worker holds it that cannot be ended' : `its limit is ${limit}`;
    const message = `Pool "${workerType}" cannot get resident group "${group.id}": ${why}`;
    if (kernel.lifecycle.isShuttingDown) {
      const error = new ShutdownError(`The task can never start. ${message}`);
      for (const task of kernel.waitingTasks([this.queue])) kernel.fail(task, error);
    } else if (limit > 0 && !this.#hasAnnouncedStall) {
      this.#hasAnnouncedStall = true;
      kernel.announceStall({ reason: isAbandoned ? 'abandoned' : 'over-limit', message, workerType, group: group.id });
    }
  }
}
