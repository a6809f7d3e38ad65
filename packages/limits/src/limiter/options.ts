import type { ResourceGroup, TaskOptions, WorkerManagerOptions } from '@fyflow/core';
import { POOL_CHECKS } from '@fyflow/core/host';
import { type Checks, checkOptions, flag, label, record } from '@fyflow/core/support';
import { checkLimit } from '../bucket.ts';
import { checkWindows } from '../rate-groups.ts';
import { checkStore, type LimitStore } from '../sharing.ts';
import type { RateWindow } from '../sliding-log.ts';

/** A limiter's bounds, over all calls or for each key. */
export interface Limits {
  /** Calls at once. Default: no bound. */
  concurrency?: number;
  /** Starts in a sliding window, or in each of several. */
  rate?: RateWindow | readonly RateWindow[];
}

/** The options of `createLimiter`. */
export interface LimiterOptions
  extends Limits,
    Pick<WorkerManagerOptions, 'timeoutMs' | 'queueTimeoutMs' | 'retryPolicy' | 'maxQueued'> {
  /** Limits for each `key` apart. The key of `fetch` is the origin. */
  perKey?: Limits;
  /** Makes the limits ceilings, beneath which it finds what the service allows. It needs none. */
  adaptive?: boolean;
  /** Names its limits in the `store`. */
  id?: string;
  /** Shares its limits with every process that has a limiter of this `id` there. */
  store?: LimitStore;
  /** More groups for every call to hold, by id. Pools may hold the same objects. */
  groups?: Readonly<Record<string, ResourceGroup>>;
}

/** The options of one call through a limiter. */
export interface CallOptions extends Omit<TaskOptions, 'limitKey' | 'cost' | 'transfer' | 'fn' | 'affinity'> {
  /** For `perKey`, and for keyed groups. A call with none is outside `perKey`. */
  key?: string | number | undefined;
  /** What it takes of the rates, or of each group by id. Default 1. */
  cost?: number | TaskOptions['cost'];
}

const LIMIT_CHECKS: Checks<Limits> = {
  concurrency: checkLimit,
  rate: (name, value) => checkWindows(name, Array.isArray(value) ? value : [record(name, value)]),
};

export function checkLimiterOptions(options: unknown): LimiterOptions {
  const { timeoutMs, queueTimeoutMs, retryPolicy, maxQueued } = POOL_CHECKS;
  const checked = checkOptions<LimiterOptions>(
    'createLimiter',
    typeof options === 'number' ? { concurrency: options } : options,
    {
      ...LIMIT_CHECKS,
      perKey: (name, value) => checkOptions(name, value, LIMIT_CHECKS),
      adaptive: flag,
      id: label,
      store: checkStore,
      groups: (name, value) => record(name, value) as LimiterOptions['groups'],
      timeoutMs,
      queueTimeoutMs,
      retryPolicy,
      maxQueued,
    },
  );
  if (checked.store && checked.id === undefined)
    throw new TypeError('A limiter with a store needs an id, which names its limits there');
  return checked;
}
