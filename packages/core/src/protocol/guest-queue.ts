import { now } from '../time/clock.ts';
import { afterThisStep, afterTurn } from '../time/turns.ts';
import type { WorkerInterface } from '../worker/base-worker.ts';
import { type BaseWorkerContext, TaskContext } from '../worker/context.ts';
import { isThenable } from '../worker/instance.ts';
import { Claims } from './claims.ts';
import type { Outbox } from './connection.ts';
import { cloneError, encodeError } from './error-codec.ts';
import type { GuestRun } from './guest-run.ts';
import { AT_ONCE, FAILED, type GuestMessage, type GuestSpec, ON_CLAIM, STARTED, SUCCEEDED } from './messages.ts';

/** After this much work the thread gives its timers and I/O a turn. */
const SLICE_MS = 4;
/** Waking a sleeping thread takes longer than a quick caller needs to send the next task. */
const POLL_MS = 0.1;
/** After a poll that found nothing, this many chances to poll are passed up. */
const POLL_PAUSE = 8;

/** A thread's runs: it claims them in order, keeps to its slots, and publishes each result before the next begins. */
export class GuestQueue {
  readonly running = new Map<number, GuestRun>();
  lastBegun = 0;
  isOpen = true;
  readonly #outbox: Outbox;
  readonly #instance: WorkerInterface;
  readonly #context: BaseWorkerContext;
  readonly #claims: Claims | undefined;
  readonly #slots: number;
  /** Takes one message that has already arrived. Returns false if there is none. */
  readonly #poll: (() => boolean) | undefined;
  #first: GuestRun | undefined;
  #last: GuestRun | undefined;
  #active = 0;
  /** While set, something is already going to look at the queue again. */
  #isEngaged = false;
  #sliceStart = 0;
  #pollPause = 0;

  constructor(
    outbox: Outbox,
    spec: GuestSpec,
    instance: WorkerInterface,
    context: BaseWorkerContext,
    poll: (() => boolean) | undefined,
  ) {
    this.#outbox = outbox;
    this.#instance = instance;
    this.#context = context;
    this.#claims = spec.claims && new Claims(spec.claims);
    this.#slots = spec.maxConcurrentTasks;
    this.#poll = poll;
  }

  push(run: GuestRun): void {
    if (this.#last) this.#last.next = run;
    else this.#first = run;
    this.#last = run;
  }

  /** A run that has not ended, begun or not. */
  find(serial: number): GuestRun | undefined {
    let run = this.running.get(serial) ?? this.#first;
    while (run && run.serial !== serial) run = run.next;
    return run;
  }

  pump(): void {
    if (!this.#isEngaged) this.#work(this.#announce(this.#claimNext()));
  }

  #work(first: GuestRun | undefined): void {
    for (let run = first; run !== undefined; ) run = this.#execute(run);
  }

  #claimNext(): GuestRun | undefined {
    while (this.#first !== undefined && this.#active < this.#slots && this.isOpen) {
      const run = this.#first;
      this.#first = run.next;
      run.next = undefined;
      if (this.#first === undefined) this.#last = undefined;
      if (run.admission !== ON_CLAIM || this.#claims?.claim(run.serial)) return run;
    }
    return undefined;
  }

  #announce(run: GuestRun | undefined): GuestRun | undefined {
    if (run && run.admission !== AT_ONCE) this.#outbox.write([STARTED, run.serial]);
    return run;
  }

  /** Returns the run to begin next, if this one has ended at once. */
  #execute(run: GuestRun): GuestRun | undefined {
    this.#active++;
    this.lastBegun = run.serial;
    if (this.#claims) this.#claims.lastBegun = run.serial;
    // Before the clock is read, as it may set off a garbage collection.
    const context = new TaskContext(this.#context, run);
    run.startedAt = now();
    let outcome: unknown;
    let isPending: boolean;
    try {
      outcome = this.#instance.run(run.payload, context);
      isPending = isThenable(outcome);
    } catch (error) {
      return this.#finish(run, false, error);
    }
    if (!isPending) return this.#finish(run, true, outcome);
    this.running.set(run.serial, run);
    Promise.resolve(outcome).then(
      (result) => this.#finishLater(run, true, result),
      (error) => this.#finishLater(run, false, error),
    );
    if (this.#active < this.#slots && this.#first !== undefined) this.#pumpAfter(afterThisStep);
    return undefined;
  }

  #finishLater(run: GuestRun, hasSucceeded: boolean, outcome: unknown): void {
    this.running.delete(run.serial);
    this.#work(this.#finish(run, hasSucceeded, outcome));
  }

  #finish(run: GuestRun, hasSucceeded: boolean, outcome: unknown): GuestRun | undefined {
    const time = now();
    this.#active--;
    run.hasEnded = true;
    const isSpent = time - this.#sliceStart > SLICE_MS;
    // Another run's result may be one microtask away, and must not wait behind whatever begins next.
    const goesOn = !isSpent && this.#active === 0 && !this.#isEngaged;
    const next = goesOn ? this.#claimNext() : undefined;
    this.#publish(run, hasSucceeded, outcome, time - run.startedAt, next);
    if (goesOn) return next ?? this.#pollForNext(time);
    if (isSpent) this.#pumpAfter(this.#rest);
    else if (this.#first !== undefined) this.#pumpAfter(afterThisStep);
    return undefined;
  }

  #publish(run: GuestRun, hasSucceeded: boolean, outcome: unknown, ms: number, nextRun: GuestRun | undefined): void {
    const next = nextRun && nextRun.admission !== AT_ONCE ? nextRun.serial : 0;
    let error = outcome;
    if (hasSucceeded) {
      try {
        const message: GuestMessage = [SUCCEEDED, run.serial, outcome, ms, next];
        // A thread that has nothing more to do must wake the host.
        if (run.transfer === undefined && (nextRun ?? this.#first)) this.#outbox.write(message);
        else this.#outbox.post(message, run.transfer);
        return;
      } catch (cause) {
        error = cloneError(`result of task "${run.taskId}"`, cause);
      }
    }
    this.#outbox.post([FAILED, run.serial, encodeError(error), ms, next]);
  }

  #pollForNext(since: number): GuestRun | undefined {
    if (!this.#poll || this.#pollPause-- > 0) return undefined;
    do {
      if (this.#poll()) return this.#announce(this.#claimNext());
    } while (now() - since < POLL_MS);
    this.#pollPause = POLL_PAUSE;
    return undefined;
  }

  #pumpAfter(wait: (resume: () => void) => void): void {
    if (this.#isEngaged) return;
    this.#isEngaged = true;
    wait(this.#resume);
  }

  readonly #rest = (resume: () => void): void => {
    afterTurn(() => {
      this.#sliceStart = now();
      resume();
    });
  };

  readonly #resume = (): void => {
    this.#isEngaged = false;
    if (now() - this.#sliceStart > SLICE_MS && this.#first !== undefined) this.#pumpAfter(this.#rest);
    else this.pump();
  };
}
