// Stores in this process, each with a client of its own.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { redisStore } from '@fyflow/redis';
import {
  ConcurrentLimitGroup,
  FyflowScheduler,
  KeyedConcurrentLimitGroup,
  KeyedRateLimitGroup,
  RateLimitGroup,
  WorkerManager,
} from 'fyflow-scheduler';
import { Cluster, Redis } from 'ioredis';
import Valkey from 'iovalkey';
import { createClient, createCluster } from 'redis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { RedisServer } from '../../support/redis.ts';
import { fullestWindow } from '../recipes/support.ts';
import { eventually, forgetfulRedis } from './stage.ts';

const HOUR_MS = 3_600_000;
const range = (length: number) => Array.from({ length }, (_, n) => n);
const perHour = (limit: number) => [{ limit, windowMs: HOUR_MS }];

let redis: RedisServer;
let valkey: RedisServer;
let shards: RedisServer[];
let prefixes = 0;
beforeAll(async () => {
  [redis, valkey, shards] = await Promise.all([
    RedisServer.start(['--save', '']),
    RedisServer.start(['--save', ''], 'valkey'),
    RedisServer.startCluster(),
  ]);
});
afterAll(() => Promise.all([redis, valkey, ...shards].map((server) => server.remove())));

function ioredis({ connection } = redis, options = {}) {
  const client = new Redis({ ...connection, ...options }).on('error', () => {});
  onTestFinished(() => client.disconnect());
  return client;
}

/** A scheduler whose tasks are functions, and hold the one group that `groupOf` makes. */
function replica(client, groupOf, { pool = {}, ...options } = {} as any) {
  const store = redisStore(client, { prefix: `test-${prefixes}`, ...options });
  const g = groupOf({ id: 'g', store });
  const work = WorkerManager.inline((task, context) => task?.(context), {
    maxConcurrentTasks: 64,
    groups: ['g'],
    ...pool,
  });
  const scheduler = new FyflowScheduler<any>({ work }, { g });
  const errors: string[] = [];
  scheduler.addEventListener('scheduler.error', ({ detail }) => errors.push((detail.error as Error).message));
  onTestFinished(async () => {
    prefixes++;
    await scheduler.shutdown({ drain: false });
    await store.close();
  });
  const run = (task?, taskOptions?) => scheduler.run('work', task, taskOptions);
  /** Whether such a task starts, or is refused. */
  async function fits(taskOptions = {}) {
    let hasRun = false;
    const abort = new AbortController();
    const call = run(() => (hasRun = true), { ...taskOptions, id: 'probe', signal: abort.signal }).catch(() => {});
    await eventually(() => hasRun || scheduler.explain('probe')?.reason === 'group').toBe(true);
    abort.abort();
    await call;
    return hasRun;
  }
  return { store, g, scheduler, errors, run, fits };
}

const untilAborted = ({ signal }) => new Promise((resolve) => signal.addEventListener('abort', resolve));

describe.each([
  ['ioredis', () => new Redis(redis.connection)],
  [
    'ioredis, connecting lazily, with a keyPrefix',
    () => new Redis({ ...redis.connection, lazyConnect: true, keyPrefix: 'app:' }),
  ],
  ['ioredis and Valkey', () => new Redis(valkey.connection)],
  ['iovalkey and Valkey', () => new Valkey(valkey.connection)],
  ['ioredis and Redis Cluster', () => new Cluster([shards[0].connection])],
  ['node-redis', () => createClient({ socket: redis.connection }).connect()],
  ['node-redis and Valkey', () => createClient({ socket: valkey.connection }).connect()],
  ['node-redis and Redis Cluster', () => createCluster({ rootNodes: [{ socket: shards[0].connection }] }).connect()],
])('through %s', (_, connect) => {
  async function two(groupOf) {
    const clients: any[] = await Promise.all([connect(), connect()]);
    onTestFinished(() => clients.forEach((client) => void (client.destroy ?? client.disconnect).call(client)));
    return clients.map((client) => replica(client, groupOf, { leaseMs: HOUR_MS }));
  }

  test('any text is a key of its own, and a limit for each is shared', async () => {
    const keys = [
      'a',
      'A',
      '"a"',
      '{b}',
      '}{',
      '!a',
      ' ',
      '\0',
      '\r\n',
      '\ud800',
      '\ud801',
      '😀',
      "');redis.call('FLUSHALL')--",
      '*',
      '__proto__',
      'x'.repeat(100_000),
    ];
    const [a, b] = await two((options) => new KeyedRateLimitGroup(perHour(1), options));
    await Promise.all(keys.map((limitKey) => a.run(undefined, { limitKey })));
    for (const limitKey of keys) expect(await b.fits({ limitKey })).toBe(false);
    expect([await b.fits({ limitKey: 'other' }), a.errors, b.errors]).toEqual([true, [], []]);
  });

  test('a release and a pause are pushed', async () => {
    const [a, b] = await two((options) => new KeyedRateLimitGroup([{ limit: 1, windowMs: 1 }], options));
    const options = { limitKey: '\ud800 "k"' };
    const abort = new AbortController();
    a.run(untilAborted, { ...options, signal: abort.signal }).catch(() => {});
    await eventually(() => a.scheduler.stats.running).toBe(1);
    const waiting = b.run(undefined, { ...options, id: 'waiting' });
    await eventually(() => b.scheduler.explain('waiting').reason).toBe('group');
    abort.abort();
    await waiting;
    await eventually(() => {
      a.g.pause(HOUR_MS, 'p');
      return b.g.canRun('p');
    }).toBe(false);
    const paused = b.run(undefined, { limitKey: 'p' });
    a.g.resume('p');
    await paused;
  });
});

