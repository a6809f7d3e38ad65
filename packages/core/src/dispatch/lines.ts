import { UNQUEUED } from '../base/structures/ranked.ts';
import { RankedQueue } from '../base/structures/ranked-queue.ts';
import { now } from '../base/time/clock.ts';
import type { Deadlines } from '../base/time/deadlines.ts';
import type { FyflowTask } from '../tasks/task.ts';
import { Gate, type Waiter, WaitList } from './gate.ts';
import type { GroupLink, Need } from './group-link.ts';
import { Lane } from './lane.ts';
import type { PoolQueue } from './pool-queue.ts';
import { Reservations } from './reservations.ts';
import type { Route } from './route.ts';

/** In a long queue, tasks that come this close together share one boxed time. Their waits are a hundred times longer. */
const LONG_QUEUE = 4096;
const QUEUED_AT_GRAIN_MS = 0.02;

/**
 * Where waiting tasks stand: tasks in lanes, lanes in routes, routes in `ready`, and whatever was refused parked on
 * what refused it. A gate with room lets one waiter back in line, and the offer passes on only when that one leaves,
 * so nothing is scanned. No user code runs in here.
 */
export class Lines {
  readonly ready = new RankedQueue<Route>();
  readonly reservations: Reservations;
  readonly #deadlines: Deadlines;
  readonly #requestDispatch: () => void;
  #turn = 0;
  #lastQueuedAt: number | undefined;

  constructor(deadlines: Deadlines, requestDispatch: () => void) {
    this.reservations = new Reservations(this, deadlines);
    this.#deadlines = deadlines;
    this.#requestDispatch = requestDispatch;
  }

  /** Queues a task behind all others of this rank. */
  append(task: FyflowTask, rank: number, time: number = now()): void {
    const isLong = (task.lane as Lane).route.queue.counts.queued > LONG_QUEUE;
    if (!isLong || !(time - (this.#lastQueuedAt as number) < QUEUED_AT_GRAIN_MS)) this.#lastQueuedAt = time;
    task.queuedAt = this.#lastQueuedAt;
    task.rank = rank;
    task.order = ++this.#turn;
    this.restore(task);
  }

  /** Queues a task in the place that it had. */
  restore(task: FyflowTask): void {
    const lane = (task.lane as Lane).route.current(task.lane as Lane);
    task.lane = lane;
    lane.tasks.push(task);
    // Not the back of the line, or a task that is taken back for each newcomer would never have its turn.
    if (lane.tasks.size === 1) lane.order = task.order;
    if (lane.tasks.first === task) this.#requeueLane(lane, false);
  }

  /** Takes out a task that is about to start. Its lane has had its turn. */
  take(task: FyflowTask): void {
    const lane = task.lane as Lane;
    lane.tasks.remove(task);
    lane.overtaken = 0;
    const { route } = lane;
    const isAlone =
      this.ready.size === 1 && route.lanes.size === 1 && this.ready.first === route && route.lanes.first === lane;
    const owesNothing = lane.offeredBy === undefined && route.offeredBy === undefined && lane.reserved === 0;
    const next = lane.tasks.first;
    // With nobody in line, going to the back is staying put.
    if (isAlone && owesNothing && next !== undefined && next.rank === lane.rank)
      lane.order = route.order = ++this.#turn;
    else this.#requeueLane(lane, true);
  }

  /** Takes a task out, if it is in. */
  remove(task: FyflowTask): void {
    const lane = task.lane as Lane;
    if (task.position === UNQUEUED) {
      for (const { link } of lane.needs) link.oversized.delete(task);
      return;
    }
    const wasFirst = lane.tasks.first === task;
    lane.tasks.remove(task);
    if (wasFirst) this.#requeueLane(lane, false);
  }

  /** Has every lane of a pool asked again. */
  reconsider(queue: PoolQueue): void {
    for (const route of queue.routes) for (const lane of route.allLanes()) this.#requeueLane(lane, false);
  }

  setAside(task: FyflowTask, link: GroupLink): void {
    this.remove(task);
    link.oversized.add(task);
  }

  restoreOversized(link: GroupLink): void {
    for (const task of link.oversized) this.restore(task);
    link.oversized.clear();
  }

  parkOnPool(route: Route): void {
    this.#park(route, this.ready, route.queue.waiting);
  }

  /** Parks the lane on its key, or its whole route on the group. */
  parkOnGate(lane: Lane, need: Need, waitMs: number): void {
    const { route } = lane;
    const gate = Gate.at(need);
    if (need.key === undefined) {
      gate.routes ??= new WaitList(gate);
      this.#park(route, this.ready, gate.routes);
    } else {
      gate.lanes ??= new Map();
      const list = gate.lanes.get(route) ?? new WaitList<Lane>(gate);
      gate.lanes.set(route, list);
      this.#park(lane, route.lanes, list);
      this.#requeueRoute(route);
    }
    const time = now() + waitMs;
    if (time >= (gate.wake?.time ?? Infinity)) return;
    this.#deadlines.cancel(gate.wake);
    gate.wake = this.#deadlines.add(time, () => {
      gate.wake = undefined;
      this.open(gate);
    });
  }

  /** Call when a gate may have room. */
  open(gate: Gate): void {
    if (gate.routes) this.offer(gate.routes);
    if (gate.lanes) for (const list of gate.lanes.values()) this.offer(list);
    this.tidy(gate);
  }

  /** Lets the first waiter of a list back in line. */
  offer<W extends Waiter<W>>(list: WaitList<W>): void {
    const waiter = list.waiters.first;
    if (waiter === undefined) return;
    this.#unpark(waiter, list);
    waiter.offeredBy = list;
    if (waiter instanceof Lane) {
      waiter.route.lanes.push(waiter);
      if (waiter.route.lanes.first === waiter) this.#requeueRoute(waiter.route);
    } else {
      this.ready.push(waiter as unknown as Route);
      this.#requestDispatch();
    }
  }

  /** Drops a gate's timer, and then the gate, once nothing needs them. */
  tidy(gate: Gate): void {
    if (gate.hasWaiters) return;
    this.#deadlines.cancel(gate.wake);
    gate.wake = undefined;
    const { link, key } = gate.need;
    if (link.noteUnwaited(key)) this.#requestDispatch();
    if (!gate.reservations?.size && link.gates.get(key) === gate) link.gates.delete(key);
  }

  /** Call when a lane's first task has changed: what refused the last one may not refuse this one. */
  #requeueLane(lane: Lane, goesToBack: boolean): void {
    const { route } = lane;
    const wasFirst = route.lanes.first === lane;
    const list = this.#leave(lane, route.lanes);
    const task = lane.tasks.first;
    if (task === undefined) route.forgetIfEmpty(lane);
    else {
      if (goesToBack) lane.order = ++this.#turn;
      lane.rank = task.rank;
      route.lanes.push(lane);
    }
    if (wasFirst || route.lanes.first === lane) this.#requeueRoute(route);
    if (list !== undefined) this.offer(list);
    if (lane.reserved > 0) this.reservations.resize(lane, 0);
  }

