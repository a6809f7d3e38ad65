import { type AsyncScope, captureScope } from '../async-scope.ts';
import { refuse } from '../check.ts';
import { type Deferred, defer, ignore } from '../deferred.ts';
import type { PoolQueue } from '../dispatch/pool-queue.ts';
import { ShutdownError } from '../errors.ts';
import { shutdownOf } from '../tasks/lineage.ts';
import { afterContinuations, afterTurn } from '../time/turns.ts';
import type { Engine } from '../scheduler/engine.ts';
import type { Feeder } from '../scheduler/idle.ts';
import { Item, ItemList } from './items.ts';
import { checkMapOptions, type MapSettings, taskFor } from './map-options.ts';

type Step = IteratorResult<unknown, undefined>;

const BURST = 256;
const REFUSALS_PER_TURN = 256;
const DONE: Step = Object.freeze({ done: true, value: undefined });

/** What `map` returns. Written by hand: an async generator would add several promises to every item. */
export class TaskStream implements AsyncIterableIterator<unknown>, Feeder {
  readonly #engine: Engine;
  readonly #workerType: string;
  readonly #queue: PoolQueue;
  readonly #settings: MapSettings;
  readonly #scope: AsyncScope = captureScope();
  readonly #source: Iterable<unknown> | AsyncIterable<unknown>;
  readonly #isAsync: boolean;
  readonly #items = new ItemList();
  readonly #readers: Deferred<Step>[] = [];
  /** Set from the first `next` until the source has ended or been closed. */
  #iterator: Iterator<unknown> | AsyncIterator<unknown> | undefined;
  #hasBegun = false;
  #isPulling = false;
  #pulled = 0;
  #endedAtOnce = 0;
  /** An item that arrived when the pool had no room. */
  #held: IteratorYieldResult<unknown> | undefined;
  /** What to throw once the items before it are yielded. */
  #ending: { error: unknown } | undefined;
  #closing: Promise<unknown> | undefined;

