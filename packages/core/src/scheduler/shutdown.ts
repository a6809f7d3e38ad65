import { type Checks, checkOptions, duration, oneOf } from '../base/check.ts';
import { type Deferred, defer } from '../base/deferred.ts';
import { ShutdownError } from '../base/errors.ts';
import { Alarm } from '../base/time/alarm.ts';
import { now } from '../base/time/clock.ts';
import type { Engine } from './engine.ts';
import { waitingTasks } from './live-tasks.ts';

export interface ShutdownOptions {
  /** `true` finishes everything, `'running'` only what has started, and `false` nothing. Default true. */
  drain?: boolean | 'running';
  /** After this long, whatever is left is cancelled. */
  timeoutMs?: number;
}

const CHECKS: Checks<ShutdownOptions> = { drain: oneOf(true, false, 'running'), timeoutMs: duration };

/** A map that nobody reads for this long has been dropped, or its own loop is what awaits the shutdown. */
const MAP_PATIENCE_MS = 2000;

/** The end of a scheduler: work drains or is cancelled, then workers are torn down. A later call can only hurry it. */
export class Shutdown {
  hasBegun = false;
  /** Set once no more tasks are taken. */
  refusal: ShutdownError | undefined;
  readonly #engine: Engine;
  readonly #done: Deferred<void> = defer();
  readonly #alarm = new Alarm(true);
  readonly #mapPatience = new Alarm(true);
  #deadline = Infinity;
  #isHurried = false;
  #hasEnded = false;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  checkOpen(): void {
    if (this.refusal) throw new ShutdownError(this.refusal.message);
  }

  begin(options: unknown): Promise<void> {
    const { drain = true, timeoutMs = Infinity } = checkOptions('shutdown', options, CHECKS);
    if (this.#hasEnded) return this.#done.promise;
    if (!this.hasBegun) {
      this.hasBegun = true;
      for (const queue of this.#engine.queues) queue.isPaused = false;
      this.#engine.hopeless.reconsiderForShutdown();
      this.#closeWhenIdle();
    }
    if (now() + timeoutMs < this.#deadline) {
      this.#deadline = now() + timeoutMs;
      this.#alarm.setAt(this.#deadline, () => this.#hurry(false));
    }
    if (drain !== true) this.#hurry(drain);
    return this.#done.promise;
  }

  stopAwaitingMaps(): void {
    if (!this.#mapPatience.isSet) return;
    this.#mapPatience.clear();
    this.#closeWhenIdle();
  }

  /** An open map will submit more as soon as its consumer comes back, so it gets time for that. */
  #closeWhenIdle(lastMapReads?: number): void {
    const { idle } = this.#engine;
    idle.wait(() => {
      const { openMaps, mapReads } = idle;
      if (openMaps === 0 || this.refusal || mapReads === lastMapReads) this.#close();
      else this.#mapPatience.setIn(MAP_PATIENCE_MS, () => this.#closeWhenIdle(mapReads));
    });
  }

  #refuse(): ShutdownError {
    this.refusal ??= new ShutdownError('The scheduler has been shut down');
    return this.refusal;
  }

  #hurry(drain: false | 'running'): void {
    const { cancellation, idle, queues } = this.#engine;
    const reason = this.#refuse();
    this.#isHurried = true;
    for (const feeder of idle.feeders) feeder.stream.halt(reason);
    if (drain) cancellation.cancel(waitingTasks(this.#engine), reason);
    else cancellation.cancelAll(reason);
    this.stopAwaitingMaps();
    // The close may be under way already, and waiting for a setup.
    for (const { pool } of queues) if (pool.isClosed) pool.close(pool.settings.cancelGraceMs);
  }

  async #close(): Promise<void> {
    const { queues, dispatcher, residency, exitWatch } = this.#engine;
    this.#refuse();
    await Promise.all(
      queues.map(({ pool }) =>
        pool.close(this.#isHurried ? pool.settings.cancelGraceMs : pool.settings.teardownTimeoutMs),
      ),
    );
    this.#hasEnded = true;
    this.#alarm.clear();
    dispatcher.stop();
    residency.stop();
    exitWatch.update();
    for (const { pool } of queues) pool.isFree = true;
    this.#done.resolve();
  }
}
