import type { Emitter } from '../../base/emitter.ts';
import {
  CancelledError,
  messageOf,
  type TerminationOptions,
  TimeoutError,
  toError,
  WorkerTerminationError,
} from '../../base/errors.ts';
import type { SpawnTaskConfig } from '../../base/options/task-options.ts';
import { Alarm } from '../../base/time/alarm.ts';
import { now } from '../../base/time/clock.ts';
import { afterThisStep } from '../../base/time/turns.ts';
import type { Halts } from '../halts.ts';
import type { Run } from '../run.ts';
import type { Launch, LifeEvents, WorkerWrapper } from '../wrapper.ts';
import type { Place } from './place.ts';
import type { Lease, PoolClient } from './pool-client.ts';
import type { WorkerEventDetail, WorkerKind, WorkerManagerEvents } from './pool-events.ts';
import type { PoolSettings } from './pool-options.ts';
import { RunSlots, type SlotsOwner } from './run-slots.ts';
import type { Failure } from './supervisor.ts';
import type { ThreadParts } from './thread-parts.ts';

/** A killed thread that has not exited by then is stuck in a native call, and its tasks should not wait for it. */
const EXIT_WAIT_MS = 1000;

/** Only a `ready` worker is given runs. It moves forward through these, but for `stay`. */
type Phase = 'starting' | 'ready' | 'retiring' | 'stopping' | 'killed' | 'exited';

/** The pool that a worker belongs to. */
export interface WorkerOwner {
  readonly name: string;
  readonly kind: WorkerKind;
  readonly settings: PoolSettings;
  readonly events: Emitter<WorkerManagerEvents>;
  readonly client: PoolClient | undefined;
  readonly halts: Halts | undefined;
  readonly threadParts: ThreadParts | undefined;
  /** Whether it has more ready workers than it has to keep. */
  readonly hasSpareWorker: boolean;
  /** With a place, only its slots have. */
  changed(place?: Place): void;
  onCompletion(executionMs: number): void;
  onWorkerPhase(worker: WorkerInstance, previous: Phase): void;
  onWorkerReady(worker: WorkerInstance): void;
  /** Does the bookkeeping, and returns the step that tells listeners. */
  onWorkerFailure(worker: WorkerInstance, failure: Failure): () => void;
  onWorkerGone(worker: WorkerInstance): void;
}

/** The life of one worker, from its build to its exit. */
export class WorkerInstance implements LifeEvents, SlotsOwner {
  readonly workerId: string;
  readonly place: Place;
  readonly wrapper: WorkerWrapper;
  readonly slots: RunSlots;
  readonly lease: Lease | undefined;
  /** The supervisor's, when it was built. */
  readonly epoch: number;
  readonly launchedAt: number = now();
  phase: Phase = 'starting';
  /** When it entered its phase. */
  phaseAt: number = this.launchedAt;
  /** Told to retire while it was starting. */
  isUnwanted = false;
  readonly #pool: WorkerOwner;
  /** The time limit of the phase. */
  readonly #limit = new Alarm(true);
  readonly #idle = new Alarm(false);
  #isOnlyYielding = false;
  #setupAt = 0;
  #setupDeadline = Infinity;

  constructor(pool: WorkerOwner, launch: Launch, place: Place, epoch: number, lease: Lease | undefined) {
    this.#pool = pool;
    this.workerId = place.id;
    this.place = place;
    this.lease = lease;
    this.epoch = epoch;
    const { maxConcurrentTasks, setupTimeoutMs, batch } = pool.settings;
    const grants = lease?.grants() ?? {};
    const spec = {
      poolName: pool.name,
      workerId: place.id,
      config: place.config,
      grants,
      maxConcurrentTasks,
      isBatched: batch !== undefined,
    };
    this.slots = new RunSlots(
      this,
      pool.settings,
      (runs) => launch(spec, { life: this, runs, halts: pool.halts as Halts }),
      pool.threadParts,
    );
    this.wrapper = this.slots.wrapper;
    this.#limitSetup(setupTimeoutMs);
  }

  get isWorking(): boolean {
    return this.phase === 'ready' || this.phase === 'retiring';
  }