  constructor(engine: Engine, workerType: string, source: unknown, options: unknown) {
    engine.shutdown.checkOpen();
    this.#engine = engine;
    this.#workerType = workerType;
    this.#queue = engine.queueFor(workerType);
    this.#settings = checkMapOptions(options, this.#queue.pool.capacity);
    this.#queue.routeFor(this.#settings.task.workerGroups);
    const isObject = typeof source === 'object' && source !== null;
    this.#isAsync = isObject && Symbol.asyncIterator in source;
    if (!this.#isAsync && !(isObject && Symbol.iterator in source))
      refuse('The input of map()', source, 'an iterable of payloads');
    this.#source = source as Iterable<unknown>;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<Step> {
    if (!this.#hasBegun) this.#begin();
    this.#engine.idle.mapReads++;
    const { first, size } = this.#items;
    const isAtHand = first?.hasEnded && first.hasSucceeded && this.#readers.length === 0;
    // While results are at hand it refills in bursts, which the dispatcher takes in one go.
    const { lookahead } = this.#settings;
    if (!isAtHand || lookahead < 4 * BURST || size <= lookahead - BURST) this.#fill();
    if (isAtHand && this.#items.first === first) return Promise.resolve(this.#take(first));
    const reader = defer<Step>();
    this.#readers.push(reader);
    this.#serve();
    return reader.promise;
  }

  async return(): Promise<Step> {
    this.#hasBegun = true;
    this.#drop(undefined, 'the loop over its map() was left');
    this.#ending = undefined;
    this.#serve();
    await this.#closing;
    return DONE;
  }

  /** Stops pulling. What has been submitted is still yielded, and then the error is thrown. */
  halt(error: unknown): void {
    this.#ending ??= { error };
    this.#close();
    this.#serve();
  }

  #begin(): void {
    const { signal } = this.#settings;
    this.#hasBegun = true;
    try {
      this.#iterator = this.#isAsync
        ? (this.#source as AsyncIterable<unknown>)[Symbol.asyncIterator]()
        : (this.#source as Iterable<unknown>)[Symbol.iterator]();
      this.#engine.idle.openMaps++;
    } catch (error) {
      this.#ending = { error };
    }
    if (signal?.aborted) this.#onAbort();
    else signal?.addEventListener('abort', this.#onAbort);
  }

  readonly #fill = (): void => {
    const queue = this.#queue;
    if (queue.roomWaiters.size > 0 && queue.roomWaiters.delete(this.#fill)) this.#setFeeding(false);
    while (this.#iterator && !this.#isPulling && this.#items.size < this.#settings.lookahead) {
      if (queue.room <= 0 && !this.#engine.shutdown.refusal && !queue.pool.isClosed) {
        queue.roomWaiters.add(this.#fill);
        this.#setFeeding(true);
        return;
      }
      const held = this.#held;
      this.#held = undefined;
      if (held) this.#submit(held.value);
      else this.#pull(this.#iterator);
    }
  };

  #pull(iterator: Iterator<unknown> | AsyncIterator<unknown>): void {
    this.#isPulling = true;
    try {
      const step = iterator.next();
      if (!this.#isAsync) {
        this.#receive(step as Step);
        return;
      }
      this.#setFeeding(true);
      Promise.resolve(step)
        .then((arrived) => {
          this.#setFeeding(false);
          this.#receive(arrived);
          this.#fill();
        })
        .catch((error) => this.#onSourceError(error));
    } catch (error) {
      this.#onSourceError(error);
    }
  }

  #receive(step: IteratorResult<unknown>): void {
    this.#isPulling = false;
    if (!this.#iterator) return;
    if (step.done) {
      this.#leaveSource();
      this.#serve();
    } else if (this.#isAsync) this.#held = step;
    else this.#submit(step.value);
  }

  #onSourceError(error: unknown): void {
    if (this.#leaveSource()) this.halt(error);
  }

  #submit(payload: unknown): void {
    const item = new Item(payload, this.#pulled++, this.#onItemEnd);
    try {
      const task = taskFor(this.#settings, this.#workerType, payload, item.index);
      this.#engine.intake.submit(task, false, this.#scope);
      item.task = task;
    } catch (error) {
      item.refusal = error;
    }
    // `each`, `keyFrom` or a listener may have stopped the stream.
    if (!this.#iterator) this.#cancel([item], 'its map() has stopped');
    else if (item.refusal instanceof ShutdownError) this.halt(item.refusal);
    else {
      this.#items.push(item);
      if (item.task && !item.task.hasEnded) item.task.watcher = item;
      else this.#endAtOnce(item);
    }
  }

  /** Such an item never passes the dispatcher, which is what otherwise lets the event loop breathe. */
  #endAtOnce(item: Item): void {
    item.onTaskEnd();
    if (++this.#endedAtOnce % REFUSALS_PER_TURN !== 0 || !this.#iterator) return;
    this.#isPulling = true;
    this.#setFeeding(true);
    afterTurn(() => {
      this.#isPulling = false;
      this.#setFeeding(false);
      this.#fill();
    });
  }

  readonly #onItemEnd = (item: Item): void => {
    const { ordered, settled } = this.#settings;
    const shutdown = item.task?.state === 'cancelled' && shutdownOf(item.task);
    if (shutdown) {
      this.#items.remove(item);
      this.halt(shutdown);
      return;
    }
    if (!ordered) this.#items.promote(item);
    if (!settled && !item.hasSucceeded) this.#drop(item, 'another item of its map() failed');
    if (this.#readers.length > 0) this.#serve();
  };

  readonly #onAbort = (): void => {
    const reason: unknown = this.#settings.signal?.reason;
    this.#ending = { error: this.#engine.cancellation.errorFor(reason) };
    this.#drop(undefined, reason);
    this.#serve();
  };

  /** Answers as many waiting `next` calls as can be. */
  #serve(): void {
    while (this.#readers.length > 0) {
      const { first } = this.#items;
      if (first ? !first.hasEnded : this.#iterator) return;
      const reader = this.#readers.shift() as Deferred<Step>;
      if (first && (first.hasSucceeded || this.#settings.settled)) {
        reader.resolve(this.#take(first));
        if (this.#readers.length > 0) this.#fill();
      } else this.#finish(reader, first ? { error: first.reason } : this.#ending);
    }
  }

  #take(item: Item): Step {
    this.#items.remove(item);
    const value: unknown = item.task?.result;
    if (!this.#settings.settled) return { done: false, value };
    const { payload, index, reason } = item;
    const outcome = item.hasSucceeded
      ? { status: 'fulfilled', value, payload, index }
      : { status: 'rejected', reason, payload, index };
    return { done: false, value: outcome };
  }

  #finish(reader: Deferred<Step>, ending: { error: unknown } | undefined): void {
    this.#items.cutAfter(undefined);
    this.#ending = undefined;
    this.#settings.signal?.removeEventListener('abort', this.#onAbort);
    if (!ending) reader.resolve(DONE);
    // The source's own clean-up comes before the consumer's.
    else
      Promise.resolve(this.#closing)
        .catch(ignore)
        .then(() => reader.reject(ending.error));
  }

  /** Stops pulling, and cancels every item after this one, or all of them. */
  #drop(kept: Item | undefined, reason: unknown): void {
    if (!kept) this.#settings.signal?.removeEventListener('abort', this.#onAbort);
    this.#close();
    this.#cancel(this.#items.cutAfter(kept), reason);
  }

  #cancel(items: Item[], reason: unknown): void {
    const tasks = items.flatMap(({ task }) => task ?? []);
    for (const task of tasks) task.watcher = UNWATCHED;
    this.#engine.cancellation.cancel(tasks, reason);
  }

  #close(): void {
    const iterator = this.#leaveSource();
    this.#held = undefined;
    this.#queue.roomWaiters.delete(this.#fill);
    this.#setFeeding(false);
    if (!iterator) return;
    const closing = Promise.resolve().then(() => iterator.return?.());
    // The iterator of a quiet Node stream would only get to this after its next chunk.
    if (this.#isAsync) destroyStream(this.#source);
    // A generator only closes after the pull under way, which may take for ever.
    this.#closing =
      this.#isAsync && this.#isPulling ? Promise.race([closing, new Promise<void>(afterContinuations)]) : closing;
    this.#closing.catch(ignore);
  }

  /** Returns the iterator, unless it had been left before. */
  #leaveSource(): Iterator<unknown> | AsyncIterator<unknown> | undefined {
    const iterator = this.#iterator;
    this.#iterator = undefined;
    if (iterator && --this.#engine.idle.openMaps === 0) this.#engine.shutdown.stopAwaitingMaps();
    return iterator;
  }

  #setFeeding(isFeeding: boolean): void {
    const { idle } = this.#engine;
    if (isFeeding) idle.feeders.add(this);
    else if (idle.feeders.delete(this)) idle.check();
  }
}

function destroyStream(source: object): void {
  if ('pipe' in source && 'destroy' in source && typeof source.destroy === 'function') source.destroy();
}

const UNWATCHED = { onTaskEnd: ignore };
