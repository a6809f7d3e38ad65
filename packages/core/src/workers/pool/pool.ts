import { type Deferred, defer } from '../../base/deferred.ts';
import type { Emitter } from '../../base/emitter.ts';
import { messageOf, ShutdownError } from '../../base/errors.ts';
import { afterThisStep } from '../../base/time/turns.ts';
import type { WorkerConfig } from '../script/base-worker.ts';
import type { Launch } from '../wrapper.ts';
import { Place } from './place.ts';
import type { PoolClient } from './pool-client.ts';
import type { WorkerKind, WorkerManagerEvents } from './pool-events.ts';
import type { PoolSettings } from './pool-options.ts';
import { PoolWorker } from './pool-worker.ts';
import { type Failure, Supervisor } from './supervisor.ts';

/** The places and workers behind a `WorkerManager`. It knows nothing of waiting tasks but how many slots they want. */
export class Pool {
  readonly settings: PoolSettings;
  readonly kind: WorkerKind;
  readonly launch: Launch;
  readonly events: Emitter<WorkerManagerEvents>;
  readonly supervisor: Supervisor = new Supervisor(this);
  readonly hasResidency: boolean;
  /** Made as they are first needed. */
  readonly places: Place[] = [];
  /** From the build until the exit, or until the wait for that is given up. */
  readonly workers = new Set<PoolWorker>();
  /** Those of `workers` that take tasks. */
  readonly ready: PoolWorker[] = [];
  name = 'worker';
  client: PoolClient | undefined;
  /** Whether a scheduler may take it: it has none, or one that has shut down. */
  isFree = true;
  isClosed = false;
  /** The process is trying to exit, so `minThreads` is set aside until there is work again. */
  isResting = false;
  /** A moving average of how long runs take. */
  runMs = Infinity;
  #starting = 0;
  #readiness: Deferred<void> | undefined;
  #emptiness: Deferred<void> | undefined;

  constructor(settings: PoolSettings, launch: Launch, events: Emitter<WorkerManagerEvents>) {
    this.settings = settings;
    this.kind = settings.inline ? 'inline' : 'thread';
    this.launch = launch;
    this.events = events;
    this.hasResidency = Object.keys(settings.residentGroups).length > 0;
  }

  get capacity(): number {
    return this.settings.maxThreads * this.settings.maxConcurrentTasks;
  }

  /** Workers that take tasks or soon will. */
  get live(): number {
    return this.ready.length + this.#starting;
  }

  /** Whether nothing can run until a revival or `restartWorker`. */
  get isHalted(): boolean {
    return this.isClosed || (this.supervisor.isSpent && this.live === 0);
  }

  /** Whether a caller waits for `ready()`. */
  get isAwaited(): boolean {
    return this.#readiness !== undefined;
  }

  /** Whether it would build a worker with no task waiting. */
  get wantsWorker(): boolean {
    return !this.isClosed && (this.isAwaited || (this.settings.minThreads > 0 && !this.isResting));
  }

  get mayGrow(): boolean {
    return this.live < this.settings.maxThreads && !this.isHalted;
  }

  /** The least loaded worker with a free slot. Earlier workers win ties, so that later ones can idle out. */
  freeWorker(mustBeEmpty: boolean): PoolWorker | undefined {
    let best: PoolWorker | undefined;
    let bestLoad = mustBeEmpty ? 1 : this.settings.maxConcurrentTasks;
    for (const worker of this.ready) {
      const { load } = worker.slots;
      if (load >= bestLoad || !worker.slots.isOpen) continue;
      if (load === 0) return worker;
      best = worker;
      bestLoad = load;
    }
    return best;
  }

  attach(name: string, client: PoolClient): void {
    this.name = name;
    this.client = client;
    this.isFree = this.isClosed = false;
    this.changed();
  }

  changed(): void {
    if (this.client) this.client.onChange();
    else afterThisStep(() => this.tend(0));
  }

