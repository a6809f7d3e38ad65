/// <reference lib="esnext.disposable" preserve="true" />
import {
  CancelledError,
  type DetailEvent,
  type MapOptions,
  type PayloadOf,
  type ResultOf,
  type SchedulerEvents,
  type Settled,
  ShutdownError,
  type TaskOptions,
  type WorkerPool,
} from '@fyflow/core';
import { callback, checkOptions, label, type Names, record, refuse } from '@fyflow/core/support';
import { encodeJob, isJobId, type NewJob, nameForKey } from '../format/job.ts';
import { type ClusterTaskOptions, checkTaskOptions } from '../format/task-options.ts';
import { decodeValue } from '../format/values.ts';
import { JobQueues } from '../redis/job-queue.ts';
import { Link } from '../redis/link.ts';
import { checkLinkOptions, type LinkOptions } from '../redis/link-options.ts';
import { RESUME } from '../redis/lua/caller.ts';
import { Calls } from './calls.ts';
import { whenQueuesEmpty } from './idle.ts';
import { type ClusterLimits, setLimits } from './limits.ts';
import { RemotePool } from './remote-pool.ts';

/** The options of `connect`. */
export interface ConnectOptions extends LinkOptions {}

/** The options of a cluster's `map`. Task options among them apply to every item. */
export interface ClusterMapOptions<Payload = any>
  extends Pick<MapOptions, 'ordered' | 'settled'>,
    Omit<ClusterTaskOptions, 'id'> {
  /** How many items may be stored and not yet yielded. Default 1,024. */
  lookahead?: number;
  /** Options for one item's task, laid over the shared ones. */
  each?: (payload: Payload, index: number) => ClusterTaskOptions | undefined;
}

/** The `detail` of each event that a cluster passes on from its nodes. */
export type ClusterEvents = Pick<SchedulerEvents, 'task.progress' | 'task.message'>;

type Source<Payload> = Iterable<Payload> | AsyncIterable<Payload>;
type WithFn<Options, Pool, Fn> = Omit<Options, 'fn'> & Pick<Names<Pool, unknown, Fn, string>, 'fn'>;
type Listener<Type extends keyof ClusterEvents> = (event: DetailEvent<ClusterEvents[Type]>) => void;

const LOOKAHEAD = 1024;

/** Gives tasks to the nodes that serve a Redis. `Pools` is the type of their schedulers' `pools`. */
export class Cluster<Pools extends Record<string, WorkerPool> = any> {
  readonly #link: Link;
  readonly #queues: JobQueues;
  readonly #remotes = new Map<string, RemotePool>();
  readonly #calls = new Calls();
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(link: Link) {
    this.#link = link;
    this.#queues = new JobQueues(link);
  }

  /**
   * Runs one task on some node. A mistake rejects.
   *
   * @example
   * const thumbnail = await cluster.run('images', path, { fn: 'thumbnail' });
   */
  async run<N extends keyof Pools & string, Fn extends string | undefined = undefined>(
    pool: N,
    payload: PayloadOf<Pools[N], Fn>,
    options?: WithFn<ClusterTaskOptions, Pools[N], Fn>,
  ): Promise<ResultOf<Pools[N], Fn>> {
    const checked = checkTaskOptions(options);
    return this.#calls.run(this.#planRun(pool, payload, checked));
  }

