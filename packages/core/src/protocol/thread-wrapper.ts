import type { Run } from '../pools/run.ts';
import type { WorkerWrapper, WrapperEvents } from '../pools/wrapper.ts';
import { now } from '../time/clock.ts';
import { afterThisStep } from '../time/turns.ts';
import type { WorkerSpec } from '../worker/instance.ts';
import { Claims } from './claims.ts';
import type { Connect, Connection } from './connection.ts';
import { cloneError, decodeError, encodeError } from './error-codec.ts';
import * as tag from './messages.ts';
import { RunTable } from './run-table.ts';
import { ThreadBacklog } from './thread-backlog.ts';

/** Messages to take on one wake-up. A task that reports without pause must not keep the host for ever. */
const LONGEST_DRAIN = 2048;

/** The host's half of the thread protocol, for one worker on any runtime. Pools make these; programs do not. */
export class ThreadWrapper implements WorkerWrapper {
  readonly isKillable = true;
  readonly backlog: ThreadBacklog | undefined;
  readonly #events: WrapperEvents;
  readonly #poolName: string;
  /** Undefined if the worker could not be started. */
  readonly #connection: Connection | undefined;
  readonly #claims: Claims | undefined;
  readonly #runs = new RunTable();
  /** As the thread said when it terminated itself. */
  #lastBegun: number | undefined;
  #unreadable: unknown;
  #isHeld = true;
  #hasExited = false;

  /** `url` is undefined for a worker that loads its own code. */
  constructor(connect: Connect, url: string | undefined, spec: WorkerSpec, events: WrapperEvents) {
    this.#events = events;
    this.#poolName = spec.poolName;
    try {
      this.#connection = connect(spec, {
        onMessage: (message) => {
          this.#receive(message);
          this.drain();
        },
        onMessageError: (error) => this.#onMessageError(error),
        onExit: (error) => this.#onExit(error),
      });
      this.#claims = this.#connection.sharesMemory ? new Claims() : undefined;
      this.backlog = this.#claims && this.#createBacklog(this.#claims);
      this.#connection.send([tag.INIT, { ...spec, url, claims: this.#claims?.buffer }]);
    } catch (error) {
      const hasStarted = this.#connection !== undefined;
      afterThisStep(() => (hasStarted ? events.onBuildFailure(cloneError('config', error)) : this.#onExit(error)));
    }
  }

  run(run: Run): void {
    const { payload, settings } = run.task;
    this.backlog?.post();
    const name = this.#enrol(run);
    try {
      this.#connection?.send(
        [tag.RUN, run.serial, name, payload, run.attempt, run.awaitsNotice, run.grants],
        settings.transfer,
      );
    } catch (error) {
      this.#failUncloneable(run, 'payload', error);
      return;
    }
    if (settings.transfer?.length) run.task.extend().hasMovedBuffers = true;
  }

  abort(run: Run, reason: unknown): void {
    if (!this.#hasExited && this.#runs.get(run.serial))
      this.#connection?.send([tag.ABORT, run.serial, encodeError(reason)]);
  }

  hasBegun(run: Run): boolean {
    return run.serial !== 0 && run.serial <= (this.#lastBegun ?? this.#claims?.lastBegun ?? Infinity);
  }

  drain(most = LONGEST_DRAIN): void {
    for (let left = most; left > 0 && !this.#hasExited; left--) {
      let message: tag.GuestMessage | undefined;
      try {
        message = this.#connection?.poll();
      } catch (error) {
        this.#onMessageError(error);
        continue;
      }
      if (message === undefined) return;
      this.#receive(message);
    }
  }

  holdProcess(isHeld: boolean): void {
    if (isHeld === this.#isHeld) return;
    this.#isHeld = isHeld;
    this.#connection?.holdProcess(isHeld);
  }

  stop(): void {
    this.#connection?.send([tag.STOP]);
  }

  kill(): void {
    this.#connection?.kill();
  }

  #createBacklog(claims: Claims): ThreadBacklog {
    return new ThreadBacklog(claims, this.#runs, {
      enrol: (run) => this.#enrol(run),
      send: (message) => this.#connection?.send(message),
      onStart: (run) => this.#events.onRunStart(run),
      onUnsendable: (run, error) => this.#failUncloneable(run, 'payload', error),
    });
  }

  #enrol(run: Run): tag.TaskName {
    const { task } = run;
    this.#runs.add(run);
    return task.id === '' && task.workerType === this.#poolName ? task.serial : task.named().id;
  }

  #failUncloneable(run: Run, what: 'payload' | 'result', error: unknown): void {
    this.backlog?.confirm(run);
    this.#runs.delete(run.serial);
    this.#events.onRunEnd(run, false, cloneError(`${what} of task "${run.taskId}"`, error), 0, now());
  }

  #receive(message: tag.GuestMessage): void {
    const events = this.#events;
    if (this.#hasExited) return;
    switch (message[0]) {
      case tag.SUCCEEDED:
      case tag.FAILED: {
        const run = this.#runs.get(message[1]);
        const hasSucceeded = message[0] === tag.SUCCEEDED;
        // The message that named it as next may have been unreadable.
        if (run?.isAhead) this.backlog?.confirm(run);
        this.#runs.delete(message[1]);
        if (run)
          events.onRunEnd(
            run,
            hasSucceeded,
            message[0] === tag.FAILED ? decodeError(message[2]) : message[2],
            message[3],
            now(),
          );
        if (message[4] !== 0) this.#onStart(message[4]);
        break;
      }
      case tag.STARTED:
        this.#onStart(message[1]);
        break;
      case tag.REPORTED:
        this.#runs.get(message[1])?.report(message[2]);
        break;
      case tag.SPAWN_LOST:
        events.onSpawnLost(this.#runs.get(message[1]) ?? message[2], message[3], message[4] && decodeError(message[4]));
        break;
      case tag.STOCK:
        this.#failUnheard(message[1], message[2]);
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

  #onStart(serial: number): void {
    const run = this.#runs.get(serial);
    if (run?.awaitsNotice) this.#events.onRunStart(run);
    else if (run) this.backlog?.confirm(run);
  }

  /** A thread's stack is deeper than the host's, so it can write a value that the host cannot read. */
  #onMessageError(error: unknown): void {
    this.#unreadable = error;
    this.#connection?.send([tag.TAKE_STOCK]);
  }

  /** Fails the runs that the thread has ended without the host hearing of it. */
  #failUnheard(lastBegun: number, running: number[]): void {
    for (const { serial } of this.#runs.list()) {
      if (serial > lastBegun) return;
      const run = this.#runs.get(serial);
      if (running.includes(serial)) this.#onStart(serial);
      else if (run) this.#failUncloneable(run, 'result', this.#unreadable);
    }
  }

  #onExit(error: unknown): void {
    this.drain(Infinity);
    if (this.#hasExited) return;
    this.#hasExited = true;
    this.#events.onExit(error);
  }
}
