import { type Deferred, defer } from '../../base/deferred.ts';
import type { Emitter } from '../../base/emitter.ts';
import { ShutdownError } from '../../base/errors.ts';
import { now } from '../../base/time/clock.ts';
import { afterThisStep } from '../../base/time/turns.ts';
import type { Halts } from '../halts.ts';
import type { WorkerConfig } from '../script/base-worker.ts';
import type { Launch } from '../wrapper.ts';
import { Place } from './place.ts';
import type { PoolClient } from './pool-client.ts';
import type { WorkerKind, WorkerManagerEvents } from './pool-events.ts';
import type { PoolSettings } from './pool-options.ts';
import { type Failure, type Supervised, Supervisor } from './supervisor.ts';
import type { ThreadParts } from './thread-parts.ts';
import { WorkerInstance, type WorkerOwner } from './worker-instance.ts';

/** The places and workers behind a `WorkerManager`. It knows nothing of waiting tasks but how many slots they want. */
export class WorkerSet implements WorkerOwner, Supervised {
  readonly settings: PoolSettings;
  readonly kind: WorkerKind;
  readonly events: Emitter<WorkerManagerEvents>;
  readonly supervisor: Supervisor = new Supervisor(this);
  readonly hasResidency: boolean;
  /** Made as they are first needed. */
  readonly places: Place[] = [];
  /** From the build until the exit, or until the wait for that is given up. */
  readonly workers = new Set<WorkerInstance>();
  /** Those of `workers` that take runs. */
  readonly ready: WorkerInstance[] = [];
  /** Those that the pool has stopped waiting for, until they exit. */
  readonly abandonedWorkers = new Set<WorkerInstance>();
  readonly halts: Halts | undefined;
  readonly threadParts: ThreadParts | undefined;
  name = 'worker';
  client: PoolClient | undefined;
  /** Whether a scheduler may take it: it has none, or one that has shut down. */
  isFree = true;
  isClosed = false;
  /** A moving average of how long runs take. */
  runMs = Infinity;
  readonly #launch: Launch;
  /** From the build until the kill. */
  readonly #byPlace = new Map<Place, WorkerInstance>();
  /** The process is trying to exit, so `minThreads` is set aside until there is work again. */
  #isResting = false;
  #starting = 0;
  #readiness: Deferred<void> | undefined;
  #emptiness: Deferred<void> | undefined;

  constructor(
    settings: PoolSettings,
    launch: Launch,
    events: Emitter<WorkerManagerEvents>,
    threadParts: ThreadParts | undefined,
  ) {
    this.settings = settings;
    this.kind = settings.inline ? 'inline' : 'thread';
    this.#launch = launch;
    this.threadParts = threadParts;
    this.halts =
      threadParts &&
      new threadParts.Halts(() => {
        for (const { slots } of [...this.workers]) slots.recall();
      });
    this.events = events;
    this.hasResidency = Object.keys(settings.residentGroups).length > 0;
  }

  get capacity(): number {
    return this.settings.maxThreads * this.settings.maxConcurrentTasks;
  }

  /** The tasks that it can run at once. */
  get taskCapacity(): number {
    return this.capacity * (this.settings.batch?.maxSize ?? 1);
  }

