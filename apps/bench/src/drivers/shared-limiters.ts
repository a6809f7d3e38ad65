// Limits that several processes share through Redis.
import type { Redis } from 'ioredis';
import { AT_ONCE } from './driver.ts';

export interface SharedLimit {
  kind: 'rate' | 'concurrency';
  /** At once, or a second. */
  limit: number;
  /** Ours alone can be given another window. */
  windowMs?: number;
  /** Each key has the whole limit. */
  keys?: number;
}

export type Limited = (task: () => void, key: string | undefined) => Promise<unknown>;

export async function fyflowOn(client: Redis, { kind, limit, windowMs = 1000, keys }: SharedLimit) {
  const [fyflow, { redisStore }] = await Promise.all([import('fyflow-scheduler'), import('@fyflow/redis')]);
  const options = { id: 'limit', store: redisStore(client) };
  const group =
    kind === 'rate'
      ? new (keys ? fyflow.KeyedRateLimitGroup : fyflow.RateLimitGroup)([{ limit, windowMs }], options)
      : new (keys ? fyflow.KeyedConcurrentLimitGroup : fyflow.ConcurrentLimitGroup)(limit, options);
  const work = fyflow.WorkerManager.inline(async (task: () => void) => task(), {
    maxThreads: 1,
    maxConcurrentTasks: AT_ONCE,
    groups: ['limit'],
  });
  const scheduler = new fyflow.FyflowScheduler({ work }, { limit: group });
  const run: Limited = (task, limitKey) =>
    scheduler.run('work', task, limitKey === undefined ? undefined : { limitKey });
  return { run, group };
}

async function flexible(client: Redis, { limit }: SharedLimit) {
  const library = await import('rate-limiter-flexible');
  return { library, limiter: new library.RateLimiterRedis({ storeClient: client, points: limit, duration: 1 }) };
}

export const sharedLimiters = {
  fyflow: async (client, limit) => (await fyflowOn(client, limit)).run,

  async bottleneck(client, { kind, limit }) {
    const { default: Bottleneck } = await import('bottleneck');
    const reservoir = { reservoir: limit, reservoirRefreshAmount: limit, reservoirRefreshInterval: 1000 };
    const connection = new Bottleneck.IORedisConnection({ client, Redis: client.constructor } as object);
    const limiter = new Bottleneck({
      id: 'limit',
      datastore: 'ioredis',
      connection,
      heartbeatInterval: 250,
      ...(kind === 'rate' ? reservoir : { maxConcurrent: limit }),
    });
    await limiter.ready();
    return (task) => limiter.schedule(async () => task());
  },

  /** It refuses and does not wait, so it only serves where the limit does not bind. */
  async 'rate-limiter-flexible'(client, limit) {
    const { limiter } = await flexible(client, limit);
    return (task, key = 'limit') => limiter.consume(key).then(task);
  },

  async 'rate-limiter-flexible with its queue'(client, limit) {
    const { library, limiter } = await flexible(client, limit);
    const queue = new library.RateLimiterQueue(limiter);
    return (task, key = 'limit') => queue.removeTokens(1, key).then(task);
  },

  async 'redis-semaphore'(client, { limit }) {
    const { Semaphore } = await import('redis-semaphore');
    return async (task, key = 'limit') => {
      const semaphore = new Semaphore(client, key, limit);
      await semaphore.acquire();
      task();
      await semaphore.release();
    };
  },
} satisfies Record<string, (client: Redis, limit: SharedLimit) => Promise<Limited>>;

export type SharedLimiter = keyof typeof sharedLimiters;