  /** Builds workers for `wantedSlots` more tasks, for `minThreads`, and for callers who wait for one. */
  tend(wantedSlots: number): void {
    for (const worker of this.ready) worker.wrapper.holdProcess(worker.slots.load > 0);
    // Also in a pool that has given up since they were asked for, or their callers would wait for ever.
    if (this.live < this.settings.maxThreads)
      for (const place of this.places) if (place.rebuild && place.isVacant) this.#rebuild(place);
    if (!this.mayGrow) return;
    const { maxConcurrentTasks, minThreads } = this.settings;
    let coming = this.#starting;
    for (const place of this.places) {
      // Or a failure would skip its back-off by moving on to the next place.
      if (place.hasFailed && (place.worker || place.backoff.isSet) && !place.isOutOfService) coming++;
    }
    const floor = this.wantsWorker ? minThreads || 1 : 0;
    let missing =
      Math.max(Math.ceil(wantedSlots / maxConcurrentTasks), Math.sign(wantedSlots), floor - this.ready.length) - coming;
    if (this.supervisor.hasGivenUp) {
      const mayProbe = wantedSlots > 0 && coming === 0 && !this.supervisor.isSpent && !this.#isProbing();
      missing = Number(mayProbe);
    }
    while (missing-- > 0 && this.#build(this.#vacantPlace()));
  }

  whenReady(): Promise<void> {
    this.#readiness ??= defer();
    const { promise } = this.#readiness;
    this.#answerReadiness();
    this.changed();
    return promise;
  }

  /** Gives a place a new worker. Without a grace, the old one may take as long as its runs do. */
  rebuild(place: Place, config: WorkerConfig | undefined, graceMs?: number): Promise<boolean> {
    if (config) place.config = { ...place.config, ...config };
    if (graceMs !== undefined) {
      place.isOutOfService = false;
      place.failuresInRow = 0;
      place.backoff.clear();
      this.supervisor.reset();
    } else if (place.hasFailed) return Promise.resolve(true);
    place.rebuild ??= defer();
    const { promise } = place.rebuild;
    // A setup that is under way gets the same time as a run.
    place.worker?.retire(graceMs);
    this.changed();
    return promise;
  }

  /** Lets running tasks end and tears every worker down. A setup under way gets `setupGraceMs` more. */
  close(setupGraceMs: number): Promise<void> {
    this.isClosed = true;
    this.supervisor.reset();
    this.#answerReadiness();
    for (const place of this.places) {
      place.backoff.clear();
      place.hasFailed = false;
      this.#answerRebuild(place, false);
    }
    for (const worker of [...this.workers]) worker.retire(worker.phase === 'starting' ? setupGraceMs : undefined);
    this.client?.onHalt();
    if (this.workers.size === 0) return Promise.resolve();
    this.#emptiness ??= defer();
    return this.#emptiness.promise;
  }

  /** Why a halted pool cannot run a task. */
  haltError(): ShutdownError {
    if (this.isClosed) return new ShutdownError(`Pool "${this.name}" has been shut down`);
    const cause = this.supervisor.lastFailure?.error;
    return new ShutdownError(`Pool "${this.name}" has given up restarting its workers: ${cause?.message}`, { cause });
  }

  /** A run has returned or thrown, with its worker alive. */
  noteCompletion(place: Place, hasSucceeded: boolean, outcome: unknown, executionMs: number): void {
    if (hasSucceeded) place.tasksCompleted++;
    else place.noteError(messageOf(outcome));
    place.failuresInRow = 0;
    this.runMs = this.runMs === Infinity ? executionMs : this.runMs + (executionMs - this.runMs) / 8;
    this.supervisor.noteCompletion();
  }

  onWorkerPhase(worker: PoolWorker): void {
    const { phase, place } = worker;
    const index = this.ready.indexOf(worker);
    if (phase === 'ready') this.ready.push(worker);
    else if (index >= 0) this.ready.splice(index, 1);
    if ((phase === 'killed' || phase === 'exited') && place.worker === worker) place.worker = undefined;
    this.#starting = 0;
    for (const other of this.workers) if (other.phase === 'starting') this.#starting++;
    this.changed();
    if (this.isHalted) this.client?.onHalt();
  }

  onWorkerReady(worker: PoolWorker): void {
    this.supervisor.noteReady();
    if (worker.isUnwanted) return;
    if (worker.place.rebuild && this.supervisor.hasGivenUp) this.supervisor.reset();
    this.#answerRebuild(worker.place, true);
    this.#answerReadiness();
  }

  /** Does the bookkeeping, and returns the step that tells listeners. */
  onWorkerFailure(worker: PoolWorker, failure: Failure): () => void {
    const { place } = worker;
    const givesUp = !this.isClosed && this.supervisor.noteFailure(worker, failure);
    if ((failure.blame === 'build' && !worker.isUnwanted) || place.isOutOfService) this.#answerRebuild(place, false);
    this.#answerReadiness();
    this.changed();
    if (this.supervisor.hasGivenUp) this.client?.onHalt();
    return () => {
      if (givesUp) this.supervisor.announceGivingUp(place.id, failure.error);
    };
  }

  onWorkerGone(worker: PoolWorker): void {
    this.workers.delete(worker);
    this.changed();
    if (this.workers.size > 0) return;
    this.#emptiness?.resolve();
    this.#emptiness = undefined;
  }

  #isProbing(): boolean {
    return this.ready.some((worker) => worker.epoch === this.supervisor.epoch);
  }

  /** A failed place comes first, so that a restart keeps its id. */
  #vacantPlace(): Place | undefined {
    const { places, settings } = this;
    const vacant = places.find((place) => place.isVacant && place.hasFailed) ?? places.find((place) => place.isVacant);
    if (vacant || places.length >= settings.maxThreads) return vacant;
    places.push(new Place(`${this.name}-${places.length + 1}`, settings.config));
    return places.at(-1);
  }

  #build(place: Place | undefined): boolean {
    if (!place || this.isClosed) return false;
    const residency = this.hasResidency ? this.client?.takeResidency() : undefined;
    if (this.hasResidency && !residency) return false;
    const worker = new PoolWorker(this, place, residency);
    place.worker = worker;
    place.hasFailed = false;
    this.workers.add(worker);
    this.#starting++;
    this.events.emit('worker.initialization.started', worker.describe());
    return true;
  }

  /** Nobody yields resident groups to a place that no task waits for, so its caller is not kept waiting. */
  #rebuild(place: Place): void {
    if (this.#build(place)) return;
    if (![...this.workers].some((worker) => worker.place === place)) this.#answerRebuild(place, false);
  }

  #answerRebuild(place: Place, hasWorked: boolean): void {
    place.rebuild?.resolve(hasWorked);
    place.rebuild = undefined;
  }

  #answerReadiness(): void {
    const retired = this.places.filter((place) => place.isOutOfService).length;
    const wanted = Math.max(1, Math.min(this.settings.minThreads, this.settings.maxThreads - retired));
    if (!this.isClosed && this.ready.length >= wanted) this.#readiness?.resolve();
    else if (this.isClosed || this.supervisor.hasGivenUp) this.#readiness?.reject(this.haltError());
    else return;
    this.#readiness = undefined;
  }
}
