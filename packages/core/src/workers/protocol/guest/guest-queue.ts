import { RetryAfterError } from '../../../base/errors.ts';
import { inContext } from '../../../base/propagation.ts';
import { Deque } from '../../../base/structures/deque.ts';
import { now } from '../../../base/time/clock.ts';
import { afterThisStep, afterTurn } from '../../../base/time/turns.ts';
import type { Halt } from '../../halts.ts';
import type { WorkerInterface } from '../../script/base-worker.ts';
import { type BaseWorkerContext, TaskContext } from '../../script/context.ts';
import { entryOf, resultOf } from '../../script/entry.ts';
import { isThenable } from '../../script/instance.ts';
import { encodeBatch } from '../batch-codec.ts';
import { Claims } from '../claims.ts';
import { cloneError } from '../clone-error.ts';
import { encodeError } from '../error-codec.ts';
import type { Inbox } from '../inbox.ts';
import { type Listened, Listener } from '../listener.ts';
import {
  AT_ONCE,
  FAILED,
  type GuestMessage,
  type GuestSpec,
  type HostMessage,
  IS_ON_LOAN,
  IS_STREAM,
  ON_CLAIM,
  PONG,
  STARTED,
  SUCCEEDED,
  WITH_NOTICE,
} from '../messages.ts';
import type { Outbox } from '../outbox.ts';
import { ASLEEP, type Attention, COMING, POLLING } from '../ring.ts';
import type { GuestCalls } from './guest-calls.ts';
import type { GuestHome, GuestRun } from './guest-run.ts';

/** After this much work the thread gives its timers and I/O a turn. */
const SLICE_MS = 4;
/** Waking a sleeping thread takes longer than a quick caller needs to send the next task. */
const POLL_MS = 0.1;
/** After each poll in a row that found nothing, twice as many chances to poll are passed up, and at most this many. */
const LONGEST_POLL_PAUSE = 32;

/** The host arms a timeout or reopens a group on a notice, so that cannot wait for its next visit. */
function urgencyBefore(run: GuestRun): Attention {
  return run.admission === WITH_NOTICE ? POLLING : COMING;
}

/** A thread's runs: it claims them in order, keeps to its slots, and publishes each result before the next begins. */
export class GuestQueue implements Listened {
  readonly running = new Map<number, GuestRun>();
  lastBegun = 0;
  isOpen = true;
  readonly #outbox: Outbox<GuestMessage>;
  readonly #inbox: Inbox<HostMessage>;
  readonly #calls: GuestCalls;
  readonly #instance: WorkerInterface;
  readonly #context: BaseWorkerContext;
  readonly #claims: Claims | undefined;
  readonly #halt: Halt | undefined;
  readonly #slots: number;
  readonly #isBatched: boolean;
  readonly #listener = new Listener();
  readonly #waiting = new Deque<GuestRun>();
  #active = 0;
  /** The runs, waiting or active, that have the slot of an ancestor. The host keeps count of those slots. */
  #waitingOnLoan = 0;
  #activeOnLoan = 0;
  /** While set, something is already going to look at the queue again. */
  #isPumpScheduled = false;
  #mayBeHalted = false;
  #sliceStart = 0;
  #pollPause = 0;
  #nextPollPause = 0;

  constructor(
    { outbox, inbox, calls }: GuestHome,
    spec: GuestSpec,
    instance: WorkerInterface,
    context: BaseWorkerContext,
  ) {
    this.#outbox = outbox;
    this.#inbox = inbox;
    this.#calls = calls;
    if (spec.shared) calls.onTraffic = () => this.#listener.add(this);
    this.#instance = instance;
    this.#context = context;
    this.#claims = spec.shared && new Claims(spec.shared.claims);
    this.#halt = spec.shared?.halt;
    this.#isBatched = spec.isBatched === true;
    this.#slots = spec.maxConcurrentTasks;
  }

  push(run: GuestRun): void {
    this.#waiting.push(run);
    if (run.bits & IS_ON_LOAN) this.#waitingOnLoan++;
  }

