import { type AsyncScope, captureScope } from '../../base/async-scope.ts';
import { type Deferred, defer, ignore } from '../../base/deferred.ts';
import { ShutdownError } from '../../base/errors.ts';
import { Deque } from '../../base/structures/deque.ts';
import type { Engine } from '../../scheduler/engine.ts';
import { shutdownOf } from '../../tasks/lineage.ts';
import { type Fed, Feeder } from './feeder.ts';
import { Items } from './items.ts';
import { checkMapOptions, type MapSettings } from './map-options.ts';
import { type MapTask, refusedTask, taskFor } from './map-task.ts';

type Step = IteratorResult<unknown, undefined>;

const BURST = 256;
const REFUSALS_PER_TURN = 256;
const DONE: Step = Object.freeze({ done: true, value: undefined });

/** What `map` returns. Written by hand: an async generator would add several promises to every item. */
export class TaskStream implements AsyncIterableIterator<unknown>, Fed {
  readonly #engine: Engine;
  readonly #workerType: string;
  readonly #settings: MapSettings;
  readonly #scope: AsyncScope = captureScope();
  readonly #feeder: Feeder;
  readonly #items = new Items();
  /** Calls of `next` that wait for their answer. */
  readonly #readers = new Deque<Deferred<Step>>();
  #hasBegun = false;
  #submitted = 0;
  #endedAtOnce = 0;
  /** What to throw once the items before it are yielded. */
  #ending: { error: unknown } | undefined;

  constructor(engine: Engine, workerType: string, source: unknown, options: unknown) {
    engine.shutdown.checkOpen();
    const queue = engine.queueFor(workerType);
    this.#engine = engine;
    this.#workerType = workerType;
    this.#settings = checkMapOptions(options, queue.pool.capacity);
    // An unknown group is refused here, and not for each item.
    queue.routeFor(this.#settings.task.workerGroups);
    this.#feeder = new Feeder(engine, queue, source, this);
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<Step> {
    if (!this.#hasBegun) this.#begin();
    this.#engine.idle.mapReads++;
    const { first, size } = this.#items;
    const isAtHand = first?.state === 'done' && this.#readers.size === 0;
    // While results are at hand it refills in bursts, which the dispatcher takes in one go.
    const { lookahead } = this.#settings;
    if (!isAtHand || lookahead < 4 * BURST || size <= lookahead - BURST) this.#feeder.fill();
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
    await this.#feeder.closing;
    return DONE;
  }

  wantsMore(): boolean {
    return this.#items.size < this.#settings.lookahead;
  }

  submit(payload: unknown): void {
    const index = this.#submitted++;
    let task: MapTask;
    try {
      task = taskFor(this.#settings, this.#workerType, payload, index);
      this.#engine.intake.submit(task, 'transient', this.#scope);
    } catch (error) {
      task = refusedTask(this.#settings, this.#workerType, payload, index, error);
    }
    // `each`, `keyFrom` or a listener may have stopped the stream.
    if (!this.#feeder.isOpen) this.#cancel([task], 'its map() has stopped');
    else if (task.hasEnded && task.cause instanceof ShutdownError) this.halt(task.cause);
    else {
      this.#items.push(task);
      if (task.hasEnded) this.#endAtOnce(task);
      else task.onEnd = this.#onTaskEnd;
    }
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
    this.#feeder.open();
    if (signal?.aborted) this.#onAbort();
    else signal?.addEventListener('abort', this.#onAbort);
  }

  /** Such an item never passes the dispatcher, which is what otherwise lets the event loop breathe. */
  #endAtOnce(task: MapTask): void {
    this.#onTaskEnd(task);
    if (++this.#endedAtOnce % REFUSALS_PER_TURN === 0) this.#feeder.rest();
  }

  readonly #onTaskEnd = (task: MapTask): void => {
    const { ordered, settled } = this.#settings;
    const shutdown = task.state === 'cancelled' && shutdownOf(task);
    if (shutdown) {
      this.#items.remove(task);
      this.halt(shutdown);
      return;
    }
    if (!ordered) this.#items.promote(task);
    if (!settled && task.state !== 'done') this.#drop(task, 'another item of its map() failed');
    if (this.#readers.size > 0) this.#serve();
  };

  readonly #onAbort = (): void => {
    const reason: unknown = this.#settings.signal?.reason;
    this.#ending = { error: this.#engine.cancellation.errorFor(reason) };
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
    this.#cancel(this.#items.cutAfter(kept), reason);
  }

  #cancel(tasks: MapTask[], reason: unknown): void {
    for (const task of tasks) task.onEnd = undefined;
    this.#engine.cancellation.cancel(tasks, reason);
  }
}
