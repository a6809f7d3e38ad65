import { ignore } from '../base/deferred.ts';
import { now } from '../base/time/clock.ts';
import type { Run } from './run.ts';
import { controllerOf } from './script/abortable.ts';
import type { WorkerClass, WorkerInterface } from './script/base-worker.ts';
import { type BaseWorkerContext, TaskContext } from './script/context.ts';
import { entryOf, resultOf } from './script/entry.ts';
import { construct, createWorkerContext, isThenable, type WorkerSpec } from './script/instance.ts';
import { Producer } from './script/producer.ts';
import type { LifeEvents, RunEvents, WorkerWrapper, WrapperEvents } from './wrapper.ts';

/** The two callbacks for one pending run. They are used again, as they would be a third of a task's garbage. */
interface Awaiter {
  run: Run | undefined;
  onResult(result: unknown): void;
  onError(error: unknown): void;
}

/** A worker instance on the scheduler's own event loop. Pools make these; programs do not. */
export class InlineWrapper implements WorkerWrapper {
  readonly isKillable = false;
  readonly exitsSlowly = false;
  readonly hasDied = false;
  readonly backlog = undefined;
  readonly #events: LifeEvents;
  readonly #runEvents: RunEvents;
  readonly #context: BaseWorkerContext;
  readonly #spareAwaiters: Awaiter[] = [];
  readonly #producers = new WeakMap<Run, Producer>();
  #instance: WorkerInterface | undefined;
  #active = 0;
  #state: 'live' | 'killed' | 'exited' = 'live';

  constructor(load: () => WorkerClass | Promise<WorkerClass>, spec: WorkerSpec, events: WrapperEvents) {
    this.#events = events.life;
    this.#runEvents = events.runs;
    this.#context = createWorkerContext(spec, (error, metadata) => events.life.onTerminate(error, metadata));
    this.#build(load, spec);
  }

  run(run: Run): void {
    const instance = this.#instance as WorkerInterface;
    let outcome: unknown;
    let pending: Promise<unknown> | undefined;
    let hasSucceeded = true;
    this.#active++;
    try {
      outcome = run.scope.runInAsyncScope(
        (run.call as WorkerInterface['run']) ?? entryOf(instance, run),
        instance,
        run.payload,
        new TaskContext(this.#context, run),
      );
      if (run.isStream) pending = this.#stream(run, outcome);
      else if (isThenable(outcome)) pending = Promise.resolve(outcome);
    } catch (error) {
      outcome = error;
      hasSucceeded = false;
    }
    // A garbage collection may have come between our clock read and the task's first line, and no window may open early.
    if (run.isTimed) run.sink.onRealStart(run, now());
    if (pending === undefined) this.#end(run, hasSucceeded, outcome);
    else {
      const awaiter = this.#spareAwaiters.pop() ?? this.#createAwaiter();
      awaiter.run = run;
      pending.then(awaiter.onResult, awaiter.onError);
    }
  }

  abort(run: Run, reason: unknown): void {
    controllerOf(run).abort(reason);
  }

  noteRead(run: Run, count: number): void {
    this.#producers.get(run)?.noteRead(count);
  }

  hasBegun(): boolean {
    return true;
  }

  hasAnswered(): boolean {
    return false;
  }

  poll(then: () => void): void {
    then();
  }

  flush(): void {}

  holdProcess(): void {}

  stop(): void {
    this.#teardown().then(
      () => this.#events.onStopped(),
      (error) => this.#events.onStopped({ error }),
    );
  }

  kill(): void {
    if (this.#state === 'live') this.#state = 'killed';
    this.#exitIfDone();
  }

  async #build(load: () => WorkerClass | Promise<WorkerClass>, spec: WorkerSpec): Promise<void> {
    try {
      const Worker = await load();
      if (this.#state !== 'live') return;
      this.#instance = construct(Worker, spec, this.#context);
      this.#events.onSetupStart();
      await this.#instance.setup?.();
    } catch (error) {
      return this.#events.onBuildFailure(error);
    }
    // A setup that ends after the pool gave up on it has still opened something.
    if (this.#state === 'live') this.#events.onReady();
    else this.#teardown().catch(ignore);
  }

  /** Never inside the caller's step, which may be the worker's own `terminateWithError`. */
  async #teardown(): Promise<void> {
    await undefined;
    await this.#instance?.teardown?.();
  }

  #stream(run: Run, outcome: unknown): Promise<void> {
    const producer = new Producer((value) => run.sink.onValue(run, value), controllerOf(run).signal);
    this.#producers.set(run, producer);
    return run.scope.runInAsyncScope(producer.run, producer, outcome);
  }

  #createAwaiter(): Awaiter {
    const end = (hasSucceeded: boolean, outcome: unknown): void => {
      const run = awaiter.run as Run;
      awaiter.run = undefined;
      this.#spareAwaiters.push(awaiter);
      this.#end(run, hasSucceeded, outcome);
    };
    const awaiter: Awaiter = {
      run: undefined,
      onResult: (result) => end(true, result),
      onError: (error) => end(false, error),
    };
    return awaiter;
  }

  #end(run: Run, hasReturned: boolean, returned: unknown): void {
    let hasSucceeded = hasReturned;
    let outcome = returned;
    try {
      if (hasReturned && typeof returned === 'object' && returned !== null) outcome = resultOf(returned, run);
    } catch (error) {
      hasSucceeded = false;
      outcome = error;
    }
    const time = now();
    this.#active--;
    this.#runEvents.onEnd(run, hasSucceeded, outcome, time - (run.startedAt as number), time);
    this.#exitIfDone();
  }

  #exitIfDone(): void {
    if (this.#state !== 'killed' || this.#active > 0) return;
    this.#state = 'exited';
    this.#events.onExit(undefined);
  }
}
