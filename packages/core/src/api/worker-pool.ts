import { record } from '../base/check.ts';
import { Emitter } from '../base/emitter.ts';
import type { Names, PayloadOf, PoolTypes, ResultOf } from '../base/options/typed.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { TaskQueue } from '../kernel/task-queue.ts';
import type { Place } from '../workers/pool/place.ts';
import type { WorkerManagerEvents } from '../workers/pool/pool-events.ts';
import type { PoolSettings } from '../workers/pool/pool-options.ts';
import type { ThreadParts } from '../workers/pool/thread-parts.ts';
import { WorkerSet } from '../workers/pool/worker-set.ts';
import { isListed, statusOf, type WorkerStatus } from '../workers/pool/worker-status.ts';
import type { WorkerConfig } from '../workers/script/base-worker.ts';
import type { Launch } from '../workers/wrapper.ts';

type Typing<Payload, Result, Functions> = {
  /** As the pool's own. */
  types?: PoolTypes<Payload, Result, Functions, string>;
};

/** What only the pools of a `WorkerManager` have, so that a bundle with none can leave it out. */
export interface PoolFeatures {
  attach(kernel: Kernel, queue: TaskQueue): void;
  /** Throws for one that its workers could not be sent. */
  checkConfig(config: WorkerConfig): unknown;
  /** Set once it has a scheduler. */
  broadcast?: (payload: unknown, options: unknown) => Promise<unknown[]>;
}

/** A pool of workers. Programs make one through the `WorkerManager` of their runtime. */
export class WorkerPool<Payload = any, Result = any, Functions = any, GroupId extends string = any> extends Emitter<
  WorkerManagerEvents<Result>
> {
  /** Only a type: what the pool's tasks take and give. */
  declare readonly types?: PoolTypes<Payload, Result, Functions, GroupId>;
  /** @internal */
  readonly workers: WorkerSet;
  /** @internal */
  readonly features: PoolFeatures | undefined;

  /** @internal */
  constructor(settings: PoolSettings, launch: Launch, threadParts?: ThreadParts, features?: PoolFeatures) {
    super();
    this.features = features;
    this.workers = new WorkerSet(settings, launch, this, threadParts);
  }

  /** Its options, with the defaults filled in. */
  get options(): Readonly<PoolSettings> {
    return Object.freeze({ ...this.workers.settings });
  }

  /** The tasks that it can run at once: `maxThreads × maxConcurrentTasks`, times any `batch.maxSize`. */
  get capacity(): number {
    return this.workers.taskCapacity;
  }

  /** The slots that neither a running nor a queued task has a claim on. 0 while it is paused, given up or shut down. */
  get freeCapacity(): number {
    return this.workers.isHalted ? 0 : (this.workers.client?.freeCapacity() ?? this.capacity);
  }

  /** Resolves once `minThreads` workers, or one, are set up. Rejects if the pool gives up first. */
  ready(): Promise<void> {
    if (this.workers.hasResidency && !this.workers.client) {
      return Promise.reject(new TypeError('Give a pool with residentGroups to a scheduler before calling ready()'));
    }
    return this.workers.whenReady();
  }

  /** The ids of the places that have a worker, or have failed. */
  getWorkerIds(): string[] {
    return this.#listed().map((place) => place.id);
  }

  /** `null` for an id that `getWorkerIds` does not list. */
  getWorkerStatus(workerId: string): WorkerStatus | null {
    const place = this.#place(workerId);
    return place ? statusOf(place, this.workers.workerAt(place)) : null;
  }

  /** The status of each listed worker, by id. */
  getAllWorkerStatuses(): Map<string, WorkerStatus> {
    return new Map(this.#listed().map((place) => [place.id, statusOf(place, this.workers.workerAt(place))]));
  }

  /**
   * Replaces a worker, and revives a pool that gave up. Its tasks get `cancelGraceMs` to end, and are then requeued.
   * Resolves to whether the new worker was set up.
   */
  restartWorker(workerId: string, newConfig?: WorkerConfig): Promise<boolean> {
    return this.#rebuild(workerId, newConfig, this.workers.settings.cancelGraceMs);
  }

  /** Another name for `restartWorker`. */
  replaceWorker(workerId: string, newConfig?: WorkerConfig): Promise<boolean> {
    return this.restartWorker(workerId, newConfig);
  }

  /** Merges into this worker's own config, and rebuilds it once its running tasks have ended. */
  updateWorkerConfig(workerId: string, config: WorkerConfig): Promise<boolean> {
    return this.#rebuild(workerId, config);
  }

  /**
   * Merges into the config of every worker, those built later too. Each is rebuilt once its running tasks have ended.
   *
   * @example
   * await pool.setConfig({ apiKey });
   */
  async setConfig(config: WorkerConfig): Promise<void> {
    this.features?.checkConfig(record('config', config));
    await this.workers.configure(config);
  }

  /**
   * Runs a task once on each live worker, ahead of the queue, and gives their results.
   *
   * @example
   * const sizes = await pool.broadcast(undefined, { fn: 'cacheSize' });
   */
  broadcast<Fn extends string | undefined = undefined>(
    payload: PayloadOf<Typing<Payload, Result, Functions>, Fn>,
    options?: Pick<Names<Typing<Payload, Result, Functions>, unknown, Fn, string>, 'fn'>,
  ): Promise<ResultOf<Typing<Payload, Result, Functions>, Fn>[]>;
  async broadcast(payload: unknown, options?: unknown): Promise<unknown[]> {
    const broadcast = this.workers.client && this.features?.broadcast;
    if (!broadcast)
      throw new TypeError('broadcast() needs a pool of a WorkerManager that has been given to a scheduler');
    return broadcast(payload, options);
  }

  /** Lets running tasks end, rejects the waiting ones and tears every worker down. */
  shutdown(): Promise<void> {
    return this.workers.close(this.workers.settings.teardownTimeoutMs);
  }

  /** @internal */
  reportError(error: unknown, source: string): void {
    if (this.workers.client) this.workers.client.reportError(error, source);
    else console.error(`fyflow: ${source} threw.`, error);
  }

  #listed(): Place[] {
    return this.workers.places.filter((place) => isListed(place, this.workers.workerAt(place)));
  }

  #place(workerId: string): Place | undefined {
    return this.#listed().find((place) => place.id === workerId);
  }

  async #rebuild(workerId: string, config: WorkerConfig | undefined, graceMs?: number): Promise<boolean> {
    if (config != null) record('config', config);
    const place = this.#place(workerId);
    return place !== undefined && !this.workers.isClosed && this.workers.rebuild(place, config, graceMs);
  }
}
