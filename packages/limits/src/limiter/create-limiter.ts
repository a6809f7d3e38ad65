import type { FyflowScheduler, MapOptions, Settled, TaskWorkerContext, WorkerPool } from '@fyflow/core';
import { functionScheduler } from '@fyflow/core/host';
import { callback, record, syncCallback } from '@fyflow/core/support';
import { limitedFetch } from './fetch.ts';
import { LimiterGroups } from './limiter-groups.ts';
import { type CallOptions, checkLimiterOptions, type LimiterOptions } from './options.ts';

/** What a limiter calls. Its context has the call's `signal` and `attempt`. */
export type LimitedFunction<Result = any> = (context: TaskWorkerContext) => Result;

type Items<Item> = Iterable<Item | PromiseLike<Item>> | AsyncIterable<Item>;
type Mapper<Item, Result> = (item: Item, context: TaskWorkerContext) => Result;

/** The options of a limiter's `map`. */
export interface LimiterMapOptions<Item = any>
  extends Pick<MapOptions, 'ordered' | 'settled' | 'lookahead'>,
    Omit<CallOptions, 'id' | 'dedupeKey'> {
  /** Options for one item's call, laid over the shared ones. */
  each?: (item: Item, index: number) => CallOptions | undefined;
}

/** Calls functions within limits. `createLimiter` makes one. */
export interface Limiter {
  /**
   * Calls the function once the limits allow.
   *
   * @example
   * const user = await limit(() => db.user(id), { key: tenant });
   */
  <Result>(fn: LimitedFunction<Result>, options?: CallOptions): Promise<Awaited<Result>>;
  /** The same function, limited. `options` may be a function of its arguments. */
  wrap<This, Args extends unknown[], Result>(
    fn: (this: This, ...args: Args) => Result,
    options?: CallOptions | ((...args: Args) => CallOptions | undefined),
  ): (this: This, ...args: Args) => Promise<Awaited<Result>>;
  /** Calls the function for each item, and pulls only as many as keep the limits busy. */
  map<Item, Result>(
    items: Items<Item>,
    fn: Mapper<Item, Result>,
    options: LimiterMapOptions<Item> & { settled: true },
  ): AsyncIterableIterator<Settled<Item, Awaited<Result>>>;
  /**
   * Calls the function for each item, and yields its result. The first failure ends the loop.
   *
   * @example
   * for await (const page of limit.map(urls, (url) => load(url))) save(page);
   */
  map<Item, Result>(
    items: Items<Item>,
    fn: Mapper<Item, Result>,
    options?: LimiterMapOptions<Item> & { settled?: false },
  ): AsyncIterableIterator<Awaited<Result>>;
  /**
   * Stands in for `fetch`. It waits out a 429 and sends again, and holds its place until the body has ended.
   *
   * @example
   * const openai = new OpenAI({ fetch: createLimiter({ adaptive: true }).fetch });
   */
  readonly fetch: typeof fetch;
  /** For its events, metrics and `pause`. Its one pool is `limit`. */
  readonly scheduler: FyflowScheduler<{
    /** The pool that runs every call. */
    limit: WorkerPool;
  }>;
}

/**
 * Limits any function. A number is short for `concurrency`.
 *
 * @example
 * const limit = createLimiter({ concurrency: 8, rate: { limit: 100, windowMs: 1000 } });
 */
export function createLimiter(options?: number | LimiterOptions): Limiter {
  const checked = checkLimiterOptions(options);
  const { timeoutMs, queueTimeoutMs, retryPolicy, maxQueued } = checked;
  const groups = new LimiterGroups(checked);
  const pool = {
    maxConcurrentTasks: Infinity,
    groups: groups.always,
    timeoutMs,
    queueTimeoutMs,
    retryPolicy,
    maxQueued,
  };
  const { scheduler, map: mapWith } = functionScheduler(pool, groups.byId);

  function limit(fn: LimitedFunction, given?: CallOptions): Promise<unknown> {
    try {
      callback('What to call', fn);
      return scheduler.run('limit', fn, given === undefined && groups.isPlain ? given : groups.taskOptions(given));
    } catch (error) {
      return Promise.reject(error);
    }
  }

  function wrap(
    fn: (...args: unknown[]) => unknown,
    given?: CallOptions | ((...args: unknown[]) => CallOptions),
  ): unknown {
    callback('What to wrap', fn);
    return function (this: unknown, ...args: unknown[]): Promise<unknown> {
      try {
        return limit(() => fn.apply(this, args), typeof given === 'function' ? given(...args) : given);
      } catch (error) {
        return Promise.reject(error);
      }
    };
  }

  function map(
    items: Items<unknown>,
    fn: Mapper<unknown, unknown>,
    given?: LimiterMapOptions,
  ): AsyncIterableIterator<unknown> {
    const { each, ...shared } = record('map options', given ?? {}) as LimiterMapOptions;
    const { key, cost, workerGroups } = shared;
    const own = each && syncCallback<NonNullable<typeof each>>('each', each);
    return mapWith(items, callback('What to call', fn), {
      ...groups.taskOptions(shared),
      each:
        own && ((item: unknown, index: number) => groups.taskOptions({ key, cost, workerGroups, ...own(item, index) })),
    });
  }

  const fetch = limitedFetch(limit, (taskId) => scheduler.cancel(taskId), groups, checked);
  return Object.assign(limit, { wrap, map, fetch, scheduler }) as Limiter;
}