  /** Runs a task for each item, and yields its outcome, failures too. */
  map<N extends keyof Pools & string, Fn extends string | undefined = undefined>(
    pool: N,
    payloads: Source<PayloadOf<Pools[N], Fn>>,
    options: WithFn<ClusterMapOptions<PayloadOf<Pools[N], Fn>>, Pools[N], Fn> & { settled: true },
  ): AsyncIterableIterator<Settled<PayloadOf<Pools[N], Fn>, ResultOf<Pools[N], Fn>>>;
  /**
   * Runs a task for each item, and yields its result. Stores only as far ahead as `lookahead`, from the first `next()`.
   *
   * @example
   * for await (const thumbnail of cluster.map('resize', paths)) save(thumbnail);
   */
  map<N extends keyof Pools & string, Fn extends string | undefined = undefined>(
    pool: N,
    payloads: Source<PayloadOf<Pools[N], Fn>>,
    options?: WithFn<ClusterMapOptions<PayloadOf<Pools[N], Fn>>, Pools[N], Fn> & { settled?: false },
  ): AsyncIterableIterator<ResultOf<Pools[N], Fn>>;
  /** Runs a task for each item, and yields results or outcomes as `settled` says. */
  map<N extends keyof Pools & string, Fn extends string | undefined = undefined>(
    pool: N,
    payloads: Source<PayloadOf<Pools[N], Fn>>,
    options?: WithFn<ClusterMapOptions<PayloadOf<Pools[N], Fn>>, Pools[N], Fn>,
  ): AsyncIterableIterator<ResultOf<Pools[N], Fn> | Settled<PayloadOf<Pools[N], Fn>, ResultOf<Pools[N], Fn>>>;
  map(pool: string, payloads: Source<any>, options?: unknown): AsyncIterableIterator<unknown> {
    const { ordered, settled, lookahead, each, ...rest } = record('map options', options ?? {}) as ClusterMapOptions;
    const { signal, id, ...shared } = checkTaskOptions(rest);
    if (id !== undefined) throw new TypeError('map() takes no id for all its tasks: give each its own through each');
    if (each != null) callback('each', each);
    label('The pool', pool);
    return this.#calls.map(payloads, {
      ordered,
      settled,
      signal,
      lookahead: lookahead ?? LOOKAHEAD,
      each: (payload, index) => {
        const own = each ? { ...shared, ...checkTaskOptions(each(payload, index)) } : shared;
        return this.#planRun(pool, payload, own);
      },
    });
  }

  /** @internal For a program that has moved here from a scheduler. */
  stream(): never {
    throw new TypeError('A stream cannot cross machines: have the task call context.emit, and listen for task.message');
  }

  /**
   * Stores a task without waiting for it, and resolves to the id that `result` takes.
   *
   * @example
   * const id = await cluster.enqueue('resize', path);
   */
  async enqueue<N extends keyof Pools & string, Fn extends string | undefined = undefined>(
    pool: N,
    payload: PayloadOf<Pools[N], Fn>,
    options?: WithFn<Omit<ClusterTaskOptions, 'signal'>, Pools[N], Fn>,
  ): Promise<string> {
    const checked = checkTaskOptions(options);
    if (checked.signal) throw new TypeError('enqueue() takes no signal, as nothing waits on its task: use run()');
    const name = this.#checkPool(pool);
    return this.#queues.of(name).store(this.#encode(name, payload, checked));
  }

  /**
   * The outcome of an enqueued task, now or when it ends. A `signal` ends the wait and leaves the task alone.
   *
   * @example
   * const thumbnail = await cluster.result('resize', id);
   */
  async result<N extends keyof Pools & string, Fn extends string | undefined = string>(
    pool: N,
    id: string,
    options?: Pick<TaskOptions, 'signal'>,
  ): Promise<ResultOf<Pools[N], Fn>> {
    if (!isJobId(id)) refuse('The job id', id, 'one that enqueue() returned');
    const { signal } = checkOptions<Pick<TaskOptions, 'signal'>>('result', options, {
      signal: (_, value) => checkTaskOptions({ signal: value }).signal,
    });
    const remote = this.#remote(this.#checkPool(pool));
    return this.#calls.run(this.#calls.plan((call) => remote.result(id, call), signal));
  }

  /**
   * Resolves when no call is open here and no job is unfinished, whoever stored it, in the pools that this handle
   * has used, in those named, and in those that their tasks spawn into.
   */
  async onIdle(...pools: (keyof Pools & string)[]): Promise<void> {
    for (const pool of pools) this.#queues.of(this.#checkPool(pool));
    let callsBefore: number;
    do {
      await this.#calls.scheduler.onIdle();
      callsBefore = this.#calls.total;
      await whenQueuesEmpty(this.#queues).catch((cause) => {
        throw this.#closing ? new CancelledError('The cluster handle has been closed', { cause }) : cause;
      });
    } while (callsBefore !== this.#calls.total);
  }

  /** Sets limits that hold over all nodes, and stay in Redis. */
  async setLimits(pool: keyof Pools & string, limits: ClusterLimits): Promise<void> {
    await setLimits(this.#queues.of(this.#checkPool(pool)), limits);
  }

  /** Ends the pause that a `RetryAfterError` has put on one key of a pool or, with no key, every pause in it. */
  async resume(pool: keyof Pools & string, limitKey?: string): Promise<void> {
    const name = this.#checkPool(pool);
    const names = limitKey === undefined ? [] : [nameForKey(name, label('limitKey', limitKey))];
    await this.#queues.of(name).channel.run(RESUME, names);
  }

  /** Events come for the tasks that `run`, `map` or `result` is waiting on. */
  addEventListener<Type extends keyof ClusterEvents>(
    type: Type,
    listener: Listener<Type>,
    options?: {
      /** Removes the listener after its first event. */
      once?: boolean;
      /** Removes the listener when it aborts. */
      signal?: AbortSignal;
    },
  ): void {
    this.#calls.scheduler.addEventListener(type, listener as () => void, options);
  }

  /** Removes a listener. */
  removeEventListener<Type extends keyof ClusterEvents>(type: Type, listener: Listener<Type>): void {
    this.#calls.scheduler.removeEventListener(type, listener);
  }

  /** Finishes storing what was enqueued, ends every wait with `CancelledError`, and disconnects. Stored jobs stay. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  /** Calls `close()`, for `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #close(): Promise<void> {
    // First, so that the cancels which follow take no job back.
    const closings = [...this.#remotes.values()].map((remote) => remote.close());
    const stopped = this.#calls.scheduler.shutdown({ drain: false });
    await Promise.all([...closings, ...[...this.#queues.opened.values()].map((queue) => queue.flush())]);
    await Promise.all([this.#link.close(), stopped]);
  }

  /** Returns the pool's name. Throws once the handle is closed. */
  #checkPool(pool: unknown): string {
    if (this.#closing) throw new ShutdownError('The cluster handle has been closed');
    return label('The pool', pool);
  }

  #encode(pool: string, payload: unknown, options: ClusterTaskOptions): NewJob {
    return encodeJob(pool, payload, options, this.#link.settings.maxPayloadBytes);
  }

  #planRun(pool: string, payload: unknown, options: ClusterTaskOptions): TaskOptions {
    const name = this.#checkPool(pool);
    const job = this.#encode(name, payload, options);
    const remote = this.#remote(name);
    return this.#calls.plan((call) => remote.run(job, call), options.signal);
  }

  #remote(pool: string): RemotePool {
    const remote =
      this.#remotes.get(pool) ??
      new RemotePool(this.#queues.of(pool), ({ type, detail }) =>
        this.#calls.scheduler.dispatchEvent(new CustomEvent(type, { detail: decodeValue(detail as string) })),
      );
    this.#remotes.set(pool, remote);
    return remote;
  }
}

/**
 * A handle that gives tasks to the nodes that serve a Redis. It connects when it is first used.
 *
 * @example
 * const cluster = connect<typeof scheduler.pools>({ connection: { host: 'localhost' } });
 */
export function connect<Pools extends Record<string, WorkerPool> = any>(options: ConnectOptions): Cluster<Pools> {
  return new Cluster(new Link(checkLinkOptions('connect', options, {})));
}
