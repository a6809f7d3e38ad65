import { now } from '../../../base/time/clock.ts';
import { afterThisStep, afterTurn } from '../../../base/time/turns.ts';
import type { Halts } from '../../halts.ts';
import type { Run } from '../../run.ts';
import type { WorkerSpec } from '../../script/instance.ts';
import type { LifeEvents, RunEvents, WorkerWrapper, WrapperEvents } from '../../wrapper.ts';
import { decodeBatch } from '../batch-codec.ts';
import type { Claims } from '../claims.ts';
import { cloneError } from '../clone-error.ts';
import type { Connect } from '../connection.ts';
import { decodeError, encodeError } from '../error-codec.ts';
import * as tag from '../messages.ts';
import type { Outbox } from '../outbox.ts';
import { ChildCalls } from './child-calls.ts';
import { RunTable } from './run-table.ts';
import { ThreadBacklog } from './thread-backlog.ts';
import { ThreadLink } from './thread-link.ts';

/** The host's half of the thread protocol, for one worker on any runtime. Pools make these; programs do not. */
export class ThreadWrapper implements WorkerWrapper {
  readonly isKillable = true;
  readonly backlog: ThreadBacklog | undefined;
  readonly #events: LifeEvents;
  readonly #runEvents: RunEvents;
  readonly #halts: Halts;
  readonly #poolName: string;
  readonly #isBatched: boolean;
  /** Undefined if the worker could not be started. */
  readonly #link: ThreadLink | undefined;
  readonly #children: ChildCalls | undefined;
  readonly #runs = new RunTable();
  /** As the thread said when it terminated itself. */
  #lastBegun: number | undefined;
  #unreadable: unknown;
  /** Whether the thread was awake when it was last given a run. */
  #wasAwake = false;
  #isHeld = true;
  #hasExited = false;