  describe(): WorkerEventDetail {
    return { workerId: this.workerId, workerType: this.#pool.kind, timestamp: Date.now() };
  }

  /** Tears the worker down once its runs have ended. With a grace, those that outlast it are requeued. */
  retire(graceMs?: number): void {
    this.#isOnlyYielding = false;
    if (this.phase === 'starting') {
      this.isUnwanted = true;
      if (graceMs !== undefined) this.#limitSetup(graceMs);
      return;
    }
    if (this.phase === 'ready') this.#enter('retiring');
    if (this.phase !== 'retiring') return;
    if (graceMs !== undefined) this.#limit.setIn(graceMs, () => this.#endRetirement());
    this.slots.recall();
    if (this.phase === 'retiring' && this.slots.load === 0) this.#stop();
  }

  /** Retires a ready worker in a way that `stay` can undo. */
  yield(): void {
    if (this.phase !== 'ready') return;
    this.retire();
    this.#isOnlyYielding = true;
  }

  stay(): void {
    if (this.phase === 'retiring' && this.#isOnlyYielding) this.#enter('ready');
  }

  kill(): void {
    if (this.phase === 'killed' || this.phase === 'exited') return;
    this.#enter('killed');
    this.slots.recall();
    // Its other runs wait for the exit, so that one which finishes meanwhile is not run again.
    if (this.wrapper.isKillable) this.#limit.setIn(EXIT_WAIT_MS, () => this.#giveUpOnExit());
    this.wrapper.kill();
    if (!this.wrapper.isKillable) this.#giveUpOnExit();
  }

  onLighter(): void {
    if (this.slots.load === 0) this.#onEmpty();
    this.#pool.changed(this.place);
  }

  onCompletion(hasSucceeded: boolean, outcome: unknown, executionMs: number): void {
    this.place.noteCompletion(hasSucceeded ? undefined : messageOf(outcome));
    this.#pool.onCompletion(executionMs);
  }

  onTimeout(error: Error): void {
    this.place.noteError(error.message);
  }

  onAbandoned(run: Run, isAbandoned: boolean): void {
    this.place.abandoned[isAbandoned ? 'add' : 'delete'](run);
  }

  onSetupStart(): void {
    if (this.phase !== 'starting') return;
    this.#setupAt = now();
    this.#pool.events.emit('worker.setup.started', this.describe());
  }

  onReady(): void {
    if (this.phase !== 'starting') return;
    const { events } = this.#pool;
    this.#enter('ready');
    const time = this.phaseAt;
    this.slots.noteReady(time);
    this.#pool.onWorkerReady(this);
    events.emit('worker.setup.completed', { ...this.describe(), duration: time - this.#setupAt });
    events.emit('worker.initialization.completed', { ...this.describe(), duration: time - this.launchedAt });
    if (this.isUnwanted) this.retire();
    else this.#onEmpty();
  }

  onBuildFailure(thrown: unknown, metadata: TerminationOptions = {}): void {
    if (this.phase !== 'starting') return;
    const error = toError(thrown);
    const announce = this.#pool.onWorkerFailure(this, { error, blame: 'build', metadata });
    this.kill();
    this.#pool.client?.onBuildFailure(error);
    this.#pool.events.emit('worker.initialization.failed', { ...this.describe(), error });
    announce();
  }

  onSpawnLost(parent: Run | string, config: SpawnTaskConfig, error?: unknown): void {
    this.#pool.client?.onSpawnLost(parent, config, error);
  }

  onTerminate(thrown: unknown, metadata: TerminationOptions): void {
    const cause = toError(thrown);
    if (this.phase === 'starting') this.onBuildFailure(cause, metadata);
    if (!this.isWorking) return;
    const error = new WorkerTerminationError(cause.message, metadata, { cause });
    this.#enter('stopping');
    this.#die({ error: cause, blame: 'worker', metadata }, () => {
      this.slots.loseAll('terminated', error, false);
      this.#pool.events.emit('worker.self_terminated', { workerId: this.workerId, metadata, timestamp: Date.now() });
    });
    this.#stop();
  }

  onStopped(failure?: { error: unknown }): void {
    if (this.phase !== 'stopping') return;
    const duration = now() - this.phaseAt;
    if (failure)
      this.#pool.events.emit('worker.teardown.failed', { ...this.describe(), error: toError(failure.error) });
    else this.#pool.events.emit('worker.teardown.completed', { ...this.describe(), duration });
    this.kill();
  }

  onExit(thrown: unknown): void {
    const { phase } = this;
    if (phase === 'exited') return;
    if (phase === 'starting') this.onBuildFailure(thrown);
    else if (phase === 'stopping') this.onStopped({ error: thrown });
    this.#enter('exited');
    if (phase === 'ready' || phase === 'retiring') {
      const error = toError(thrown);
      const begun = this.slots.begun();
      const verdict = this.#pool.client?.judgeDeath(begun.filter((run) => run.isCurrent)) ?? { blame: 'worker' };
      this.#die({ error, ...verdict, metadata: { canRestart: true } }, () =>
        this.slots.loseAll(begun.length === 1 ? 'crashed alone' : 'crashed', error, true),
      );
    } else this.#displaceRuns();
    this.lease?.release(now() - this.launchedAt);
    this.#pool.onWorkerGone(this);
  }

  #onEmpty(): void {
    const { idleTimeout } = this.#pool.settings;
    if (this.phase === 'retiring') this.#stop();
    else if (this.phase === 'ready' && idleTimeout > 0 && !this.#idle.isSet) {
      // Set once and checked when it rings, since a busy worker empties after every task.
      this.#idle.setAt(this.slots.activeAt + idleTimeout, () => {
        if (this.slots.load > 0) return;
        if (now() < this.slots.activeAt + idleTimeout) this.#onEmpty();
        else if (this.#pool.hasSpareWorker) this.retire();
      });
    }
  }

  #enter(phase: Phase): void {
    const previous = this.phase;
    this.phase = phase;
    this.phaseAt = now();
    this.#limit.clear();
    this.#idle.clear();
    this.#pool.onWorkerPhase(this, previous);
  }

  #limitSetup(ms: number): void {
    this.#setupDeadline = Math.min(now() + ms, this.#setupDeadline);
    this.#limit.setAt(this.#setupDeadline, () => {
      const waited = Math.round(now() - this.launchedAt);
      this.onBuildFailure(
        new TimeoutError(`Worker ${this.workerId} was not set up after ${waited} ms (setupTimeoutMs)`),
      );
    });
  }

  #die(failure: Failure, loseRuns: () => void): void {
    const announce = this.#pool.onWorkerFailure(this, failure);
    loseRuns();
    const { error, metadata } = failure;
    this.#pool.events.emit('worker.failed', { workerId: this.workerId, error, timestamp: Date.now(), metadata });
    announce();
  }

  #displaceRuns(): void {
    if (this.slots.isEmpty) return;
    this.slots.loseAll('displaced', new CancelledError(`Worker ${this.workerId} was stopped`), this.phase === 'exited');
  }

  #endRetirement(): void {
    if (this.wrapper.isKillable) this.kill();
    else this.#displaceRuns();
  }

  #stop(): void {
    const { teardownTimeoutMs } = this.#pool.settings;
    this.#enter('stopping');
    this.#limit.setIn(teardownTimeoutMs, () => {
      this.onStopped({
        error: new TimeoutError(`teardown() did not end in ${teardownTimeoutMs} ms (teardownTimeoutMs)`),
      });
    });
    this.wrapper.holdProcess(true);
    // Its last run may not have been settled yet, and listeners come after the bookkeeping.
    afterThisStep(() => {
      if (this.phase !== 'stopping') return;
      this.wrapper.stop();
      this.#pool.events.emit('worker.teardown.started', this.describe());
    });
  }

  /** Stops waiting for a worker that will not exit. What it holds stays held until it does. */
  #giveUpOnExit(): void {
    this.wrapper.flush();
    if (this.phase === 'exited') return;
    this.wrapper.holdProcess(false);
    this.#displaceRuns();
    this.#pool.onWorkerGone(this);
    this.slots.abandonAll();
    if (this.wrapper.isKillable && !this.wrapper.exitsSlowly) this.#pool.client?.onWorkerStuck(this.workerId);
  }
}
