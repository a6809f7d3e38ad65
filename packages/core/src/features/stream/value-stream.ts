import type { AsyncScope } from '../../base/async-scope.ts';
import { type Deferred, defer } from '../../base/deferred.ts';
import { ShutdownError } from '../../base/errors.ts';
import { checkCallSettings, type TaskOptions } from '../../base/options/task-options.ts';
import { Deque } from '../../base/structures/deque.ts';
import { now } from '../../base/time/clock.ts';
import type { Deadline } from '../../base/time/deadlines.ts';
import { type Kernel, queueOf } from '../../kernel/kernel.ts';
import { type Consumer, FyflowTask } from '../../kernel/task.ts';
import type { TaskRun } from '../../kernel/task-run.ts';

type Step = IteratorResult<unknown, undefined>;

const DONE: Step = Object.freeze({ done: true, value: undefined });
/** A stream that nobody reads for this long may have been dropped, so it holds up neither the process nor a shutdown. */
const UNREAD_MS = 2000;

/** What `stream` returns: the values of one task, which is submitted at the first `next()`. */
export class ValueStream implements AsyncIterableIterator<unknown>, Consumer {
  isAway = false;
  readonly #kernel: Kernel;
  readonly #task: FyflowTask;
  readonly #scope: AsyncScope;
  #steps = new Deque<Step>();
  readonly #readers = new Deque<Deferred<Step>>();
  #state: 'new' | 'open' | 'ended' = 'new';
  /** What to throw once the values before it are read. */
  #failure: { error: unknown } | undefined;
  #run: TaskRun | undefined;
  #reads = 0;
  /** The reads that the producer has been told of. */
  #reported = 0;
  #watch: Deadline | undefined;

  constructor(kernel: Kernel, workerType: string, payload: unknown, options: TaskOptions | undefined) {
    const settings = checkCallSettings(options ?? {});
    if (kernel.queueFor(workerType).pool.settings.batch)
      throw new TypeError(`Pool "${workerType}" runs batches, so it cannot stream`);
    if (settings.dedupeKey !== undefined)
      throw new TypeError('stream() takes no dedupeKey, as a later caller would miss the first values');
    this.#kernel = kernel;
    this.#scope = kernel.callerScope();
    this.#task = new FyflowTask(options ?? {}, settings, workerType, payload);
    this.#task.ensureExtras().consumer = this;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<Step> {
    if (this.#state === 'new') this.#begin();
    const { state, settings } = this.#task;
    if (state === 'cancelled' || settings.signal?.aborted) this.#dropUnread();
    const step = this.#steps.shift();
    if (step !== undefined) {
      this.#noteRead();
      return Promise.resolve(step);
    }
    const reader = defer<Step>();
    this.#readers.push(reader);
    if (this.#state === 'ended') this.#finish();
    return reader.promise;
  }

  async return(): Promise<Step> {
    const wasOpen = this.#state === 'open';
    this.#steps = new Deque();
    this.#end(undefined);
    this.#failure = undefined;
    if (wasOpen) this.#kernel.cancel([this.#task], 'the loop over its stream() was left');
    return DONE;
  }

  push(value: unknown, run: TaskRun): void {
    const step: Step = { done: false, value };
    const reader = this.#readers.shift();
    this.#run = run;
    if (reader === undefined) {
      this.#steps.push(step);
      this.#watch ??= this.#watchReads();
    } else {
      reader.resolve(step);
      this.#noteRead();
    }
  }

  #begin(): void {
    this.#state = 'open';
    try {
      this.#kernel.submit(this.#task, 'called', this.#scope);
      this.#kernel.hooks.onShutdown.add(this.#onShutdown);
      this.#task.onCompletePromise().then(
        () => this.#end(undefined),
        (error) => this.#end({ error }),
      );
    } catch (error) {
      this.#end({ error });
    }
  }

  /** The task may have ended well before its signal was aborted. */
  #dropUnread(): void {
    if (this.#steps.size === 0) return;
    const { state, cause, settings } = this.#task;
    this.#steps = new Deque();
    this.#end(undefined);
    this.#failure = { error: state === 'cancelled' ? cause : this.#kernel.abortError(settings.signal?.reason) };
  }

  /** The producer hears once half of what it has sent is read, so that it is at work again before the rest is. */
  #noteRead(): void {
    const count = ++this.#reads - this.#reported;
    if (this.isAway) this.#setAway(false);
    if (count < this.#steps.size || this.#state === 'ended') return;
    this.#reported = this.#reads;
    this.#run?.host.wrapper.noteRead(this.#run, count);
  }

  #watchReads(): Deadline {
    const kernel = this.#kernel;
    const reads = this.#reads;
    const { foreground, background } = kernel.timers;
    return (kernel.lifecycle.isShuttingDown ? foreground : background).add(now() + UNREAD_MS, () => {
      this.#watch = this.#steps.size > 0 ? this.#watchReads() : undefined;
      if (this.#reads > reads) return;
      if (kernel.lifecycle.isShuttingDown) kernel.fail(this.#task, new ShutdownError('Nobody reads the stream'));
      else this.#setAway(true);
    });
  }

  /** Its timer has to keep the process alive from now on, or the shutdown would never end. */
  readonly #onShutdown = (): void => {
    this.#watch?.cancel();
    this.#watch &&= this.#watchReads();
  };

  #setAway(isAway: boolean): void {
    this.isAway = isAway;
    queueOf(this.#task).touch();
  }

  #end(failure: { error: unknown } | undefined): void {
    if (this.#state === 'ended') return;
    this.#state = 'ended';
    this.#failure = failure;
    this.#watch?.cancel();
    this.#kernel.hooks.onShutdown.delete(this.#onShutdown);
    this.#finish();
  }

  #finish(): void {
    for (let reader = this.#readers.shift(); reader; reader = this.#readers.shift()) {
      if (this.#failure) reader.reject(this.#failure.error);
      else reader.resolve(DONE);
      this.#failure = undefined;
    }
  }
}