test.each([
  ['run', 0],
  ['start', 0],
  ['finish', 0],
  ['start', 15],
])("two windows hold by the tasks' own clocks (hold: %s, minSpacingMs: %i)", async (hold, minSpacingMs) => {
  const windows = [
    { limit: 5, windowMs: 100 },
    { limit: 12, windowMs: 500 },
  ];
  const replicas = range(3).map(() =>
    replica(ioredis(), (options) => new RateLimitGroup(windows, { ...options, hold, minSpacingMs })),
  );
  const starts = [];
  await Promise.all(
    replicas.flatMap(({ run }) => range(12).map(() => run(() => starts.push({ at: performance.now() })))),
  );
  for (const { limit, windowMs } of windows) expect(fullestWindow(starts, windowMs)).toBeLessThanOrEqual(limit);
  if (minSpacingMs) expect(fullestWindow(starts, minSpacingMs)).toBe(1);
});

test.each(['run', 'start', 'finish'])('a corrected cost is shared, down or up (hold: %s)', async (hold) => {
  const [a, b] = range(2).map(() =>
    replica(ioredis(), (options) => new RateLimitGroup(perHour(100), { ...options, hold })),
  );
  const correcting = (actual: number) => async (context) => {
    expect(await b.fits({ cost: { g: 99 } })).toBe(false);
    context.setCost('g', actual);
  };
  await a.run(correcting(10), { cost: { g: 80 } });
  await b.run(undefined, { cost: { g: 50 } });
  await a.run((context) => context.setCost('g', 35), { cost: { g: 5 } });
  await a.store.close();
  expect(await b.fits({ cost: { g: 6 } })).toBe(false);
  await b.run(undefined, { cost: { g: 5 } });
});

test('a costly task that has been cancelled keeps no room from cheap ones, here or elsewhere', async () => {
  const [a, b] = range(2).map(() => replica(ioredis(), (options) => new RateLimitGroup(perHour(10), options)));
  await a.run(undefined, { cost: { g: 5 } });
  for (const cheap of [a, b]) {
    expect(await b.fits({ cost: { g: 9 } })).toBe(false);
    await cheap.run();
  }
});

test('a refused costly task does not take the one slot back from each cheap task that is granted', async () => {
  const groupOf = (options) => new KeyedConcurrentLimitGroup(3, { ...options, keyFrom: () => 'k' });
  const [a, b] = range(2).map(() => replica(ioredis(), groupOf, { pool: { maxConcurrentTasks: 1 } }));
  await new Promise((started) => a.run((context) => [started(0), untilAborted(context)][1]).catch(() => {}));
  b.run(undefined, { cost: { g: 3 }, priority: 1 }).catch(() => {});
  expect((await Promise.all(range(50).map(() => b.run(() => 'ran')))).length).toBe(50);
});

