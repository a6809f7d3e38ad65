// Shared limits as a server sees them, from separate processes.
import { describe, expect, test } from 'vitest';
import { ownRedis } from '../../support/redis.ts';
import { fullestWindow } from '../recipes/support.ts';
import { eventually, forgetfulRedis, slowWay, stageOn } from './stage.ts';

const LEASE_MS = 2000;
const HOUR_MS = 3_600_000;
const rate = (limit: number, windowMs: number, kind = 'RateLimitGroup', rest = {}) => [
  kind,
  [{ limit, windowMs }],
  { hold: 'finish', ...rest },
];
const slots = (limit: number) => ['ConcurrentLimitGroup', limit];
const held = { query: { holdMs: HOUR_MS } };
const mostOpen = (arrivals) => Math.max(...arrivals.map(({ open }) => open));
const runAll = async (replicas, count: number, options = {}) =>
  (await Promise.all(replicas.map((each) => each.run(count, options)))).flat();

test.each([
  ['inline', {}],
  ['on threads of one slot', { onThreads: 1 }],
  ['on threads of several', { onThreads: 8 }],
])('three processes keep to a rate, a concurrency and a rate for each key together, %s', async (_, mode) => {
  const groups = { all: rate(30, 300), db: slots(4), each: rate(12, 300, 'KeyedRateLimitGroup') };
  const { arrivals, startReplica } = await stageOn(await forgetfulRedis(), { groups, ...mode });
  const replicas = await Promise.all([0, 86_400_000, -86_400_000].map((skewMs, n) => startReplica(`${n}`, { skewMs })));
  const ids = ['all', 'db', 'each', 'local'];
  const failures = await Promise.all(
    replicas.flatMap((replica, n) =>
      ['x', 'y', 'z'].map((limitKey) =>
        replica.run(20, { limitKey, query: { holdMs: 5 }, workerGroups: n % 2 ? ids : ids.toReversed() }),
      ),
    ),
  );
  expect([failures.flat(), arrivals.length]).toEqual([[], 180]);
  expect(fullestWindow(arrivals, 300)).toBeLessThanOrEqual(30);
  expect(mostOpen(arrivals)).toBeLessThanOrEqual(4);
  for (const key of 'xyz')
    expect(
      fullestWindow(
        arrivals.filter((each) => each.key === key),
        300,
      ),
    ).toBeLessThanOrEqual(12);
});

describe('the slots of a process', () => {
  async function takenByA(options = { leaseMs: LEASE_MS }) {
    const stage = await stageOn(await forgetfulRedis(), { groups: { db: slots(2) }, ...options });
    const [a, b] = await stage.startThree();
    a.run(2, held);
    await eventually(() => stage.open.size).toBe(2);
    return { ...stage, a, b };
  }

  test('stay its own for as long as it lives, and come back within a lease of its death', async () => {
    const { a, b, from } = await takenByA();
    const waiting = b.run(2);
    // Only its own timeout ends this one, which shows that two leases have passed.
    expect(await b.run(1, { queueTimeoutMs: 2 * LEASE_MS })).toEqual([expect.stringContaining('did not start')]);
    await a.kill();
    const killedAt = performance.now();
    expect(await waiting).toEqual([]);
    expect(from('b')[0].at - killedAt).toBeGreaterThan(0);
    expect(from('b')[1].at - killedAt).toBeLessThan(LEASE_MS + 500);
  });

  test('come back at once when it closes', async () => {
    const { a, b } = await takenByA({ leaseMs: HOUR_MS });
    const waiting = b.run(2);
    expect(await a.close()).toEqual([0, null]);
    expect(await waiting).toEqual([]);
  });

  test('go to others while it is stopped. It then aborts its runs, and waits its turn to run them again', async () => {
    const { a, b, from, open } = await takenByA();
    a.child.kill('SIGSTOP');
    b.run(2, held);
    await eventually(() => from('b').length).toBe(2);
    a.child.kill('SIGCONT');
    await eventually(() => [...open].map((id) => id[0])).toEqual(['b', 'b']);
    expect(await a.run(1, { queueTimeoutMs: 500 })).toEqual([expect.stringContaining('did not start')]);
    await b.close();
    await eventually(() => [...open].map((id) => id[0])).toEqual(['a', 'a']);
    expect(from('a').length).toBe(4);
  });
});

test('what a process has spent counts through 100 restarts, half of them kills', async () => {
  const { arrivals, startReplica } = await stageOn(await forgetfulRedis(), { groups: { api: rate(100, HOUR_MS) } });
  for (let life = 0; life < 100; life++) {
    const replica = await startReplica('a');
    expect(await replica.run(1)).toEqual([]);
    await (life % 2 ? replica.kill() : replica.close());
  }
  expect(await (await startReplica('a')).run(1, { queueTimeoutMs: 500 })).toEqual([
    expect.stringContaining('has no room'),
  ]);
  expect(arrivals.length).toBe(100);
});

