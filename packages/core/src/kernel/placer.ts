import type { Admission } from '../admission/admission.ts';
import { askFor, isGranted } from '../admission/asking.ts';
import { ONE_SLOT, WHOLE_WORKER } from '../admission/destination.ts';
import type { Gate } from '../admission/gate.ts';
import type { Group } from '../admission/group.ts';
import type { Lane } from '../admission/lane.ts';
import type { Permits } from '../admission/permits.ts';
import { Relay } from '../admission/relay.ts';
import type { Route } from '../admission/route.ts';
import type { Borrower } from '../admission/shared-group.ts';
import { Balancer } from '../workers/pool/balancer.ts';
import type { WorkerInstance } from '../workers/pool/worker-instance.ts';
import type { WorkerSet } from '../workers/pool/worker-set.ts';
import type { Locations } from './locations.ts';
import type { FyflowTask } from './task.ts';
import { carrierOf, isRecallable, mayGoAhead, TaskRun, type TaskRunSink } from './task-run.ts';

/** Gives the tasks that admission lets through to the workers of one pool: in a free slot, or else ahead of one. */
export class Placer implements Borrower {
  readonly #admission: Admission;
  readonly #locations: Locations;
  readonly #pool: WorkerSet;
  readonly #sink: TaskRunSink;
  readonly #balancer: Balancer;
  readonly #relays = new WeakMap<WorkerInstance, Relay>();
  /** Only a thread with one slot runs its tasks one after another. */
  readonly #mayBorrow: boolean;
  /** The last route that was refused a slot and could not be sent ahead instead. */
  #contender: Route | undefined;
  /** No task that is sent ahead has a lower rank. */
  #lowestRankAhead = Infinity;

  constructor(admission: Admission, locations: Locations, pool: WorkerSet, sink: TaskRunSink) {
    this.#admission = admission;
    this.#locations = locations;
    this.#pool = pool;
    this.#sink = sink;
    this.#balancer = new Balancer(pool);
    this.#mayBorrow = pool.kind === 'thread' && pool.settings.maxConcurrentTasks === 1;
  }

  /** Tasks that were sent ahead and have no slot in sight. */
  get surplus(): number {
    return this.#balancer.surplus;
  }