  /** Workers that take runs or soon will. */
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
    return !this.isClosed && (this.isAwaited || (this.settings.minThreads > 0 && !this.#isResting));
  }

  get mayGrow(): boolean {
    return this.live < this.settings.maxThreads && !this.isHalted;
  }

  get isGrowing(): boolean {
    return this.#starting > 0 || this.mayGrow;
  }

  get hasSpareWorker(): boolean {
    return this.ready.length > this.settings.minThreads;
  }

  get canRevive(): boolean {
    const { places, settings, isClosed } = this;
    return !isClosed && (places.length < settings.maxThreads || places.some((place) => !place.isOutOfService));
  }

  workerAt(place: Place): WorkerInstance | undefined {
    return this.#byPlace.get(place);
  }

  attach(name: string, client: PoolClient): void {
    this.name = name;
    this.client = client;
    this.isFree = this.isClosed = false;
    this.changed();
  }

  /** Lets another scheduler take it. */
  detach(): void {
    this.isFree = true;
  }

  /** Makes the places up to this one, if they are not there yet. */
  placeAt(index: number): Place {
    const { places, settings } = this;
    while (places.length <= index) places.push(new Place(`${this.name}-${places.length + 1}`, settings.config));
    return places[index] as Place;
  }

  changed(place?: Place): void {
    if (this.client) this.client.onChange(place);
    else afterThisStep(() => this.tend(0));
  }

  noteWork(): void {
    this.#isResting = false;
  }

  /** Tears idle workers down, `minThreads` or not, so that the process can exit. */
  rest(): void {
    this.#isResting = true;
    for (const worker of [...this.ready]) if (worker.slots.load === 0) worker.retire();
    this.changed();
  }

  /** Builds workers for `wantedSlots` more tasks, at the places that tasks wait for, for `minThreads`, and for callers who wait for one. */
  tend(wantedSlots: number, wantedPlaces: readonly Place[] = []): void {
    for (const worker of this.ready) worker.wrapper.holdProcess(worker.slots.isAwaited);
    // Also in a pool that has given up since they were asked for, or their callers would wait for ever.
    if (this.live < this.settings.maxThreads)
      for (const place of this.places) if (place.isRebuildAwaited && this.#isVacant(place)) this.#rebuild(place);
    if (!this.mayGrow) return;
    const { maxConcurrentTasks, minThreads } = this.settings;
    const vacant = wantedPlaces.filter((place) => this.#isVacant(place)).sort((a, b) => a.builtAt - b.builtAt || 0);
    if (!this.supervisor.hasGivenUp) for (const place of vacant) this.#buildWanted(place);
    let coming = this.#starting;
    // Or a failure would skip its back-off by moving on to the next place.
    for (const place of this.places) if (place.hasFailed && !place.isOutOfService && !this.#isVacant(place)) coming++;
    const floor = this.wantsWorker ? minThreads || 1 : 0;
    let missing =
      Math.max(Math.ceil(wantedSlots / maxConcurrentTasks), Math.sign(wantedSlots), floor - this.ready.length) - coming;
    if (this.supervisor.hasGivenUp) {
      const wantsProbe = (wantedSlots > 0 && !this.#isProbing(0)) || (vacant.length > 0 && !this.#isProbing(1));
      if (wantsProbe && coming === 0 && !this.supervisor.isSpent) this.#build(vacant[0] ?? this.#vacantPlace());
    } else while (missing-- > 0 && this.#build(this.#vacantPlace()));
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
    if (config) place.configure(config);
    if (graceMs !== undefined) {
      place.putInService();
      this.supervisor.reset();
    } else if (place.hasFailed) return Promise.resolve(true);
    const promise = place.awaitRebuild();
    // A setup that is under way gets the same time as a run.
    this.workerAt(place)?.retire(graceMs);
    this.changed();
    return promise;
  }

  /** Changes the config of every worker, present and future. Rejects if one cannot be set up with it. */
  async configure(config: WorkerConfig): Promise<void> {
    const { settings, places, supervisor } = this;
    if (this.isClosed) throw this.haltError();
    settings.config = { ...settings.config, ...config };
    for (const place of places) place.configure(config);
    // The old config may be what it gave up over.
    if (this.canRevive) supervisor.reset();
    this.changed();
    await Promise.all(
      places.map(async (place) => {
        const isRetried = place.hasFailed && !place.isOutOfService;
        if (!isRetried && !this.workerAt(place)) return;
        const hasWorked = await this.rebuild(place, undefined, isRetried ? 0 : undefined);
        if (!hasWorked && place.hasFailed) throw supervisor.lastFailure?.error;
      }),
    );
  }

  /** Lets running tasks end and tears every worker down. A setup under way gets `setupGraceMs` more. */
  close(setupGraceMs: number): Promise<void> {
    this.isClosed = true;
    this.supervisor.reset();
    this.#answerReadiness();
    for (const place of this.places) place.close();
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

  onCompletion(executionMs: number): void {
    this.runMs = this.runMs === Infinity ? executionMs : this.runMs + (executionMs - this.runMs) / 8;
    this.supervisor.noteCompletion();
  }

  onWorkerPhase(worker: WorkerInstance, previous: WorkerInstance['phase']): void {
    const { phase, place } = worker;
    if (previous === 'starting') this.#starting--;
    if (previous === 'ready') this.ready.splice(this.ready.indexOf(worker), 1);
    if (phase === 'ready') this.ready.push(worker);
    if ((phase === 'killed' || phase === 'exited') && this.workerAt(place) === worker) this.#byPlace.delete(place);
    this.changed();
    if (this.isHalted) this.client?.onHalt();
  }

  onWorkerReady(worker: WorkerInstance): void {
    this.supervisor.noteReady();
    if (worker.isUnwanted) return;
    if (worker.place.isRebuildAwaited && this.supervisor.hasGivenUp) this.supervisor.reset();
    worker.place.answerRebuild(true);
    this.#answerReadiness();
  }

  onWorkerFailure({ place, epoch, isUnwanted }: WorkerInstance, failure: Failure): () => void {
    const givesUp = !this.isClosed && this.supervisor.noteFailure(place, epoch, failure);
    // The new worker is to get the oldest task, which may have been sent ahead to another.
    for (const { slots } of [...this.ready]) slots.recall();
    if ((failure.blame === 'build' && !isUnwanted) || place.isOutOfService) place.answerRebuild(false);
    this.#answerReadiness();
    this.changed();
    if (this.supervisor.hasGivenUp) this.client?.onHalt();
    return () => {
      if (givesUp) this.#announceGivingUp(place.id, failure.error);
    };
  }

  onWorkerGone(worker: WorkerInstance): void {
    this.workers.delete(worker);
    this.abandonedWorkers[worker.phase === 'exited' ? 'delete' : 'add'](worker);
    this.changed();
    if (this.workers.size > 0) return;
    this.#emptiness?.resolve();
    this.#emptiness = undefined;
  }

  #announceGivingUp(workerId: string, error: Error): void {
    const { supervisor, settings } = this;
    const detail = {
      workerId,
      poolRestartCount: supervisor.restartsUsed,
      maxRestarts: settings.maxWorkerRestarts,
      error,
    };
    if (this.events.emit('worker.restart_limit_exceeded', detail) || !supervisor.shouldWarn()) return;
    console.error(`fyflow: pool "${this.name}" has given up restarting its workers.`, error);
  }

  #isProbing(leastLoad: number): boolean {
    return this.ready.some(({ epoch, slots }) => epoch === this.supervisor.epoch && slots.load >= leastLoad);
  }

  #isVacant(place: Place): boolean {
    return !this.#byPlace.has(place) && !place.isOutOfService && !place.isBackingOff;
  }

  /** A failed place comes first, so that a restart keeps its id. */
  #vacantPlace(): Place | undefined {
    const { places, settings } = this;
    const vacant = places.filter((place) => this.#isVacant(place));
    if (vacant.length > 0 || places.length >= settings.maxThreads)
      return vacant.find((place) => place.hasFailed) ?? vacant[0];
    return this.placeAt(places.length);
  }

  /** Its own workers may hold the resident groups that the place needs. One makes way that is idle, or has had its turn. */
  #buildWanted(place: Place): void {
    if (!this.#isVacant(place) || this.#build(place) || this.workers.size > this.ready.length) return;
    const turnsFrom = now() - this.settings.residentTurnMs;
    const idle = this.ready.find(({ slots }) => slots.load === 0);
    (idle ?? this.ready.find(({ phaseAt }) => phaseAt <= turnsFrom))?.retire();
  }

  #build(place: Place | undefined): boolean {
    if (!place || this.isClosed) return false;
    const lease = this.hasResidency ? this.client?.takeLease() : undefined;
    if (this.hasResidency && !lease) return false;
    const worker = new WorkerInstance(this, this.#launch, place, this.supervisor.epoch, lease);
    this.#byPlace.set(place, worker);
    place.noteBuild();
    this.workers.add(worker);
    this.#starting++;
    this.events.emit('worker.initialization.started', worker.describe());
    return true;
  }

  /** Nobody yields resident groups to a place that no task waits for, so its caller is not kept waiting. */
  #rebuild(place: Place): void {
    if (this.#build(place)) return;
    if (![...this.workers].some((worker) => worker.place === place)) place.answerRebuild(false);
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