  /** `url` is undefined for a worker that loads its own code. */
  constructor(connect: Connect, url: string | undefined, spec: WorkerSpec, events: WrapperEvents) {
    this.#events = events.life;
    this.#runEvents = events.runs;
    this.#halts = events.halts;
    this.#poolName = spec.poolName;
    this.#isBatched = spec.isBatched === true;
    try {
      this.#link = new ThreadLink(connect, spec, events.halts, {
        receive: (message, time) => this.#receive(message, time),
        onUnreadable: (error) => this.#onUnreadable(error),
        slackMs: () => this.backlog?.slackMs ?? 0,
        onExit: (error) => this.#onExit(error),
      });
      const { claims, outbox, shared } = this.#link;
      this.#children = new ChildCalls(outbox, () => this.#listen());
      this.backlog = claims && this.#createBacklog(claims, outbox);
      outbox.post([tag.INIT, { ...spec, url, shared }]);
    } catch (error) {
      const hasStarted = this.#link !== undefined;
      afterThisStep(() => (hasStarted ? events.life.onBuildFailure(cloneError('config', error)) : this.#onExit(error)));
    }
  }

  get exitsSlowly(): boolean {
    return this.#link?.connection.exitsSlowly === true;
  }

  get hasDied(): boolean {
    return this.#link?.hasDied === true;
  }

  run(run: Run): void {
    const { outbox } = this.#link as ThreadLink;
    const { transfer } = run;
    const message = this.#register(run, run.awaitsNotice ? tag.WITH_NOTICE : tag.AT_ONCE);
    this.#wasAwake = outbox.isHeeded;
    try {
      if (transfer === undefined) outbox.write(message);
      else outbox.post(message, transfer);
    } catch (error) {
      this.#failUncloneable(run, 'payload', error);
      return;
    }
    if (transfer?.length) run.hasMovedBuffers = true;
    if (run.isOnLoan) this.#listen();
  }

  awaitReply(ms: number): void {
    if (this.#wasAwake) this.#link?.reader.spin(ms);
  }

  abort(run: Run, reason: unknown): void {
    if (!this.#hasExited && this.#runs.get(run.serial))
      this.#link?.outbox.post([tag.ABORT, run.serial, encodeError(reason)]);
  }

  noteRead(run: Run, count: number): void {
    if (!this.#hasExited && this.#runs.get(run.serial)) this.#link?.outbox.write([tag.READ, run.serial, count]);
  }

  hasBegun(run: Run): boolean {
    return run.serial !== 0 && run.serial <= (this.#lastBegun ?? this.#link?.claims?.lastBegun ?? Infinity);
  }

  hasAnswered(run: Run): boolean {
    return this.#link?.messages.hasOutcomeOf(run.serial) === true;
  }

  poll(then: () => void): void {
    this.#link?.reader.drain();
    if (this.#link?.connection.pollsLate) afterTurn(then);
    else then();
  }

  flush(): void {
    this.#link?.reader.drain();
    this.#link?.messages.flush();
  }

  ping(): void {
    if (!this.#hasExited) this.#link?.outbox.write([tag.PING]);
  }

  holdProcess(isHeld: boolean): void {
    if (isHeld === this.#isHeld) return;
    this.#isHeld = isHeld;
    this.#link?.connection.holdProcess(isHeld);
  }

  stop(): void {
    this.#link?.outbox.post([tag.STOP]);
  }

  kill(): void {
    this.#link?.claims?.noteKill();
    this.#link?.connection.kill();
  }

  #createBacklog(claims: Claims, outbox: Outbox<tag.HostMessage>): ThreadBacklog {
    return new ThreadBacklog(claims, this.#runs, outbox, {
      register: (run, admission) => this.#register(run, admission),
      onClaim: (run, time) => this.#runEvents.onClaim(run, time),
      onUnsendable: (run, error) => this.#failUncloneable(run, 'payload', error),
    });
  }

  #register(run: Run, admission: tag.Admission): tag.HostMessage {
    this.#runs.add(run);
    const { serial, payload, attempt, grants, fn, meta, carrier } = run;
    const name = run.nameIn(this.#poolName);
    const bits = (run.isStream ? tag.IS_STREAM : 0) | (run.isOnLoan ? tag.IS_ON_LOAN : 0);
    if (meta ?? carrier) return [tag.RUN, serial, name, payload, attempt, admission, grants, fn, bits, meta, carrier];
    if (fn === undefined && bits === 0) return [tag.RUN, serial, name, payload, attempt, admission, grants];
    return [tag.RUN, serial, name, payload, attempt, admission, grants, fn, bits];
  }

  #failUncloneable(run: Run, what: 'payload' | 'result', error: unknown): void {
    this.backlog?.confirm(run);
    this.#runs.delete(run.serial);
    this.#endHaltBy(run.serial);
    this.#runEvents.onEnd(run, false, cloneError(`${what} of task "${run.taskId}"`, error), 0, now());
  }

  #receive(message: tag.GuestMessage, time: number): void {
    const events = this.#events;
    switch (message[0]) {
      case tag.SUCCEEDED:
      case tag.FAILED: {
        const run = this.#runs.get(message[1]);
        // The message that named it as next may have been unreadable.
        if (run?.isAhead) this.backlog?.confirm(run, time);
        if (message[0] === tag.SUCCEEDED && run?.isStream && message[2] !== (run.heard ?? 0)) this.#garble(run);
        this.#runs.delete(message[1]);
        if (message[4] === 0) this.#endHaltBy(message[1]);
        const outcome = message[0] === tag.FAILED ? decodeError(message[2]) : this.#resultOf(run, message[2]);
        if (run !== undefined) this.#runEvents.onEnd(run, message[0] === tag.SUCCEEDED, outcome, message[3], time);
        if (message[4] !== 0) this.#onStart(message[4], time);
        break;
      }
      case tag.STARTED:
        this.#onStart(message[1], time);
        break;
      case tag.VALUE: {
        const run = this.#hear(message[1], message[2]);
        run?.sink.onValue(run, message[3]);
        break;
      }
      case tag.CHILD: {
        const run = this.#hear(message[1], message[2]);
        this.#listen();
        if (run) this.#children?.start(run, message);
        else this.#children?.refuse(message[3], this.#unreadable);
        break;
      }
      case tag.CANCEL_CHILD:
        this.#children?.cancel(message[1], decodeError(message[2]));
        break;
      case tag.REPORTED:
        this.#runs.get(message[1])?.report(message[2]);
        break;
      case tag.SPAWN_LOST:
        events.onSpawnLost(this.#runs.get(message[1]) ?? message[2], message[3], message[4] && decodeError(message[4]));
        break;
      case tag.ACTIVE_RUNS:
        this.#failRunsWithLostResults(message[1], new Map(message[2]));
        break;
      case tag.PONG:
        this.#runEvents.onPong();
        break;
      case tag.SETUP_STARTED:
        events.onSetupStart();
        break;
      case tag.READY:
        events.onReady();
        break;
      case tag.BUILD_FAILED:
        events.onBuildFailure(decodeError(message[1]));
        break;
      case tag.TERMINATING:
        this.#lastBegun = message[3];
        events.onTerminate(decodeError(message[1]), message[2]);
        break;
      case tag.STOPPED:
        events.onStopped(message[1] && { error: decodeError(message[1]) });
    }
  }

  #listen(): void {
    if (this.#link?.shared) this.#link.reader.listen();
  }

  #resultOf(run: Run | undefined, sent: unknown): unknown {
    return this.#isBatched ? decodeBatch(sent) : run?.isStream ? undefined : sent;
  }

  /** The run that has sent a value or a child. It is failed if an earlier one has gone missing. */
  #hear(serial: number, sent: number): Run | undefined {
    const run = this.#runs.get(serial);
    if (run === undefined) return undefined;
    if (sent !== (run.heard ?? 0) + 1) this.#garble(run);
    run.heard = sent;
    return run;
  }

  #garble(run: Run): void {
    if (run.isCurrent) run.sink.onFault(run, cloneError(`value or child of task "${run.taskId}"`, this.#unreadable));
  }

  #endHaltBy(serial: number): void {
    if (this.#link?.claims?.isHaltedFor(serial)) this.#endHalt();
  }

  #endHalt(): void {
    const { claims, shared } = this.#link as ThreadLink;
    this.#halts.end((shared as tag.SharedMemory).halt);
    claims?.endHalt();
  }

  #onStart(serial: number, time: number): void {
    const run = this.#runs.get(serial);
    if (run?.awaitsNotice) this.#runEvents.onNotice(run, time);
    else if (run) this.backlog?.confirm(run, time);
  }

  /** A thread's stack is deeper than the host's, so it can write a value that the host cannot read. */
  #onUnreadable(error: unknown): void {
    this.#unreadable = error;
    this.#link?.outbox.post([tag.LIST_ACTIVE_RUNS]);
  }

  /** Fails the runs that the thread has ended without the host hearing of it. */
  #failRunsWithLostResults(lastBegun: number, running: Map<number, number>): void {
    for (const { serial } of this.#runs.list()) {
      const run = this.#runs.get(serial);
      if (run === undefined || serial > lastBegun) continue;
      if (running.has(serial)) this.#onStart(serial, now());
      else this.#failUncloneable(run, 'result', this.#unreadable);
      if ((running.get(serial) ?? 0) > (run.heard ?? 0)) this.#garble(run);
    }
  }

  #onExit(error: unknown): void {
    if (this.#hasExited) return;
    this.#hasExited = true;
    this.#children?.close();
    if (this.#link?.claims?.isHalted) this.#endHalt();
    if (this.#link?.shared) this.#halts.leave(this.#link.shared.halt);
    this.#events.onExit(error);
  }
}
