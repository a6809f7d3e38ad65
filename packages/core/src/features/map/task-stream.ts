import type { Route } from '../../admission/route.ts';
import type { AsyncScope } from '../../base/async-scope.ts';
import { type Deferred, defer, ignore } from '../../base/deferred.ts';
import { ShutdownError } from '../../base/errors.ts';
import { Deque } from '../../base/structures/deque.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import { type Fed, Feeder } from './feeder.ts';
import { Interleaver, isCollection, ReadItem } from './interleaver.ts';
import { Items } from './items.ts';
import { Lookahead } from './lookahead.ts';
import { checkMapOptions, type MapSettings } from './map-options.ts';
import { type MapTask, MapTasks } from './map-task.ts';
import { MapWaiters } from './map-waiters.ts';

type Step = IteratorResult<unknown, undefined>;

const REFUSALS_PER_TURN = 256;
const DONE: Step = Object.freeze({ done: true, value: undefined });

/** What `map` returns. Written by hand: an async generator would add several promises to every item. */
export class TaskStream implements AsyncIterableIterator<unknown>, Fed {
  readonly #kernel: Kernel;
  readonly #queue: TaskQueue;
  readonly #tasks: MapTasks;
  readonly #settings: MapSettings;
  readonly #scope: AsyncScope;
  readonly #feeder: Feeder;
  readonly #lookahead: Lookahead;
  readonly #waiters: MapWaiters;
  readonly #route: Route;
  readonly #items = new Items();
  /** Calls of `next` that wait for their answer. */
  readonly #readers = new Deque<Deferred<Step>>();
  #interleaver: Interleaver | undefined;
  #hasBegun = false;
  #awaitsIdleSlots = false;
  #endedAtOnce = 0;
  /** What to throw once the items before it are yielded. */
  #ending: { error: unknown } | undefined;

