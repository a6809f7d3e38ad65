import { refuse } from '../../base/check.ts';
import { ignore } from '../../base/deferred.ts';
import { afterContinuations, afterTurn } from '../../base/time/turns.ts';
import type { PoolQueue } from '../../dispatch/pool-queue.ts';
import type { Engine } from '../../scheduler/engine.ts';

type SourceIterator = Iterator<unknown> | AsyncIterator<unknown>;

/** What a `Feeder` feeds. */
export interface Fed {
  wantsMore(): boolean;
  submit(payload: unknown): void;
  onSourceEnd(): void;
  /** The source has thrown, or the scheduler takes no more. */
  halt(error: unknown): void;
}

/** Pulls the input of a `map` for as long as its stream wants more and its pool has room. */
export class Feeder {
  readonly stream: Fed;
  /** Settles once the source has cleaned up after an early stop. */
  closing: Promise<unknown> | undefined;
  readonly #engine: Engine;
  readonly #queue: PoolQueue;
  readonly #source: Iterable<unknown> | AsyncIterable<unknown>;
  readonly #isAsync: boolean;
  #iterator: SourceIterator | undefined;
  #isPulling = false;
  #isResting = false;
  /** An item that arrived when the pool may have had no room. */
  #held: IteratorYieldResult<unknown> | undefined;

  constructor(engine: Engine, queue: PoolQueue, source: unknown, stream: Fed) {
    const isObject = typeof source === 'object' && source !== null;
    this.#isAsync = isObject && Symbol.asyncIterator in source;
    if (!this.#isAsync && !(isObject && Symbol.iterator in source))
      refuse('The input of map()', source, 'an iterable of payloads');
    this.#engine = engine;
    this.#queue = queue;
    this.#source = source as Iterable<unknown>;
    this.stream = stream;
  }

  /** From `open` until the source has ended or been closed. */
  get isOpen(): boolean {
    return this.#iterator !== undefined;
  }

  open(): void {
    try {
      this.#iterator = this.#isAsync
        ? (this.#source as AsyncIterable<unknown>)[Symbol.asyncIterator]()
        : (this.#source as Iterable<unknown>)[Symbol.iterator]();
      this.#engine.idle.openMaps++;
    } catch (error) {
      this.stream.halt(error);
    }
  }

  readonly fill = (): void => {
    const queue = this.#queue;
    if (queue.roomWaiters.size > 0 && queue.roomWaiters.delete(this.fill)) this.#setWaiting(false);
    while (this.#iterator !== undefined && !this.#isPulling && !this.#isResting && this.stream.wantsMore()) {
      if (queue.room <= 0 && !this.#engine.shutdown.refusal && !queue.pool.isClosed) {
        queue.roomWaiters.add(this.fill);
        this.#setWaiting(true);
        return;
      }
      const held = this.#held;
      this.#held = undefined;
      if (held) this.stream.submit(held.value);
      else this.#pull(this.#iterator);
    }
  };

  /** Pulls nothing more until timers and I/O have had a turn. */
  rest(): void {
    if (!this.isOpen) return;
    this.#isResting = true;
    this.#setWaiting(true);
    afterTurn(() => {
      this.#isResting = false;
      this.#setWaiting(false);
      this.fill();
    });
  }

  close(): void {
    const iterator = this.#leaveSource();
    this.#held = undefined;
    this.#queue.roomWaiters.delete(this.fill);
    this.#setWaiting(false);
    if (!iterator) return;
    const closing = Promise.resolve().then(() => iterator.return?.());
    // The iterator of a quiet Node stream would only get to this after its next chunk.
    if (this.#isAsync) destroyStream(this.#source);
    // A generator only closes after the pull under way, which may take for ever.
    this.closing =
      this.#isAsync && this.#isPulling ? Promise.race([closing, new Promise<void>(afterContinuations)]) : closing;
    this.closing.catch(ignore);
  }

  #pull(iterator: SourceIterator): void {
    this.#isPulling = true;
    try {
      const step = iterator.next();
      if (this.#isAsync) this.#await(step);
      else this.#receive(step as IteratorResult<unknown>);
    } catch (error) {
      this.#onSourceError(error);
    }
  }

  #await(step: ReturnType<SourceIterator['next']>): void {
    this.#setWaiting(true);
    Promise.resolve(step)
      .then((arrived) => {
        this.#setWaiting(false);
        this.#receive(arrived);
        this.fill();
      })
      .catch((error) => this.#onSourceError(error));
  }

  #receive(step: IteratorResult<unknown>): void {
    this.#isPulling = false;
    if (!this.isOpen) return;
    if (step.done) {
      this.#leaveSource();
      this.stream.onSourceEnd();
    } else if (this.#isAsync) this.#held = step;
    else this.stream.submit(step.value);
  }

  #onSourceError(error: unknown): void {
    if (this.#leaveSource()) this.stream.halt(error);
  }

  /** Returns the iterator, unless it had been left before. */
  #leaveSource(): SourceIterator | undefined {
    const iterator = this.#iterator;
    this.#iterator = undefined;
    if (iterator && --this.#engine.idle.openMaps === 0) this.#engine.shutdown.stopAwaitingMaps();
    return iterator;
  }

  /** While it waits for its source, for room or for a turn, more work is coming, so the scheduler is not idle. */
  #setWaiting(isWaiting: boolean): void {
    const { idle } = this.#engine;
    if (isWaiting) idle.feeders.add(this);
    else if (idle.feeders.delete(this)) idle.check();
  }
}

function destroyStream(source: object): void {
  if ('pipe' in source && 'destroy' in source && typeof source.destroy === 'function') source.destroy();
}
