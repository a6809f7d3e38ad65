import {
  CancelledError,
  type TerminationOptions,
  TimeoutError,
  toError,
  WorkerTerminationError,
} from '../../base/errors.ts';
import type { SpawnTaskConfig } from '../../base/options/task-options.ts';
import { Alarm } from '../../base/time/alarm.ts';
import { now } from '../../base/time/clock.ts';
import { afterThisStep } from '../../base/time/turns.ts';
import type { Permits } from '../../dispatch/permits.ts';
import type { Run } from '../../runs/run.ts';
import type { WorkerWrapper, WrapperEvents } from '../wrapper.ts';
import type { Place } from './place.ts';
import type { Pool } from './pool.ts';
import type { WorkerEventDetail } from './pool-events.ts';
import { Slots } from './slots.ts';
import type { Failure } from './supervisor.ts';

/** A killed thread that has not exited by then is stuck in a native call, and its tasks should not wait for it. */
const EXIT_WAIT_MS = 1000;

/** A worker only moves forward through these. Only a `ready` one is given tasks. */
type Phase = 'starting' | 'ready' | 'retiring' | 'stopping' | 'killed' | 'exited';

/** The life of one worker instance, from its build to its exit. */
export class PoolWorker implements WrapperEvents {
  readonly pool: Pool;
  readonly place: Place;
  readonly wrapper: WorkerWrapper;
  readonly slots: Slots;
  readonly residency: Permits | undefined;
  readonly epoch: number;
  readonly launchedAt: number = now();
  phase: Phase = 'starting';
  /** When it entered its phase. */
  phaseAt: number = this.launchedAt;
  /** Told to retire while it was starting. */
  isUnwanted = false;
  /** The time limit of the phase. */
  readonly #limit = new Alarm(true);
  readonly #idle = new Alarm(false);
  #setupAt = 0;
  #setupDeadline = Infinity;

  constructor(pool: Pool, place: Place, residency: Permits | undefined) {
    this.pool = pool;
    this.place = place;
    this.residency = residency;
    this.epoch = pool.supervisor.epoch;
    const { maxConcurrentTasks, setupTimeoutMs } = pool.settings;
    const grants = residency?.grants() ?? {};
    this.wrapper = pool.launch(
      { poolName: pool.name, workerId: place.id, config: place.config, grants, maxConcurrentTasks },
      this,
    );
    this.slots = new Slots(this);
    this.#limitSetup(setupTimeoutMs);
  }

  describe(): WorkerEventDetail {
    return { workerId: this.place.id, workerType: this.pool.kind, timestamp: Date.now() };
  }

  /** Tears the worker down once its runs have ended. With a grace, those that outlast it are requeued. */
  retire(graceMs?: number): void {
    if (this.phase === 'starting') {
      this.isUnwanted = true;
      if (graceMs !== undefined) this.#limitSetup(graceMs);
      return;
    }
    if (this.phase === 'ready') this.#enter('retiring');
    if (this.phase !== 'retiring') return;
    if (graceMs !== undefined) this.#limit.setIn(graceMs, () => this.#endRetirement());
    if (this.slots.recall() === 0 && this.slots.load === 0) this.#stop();
  }

  /** Ends the grace of a run that ignores its signal. */
  endGrace(run: Run): void {
    if (this.wrapper.isKillable) this.#kill();
    else this.slots.abandon(run);
  }

  onSetupStart(): void {
    if (this.phase !== 'starting') return;
    this.#setupAt = now();
    this.pool.events.emit('worker.setup.started', this.describe());
  }

  onReady(): void {
    if (this.phase !== 'starting') return;
    const { events } = this.pool;
    this.#enter('ready');
    const time = this.phaseAt;
    this.slots.activeAt = time;
    this.pool.onWorkerReady(this);
    events.emit('worker.setup.completed', { ...this.describe(), duration: time - this.#setupAt });
    events.emit('worker.initialization.completed', { ...this.describe(), duration: time - this.launchedAt });
    if (this.isUnwanted) this.retire();
    else this.onEmpty();
  }

  onBuildFailure(thrown: unknown, metadata: TerminationOptions = {}): void {
    if (this.phase !== 'starting') return;
    const error = toError(thrown);
    const announce = this.pool.onWorkerFailure(this, { error, blame: 'build', metadata });
    this.#kill();
    this.pool.client?.onBuildFailure(error);
    this.pool.events.emit('worker.initialization.failed', { ...this.describe(), error });
    announce();
  }

  onSpawnLost(parent: Run | string, config: SpawnTaskConfig, error?: unknown): void {
    this.pool.client?.onSpawnLost(typeof parent === 'string' ? parent : parent.task, this, config, error);
  }

  onTerminate(thrown: unknown, metadata: TerminationOptions): void {
    const cause = toError(thrown);
    if (this.phase === 'starting') this.onBuildFailure(cause, metadata);
    if (this.phase !== 'ready' && this.phase !== 'retiring') return;
    const error = new WorkerTerminationError(cause.message, metadata, { cause });
    this.#enter('stopping');
    this.#die({ error: cause, blame: 'worker', metadata }, () => {
      this.slots.loseAll('terminated', error);
      this.pool.events.emit('worker.self_terminated', { workerId: this.place.id, metadata, timestamp: Date.now() });
    });
    this.#stop();
  }