test('a grant serves a task whose cost is small beside what is held', async () => {
  const { run } = replica(ioredis(), (options) => new ConcurrentLimitGroup(1e9, options));
  await new Promise((started) =>
    run((context) => [started(0), untilAborted(context)][1], { cost: { g: 100_000_000.1 } }).catch(() => {}),
  );
  expect(await run(() => 'ran', { cost: { g: 1000.1 } })).toBe('ran');
});

test('each process judges by its own limit, and a new one takes effect at once', async () => {
  const [old, next] = [2, 3].map((limit) =>
    replica(ioredis(), (options) => new KeyedConcurrentLimitGroup(limit, options)),
  );
  for (const _ of range(2)) next.run(untilAborted, { limitKey: 'k' }).catch(() => {});
  await eventually(() => next.scheduler.stats.running).toBe(2);
  expect([await old.fits({ limitKey: 'k' }), await next.fits({ limitKey: 'k' })]).toEqual([false, true]);
  const waiting = old.run(undefined, { limitKey: 'k' });
  old.g.setLimit(3, 'k');
  await waiting;
});

test('a scheduler that has shut down holds nothing, even if its client goes before its store', async () => {
  const client = ioredis();
  const [a, b] = [client, ioredis()].map((each) =>
    replica(each, (options) => new ConcurrentLimitGroup(100, options), { leaseMs: HOUR_MS }),
  );
  await Promise.all(range(1000).map(() => a.run()));
  await a.scheduler.shutdown();
  client.disconnect();
  expect(await b.fits({ cost: { g: 100 } })).toBe(true);
});

test('a user with the rights that the manual lists has all it needs', async () => {
  const rights = readFileSync(new URL('../../../../docs/shared-limits.md', import.meta.url), 'utf8').match(/\+@?\w+/g);
  await ioredis().call('ACL', 'SETUSER', 'limited', 'on', '>secret', '~fyflow*', '&fyflow*', ...rights);
  const user = { username: 'limited', password: 'secret', enableReadyCheck: false };
  const [a, b] = range(2).map(() =>
    replica(ioredis(redis, user), (options) => new RateLimitGroup(perHour(5), options), { prefix: 'fyflow' }),
  );
  await Promise.all([a.run(), b.run()]);
  await eventually(() => [a.g.pause(HOUR_MS), b.g.canRun()][1]).toBe(false);
  a.g.resume();
  await b.run();
  expect([a.errors, b.errors]).toEqual([[], []]);
});

test('a store that closes at once lets node-redis finish connecting, which would otherwise leave a socket', async () => {
  const client = await createClient({ socket: redis.connection }).connect();
  onTestFinished(() => client.destroy());
  const duplicate = vi.spyOn(client, 'duplicate');
  redisStore(client).close();
  const subscriber = duplicate.mock.results[0].value;
  await once(subscriber, 'ready');
  await eventually(() => subscriber.isOpen).toBe(false);
});

test('other prefixes and databases share nothing', async () => {
  const groupOf = (options) => new RateLimitGroup(perHour(1), options);
  const [a, ...others] = [
    replica(ioredis(), groupOf),
    replica(ioredis(redis, { db: 1 }), groupOf),
    replica(ioredis(), groupOf, { prefix: 'other' }),
  ];
  for (const each of [a, ...others]) expect(await each.fits({ cost: { g: 0 } })).toBe(true);
  a.g.pause(HOUR_MS);
  await a.store.close();
  for (const each of others) expect(await each.fits()).toBe(true);
});