describe('nothing is passed and no task is lost while Redis', () => {
  const groups = { api: rate(20, 300), db: slots(3) };
  const expectKept = (arrivals) =>
    expect([fullestWindow(arrivals, 300) <= 20, mostOpen(arrivals) <= 3]).toEqual([true, true]);

  test.each([
    ['is away', (redis) => redis.kill().then(() => () => redis.revive())],
    ['is read-only', (redis) => redis.refuseWrites()],
  ])('%s, and each process says so once', async (_, trouble) => {
    const redis = await ownRedis();
    const { arrivals, startThree } = await stageOn(redis, { groups });
    const replicas = await startThree();
    const all = runAll(replicas, 40);
    await eventually(() => arrivals.length).toBeGreaterThan(20);
    const mend = await trouble(redis);
    await eventually(() => replicas.map(({ errors }) => errors.length)).toEqual([1, 1, 1]);
    const before = arrivals.length;
    expect(await replicas[0].run(1, { queueTimeoutMs: 1000 })).toEqual([
      expect.stringContaining('Redis is out of reach'),
    ]);
    expect(arrivals.length).toBe(before);
    await mend();
    expect([await all, arrivals.length, replicas.map(({ errors }) => errors.length)]).toEqual([[], 120, [1, 1, 1]]);
    expectKept(arrivals);
  });

  test('takes 200 ms to answer', async () => {
    const redis = await forgetfulRedis();
    const { arrivals, startThree } = await stageOn(redis, { groups, connection: await slowWay(redis.connection, 200) });
    const replicas = await startThree();
    expect([await runAll(replicas, 12), arrivals.length, replicas.flatMap(({ errors }) => errors)]).toEqual([
      [],
      36,
      [],
    ]);
    expectKept(arrivals);
  });
});

test('after Redis restarts empty, living processes restore what they hold, have spent and have paused', async () => {
  const redis = await forgetfulRedis();
  const groups = { api: rate(10, HOUR_MS), db: slots(2), each: rate(100, 1000, 'KeyedRateLimitGroup') };
  const { arrivals, open, startReplica } = await stageOn(redis, { groups, leaseMs: 4000 });
  const [a, b] = await Promise.all([startReplica('a'), startReplica('b')]);
  await a.run(7, { workerGroups: ['api'] });
  a.run(1, { workerGroups: ['each'], limitKey: 'k', query: { refuse: 600 } });
  b.run(1, { workerGroups: ['db'], ...held });
  await eventually(() => [arrivals.length, open.size]).toEqual([9, 1]);
  await redis.kill();
  await redis.revive();
  await eventually(() => [a, b].map(({ errors }) => errors.some((error) => error.includes('has lost')))).toEqual([
    true,
    true,
  ]);
  const c = await startReplica('c');
  const patience = { queueTimeoutMs: 6000 };
  const late = await Promise.all([
    c.run(5, { workerGroups: ['api'], ...patience }),
    c.run(1, { workerGroups: ['db'], cost: { db: 2 }, ...patience }),
    c.run(1, { workerGroups: ['each'], limitKey: 'k', ...patience }),
  ]);
  expect([late.map(({ length }) => length), arrivals.length]).toEqual([[2, 1, 1], 12]);
});

test("one process's 429 pauses that key in all, and no other key", async () => {
  const { arrivals, startThree } = await stageOn(await forgetfulRedis(), {
    groups: { each: rate(1e6, 1000, 'KeyedRateLimitGroup') },
    slots: 2,
  });
  const [a, b, c] = await startThree();
  for (const replica of [b, c])
    for (const limitKey of ['x', 'y']) replica.run(5000, { limitKey, query: { holdMs: 5 } });
  await eventually(() => arrivals.length).toBeGreaterThan(100);
  expect(await a.run(1, { limitKey: 'x', query: { refuse: 2 } })).toEqual([]);
  const refusedAt = arrivals.find(({ isRefused }) => isRefused).at;
  // The benchmark times it. This leaves room for a busy machine, and is still less than a grant lasts.
  const during = arrivals.filter(({ at }) => at > refusedAt + 400 && at < refusedAt + 2000);
  expect(new Set(during.map(({ key }) => key))).toEqual(new Set('y'));
});

describe.each([
  ['a rate', rate(40, 200)],
  ['a concurrency', slots(6)],
])('under %s', (_, api) => {
  test('a flood starves neither a single task nor a costly one', async () => {
    const { arrivals, startThree } = await stageOn(await forgetfulRedis(), { groups: { api } });
    const [a, b, c] = await startThree();
    for (const replica of [a, b]) replica.run(50_000, { query: { holdMs: 10 } });
    await eventually(() => arrivals.length).toBeGreaterThan(50);
    for (const cost of [1, 6]) expect(await c.run(1, { cost: { api: cost }, queueTimeoutMs: 10_000 })).toEqual([]);
  });

  test('equal backlogs get shares within 20% of each other', async () => {
    const { arrivals, startThree } = await stageOn(await forgetfulRedis(), { groups: { api } });
    runAll(await startThree(), 5000, { query: { holdMs: 10 } });
    await eventually(() => arrivals.length).toBeGreaterThan(600);
    const shares = [...'abc'].map((name) => arrivals.slice(0, 600).filter((each) => each.name === name).length);
    expect(Math.min(...shares) / Math.max(...shares)).toBeGreaterThan(0.8);
  });
});
