import { setTimeout as sleep } from 'node:timers/promises';
import { KeyedConcurrentLimitGroup, KeyedRateLimitGroup, RateLimitGroup, RetryAfterError } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { eventually, gate, pool, range, sharedRedis } from './stage.ts';

const stage = sharedRedis();
const HOUR = 3_600_000;
const perKey = { maxConcurrentTasks: 16, groups: ['perKey'] };

describe('a key with a backlog', () => {
  test('of 20,000 stays in Redis, while other keys pass it', async () => {
    const { cluster, startNode } = stage();
    const { run, started } = gate();
    await Promise.all(range(20_000).map((n) => cluster.enqueue('work', n, { limitKey: 'hot' })));
    const work = pool((n, context) => (n === 'cold' ? n : run(n, context)), perKey);
    const { scheduler } = await startNode({ work }, { groups: { perKey: new KeyedConcurrentLimitGroup(2) } });
    expect(await cluster.run('work', 'cold', { limitKey: 'cold' })).toBe('cold');
    expect(started).toEqual([0, 1]);
    expect(scheduler.stats.failed).toBeLessThan(50);
  });

  const byPayload = { keyFrom: ({ payload }) => payload };
  test.each([
    ['quick jobs', 2000, 1, () => new KeyedConcurrentLimitGroup(2)],
    ['slow jobs', 8, 2500, () => new KeyedConcurrentLimitGroup(2)],
    ['a key from keyFrom', 2000, 1, () => new KeyedConcurrentLimitGroup(2, byPayload)],
    ['a quick rate', 1000, 0, () => new KeyedRateLimitGroup([{ limit: 20, windowMs: 100 }])],
    ['a slow rate', 12, 0, () => new KeyedRateLimitGroup([{ limit: 3, windowMs: 1500 }], byPayload)],
  ])('is handed back at most three times a job, with %s', async (_, count, ms, group) => {
    const { cluster, startNode, queueOf, admin, link } = stage();
    const ids = await Promise.all(range(count).map(() => cluster.enqueue('work', 'payload', { limitKey: 'hot' })));
    await startNode({ work: pool(() => sleep(ms), perKey) }, { groups: { perKey: group() } });
    await cluster.onIdle();
    const queue = queueOf('work');
    const jobs = await Promise.all(ids.map((id) => queue.getJob(id)));
    expect(await queue.getCompletedCount()).toBe(count);
    expect(Math.max(...jobs.map(({ attemptsStarted }) => attemptsStarted - 1))).toBeLessThanOrEqual(3);
    expect(await admin().keys(`${link.prefix}:work@line*`)).toEqual([]);
  });

  test('is not taken again and again when its jobs turn slow', async () => {
    const { cluster, startNode } = stage();
    const times = [...Array(200).fill(0), ...Array(16).fill(700)];
    await Promise.all(times.map((ms, n) => cluster.enqueue('work', ms, { limitKey: `k${n % 4}` })));
    const work = pool((ms) => sleep(ms), { ...perKey, maxConcurrentTasks: 8 });
    const { scheduler } = await startNode({ work }, { groups: { perKey: new KeyedConcurrentLimitGroup(1) } });
    await cluster.onIdle();
    expect(scheduler.stats.failed).toBeLessThan(2 * times.length);
  });

  test('is served by priority, by a node that came later', async () => {
    const { cluster, startNode, queueOf } = stage();
    const [queue, ran] = [queueOf('work'), []];
    const closed = await startNode(
      { work: pool(() => {}, perKey) },
      { groups: { perKey: new KeyedConcurrentLimitGroup(0) } },
    );
    for (const n of range(40)) await cluster.enqueue('work', n, { limitKey: 'hot', priority: n === 39 ? 1 : 0 });
    await eventually(() => queue.getDelayedCount()).toBe(40);
    await closed.node.close();
    await startNode({ work: pool((n) => ran.push(n)) });
    await cluster.onIdle();
    expect(ran[0]).toBe(39);
    expect(ran.toSorted((a, b) => a - b)).toEqual(range(40));
  });

  test('is one of many, which together fill the pool', async () => {
    const { cluster, startNode } = stage();
    const { run, started } = gate();
    await Promise.all(
      range(1600).map((n) => cluster.enqueue('work', Math.floor(n / 100), { limitKey: `k${Math.floor(n / 100)}` })),
    );
    await startNode({ work: pool(run, perKey) }, { groups: { perKey: new KeyedConcurrentLimitGroup(1) } });
    await eventually(() => started).toEqual(range(16));
  });

  test('leaves nothing behind when its callers cancel', async () => {
    const { cluster, startNode, queueOf, admin, link } = stage();
    const [queue, controller] = [queueOf('work'), new AbortController()];
    await startNode(
      { work: pool(() => {}, perKey) },
      { groups: { perKey: new KeyedRateLimitGroup([{ limit: 1, windowMs: HOUR }]) } },
    );
    for (const _ of range(100))
      cluster.run('work', 0, { limitKey: '"hot" \ud800', signal: controller.signal }).catch(() => {});
    await eventually(() => queue.getDelayedCount()).toBe(99);
    controller.abort();
    await cluster.onIdle();
    expect(await admin().keys(`${link.prefix}:work@line*`)).toEqual([]);
  });
});

describe.each([undefined, 'a'])('a pause, for the key %s,', (limitKey) => {
  /** Two tasks are refused together, for an hour and for a moment. */
  async function paused(groups = {}) {
    const setting = stage();
    const { cluster, startNode, queueOf } = setting;
    const { run, started, open } = gate();
    const work = async (ms, context) => {
      if (started.length < 2) throw new RetryAfterError(await run(ms, context));
      return 'ran';
    };
    const { scheduler } = await startNode(
      { work: pool(work, { maxConcurrentTasks: 2, groups: Object.keys(groups) }) },
      { groups },
    );
    const calls = Promise.all([HOUR, 1].map((ms) => cluster.run('work', ms, { limitKey })));
    await eventually(() => started.length).toBe(2);
    open();
    const queue = queueOf('work');
    await eventually(() => queue.count()).toBe(2);
    return { ...setting, calls, scheduler };
  }

  test('lasts as long as the longest, until a handle lifts it', async () => {
    const { cluster, handle, calls, scheduler } = await paused();
    await expect(cluster.run('work', 0, { limitKey, signal: AbortSignal.timeout(1500) })).rejects.toThrow(/cancelled/);
    expect(scheduler.stats.done).toBe(0);
    await handle().resume('work', limitKey);
    expect(await calls).toEqual(['ran', 'ran']);
  });

  test("is lifted from the node's own group too", async () => {
    const api = new (limitKey ? KeyedRateLimitGroup : RateLimitGroup)([{ limit: 100, windowMs: 100 }]);
    const { cluster, calls } = await paused({ api });
    expect(api.canRun(limitKey)).toBe(false);
    await cluster.resume('work');
    expect(await calls).toEqual(['ran', 'ran']);
  });
});