describe('Redis hears', () => {
  test('one request before a task on idle limits starts', async () => {
    const client = ioredis();
    const { run } = replica(client, (options) => new RateLimitGroup(perHour(10), options));
    const requests = vi.spyOn(client, 'evalsha');
    expect(await run(() => requests.mock.calls.length)).toBe(1);
  });

  test.each([2 / 3, 0.7 * 3])('few requests from a task that waits with a cost of %f', async (cost) => {
    const clients = [ioredis(), ioredis()];
    const [a, b] = clients.map((client) => replica(client, (options) => new ConcurrentLimitGroup(3, options)));
    await new Promise((started) =>
      a.run((context) => [started(0), untilAborted(context)][1], { cost: { g: 3 } }).catch(() => {}),
    );
    const requests = vi.spyOn(clients[1], 'evalsha');
    await expect(b.run(undefined, { cost: { g: cost }, queueTimeoutMs: 500 })).rejects.toThrow('did not start');
    expect(requests.mock.calls.length).toBeLessThan(10);
  });

  test.each([1, 1000])('next to nothing while 100,000 tasks wait for %i keys', async (keys) => {
    const clients = [ioredis(), ioredis()];
    const [a, b] = clients.map((client) => replica(client, (options) => new KeyedRateLimitGroup(perHour(1), options)));
    await Promise.all(range(keys).map((key) => a.run(undefined, { limitKey: key })));
    for (const n of range(100_000)) b.run(undefined, { limitKey: n % keys }).catch(() => {});
    await eventually(() =>
      range(keys).every((key) => b.g.waitMs(`${key}`) > HOUR_MS / 2 && b.g.waitMs(`${key}`) < Infinity),
    ).toBe(true);
    const requests = vi.spyOn(clients[1], 'evalsha');
    await expect(b.run(undefined, { limitKey: 0, queueTimeoutMs: 2000 })).rejects.toThrow('has no room');
    expect(requests.mock.calls.length).toBeLessThan(3);
  });
});

test('a task that needs no grant neither takes the slot of one that is asking, nor waits behind one that is refused', async () => {
  const { run } = replica(ioredis(), (options) => new RateLimitGroup(perHour(20), options), {
    pool: { groups: [], maxConcurrentTasks: 1 },
  });
  let isOver = false;
  const flood = (async () => {
    while (!isOver) await Promise.all(range(4).map(() => run(() => new Promise(setImmediate))));
  })();
  await Promise.all(range(20).map(() => run(undefined, { workerGroups: ['g'] })));
  run(undefined, { workerGroups: ['g'] }).catch(() => {});
  isOver = true;
  await flood;
  expect(await run(() => 'ran')).toBe('ran');
});

test('lapsed keys, pauses and dead processes leave nothing in Redis', async () => {
  const own = await forgetfulRedis();
  const windows = [{ limit: 5, windowMs: 200 }];
  const { run, g } = replica(ioredis(own), (options) => new KeyedRateLimitGroup(windows, options), { leaseMs: 500 });
  await Promise.all(range(20_000).map((limitKey) => run(undefined, { limitKey })));
  g.pause(100, 'k');
  for (const _ of range(50)) {
    const client = ioredis(own);
    const dying = replica(client, (options) => new ConcurrentLimitGroup(100, options), { leaseMs: 500 });
    await new Promise((started) => dying.run((context) => [started(0), untilAborted(context)][1]).catch(() => {}));
    client.disconnect();
  }
  const client = ioredis(own);
  expect(await client.dbsize()).toBeGreaterThan(0);
  await eventually(() => client.keys('*')).toEqual([]);
});

describe('with Redis out of reach', () => {
  test('a process uses its fallbackShare, and then tells the others what it spent', async () => {
    const own = await forgetfulRedis();
    const groupOf = (options) => new RateLimitGroup(perHour(10), options);
    const a = replica(ioredis(own), groupOf, { fallbackShare: 0.3 });
    const mend = await own.refuseWrites();
    await Promise.all(range(3).map(() => a.run()));
    const fourth = a.run(undefined, { id: 'fourth' });
    await eventually(() => a.scheduler.explain('fourth')).toMatchObject({
      reason: 'store',
      group: 'g',
      message: expect.stringContaining('READONLY'),
    });
    await mend();
    await fourth;
    await a.store.close();
    const b = replica(ioredis(own), groupOf);
    expect([await b.fits({ cost: { g: 7 } }), a.errors.length]).toEqual([false, 1]);
    await b.run(undefined, { cost: { g: 6 } });
  });

  test.each([
    [true, 'second run'],
    [false, expect.stringContaining('lost its lease on group "g"')],
  ])('a run is aborted when its lease ends (requeueFailedTasks: %s)', async (requeueFailedTasks, outcome) => {
    const own = await forgetfulRedis();
    const { run } = replica(ioredis(own), (options) => new ConcurrentLimitGroup(1, options), {
      leaseMs: 500,
      pool: { requeueFailedTasks },
    });
    let runs = 0;
    const task = async (context) => {
      if (runs++ > 0) return 'second run';
      const [mend] = await Promise.all([own.refuseWrites(), untilAborted(context)]);
      await mend();
    };
    expect(await run(task).catch(({ message }) => message)).toEqual(outcome);
  });

  test('the store closes all the same, and rejects the tasks that wait for it', async () => {
    const own = await forgetfulRedis();
    await own.kill();
    const { run, store } = replica(ioredis(own), (options) => new ConcurrentLimitGroup(1, options));
    const waiting = run().catch(({ name }) => name);
    await store.close();
    expect([await waiting, await run().catch(({ name }) => name)]).toEqual(['ShutdownError', 'ShutdownError']);
  });
});

