import { checkOptions, checkThat } from '@fyflow/core/support';
import { createStore, type LimitStore, STORE_CHECKS, type StoreSettings } from '@fyflow/limits/store';
import { RedisBackend } from './backend.ts';
import { adapt, type RedisClient } from './clients.ts';

export type { LimitStore, RedisClient };

/** The options of `redisStore`. */
export interface RedisStoreOptions extends StoreSettings {
  /** What the keys in Redis start with. Default `fyflow`. */
  prefix?: string;
}

/** An empty hash tag would have Redis Cluster spread the keys of one script over its shards. */
const checkPrefix = checkThat<string>(
  'a non-empty string without "{}"',
  (value) => typeof value === 'string' && value !== '' && !value.includes('{}'),
);

/**
 * A store for groups whose limit holds across processes. It runs its scripts on your client, which it leaves open, and
 * listens on one more connection of its own.
 *
 * @example
 * const store = redisStore(new Redis());
 * const api = new RateLimitGroup([{ limit: 10, windowMs: 1000 }], { id: 'api', store });
 */
export function redisStore(client: RedisClient, options?: RedisStoreOptions): LimitStore {
  const { prefix = 'fyflow', ...settings } = checkOptions<RedisStoreOptions>('redisStore', options, {
    prefix: checkPrefix,
    ...STORE_CHECKS,
  });
  return createStore(new RedisBackend(adapt(client), prefix), settings);
}
