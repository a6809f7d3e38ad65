import { type Checks, callback, record, refuse } from '../check.ts';
import { Emitter } from '../emitter.ts';
import type { WorkerClass, WorkerConfig } from '../worker/base-worker.ts';
import { importWorker, isClass } from '../worker/instance.ts';
import { InlineWrapper } from './inline-wrapper.ts';
import type { WorkerStatus } from './place.ts';
import { Pool } from './pool.ts';
import type { WorkerManagerEvents } from './pool-events.ts';
import { checkPoolOptions, type PoolSettings, type WorkerManagerOptions } from './pool-options.ts';
import { toWorkerUrl } from './worker-url.ts';
import type { Launch } from './wrapper.ts';

/** What a runtime package adds: its own options, and how it starts a thread. */
export interface ThreadRuntime<Options> {
  readonly checks: Checks<Options>;
  /** Imports an inline worker, where the runtime can say more of a failure than core. */
  readonly load?: (url: string) => Promise<WorkerClass>;
  /** `source` is the worker's absolute URL, or the function that makes a worker which has loaded its own code. */
  launcher(source: string | (() => unknown), settings: PoolSettings & Partial<Options>): Launch;
}

/** Tells a function that makes a thread from a worker class. */
export class WorkerFactory {
  readonly create: () => unknown;

  constructor(create: () => unknown) {
    callback('The worker factory', create);
    const made = new WeakSet<object>();
    this.create = () => {
      const worker = create();
      if (typeof worker !== 'object' || worker === null) return worker;
      // One that has been killed would never answer.
      if (made.has(worker))
        throw new TypeError('The factory of fromWorker must make a new Worker each time that it is called');
      made.add(worker);
      return worker;
    };
  }
}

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

function chooseLaunch(
  source: unknown,
  options: unknown,
  settings: PoolSettings,
  runtime: ThreadRuntime<object>,
): [PoolSettings, Launch] {
  if (source instanceof WorkerFactory) {
    if (settings.inline) refuse('inline', true, 'false for a pool made by fromWorker');
    return [settings, runtime.launcher(source.create, settings)];
  }
  let load: () => WorkerClass | Promise<WorkerClass>;
  if (isClass(source)) {
    if ((options as WorkerManagerOptions | undefined)?.inline === false) {
      throw new TypeError('A class runs inline. For threads, give the URL of a file that exports it by default');
    }
    load = () => source;
  } else {
    const url = toWorkerUrl(source);
    if (!settings.inline) return [settings, runtime.launcher(url, settings)];
    load = () => (runtime.load ?? importWorker)(url);
  }
  const threadOption = Object.keys(runtime.checks).find((name) => name in settings);
  if (threadOption) throw new TypeError(`${threadOption} is an option of thread pools, and this pool is inline`);
  return [{ ...settings, inline: true }, (spec, events) => new InlineWrapper(load, spec, events)];
}