  /** Call when a route's first lane has changed. */
  #requeueRoute(route: Route): void {
    const list = this.#leave(route, this.ready);
    const lane = route.lanes.first;
    if (lane !== undefined) {
      route.rank = lane.rank;
      route.order = lane.order;
      this.ready.push(route);
      this.#requestDispatch();
    }
    if (list !== undefined) this.offer(list);
  }

  /** Takes a waiter from wherever it is. Returns the list whose next waiter is owed an offer. */
  #leave<W extends Waiter<W>>(waiter: W, line: RankedQueue<W>): WaitList<W> | undefined {
    const { parkedIn, offeredBy } = waiter;
    if (parkedIn !== undefined) {
      this.#unpark(waiter, parkedIn);
      return parkedIn;
    }
    if (waiter.position !== UNQUEUED) line.remove(waiter);
    waiter.offeredBy = undefined;
    return offeredBy;
  }

  #park<W extends Waiter<W>>(waiter: W, line: RankedQueue<W>, list: WaitList<W>): void {
    const owed = this.#leave(waiter, line);
    waiter.parkedIn = list;
    list.waiters.push(waiter);
    // Refused by the gate that made the offer, it has found the room gone, and the offers stop.
    if (owed !== undefined && owed !== list) this.offer(owed);
  }

  #unpark<W extends Waiter<W>>(waiter: W, list: WaitList<W>): void {
    list.waiters.remove(waiter);
    waiter.parkedIn = undefined;
    if (list.gate === undefined || list.waiters.size > 0) return;
    if (waiter instanceof Lane) list.gate.lanes?.delete(waiter.route);
    this.tidy(list.gate);
  }
}