  hasRoom(slots: number): boolean {
    return (slots === ONE_SLOT ? this.#balancer.freeWorker(true, false) : this.#balancer.emptyWorker()) !== undefined;
  }

  /** Starts the lane's first task, sends it ahead, or has it wait for a slot. */
  place(lane: Lane, time: number): void {
    const admission = this.#admission;
    const task = lane.first as FyflowTask;
    const reserved = admission.slotsReservedAgainst(lane);
    const worker = this.#freeWorker(lane, task, reserved);
    if (worker !== undefined) {
      if (lane.route.grantor === undefined || isGranted(lane)) this.#start(lane, task, worker, time);
      else askFor(lane, this.#slotsFor(lane, reserved), this.#pool.capacity);
      return;
    }
    if (this.#pool.kind === 'thread' && lane.route.slots === ONE_SLOT) {
      const depth = this.#depthFor(lane, task);
      if (depth === 0) this.#makeWayFor(lane, task);
      else if (reserved === 0 && this.#sendAhead(lane, task, depth, time)) return;
      // Taking tasks back may have put one before this, or freed a slot.
      if (!admission.isNext(lane, task) || this.#freeWorker(lane, task, reserved)) return;
    }
    admission.refuseSlot(lane);
  }

  recallAll(): void {
    this.#lowestRankAhead = Infinity;
    this.#balancer.recallAll();
  }

  recallLoans(): void {
    this.recallAll();
  }

  balance({ hasWaiters, book }: Gate): void {
    if (this.#pool.kind === 'thread') this.#balancer.balance(hasWaiters, book?.isHeld === true);
  }

  #freeWorker(lane: Lane, task: FyflowTask, reserved: number): WorkerInstance | undefined {
    const balancer = this.#balancer;
    if (reserved > 0 && balancer.freeSlots <= reserved % WHOLE_WORKER) return undefined;
    const sparesOne = reserved >= WHOLE_WORKER || (reserved > 0 && balancer.hasBlockers);
    if (lane.route.slots !== ONE_SLOT) return sparesOne ? undefined : balancer.emptyWorker();
    return balancer.freeWorker(isRecallable(lane, task), sparesOne);
  }

  #slotsFor(lane: Lane, reserved: number): number {
    if (lane.route.slots !== ONE_SLOT) return 1;
    return Math.max(1, this.#admission.shareOf(lane, this.#balancer.freeSlots - (reserved % WHOLE_WORKER)));
  }

  #start(lane: Lane, task: FyflowTask, worker: WorkerInstance, time: number): void {
    const isThread = this.#pool.kind === 'thread';
    let permits: Permits | undefined;
    let needsNotice = false;
    if (lane.needs.length > 0) {
      permits = this.#acquire(lane, task, worker);
      if (permits === undefined) return;
      needsNotice = isThread && permits.isTimed && permits.awaitStart();
    }
    const run = this.#take(lane, task, worker, permits);
    // Where tasks can stream, waiting for each one would keep them from it.
    const isRoundTrip = isThread && (!this.#admission.hasReady || this.#depthFor(lane, task) === 0);
    worker.slots.start(run, time, needsNotice, lane.route.slots !== ONE_SLOT);
    if (isRoundTrip) this.#balancer.awaitQuickReply(worker);
  }

  #take(lane: Lane, task: FyflowTask, { slots }: WorkerInstance, permits: Permits | undefined): TaskRun {
    carrierOf(task)?.seal(this.#pool.settings.timeoutMs);
    const run = new TaskRun(this.#sink, slots, task, lane, permits, this.#pool.settings.timeoutMs);
    // In this order, so that the calls which were packed behind it are in the lane before its turn ends.
    this.#locations.move(task, run);
    this.#admission.take(lane);
    return run;
  }

  /** Takes back the tasks that would pass one which has to wait for a slot, and keeps more from being sent. */
  #makeWayFor({ route, needs }: Lane, { rank }: FyflowTask): void {
    this.#contender = route;
    // Those of its own lane and rank came first, and would only be sent again.
    if (rank > this.#lowestRankAhead) this.recallAll();
    else if (rank === this.#lowestRankAhead && needs.length > 0) {
      // Its equals keep the slots that they were given, or they could give back and retake their permits without end.
      this.#lowestRankAhead = Infinity;
      this.#balancer.recallSurplus(this.#pool.ready);
    }
  }

  /** How many such tasks a thread may be sent ahead. */
  #depthFor(lane: Lane, task: FyflowTask): number {
    if (!mayGoAhead(task)) return 0;
    if (lane.needs.length === 0) return Infinity;
    return this.#mayBorrow ? this.#admission.lendable(lane) : 0;
  }

  #relayOf(worker: WorkerInstance): Relay | undefined {
    if (!this.#mayBorrow) return undefined;
    let relay = this.#relays.get(worker);
    if (relay === undefined) {
      relay = new Relay();
      this.#relays.set(worker, relay);
    }
    return relay;
  }

  #sendAhead(lane: Lane, task: FyflowTask, depth: number, time: number): boolean {
    if (task.rank > this.#lowestRankAhead) {
      this.recallAll();
      if (!this.#admission.isNext(lane, task)) return false;
    }
    const contender = this.#contender;
    if (contender !== undefined) {
      if (contender === lane.route || !contender.isDue) this.#contender = undefined;
      else if (contender.rank >= task.rank) return false;
    }
    const worker = this.#balancer.workerToSendAhead(time, depth);
    if (worker === undefined) return false;
    const permits = lane.needs.length === 0 ? undefined : this.#borrow(lane, task, worker);
    if (permits === undefined && lane.needs.length > 0) return true;
    this.#lowestRankAhead = Math.min(this.#lowestRankAhead, task.rank);
    worker.slots.sendAhead(this.#take(lane, task, worker, permits));
    return true;
  }

  #borrow(lane: Lane, task: FyflowTask, worker: WorkerInstance): Permits | undefined {
    const { groups } = lane.route;
    for (let index = 0; index < groups.length; index++) (groups[index] as Group).lendTo(this);
    const permits = this.#acquire(lane, task, worker);
    if (permits?.isTimed) permits.awaitStart();
    return permits;
  }

  /** Undefined if the task is not to go to this worker after all. */
  #acquire(lane: Lane, task: FyflowTask, worker: WorkerInstance): Permits | undefined {
    const permits = this.#admission.acquire(lane, this.#relayOf(worker));
    // A custom group may have cancelled the task or stopped the worker.
    if (lane.first === task && worker.phase === 'ready' && !lane.route.destination.source.isStopped) return permits;
    permits?.refund();
    return undefined;
  }
}