  /** A run that has not ended, begun or not. */
  find(serial: number): GuestRun | undefined {
    return this.running.get(serial) ?? [...this.#waiting].find((run) => run.serial === serial);
  }

  /** On a later turn, and after every run that can begin has, so a run that blocks the thread holds the answer back. */
  answerPing(): void {
    afterTurn(() => (this.#canBegin() ? this.answerPing() : this.#outbox.write([PONG], POLLING)));
  }

  pump(): void {
    if (!this.#isPumpScheduled) this.#work(this.#announce(this.#claimNext()));
  }

  look(): boolean {
    const hasNews = this.#inbox.look();
    if (hasNews) this.pump();
    return hasNews;
  }

  leave(): void {
    this.#work(undefined);
  }

  #work(first: GuestRun | undefined): void {
    for (let run = first; run !== undefined; ) run = this.#execute(run);
    if (this.#isPumpScheduled || this.#listener.has(this)) return;
    // It goes back to its event loop, where only the port can wake it.
    this.#inbox.attend(ASLEEP);
    this.#inbox.readRing();
    if (this.#canBegin()) this.#pumpAfter(afterThisStep);
  }

  #hasWaiting(): boolean {
    if (this.#waiting.size === 0) this.#inbox.readRing();
    return this.#waiting.size > 0;
  }

  #canBegin(): boolean {
    if (this.#active - this.#activeOnLoan < this.#slots) return this.isOpen && this.#hasWaiting();
    return this.#waitingOnLoan > 0 && this.isOpen;
  }

  /** Whether all that has begun can only go on at the host's word. */
  get #isIdle(): boolean {
    return this.#active === this.#calls.waiting;
  }

  #claimNext(): GuestRun | undefined {
    while (this.#canBegin()) {
      const run = this.#waiting.shift() as GuestRun;
      if (run.bits & IS_ON_LOAN) this.#waitingOnLoan--;
      if (run.admission === ON_CLAIM ? this.#claim(run) : !this.#claims?.isKilled) return run;
    }
    return undefined;
  }

  #claim({ serial }: GuestRun): boolean {
    if (this.#mayBeHalted) this.#mayBeHalted = this.#claims?.isHalted === true;
    if (this.#mayBeHalted || this.#halt === undefined || Atomics.load(this.#halt.word, 0) !== 0) return false;
    return this.#claims?.claim(serial) === true;
  }

  #announce(run: GuestRun | undefined): GuestRun | undefined {
    if (run && run.admission !== AT_ONCE) this.#outbox.write([STARTED, run.serial], urgencyBefore(run));
    return run;
  }

  /** Returns the run to begin next, if this one has ended at once. */
  #execute(run: GuestRun): GuestRun | undefined {
    this.#active++;
    if (run.bits & IS_ON_LOAN) this.#activeOnLoan++;
    this.lastBegun = run.serial;
    if (this.#claims) this.#claims.lastBegun = run.serial;
    // Before the clock is read, as it may set off a garbage collection.
    const context = new TaskContext(this.#context, run);
    run.startedAt = now();
    let outcome: unknown;
    let pending: Promise<unknown> | undefined;
    try {
      outcome = run.carrier === undefined ? this.#call(run, context) : this.#callInContext(run, context);
      if (isThenable(outcome)) pending = Promise.resolve(outcome);
    } catch (error) {
      return this.#finish(run, false, error);
    }
    if (pending === undefined) return this.#finish(run, true, outcome);
    this.running.set(run.serial, run);
    pending.then(
      (result) => this.#finishLater(run, true, result),
      (error) => this.#finishLater(run, false, error),
    );
    return undefined;
  }

  #call(run: GuestRun, context: TaskContext): unknown {
    const outcome = entryOf(this.#instance, run).call(this.#instance, run.payload, context);
    return run.bits & IS_STREAM ? run.stream(outcome) : outcome;
  }

  /** Apart, so that other runs make no closure. */
  #callInContext(run: GuestRun, context: TaskContext): unknown {
    return inContext(run.carrier, () => this.#call(run, context));
  }

  #finishLater(run: GuestRun, hasSucceeded: boolean, outcome: unknown): void {
    this.running.delete(run.serial);
    this.#work(this.#finish(run, hasSucceeded, outcome));
  }

  #finish(run: GuestRun, hasSucceeded: boolean, outcome: unknown): GuestRun | undefined {
    const time = now();
    this.#active--;
    if (run.bits & IS_ON_LOAN) this.#activeOnLoan--;
    if (run.openCalls > 0) this.#calls.waiting--;
    run.hasEnded = true;
    if (this.#slots === 1 && (run.hasAmendedGroup || (!hasSucceeded && outcome instanceof RetryAfterError))) {
      this.#haltPool(run);
    }
    const isSpent = time - this.#sliceStart > SLICE_MS;
    // Another run's result may be one microtask away, and must not wait behind whatever begins next.
    const continuesAtOnce = !isSpent && this.#isIdle && !this.#isPumpScheduled;
    const next = continuesAtOnce ? this.#claimNext() : undefined;
    this.#publish(run, hasSucceeded, outcome, time - run.startedAt, next);
    if (run.bits & IS_ON_LOAN) this.#calls.onTraffic();
    if (continuesAtOnce) return next ?? (this.#listener.has(this) ? undefined : this.#pollForNext());
    if (isSpent) this.#pumpAfter(this.#rest);
    return undefined;
  }

  #haltPool({ serial }: GuestRun): void {
    if (this.#halt === undefined) return;
    this.#mayBeHalted = true;
    this.#claims?.haltFor(serial);
    Atomics.or(this.#halt.word, 0, this.#halt.bit);
  }

  #publish(run: GuestRun, hasSucceeded: boolean, outcome: unknown, ms: number, nextRun: GuestRun | undefined): void {
    const next = nextRun && nextRun.admission !== AT_ONCE ? nextRun.serial : 0;
    let error = outcome;
    if (hasSucceeded) {
      try {
        const result = typeof outcome === 'object' && outcome !== null ? resultOf(outcome, run) : outcome;
        this.#send(run, [SUCCEEDED, run.serial, this.#isBatched ? encodeBatch(result) : result, ms, next], nextRun);
        return;
      } catch (thrown) {
        error = thrown;
      }
    }
    this.#outbox.post([FAILED, run.serial, encodeError(error), ms, next]);
  }

  #send(run: GuestRun, message: GuestMessage, nextRun: GuestRun | undefined): void {
    try {
      if (run.transfer !== undefined) this.#outbox.post(message, run.transfer);
      else if (nextRun) this.#outbox.write(message, urgencyBefore(nextRun));
      // A thread that has nothing more to do cannot wait for the host's next visit.
      else this.#outbox.write(message, this.#hasWaiting() ? COMING : POLLING);
    } catch (cause) {
      throw cloneError(`result of task "${run.taskId}"`, cause);
    }
  }

  #pollForNext(): GuestRun | undefined {
    if (this.#pollPause-- > 0) return undefined;
    const hasFound = this.#inbox.spin(POLL_MS);
    this.#pollPause = hasFound ? 0 : this.#nextPollPause;
    this.#nextPollPause = hasFound ? 0 : Math.min(2 * this.#pollPause + 1, LONGEST_POLL_PAUSE);
    return this.#announce(this.#claimNext());
  }

  #pumpAfter(wait: (resume: () => void) => void): void {
    if (this.#isPumpScheduled) return;
    this.#isPumpScheduled = true;
    wait(this.#resume);
  }

  readonly #rest = (resume: () => void): void => {
    afterTurn(() => {
      this.#sliceStart = now();
      resume();
    });
  };

  readonly #resume = (): void => {
    this.#isPumpScheduled = false;
    if (now() - this.#sliceStart > SLICE_MS && this.#hasWaiting()) this.#pumpAfter(this.#rest);
    else this.pump();
  };
}
