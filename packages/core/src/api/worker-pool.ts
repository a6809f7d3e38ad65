import { record } from '../base/check.ts';
import { Emitter } from '../base/emitter.ts';
import { chooseLaunch, type ThreadRuntime } from '../workers/pool/launch.ts';
import type { WorkerStatus } from '../workers/pool/place.ts';
import { Pool } from '../workers/pool/pool.ts';
import type { WorkerManagerEvents } from '../workers/pool/pool-events.ts';
import { checkPoolOptions, type PoolSettings } from '../workers/pool/pool-options.ts';
import type { WorkerConfig } from '../workers/script/base-worker.ts';

/** A pool of workers. Programs make one through the `WorkerManager` of their runtime. */
export class WorkerPool<Payload = any, Result = any> extends Emitter<WorkerManagerEvents<Result>> {
  /** Only a type: what the pool's tasks take and give. */
  declare readonly types?: { payload: (payload: Payload) => void; result: Result };
  /** @internal */
  readonly pool: Pool;

  constructor(source: unknown, options: unknown, runtime: ThreadRuntime<object>) {
    super();
    const settings = checkPoolOptions(options, runtime.checks);
    this.pool = new Pool(...chooseLaunch(source, options, settings, runtime), this);
  }

  /** Its options, with the defaults filled in. */
  get options(): Readonly<PoolSettings> {
    return Object.freeze({ ...this.pool.settings });
  }

  /** `maxThreads × maxConcurrentTasks`. */
  get capacity(): number {
    return this.pool.capacity;
  }

  /** The slots that neither a running nor a queued task has a claim on. 0 while it is paused, given up or shut down. */
  get freeCapacity(): number {
    return this.pool.isHalted ? 0 : (this.pool.client?.freeCapacity() ?? this.capacity);
  }

  /** Resolves once `minThreads` workers, or one, are set up. Rejects if the pool gives up first. */
  ready(): Promise<void> {
    if (this.pool.hasResidency && !this.pool.client) {
      return Promise.reject(new TypeError('Give a pool with residentGroups to a scheduler before calling ready()'));
    }
    return this.pool.whenReady();
  }

  getWorkerIds(): string[] {
    return this.pool.places.filter((place) => place.isListed).map((place) => place.id);
  }

  getWorkerStatus(workerId: string): WorkerStatus | null {
    return this.#place(workerId)?.status() ?? null;
  }

  getAllWorkerStatuses(): Map<string, WorkerStatus> {
    return new Map(this.pool.places.filter((place) => place.isListed).map((place) => [place.id, place.status()]));
  }

  /**
   * Replaces a worker, and revives a pool that gave up. Its tasks get `cancelGraceMs` to end, and are then requeued.
   * Resolves to whether the new worker was set up.
   */
  restartWorker(workerId: string, newConfig?: WorkerConfig): Promise<boolean> {
    return this.#rebuild(workerId, newConfig, this.pool.settings.cancelGraceMs);
  }

  /** Another name for `restartWorker`. */
  replaceWorker(workerId: string, newConfig?: WorkerConfig): Promise<boolean> {
    return this.restartWorker(workerId, newConfig);
  }

  /** Merges into this worker's own config, and rebuilds it once its running tasks have ended. */
  updateWorkerConfig(workerId: string, config: WorkerConfig): Promise<boolean> {
    return this.#rebuild(workerId, config);
  }

  /** Lets running tasks end, rejects the waiting ones and tears every worker down. */
  shutdown(): Promise<void> {
    return this.pool.close(this.pool.settings.teardownTimeoutMs);
  }

  /** @internal */
  reportError(error: unknown, source: string): void {
    if (this.pool.client) this.pool.client.reportError(error, source);
    else console.error(`fyflow: ${source} threw.`, error);
  }

  #place(workerId: string): Pool['places'][number] | undefined {
    return this.pool.places.find((place) => place.id === workerId && place.isListed);
  }

  async #rebuild(workerId: string, config: WorkerConfig | undefined, graceMs?: number): Promise<boolean> {
    if (config != null) record('config', config);
    const place = this.#place(workerId);
    return place !== undefined && !this.pool.isClosed && this.pool.rebuild(place, config, graceMs);
  }
}
