import type { Route } from '../../admission/route.ts';
import { Deque } from '../../base/structures/deque.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import type { QueueWatcher, TaskQueue } from '../../kernel/task-queue.ts';

/** Waits for room under `maxQueued`. */
export interface RoomWaiter {
  /** Its place in the line, which is the line's to write. */
  ticket: number | undefined;
  onRoom(): void;
}

const byQueue = new WeakMap<TaskQueue, MapWaiters>();

/** The maps of one pool that wait for it to have room, or to run short of work. */
export class MapWaiters implements QueueWatcher {
  readonly #kernel: Kernel;
  readonly #queue: TaskQueue;
  readonly #forRoom = new Deque<RoomWaiter>((waiter, ticket) => {
    waiter.ticket = ticket;
  });
  readonly #forIdleSlots = new Map<Route, Set<() => void>>();
  /** Those of its routes that may have run short since they were last looked at. */
  readonly #short = new Set<Route>();

  private constructor(kernel: Kernel, queue: TaskQueue) {
    this.#kernel = kernel;
    this.#queue = queue;
    queue.watchers.push(this);
  }

  static of(kernel: Kernel, queue: TaskQueue): MapWaiters {
    const waiters = byQueue.get(queue) ?? new MapWaiters(kernel, queue);
    byQueue.set(queue, waiters);
    return waiters;
  }

  /** An item that would be refused for good does not wait either. */
  get hasRoom(): boolean {
    return this.#queue.room > 0 || this.#kernel.lifecycle.refusal !== undefined || this.#queue.rejects('called');
  }

  awaitRoom(waiter: RoomWaiter): void {
    waiter.ticket ??= this.#forRoom.push(waiter);
  }

  stopAwaitingRoom(waiter: RoomWaiter): void {
    const { ticket } = waiter;
    waiter.ticket = undefined;
    if (ticket !== undefined) this.#forRoom.remove(ticket);
  }

  /** Calls back once, when another item on this route might start at once. */
  awaitIdleSlots(route: Route, callback: () => void): void {
    this.#forIdleSlots.set(route, (this.#forIdleSlots.get(route) ?? new Set()).add(callback));
    route.onEmpty = this.#noteShort;
    this.#noteShort(route);
    this.#queue.touch();
  }

  stopAwaitingIdleSlots(route: Route, callback: () => void): void {
    const callbacks = this.#forIdleSlots.get(route);
    if (callbacks?.delete(callback) && callbacks.size === 0) this.#forIdleSlots.delete(route);
  }

  afterTending(): void {
    // One at a time, as the first may take all the room.
    for (let left = this.#forRoom.size; left > 0 && this.hasRoom; left--) {
      const waiter = this.#forRoom.first;
      if (waiter === undefined) break;
      this.stopAwaitingRoom(waiter);
      waiter.onRoom();
    }
    const queue = this.#queue;
    if (this.#short.size === 0 || queue.isStopped || queue.destination.gate.hasWaiters) return;
    const routes = [...this.#short];
    this.#short.clear();
    for (const route of routes) {
      // It has items that have yet to be asked about, or that a group holds whatever their keys.
      if (route.lanes.size > 0) continue;
      const callbacks = this.#forIdleSlots.get(route) ?? [];
      this.#forIdleSlots.delete(route);
      route.onEmpty = undefined;
      for (const callback of callbacks) callback();
    }
  }

  readonly #noteShort = (route: Route): void => void this.#short.add(route);
}
