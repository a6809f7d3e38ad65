import type { ResourceGroup, TaskOptions } from '@fyflow/core';
import { amount, record, unknownName } from '@fyflow/core/support';
import { ConcurrentLimitGroup, KeyedConcurrentLimitGroup } from '../concurrent-groups.ts';
import { KeyedRateLimitGroup, RateLimitGroup } from '../rate-groups.ts';
import type { RateWindow } from '../sliding-log.ts';
import type { CallOptions, LimiterOptions } from './options.ts';

const NO_RATE = [{ limit: Infinity, windowMs: 1000 }];
/** Being finite, it has no slow start: only the server's reports slow it. */
const NO_TOKEN_LIMIT = [{ limit: Number.MAX_SAFE_INTEGER, windowMs: 1000 }];

/** The groups of one limiter, and which of them a call holds. */
export class LimiterGroups {
  readonly byId: Record<string, ResourceGroup> = {};
  /** The ids that every call holds. */
  readonly always: string[] = [];
  /** Those that a fetch holds as well. */
  readonly ofFetch: string[] = [];
  readonly #keyless: string[] = [];
  readonly #keyed: string[] = [];

  constructor({ concurrency, rate, perKey = {}, adaptive = false, id, store, groups = {} }: LimiterOptions) {
    const add = (name: string, holders: string[], make: (options: object) => ResourceGroup): void => {
      if (Object.hasOwn(groups, name))
        throw new TypeError(`The limiter has a group "${name}" of its own: give yours another id`);
      this.byId[name] = make({ adaptive, store, id: id && `${id}:${name}` });
      holders.push(name);
    };
    const windowsOf = (given: LimiterOptions['rate']): RateWindow[] => (given ?? NO_RATE) as RateWindow[];
    // With no bound there is nothing to share, and a refusal is the rate's to answer.
    const concurrent =
      (Group: typeof ConcurrentLimitGroup | typeof KeyedConcurrentLimitGroup, limit: number | undefined) =>
      (options: object) =>
        limit === undefined
          ? Object.assign(new Group(Infinity, { adaptive }), { fallsOnRefusals: false })
          : new Group(limit, options);
    if (concurrency !== undefined || adaptive)
      add(
        'concurrency',
        concurrency === undefined ? this.#keyless : this.always,
        concurrent(ConcurrentLimitGroup, concurrency),
      );
    if (rate || adaptive)
      add(
        'rate',
        rate ? this.always : this.#keyless,
        (options) => new RateLimitGroup(windowsOf(rate), { ...options, hold: 'start' }),
      );
    if (perKey.concurrency !== undefined || adaptive)
      add('keyConcurrency', this.#keyed, concurrent(KeyedConcurrentLimitGroup, perKey.concurrency));
    // Even with no limit, it is what lets one origin be paused alone. A rate group of the user's takes that part.
    if (perKey.rate || adaptive || !Object.values(groups).some((group) => group?.pause))
      add(
        'keyRate',
        perKey.rate || adaptive ? this.#keyed : this.ofFetch,
        (options) => new KeyedRateLimitGroup(windowsOf(perKey.rate), { ...options, hold: 'start' }),
      );
    if (adaptive)
      add('keyTokens', this.ofFetch, () => new KeyedRateLimitGroup(NO_TOKEN_LIMIT, { adaptive, hold: 'start' }));
    Object.assign(this.byId, groups);
    this.always.push(...Object.keys(groups));
  }

  /** Whether a call with no options needs no more than the pool's own groups. */
  get isPlain(): boolean {
    return this.#keyless.length === 0;
  }

  taskOptions(options: CallOptions | undefined): TaskOptions {
    const { key, cost, ...rest } = record('Call options', options ?? {}) as CallOptions & TaskOptions;
    if (rest.limitKey !== undefined) throw unknownName('call option', 'limitKey', ['key']);
    const own = key == null || key === '' ? this.#keyless : this.#keyed;
    if (own.length > 0) rest.workerGroups = rest.workerGroups ? own.concat(rest.workerGroups) : own;
    rest.limitKey = key as string;
    if (cost != null)
      (rest as TaskOptions).cost = typeof cost === 'object' ? cost : this.#costOf(amount('cost', cost), own);
    return rest;
  }

  #costOf(cost: number, own: readonly string[]): Record<string, number> {
    const rates = [...this.always, ...own].filter((id) => this.byId[id]?.pause);
    if (rates.length === 0 && !this.#keyed.includes('keyRate'))
      throw new TypeError('A cost that is a number needs a rate, and this limiter has none');
    return Object.fromEntries(rates.map((id) => [id, cost]));
  }
}