  constructor(
    kernel: Kernel,
    workerType: string,
    source: unknown,
    options: unknown,
    call?: MapSettings['task']['call'],
  ) {
    kernel.lifecycle.checkOpen();
    const queue = kernel.queueFor(workerType);
    const settings = checkMapOptions(options, call);
    this.#kernel = kernel;
    this.#scope = kernel.captureScope();
    this.#queue = queue;
    this.#tasks = new MapTasks(settings, workerType, queue.routes);
    this.#settings = settings;
    // An unknown group is refused here, and not for each item.
    this.#route = queue.routes.find(settings.task.workerGroups).route;
    this.#waiters = MapWaiters.of(kernel, queue);
    this.#feeder = new Feeder(kernel.idle, this.#waiters, source, this);
    this.#lookahead = new Lookahead(settings.lookahead, queue, isCollection(source));
    const hasKeys = settings.each !== undefined || this.#route.groups.some((group) => !group.whole);
    if (hasKeys && isCollection(source) && !settings.ordered && settings.lookahead === undefined)
      this.#interleaver = new Interleaver(source, this.#tasks);
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<Step> {
    if (!this.#hasBegun) this.#begin();
    this.#kernel.idle.noteRead();
    const { first, size } = this.#items;
    const isAtHand = first?.state === 'done' && this.#readers.size === 0;
    const lookahead = this.#lookahead;
    if (!isAtHand || size <= lookahead.size - lookahead.burst) this.#feeder.fill();
    if (isAtHand && this.#items.first === first) return Promise.resolve(this.#take(first));
    const reader = defer<Step>();
    this.#readers.push(reader);
    this.#serve();
    if (this.#growIfNeeded()) this.#feeder.fill();
    return reader.promise;
  }

  async return(): Promise<Step> {
    this.#hasBegun = true;
    this.#drop(undefined, 'the loop over its map() was left');
    this.#ending = undefined;
    this.#serve();
    await this.#feeder.closing;
    return DONE;
  }

  wantsMore(): boolean {
    return this.#items.size < this.#lookahead.size;
  }

  submit(item: unknown): void {
    this.#lookahead.notePayload(item);
    let task = item instanceof ReadItem ? item.task : this.#tasks.taskFor(item);
    try {
      if (!task.hasEnded) this.#kernel.submit(task, 'called', this.#scope);
    } catch (error) {
      task = this.#tasks.refused(task.payload, task.index, error);
    }
    // `each`, `keyFrom` or a listener may have stopped the stream.
    if (!this.#feeder.isOpen) this.#cancel([task], 'its map() has stopped');
    else if (task.hasEnded && task.cause instanceof ShutdownError) this.halt(task.cause);
    else {
      this.#items.push(task);
      if (task.hasEnded) this.#endAtOnce(task);
      else task.onEnd = this.#onTaskEnd;
      if (!this.wantsMore()) this.#growIfNeeded();
    }
  }

  onRested(): void {
    if (this.#growIfNeeded()) this.#feeder.fill();
  }

  onSourceEnd(): void {
    this.#serve();
  }

  /** Stops pulling. What has been submitted is still yielded, and then the error is thrown. */
  halt(error: unknown): void {
    this.#ending ??= { error };
    this.#feeder.close();
    this.#serve();
  }

  #begin(): void {
    const { signal } = this.#settings;
    this.#hasBegun = true;
    this.#feeder.open(this.#interleaver);
    if (signal?.aborted) this.#onAbort();
    else signal?.addEventListener('abort', this.#onAbort);
  }

  /** Whether the consumer is waiting, and only the lookahead keeps the next item from being pulled. */
  get #isHeldByLookahead(): boolean {
    return this.#readers.size > 0 && !this.wantsMore() && this.#feeder.isOpen && !this.#feeder.isResting;
  }

  get #mayFindKeys(): boolean {
    return this.#interleaver?.mayFindKeys(this.#lookahead.most) === true;
  }

  /** Returns whether it has grown at once. */
  #growIfNeeded(): boolean {
    if (!this.#isHeldByLookahead) return false;
    const lookahead = this.#lookahead;
    // A pool that other work keeps busy is never idle, and this map must be able to fill it all the same.
    if (lookahead.mayGrow && lookahead.size < 2 * this.#queue.counts.running) {
      lookahead.grow();
      return true;
    }
    if (!this.#awaitsIdleSlots && (lookahead.mayGrow || this.#mayFindKeys)) {
      this.#awaitsIdleSlots = true;
      this.#waiters.awaitIdleSlots(this.#route, this.#onIdleSlots);
    }
    return false;
  }

  readonly #onIdleSlots = (): void => this.#scope.runInAsyncScope(this.#lookFurther, this);

  /** Items that all wait for their keys never pass the dispatcher, so long steps here give the event loop its turns. */
  #lookFurther(): void {
    this.#awaitsIdleSlots = false;
    if (!this.#isHeldByLookahead) return;
    const { destination, targets } = this.#queue;
    const isHeldByKey =
      destination.heldByGroups.count > 0 || targets.pins.some((pin) => pin.destination.gate.hasWaiters);
    if (isHeldByKey && this.#mayFindKeys) {
      this.#interleaver?.readAhead(() => this.#feeder.isOpen);
      this.#feeder.rest();
    } else if (this.#lookahead.grow()) this.#feeder.rest();
    else this.#feeder.fill();
  }

  /** Such an item never passes the dispatcher, which is what otherwise lets the event loop breathe. */
  #endAtOnce(task: MapTask): void {
    this.#onTaskEnd(task);
    if (++this.#endedAtOnce % REFUSALS_PER_TURN === 0) this.#feeder.rest();
  }

  readonly #onTaskEnd = (task: MapTask): void => {
    const { ordered, settled } = this.#settings;
    const shutdown = task.state === 'cancelled' && task.shutdown;
    if (shutdown) {
      this.#items.remove(task);
      this.halt(shutdown);
      return;
    }
    this.#lookahead.noteResult(task.result);
    if (!ordered) this.#items.promote(task);
    if (!settled && task.state !== 'done') this.#drop(task, 'another item of its map() failed');
    if (this.#readers.size > 0) this.#serve();
  };

  readonly #onAbort = (): void => {
    const reason: unknown = this.#settings.signal?.reason;
    this.#ending = { error: this.#kernel.abortError(reason) };
    this.#drop(undefined, reason);
    this.#serve();
  };

  /** Answers as many waiting `next` calls as can be. */
  #serve(): void {
    while (this.#readers.size > 0) {
      const { first } = this.#items;
      if (first ? !first.hasEnded : this.#feeder.isOpen) return;
      const reader = this.#readers.shift() as Deferred<Step>;
      if (first && (first.state === 'done' || this.#settings.settled)) {
        reader.resolve(this.#take(first));
        if (this.#readers.size > 0) this.#feeder.fill();
      } else this.#finish(reader, first ? { error: first.cause } : this.#ending);
    }
  }

  /** Yields the first item. */
  #take({ state, result, cause, payload, index }: MapTask): Step {
    this.#items.shift();
    if (!this.#settings.settled) return { done: false, value: result };
    const outcome =
      state === 'done'
        ? { status: 'fulfilled', value: result, payload, index }
        : { status: 'rejected', reason: cause, payload, index };
    return { done: false, value: outcome };
  }

  #finish(reader: Deferred<Step>, ending: { error: unknown } | undefined): void {
    this.#items.cutAfter(undefined);
    this.#waiters.stopAwaitingIdleSlots(this.#route, this.#onIdleSlots);
    this.#ending = undefined;
    this.#settings.signal?.removeEventListener('abort', this.#onAbort);
    if (!ending) reader.resolve(DONE);
    // The source's own clean-up comes before the consumer's.
    else
      Promise.resolve(this.#feeder.closing)
        .catch(ignore)
        .then(() => reader.reject(ending.error));
  }

  /** Stops pulling, and cancels every item after this one, or all of them. */
  #drop(kept: MapTask | undefined, reason: unknown): void {
    if (!kept) this.#settings.signal?.removeEventListener('abort', this.#onAbort);
    this.#feeder.close();
    this.#waiters.stopAwaitingIdleSlots(this.#route, this.#onIdleSlots);
    this.#cancel(this.#items.cutAfter(kept), reason);
  }

  #cancel(tasks: MapTask[], reason: unknown): void {
    for (const task of tasks) task.onEnd = undefined;
    this.#kernel.cancel(tasks, reason);
  }
}