  onStopped(failure?: { error: unknown }): void {
    if (this.phase !== 'stopping') return;
    const duration = now() - this.phaseAt;
    if (failure) this.pool.events.emit('worker.teardown.failed', { ...this.describe(), error: toError(failure.error) });
    else this.pool.events.emit('worker.teardown.completed', { ...this.describe(), duration });
    this.#kill();
  }

  onExit(thrown: unknown): void {
    const { phase } = this;
    if (phase === 'exited') return;
    if (phase === 'starting') this.onBuildFailure(thrown);
    else if (phase === 'stopping') this.onStopped({ error: thrown });
    this.#enter('exited');
    if (phase === 'ready' || phase === 'retiring') {
      const error = toError(thrown);
      const isTaskToBlame = this.slots.runs.some(
        (run) => run.isCurrent && this.pool.supervisor.hasProofAgainst(run.task),
      );
      this.#die({ error, blame: isTaskToBlame ? 'task' : 'worker', metadata: { canRestart: true } }, () =>
        this.slots.loseAll('crashed', error),
      );
    } else this.#displaceRuns();
    this.residency?.release();
    this.pool.onWorkerGone(this);
  }

  /** It has no run left. */
  onEmpty(): void {
    const { idleTimeout } = this.pool.settings;
    if (this.phase === 'retiring') this.#stop();
    else if (this.phase === 'ready' && idleTimeout > 0 && !this.#idle.isSet) {
      // Set once and checked when it rings, since a busy worker empties after every task.
      this.#idle.setAt(this.slots.activeAt + idleTimeout, () => {
        if (this.slots.load > 0) return;
        if (now() < this.slots.activeAt + idleTimeout) this.onEmpty();
        else if (this.pool.ready.length > this.pool.settings.minThreads) this.retire();
      });
    }
  }

  #enter(phase: Phase): void {
    this.phase = phase;
    this.phaseAt = now();
    this.#limit.clear();
    this.#idle.clear();
    this.pool.onWorkerPhase(this);
  }

  #limitSetup(ms: number): void {
    this.#setupDeadline = Math.min(now() + ms, this.#setupDeadline);
    this.#limit.setAt(this.#setupDeadline, () => {
      const waited = Math.round(now() - this.launchedAt);
      this.onBuildFailure(
        new TimeoutError(`Worker ${this.place.id} was not set up after ${waited} ms (setupTimeoutMs)`),
      );
    });
  }

  #die(failure: Failure, loseRuns: () => void): void {
    const announce = this.pool.onWorkerFailure(this, failure);
    loseRuns();
    const { error, metadata } = failure;
    this.pool.events.emit('worker.failed', { workerId: this.place.id, error, timestamp: Date.now(), metadata });
    announce();
  }

  #displaceRuns(): void {
    if (this.slots.load + this.slots.abandoned.size === 0) return;
    this.slots.loseAll('displaced', new CancelledError(`Worker ${this.place.id} was stopped`));
  }

  #endRetirement(): void {
    if (this.wrapper.isKillable) this.#kill();
    else this.#displaceRuns();
  }

  #stop(): void {
    const { teardownTimeoutMs } = this.pool.settings;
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
      this.pool.events.emit('worker.teardown.started', this.describe());
    });
  }

  #kill(): void {
    if (this.phase === 'killed' || this.phase === 'exited') return;
    this.#enter('killed');
    this.slots.recall();
    // Its other runs wait for the exit, so that one which finishes meanwhile is not run again.
    if (this.wrapper.isKillable) this.#limit.setIn(EXIT_WAIT_MS, () => this.#giveUpOnExit());
    this.wrapper.kill();
    if (!this.wrapper.isKillable) this.#giveUpOnExit();
  }

  /** Stops waiting for a worker that will not exit. What it holds stays held until it does. */
  #giveUpOnExit(): void {
    if (this.phase === 'exited') return;
    this.wrapper.drain();
    this.wrapper.holdProcess(false);
    this.#displaceRuns();
    this.pool.onWorkerGone(this);
    for (const run of this.slots.abandoned) run.runner.onAbandoned(run);
  }
}
