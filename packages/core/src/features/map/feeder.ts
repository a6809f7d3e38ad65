import { refuse } from '../../base/check.ts';
import { ignore } from '../../base/deferred.ts';
import { afterContinuations, afterRealTurn } from '../../base/time/turns.ts';
import type { Idle, Producer } from '../../kernel/idle.ts';
import { isThenable } from '../../workers/script/instance.ts';
import { isCollection } from './interleaver.ts';
import type { MapWaiters, RoomWaiter } from './map-waiters.ts';

type SourceIterator = Iterator<unknown> | AsyncIterator<unknown>;

/** What a `Feeder` feeds. */
export interface Fed extends Producer {
  wantsMore(): boolean;
  submit(item: unknown): void;
  onRested(): void;
  onSourceEnd(): void;
}

/** Pulls the input of a `map`, as `for await` would, for as long as its stream wants more and its pool has room. */
export class Feeder implements RoomWaiter {
  /** Settles once the source has cleaned up after an early stop. */
  closing: Promise<unknown> | undefined;
  ticket: number | undefined;
  readonly #stream: Fed;
  readonly #idle: Idle;
  readonly #waiters: MapWaiters;
  readonly #source: Iterable<unknown> | AsyncIterable<unknown>;
  readonly #isAsync: boolean;
  #iterator: SourceIterator | undefined;
  #isPulling = false;
  #isResting = false;
  /** An item that arrived when the pool may have had no room. */
  #held: IteratorYieldResult<unknown> | undefined;

  constructor(idle: Idle, waiters: MapWaiters, source: unknown, stream: Fed) {
    const isObject = typeof source === 'object' && source !== null;
    this.#isAsync = isObject && Symbol.asyncIterator in source;
    if (!this.#isAsync && !(isObject && Symbol.iterator in source))
      refuse('The input of map()', source, 'an iterable of payloads');
    this.#idle = idle;
    this.#waiters = waiters;
    this.#source = source as Iterable<unknown>;
    this.#stream = stream;
  }

  /** From `open` until the source has ended or been closed. */
  get isOpen(): boolean {
    return this.#iterator !== undefined;
  }

  get isResting(): boolean {
    return this.#isResting;
  }

  /** `iterator` stands in for the source's own. */
  open(iterator?: Iterator<unknown>): void {
    try {
      this.#iterator = this.#isAsync
        ? (this.#source as AsyncIterable<unknown>)[Symbol.asyncIterator]()
        : (iterator ?? (this.#source as Iterable<unknown>)[Symbol.iterator]());
      this.#idle.noteOpened();
      // One may be rejected before its turn, which would end the process.
      if (isCollection(this.#source)) for (const item of this.#source) if (item instanceof Promise) item.catch(ignore);
    } catch (error) {
      this.#stream.halt(error);
    }
  }

  fill(): void {
    while (this.#iterator !== undefined && !this.#isPulling && !this.#isResting && this.#stream.wantsMore()) {
      if (this.ticket !== undefined) return;
      if (!this.#waiters.hasRoom) {
        this.#waiters.awaitRoom(this);
        this.#setWaiting(true);
        return;
      }
      const held = this.#held;
      this.#held = undefined;
      if (held) this.#stream.submit(held.value);
      else this.#pull(this.#iterator);
    }
  }

  onRoom(): void {
    this.#setWaiting(false);
    this.fill();
  }

  /** Pulls nothing more until timers and I/O have had a turn. */
  rest(): void {
    if (!this.isOpen || this.#isResting) return;
    this.#isResting = true;
    this.#setWaiting(true);
    afterRealTurn(() => {
      this.#isResting = false;
      this.#setWaiting(this.#isPulling || this.ticket !== undefined);
      this.fill();
      this.#stream.onRested();
    });
  }

  close(): void {
    const iterator = this.#leaveSource();
    this.#held = undefined;
    this.#waiters.stopAwaitingRoom(this);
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
        this.#setWaiting(this.#isResting);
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
      this.#stream.onSourceEnd();
    } else if (this.#isAsync) this.#held = step;
    else if (isThenable(step.value)) this.#awaitValue(step.value);
    else this.#stream.submit(step.value);
  }

  #awaitValue(promise: PromiseLike<unknown>): void {
    this.#isPulling = true;
    this.#setWaiting(true);
    Promise.resolve(promise).then(
      (value) => {
        this.#isPulling = false;
        if (!this.isOpen) return;
        this.#held = { value };
        this.#setWaiting(this.#isResting);
        this.fill();
      },
      (error) => {
        if (this.isOpen) this.#stream.halt(error);
      },
    );
  }

  #onSourceError(error: unknown): void {
    if (this.#leaveSource()) this.#stream.halt(error);
  }

  /** Returns the iterator, unless it had been left before. */
  #leaveSource(): SourceIterator | undefined {
    const iterator = this.#iterator;
    this.#iterator = undefined;
    if (iterator) this.#idle.noteClosed();
    return iterator;
  }

  /** While it waits for its source, for room or for a turn, more work is coming, so the scheduler is not idle. */
  #setWaiting(isWaiting: boolean): void {
    this.#idle.setBusy(this.#stream, isWaiting && this.isOpen);
  }
}

function destroyStream(source: object): void {
  if ('pipe' in source && 'destroy' in source && typeof source.destroy === 'function') source.destroy();
}