test('a key of a later format is left alone and named, and holds no other up', async () => {
  const client = ioredis();
  const key = `test-${prefixes}:{limits}:["concurrency","g"]"later"`;
  await client.eval("redis.call('SET', KEYS[1], cmsgpack.pack({ 2 }))", 1, key);
  const { fits, errors } = replica(client, (options) => new KeyedConcurrentLimitGroup(1, options));
  expect([await fits({ limitKey: 'later' }), await fits({ limitKey: 'other' })]).toEqual([false, true]);
  expect(errors).toEqual([expect.stringContaining('stored in format 2, which needs a later @fyflow/redis')]);
  expect(await client.strlen(key)).toBe(2);
});

describe('after Redis has lost its data', () => {
  async function emptied(groupOf, before) {
    const own = await forgetfulRedis();
    const a = replica(ioredis(own), groupOf, { leaseMs: 500 });
    await before(a);
    await ioredis(own).flushall();
    const abort = new AbortController();
    a.run(undefined, { limitKey: 'new', signal: abort.signal }).catch(() => {});
    await eventually(() => a.errors).toContainEqual(expect.stringContaining('has lost'));
    abort.abort();
    const b = replica(ioredis(own), groupOf);
    await b.run(undefined, { limitKey: 'unused' });
    return b;
  }

  test('nothing starts until a restore that takes longer than a lease is over', async () => {
    const spend = ({ run }) => Promise.all(range(50_000).map((limitKey) => run(undefined, { limitKey })));
    const b = await emptied((options) => new KeyedRateLimitGroup(perHour(1), options), spend);
    for (const limitKey of [49_999, 25_000, 0]) expect(await b.fits({ limitKey })).toBe(false);
  });

  test('a spacing that outlasts its window still holds', async () => {
    const groupOf = (options) =>
      new KeyedRateLimitGroup([{ limit: 1, windowMs: 1 }], { ...options, minSpacingMs: HOUR_MS });
    const b = await emptied(groupOf, async ({ run }) => {
      await run(undefined, { limitKey: 'k' });
      await run(undefined, { limitKey: 'later' });
    });
    expect(await b.fits({ limitKey: 'k' })).toBe(false);
  });
});

describe('is refused where it is made:', () => {
  const storeOf = (options?) => {
    const store = redisStore(ioredis(), options);
    onTestFinished(() => store.close());
    return store;
  };
  const groupOf = (id: string) => new ConcurrentLimitGroup(1, { id, store: storeOf() });
  const schedulerOf = (options) =>
    new FyflowScheduler({ work: WorkerManager.inline(String, options) }, { a: groupOf('a'), b: groupOf('b') });

  test.each([
    [
      'a URL for a client',
      () => redisStore('redis://localhost' as any),
      /client must be a client or a cluster of ioredis/,
    ],
    ['a promise for a client', () => redisStore(Promise.resolve() as any), /await it first/],
    ['a misspelt option', () => storeOf({ lease: 1 }), /Unknown redisStore option "lease"/],
    ['a lease in seconds', () => storeOf({ leaseMs: 15 }), /leaseMs must be .* 500 or more/],
    ['a share in percent', () => storeOf({ fallbackShare: 50 }), /fallbackShare must be a number from 0 to 1/],
    ['an empty hash tag', () => storeOf({ prefix: 'a{}' }), /prefix must be/],
    ['a store with no id', () => new RateLimitGroup(perHour(1), { store: storeOf() }), /needs an id/],
    [
      'a client for a store',
      () => new ConcurrentLimitGroup(1, { id: 'a', store: ioredis() as any }),
      /redisStore\(client\)/,
    ],
    ['two stores for one task', () => schedulerOf({ groups: ['a', 'b'] }), /"a" and "b" must use one store/],
    ['a resident group with a store', () => schedulerOf({ residentGroups: { a: 1 } }), /cannot be resident/],
  ])('%s', (_, make, message) => expect(make).toThrow(message));
});
