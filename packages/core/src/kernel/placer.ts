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
import { now } from '../base/time/clock.ts';
import type { Deadlines } from '../base/time/deadlines.ts';
import { Balancer, type Workers } from '../workers/pool/balancer.ts';
import type { Place } from '../workers/pool/place.ts';
import type { WorkerInstance } from '../workers/pool/worker-instance.ts';
import type { WorkerSet } from '../workers/pool/worker-set.ts';
import type { Run } from '../workers/run.ts';
import type { Hooks } from './hooks.ts';
import type { Locations } from './locations.ts';
import { mayUse, type Target, targetOf } from './target.ts';
import type { Targets } from './targets.ts';
import type { FyflowTask } from './task.ts';
import { carrierOf, isRecallable, mayGoAhead, TaskRun, type TaskRunSink } from './task-run.ts';

/** Nothing tells one target when another's reservation ends, so it asks again this much later. */
const RESERVED_POLL_MS = 5;

export interface PlacerParts {
  readonly admission: Admission;
  readonly locations: Locations;
  readonly deadlines: Deadlines;
  readonly hooks: Hooks;
}

/** Gives the tasks that admission lets through to the workers of one pool: in a free slot, or else ahead of one. */
export class Placer implements Borrower {
  readonly #admission: Admission;
  readonly #locations: Locations;
  readonly #deadlines: Deadlines;
  readonly #hooks: Hooks;
  readonly #pool: WorkerSet;
  readonly #targets: Targets;
  readonly #sink: TaskRunSink;
  readonly #balancer: Balancer;
  readonly #relays = new WeakMap<WorkerInstance, Relay>();
  /** Only a thread with one slot runs its tasks one after another. */
  readonly #mayBorrow: boolean;
  /** The last route that was refused a slot and could not be sent ahead instead: for each place, and for any. */
  readonly #contenders = new Map<Place | undefined, Route>();
  /** No task that is sent ahead has a lower rank. */
  #lowestRankAhead = Infinity;

  constructor(
    { admission, locations, deadlines, hooks }: PlacerParts,
    pool: WorkerSet,
    targets: Targets,
    sink: TaskRunSink,
  ) {
    this.#admission = admission;
    this.#locations = locations;
    this.#deadlines = deadlines;
    this.#hooks = hooks;
    this.#pool = pool;
    this.#targets = targets;
    this.#sink = sink;
    this.#balancer = new Balancer(pool);
    this.#mayBorrow = pool.kind === 'thread' && pool.settings.maxConcurrentTasks === 1;
  }

  /** Tasks that were sent ahead and have no slot in sight. */
  get surplus(): number {
    return this.#balancer.surplus;
  }

  hasRoom(target: Target, slots: number): boolean {
    const workers = this.#workersOf(target);
    const free = slots === ONE_SLOT ? this.#balancer.freeWorker(workers, true) : this.#balancer.emptyWorker(workers);
    return (free ?? target.findLender?.()) !== undefined;
  }

