import { goesBefore, UNQUEUED } from '../base/structures/ranked.ts';
import { now } from '../base/time/clock.ts';
import { Slice } from '../base/time/slice.ts';
import { afterThisStep } from '../base/time/turns.ts';
import type { Engine } from '../scheduler/engine.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { PoolWorker } from '../workers/pool/pool-worker.ts';
import { wantedSlots } from './demand.ts';
import { isOversized, type Need } from './group-link.ts';
import type { Lane } from './lane.ts';
import { Permits } from './permits.ts';
import type { PoolQueue } from './pool-queue.ts';
import { awaitQuickReply } from './quick-reply.ts';
import type { Route } from './route.ts';
import { balance, makeWayFor, maySendAhead, sendAhead } from './send-ahead.ts';

/** Admits waiting tasks, most senior first. It runs on a microtask, so never inside a caller's step, or its own. */
export class Dispatcher {
  readonly #engine: Engine;
  readonly #slice = new Slice(() => this.request());
  #untended: PoolQueue[] = [];
  #isRequested = false;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  request(): void {
    if (this.#isRequested) return;
    this.#isRequested = true;
    afterThisStep(this.#flushInScope);
  }

  /** Has a pool's workers looked after at the end of the next flush. */
  tendLater(queue: PoolQueue): void {
    if (queue.needsTending) return;
    queue.needsTending = true;
    this.#untended.push(queue);
    this.request();
  }

  stop(): void {
    this.#slice.stop();
  }

  // Or listeners and `setup()` would run in the context of whichever caller asked first.
  readonly #flushInScope = (): void => this.#engine.scope.runInAsyncScope(this.#flush, this);

  #flush(): void {
    const { lines, deadlines } = this.#engine;
    while (lines.ready.size > 0) {
      const time = now();
      if (this.#slice.isSpent(time)) break;
      // A gate whose timer is late must get its offer before a newcomer takes the room.
      if (deadlines.isDue(time)) deadlines.expireDue();
      else this.#admit(lines.ready.first as Route, time);
    }
    this.#isRequested = false;
    const touched = this.#untended;
    if (touched.length > 0) this.#untended = [];
    for (const queue of touched) this.#tend(queue);
    const { unsettledLinks } = this.#engine;
    if (unsettledLinks.size > 0 && lines.ready.size === 0) for (const link of unsettledLinks) link.dropStaleBids();
    this.#engine.exitWatch.update();
  }

  /** Starts the route's first task, or parks what stands in the way. */
  #admit(route: Route, time: number): void {
    const { lines } = this.#engine;
    const { queue } = route;
    const lane = route.lanes.first as Lane;
    const task = lane.tasks.first as FyflowTask;
    this.tendLater(queue);
    if (queue.isStopped) {
      lines.reservations.dropAll(route);
      if (!this.#engine.hopeless.rejectForPool(task)) lines.parkOnPool(route);
      return;
    }
    if (lane.needs.length > 0 && !this.#passesGates(lane, task)) return;

    const senior = queue.waiting.waiters.first;
    const mayTakeSlot = (senior === undefined || !goesBefore(senior, route)) && lines.reservations.leavesSlotFor(lane);
    const isSuspect = Boolean(task.extras?.crashes);
    const worker = mayTakeSlot ? queue.pool.freeWorker(isSuspect) : undefined;
    if (worker !== undefined) {
      this.#start(lane, task, worker, time);
      return;
    }
    if (!maySendAhead(task)) makeWayFor(task);
    else if (mayTakeSlot && sendAhead(lines, task, time)) return;
    // Taking tasks back may have put one before this, or freed a slot.
    if (!this.#isNext(lane, task) || (mayTakeSlot && queue.pool.freeWorker(isSuspect))) return;
    if (lane.needs.length > 0) lines.reservations.noteRefusal(lane, lane.needs.length);
    if (this.#isNext(lane, task)) lines.parkOnPool(route);
  }

  #passesGates(lane: Lane, task: FyflowTask): boolean {
    const { reservations } = this.#engine.lines;
    for (let index = 0; index < lane.needs.length; index++) {
      const need = lane.needs[index] as Need;
      const { link, key } = need;
      const room = link.costOf(task.settings.cost) + reservations.against(lane, need) + link.bidByOthers(key);
      const waitMs = room === Infinity ? Infinity : link.waitMs(key, room);
      if (waitMs === 0) continue;
      this.#refuse(lane, task, need, waitMs);
      return false;
    }
    return this.#isNext(lane, task);
  }

  #refuse(lane: Lane, task: FyflowTask, need: Need, waitMs: number): void {
    const { lines, hopeless } = this.#engine;
    const { link, key } = need;
    const maxCost = link.maxCost(key);
    if (hopeless.rejectForGroup(task, need, maxCost) || !this.#isNext(lane, task)) return;
    if (isOversized(link.costOf(task.settings.cost), maxCost)) {
      lines.setAside(task, link);
      return;
    }
    if (maxCost > 0 && !link.fault) lines.reservations.noteRefusal(lane, lane.needs.indexOf(need), waitMs);
    else lines.reservations.dropAll(lane.route);
    // Freeing a reservation may have let a senior back in line.
    if (!this.#isNext(lane, task)) return;
    lines.parkOnGate(lane, need, waitMs);
    // What waits for a reservation waits for other groups too, and could deadlock with another scheduler.
    const mayBid = maxCost > 0 && !link.fault && lines.reservations.against(lane, need) === 0;
    link.setBid(key, mayBid ? link.costOf(task.settings.cost) : undefined);
  }

  #start(lane: Lane, task: FyflowTask, worker: PoolWorker, time: number): void {
    const { lines } = this.#engine;
    let permits: Permits | undefined;
    if (lane.needs.length > 0) {
      permits = new Permits(lane.needs, task.settings.cost);
      const broken = permits.take();
      if (broken) this.#refuse(lane, task, broken, broken.link.pollMs);
      // A custom group's `onStart` may have cancelled the task or stopped the worker.
      if (broken || task.lane !== lane || task.position === UNQUEUED || worker.phase !== 'ready') {
        permits.refund();
        return;
      }
      lines.reservations.noteStart(lane);
    }
    lines.take(task);
    // Where tasks can stream, waiting for each one would keep them from it.
    const isRoundTrip = worker.pool.kind === 'thread' && (lines.ready.size === 0 || !maySendAhead(task));
    lane.route.queue.runner.start(task, worker, permits, time);
    if (isRoundTrip) awaitQuickReply(worker);
  }

  /** Groups are user code, which may submit and cancel while it is being asked. */
  #isNext(lane: Lane, task: FyflowTask): boolean {
    const { route } = lane;
    return this.#engine.lines.ready.first === route && route.lanes.first === lane && lane.tasks.first === task;
  }

  #tend(queue: PoolQueue): void {
    const { pool } = queue;
    queue.needsTending = false;
    if (pool.kind === 'thread') balance(queue);
    pool.tend(pool.mayGrow ? wantedSlots(queue) : 0);
    if (pool.hasResidency) this.#engine.residency.review(pool);
    if (queue.roomWaiters.size > 0 && queue.room > 0) for (const resume of [...queue.roomWaiters]) resume();
  }
}