  /** Starts the lane's first task, sends it ahead, or has it wait for a slot. */
  place(lane: Lane, time: number): void {
    const admission = this.#admission;
    const task = lane.first as FyflowTask;
    const target = targetOf(lane);
    const lender = target.findLender?.() as TaskRun | undefined;
    const reserved = admission.slotsReservedAgainst(lane);
    const isWhole = target === this.#targets.whole && this.#targets.pins.length === 0;
    const workers = isWhole || lender ? this.#pool.ready : this.#unreserved(lane, target);
    const worker = lender ? this.#pool.workerAt(lender.host.place) : this.#freeWorker(lane, task, workers, reserved);
    if (worker !== undefined) {
      if (lane.route.grantor === undefined || isGranted(lane)) this.#start(lane, task, worker, time, lender);
      else askFor(lane, lender ? 1 : this.#slotsFor(lane, workers, reserved), this.#pool.capacity);
      return;
    }
    if (this.#pool.kind === 'thread' && lane.route.slots === ONE_SLOT && !target.hasLender) {
      const depth = this.#depthFor(lane, task);
      if (depth === 0) this.#makeWayFor(lane, task);
      else if (reserved === 0 && this.#sendAhead(lane, task, workers, depth, time)) return;
      // Taking tasks back may have put one before this, or freed a slot.
      if (!admission.isNext(lane, task) || this.#freeWorker(lane, task, workers, reserved)) return;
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

  #workersOf(target: Target): Workers {
    const { place } = target;
    if (place === undefined) return this.#pool.ready;
    const worker = this.#pool.workerAt(place);
    return worker && mayUse(target, worker) ? [worker] : [];
  }

  /** The target's workers, but for those that a starved lane of another target is waiting for. */
  #unreserved(lane: Lane, target: Target): Workers {
    const { whole, pins } = this.#targets;
    const balancer = this.#balancer;
    const own = this.#workersOf(target);
    let workers = own;
    for (const pin of pins) {
      if (pin === target || !pin.destination.gate.book?.reservedAgainst(lane)) continue;
      workers = workers.filter(({ place }) => place !== pin.place);
    }
    const reserved = target === whole ? 0 : (whole.destination.gate.book?.reservedAgainst(lane) ?? 0);
    if (reserved >= WHOLE_WORKER) workers = workers.filter((worker) => worker !== balancer.lightest);
    else if (reserved > 0 && balancer.freeSlots(this.#pool.ready) <= reserved) workers = [];
    if (workers.length < own.length) target.destination.gate.openBy(now() + RESERVED_POLL_MS, this.#deadlines);
    return workers;
  }

  #freeWorker(lane: Lane, task: FyflowTask, workers: Workers, reserved: number): WorkerInstance | undefined {
    const balancer = this.#balancer;
    if (reserved > 0 && balancer.freeSlots(workers) <= reserved % WHOLE_WORKER) return undefined;
    const sparesOne = reserved >= WHOLE_WORKER || (reserved > 0 && balancer.hasBlockers);
    if (lane.route.slots !== ONE_SLOT) return sparesOne ? undefined : balancer.emptyWorker(workers);
    const spared = !sparesOne ? undefined : workers.length === 1 ? workers[0] : balancer.lightest;
    return balancer.freeWorker(workers, this.#isRecallable(lane, task), spared);
  }

  #isRecallable(lane: Lane, task: FyflowTask): boolean {
    return isRecallable(lane, task) && this.#hooks.observing === undefined;
  }

  #slotsFor(lane: Lane, workers: Workers, reserved: number): number {
    if (lane.route.slots !== ONE_SLOT) return 1;
    return Math.max(1, this.#admission.shareOf(lane, this.#balancer.freeSlots(workers) - (reserved % WHOLE_WORKER)));
  }

  #start(lane: Lane, task: FyflowTask, worker: WorkerInstance, time: number, lender: Run | undefined): void {
    const isThread = this.#pool.kind === 'thread';
    let permits: Permits | undefined;
    let needsNotice = false;
    if (lane.needs.length > 0) {
      permits = this.#acquire(lane, task, worker, lender);
      if (permits === undefined) return;
      needsNotice = isThread && permits.isTimed && permits.awaitStart();
    }
    const run = this.#take(lane, task, worker, permits);
    // Where tasks can stream, waiting for each one would keep them from it.
    const isRoundTrip = isThread && (!this.#admission.hasReady || this.#depthFor(lane, task) === 0);
    if (lender) worker.slots.startOnLoan(lender, run, time, needsNotice);
    else worker.slots.start(run, time, needsNotice, lane.route.slots !== ONE_SLOT);
    if (isRoundTrip) this.#balancer.awaitQuickReply(worker);
  }

  #take(lane: Lane, task: FyflowTask, { slots }: WorkerInstance, permits: Permits | undefined): TaskRun {
    carrierOf(task)?.seal(this.#pool.settings.timeoutMs);
    const run = new TaskRun(this.#sink, slots, task, lane, permits, this.#pool.settings.timeoutMs);
    if (this.#hooks.observing !== undefined) run.isObserved = true;
    // In this order, so that the calls which were packed behind it are in the lane before its turn ends.
    this.#locations.move(task, run);
    this.#admission.take(lane);
    return run;
  }

  /** Takes back the tasks that would pass one which has to wait for a slot, and keeps more from being sent. */
  #makeWayFor(lane: Lane, { rank }: FyflowTask): void {
    const { place } = targetOf(lane);
    const slots = place && this.#pool.workerAt(place)?.slots;
    // A backlog is in order of rank.
    const last = slots?.ahead ? (slots.list().at(-1) as TaskRun) : undefined;
    const lowest = place ? (last?.task.rank ?? Infinity) : this.#lowestRankAhead;
    this.#contenders.set(place, lane.route);
    // Those of its own lane and rank came first, and would only be sent again.
    if (rank < lowest || (rank === lowest && lane.needs.length === 0)) return;
    // Its equals keep the slots that they were given, or they could give back and retake their permits without end.
    if (place) slots?.recall(rank > lowest ? Infinity : slots.surplus);
    else if (rank > lowest) this.recallAll();
    else {
      this.#lowestRankAhead = Infinity;
      this.#balancer.recallSurplus(this.#pool.ready, false);
    }
  }

  /** How many such tasks a thread may be sent ahead. */
  #depthFor(lane: Lane, task: FyflowTask): number {
    if (!mayGoAhead(task) || this.#hooks.observing !== undefined) return 0;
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

  #sendAhead(lane: Lane, task: FyflowTask, workers: Workers, depth: number, time: number): boolean {
    if (task.rank > this.#lowestRankAhead) {
      this.recallAll();
      if (!this.#admission.isNext(lane, task)) return false;
    }
    const among = this.#contenders.size === 0 ? workers : this.#uncontended(lane, task, workers);
    const worker = this.#balancer.workerToSendAhead(among, time, depth);
    if (worker === undefined) return false;
    const permits = lane.needs.length === 0 ? undefined : this.#borrow(lane, task, worker);
    if (permits === undefined && lane.needs.length > 0) return true;
    this.#lowestRankAhead = Math.min(this.#lowestRankAhead, task.rank);
    worker.slots.sendAhead(this.#take(lane, task, worker, permits));
    return true;
  }

  #uncontended({ route }: Lane, { rank }: FyflowTask, workers: Workers): Workers {
    let left = workers;
    for (const [place, contender] of this.#contenders) {
      if (contender === route || !contender.isDue) this.#contenders.delete(place);
      else if (contender.rank >= rank) left = place ? left.filter((worker) => worker.place !== place) : [];
    }
    return left;
  }

  #borrow(lane: Lane, task: FyflowTask, worker: WorkerInstance): Permits | undefined {
    const { groups } = lane.route;
    for (let index = 0; index < groups.length; index++) (groups[index] as Group).lendTo(this);
    const permits = this.#acquire(lane, task, worker);
    if (permits?.isTimed) permits.awaitStart();
    return permits;
  }

  /** Undefined if the task is not to go to this worker after all. */
  #acquire(lane: Lane, task: FyflowTask, worker: WorkerInstance, lender?: Run): Permits | undefined {
    // A child runs beside its ancestor, so no permit passes from one to the other.
    const permits = this.#admission.acquire(lane, lender ? undefined : this.#relayOf(worker));
    // A custom group may have cancelled the task or stopped the worker.
    const isThere = lender ? worker.slots.hasSlotToLend(lender) : mayUse(targetOf(lane), worker);
    if (lane.first === task && isThere && !targetOf(lane).isStopped) return permits;
    permits?.refund();
    return undefined;
  }
}
