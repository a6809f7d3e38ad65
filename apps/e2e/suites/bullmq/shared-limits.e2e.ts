import { redisStore } from '@fyflow/redis';
import { KeyedConcurrentLimitGroup, KeyedRateLimitGroup, RateLimitGroup, RetryAfterError } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { fullestWindow } from '../recipes/support.ts';
import { eventually, pool, range, sharedRedis } from './stage.ts';

const newStage = sharedRedis();

async function threeNodes(work, groupsOf) {
  const stage = newStage();
  for (const _ of range(3)) {
    const groups = groupsOf(redisStore(stage.admin(), { prefix: stage.link.prefix }));
    await stage.startNode({ work: pool(work, { maxConcurrentTasks: 8, groups: Object.keys(groups) }) }, { groups });
  }
  return stage;
}

test('groups with a store give a limit for each key and a budget of tokens over all nodes', async () => {
  const starts = [];
  const running = new Map<string, number>();
  async function work({ key, tokens }) {
    running.set(key, (running.get(key) ?? 0) + 1);
    starts.push({ at: performance.now(), tokens, running: running.get(key) });
    await new Promise((resolve) => setTimeout(resolve, 5));
    running.set(key, running.get(key) - 1);
    return tokens;
  }
  const { cluster, errors } = await threeNodes(work, (store) => ({
    tenant: new KeyedConcurrentLimitGroup(1, { id: 'tenant', store }),
    tokens: new RateLimitGroup([{ limit: 1000, windowMs: 250 }], { id: 'tokens', store }),
  }));
  const jobs = range(200).map((n) => ({ key: `k${n % 5}`, tokens: 10 + ((n * 37) % 90) }));
  const results = await Promise.all(
    jobs.map((job) => cluster.run('work', job, { limitKey: job.key, cost: { tokens: job.tokens } })),
  );
  expect([results, starts.length, errors]).toEqual([jobs.map(({ tokens }) => tokens), 200, []]);
  expect(Math.max(...starts.map((start) => start.running))).toBe(1);
  expect(fullestWindow(starts, 250, ({ tokens }) => tokens)).toBeLessThanOrEqual(1000);
});

test('a key whose shared quota is spent holds no other key up, and resume lifts a pause on every node', async () => {
  const started = [];
  function work(name: string) {
    if (started.push(name) && name === 'refused' && started.indexOf(name) === started.length - 1)
      throw new RetryAfterError(600_000);
  }
  const { cluster } = await threeNodes(work, (store) => ({
    tenant: new KeyedRateLimitGroup([{ limit: 5, windowMs: 3_600_000 }], { id: 'tenant', store }),
  }));
  await Promise.all(range(500).map(() => cluster.enqueue('work', 'flood', { limitKey: 'flood' })));
  await Promise.all(range(20).map((n) => cluster.run('work', 'other', { limitKey: `k${n}` })));
  expect(started.filter((name) => name === 'flood').length).toBe(5);
  let isDone = false;
  cluster.run('work', 'refused', { limitKey: 'r' }).then(() => (isDone = true));
  await eventually(() => started).toContain('refused');
  await eventually(() => cluster.resume('work', 'r').then(() => isDone)).toBe(true);
});

test.each(['shared', 'local'])(
  'a costly job is not passed by a backlog of cheap ones, under a %s budget',
  async (kind) => {
    const started: number[] = [];
    const { cluster } = await threeNodes(
      (tokens: number) => void started.push(tokens),
      (store) => ({
        tokens: new RateLimitGroup([{ limit: 1000, windowMs: 1500 }], kind === 'shared' ? { id: 'tokens', store } : {}),
      }),
    );
    const costs = range(2000).map((n) => (n === 90 ? 1000 : 40));
    await Promise.all(costs.map((tokens, n) => cluster.enqueue('work', tokens, { limitKey: n % 5, cost: { tokens } })));
    await eventually(() => started).toContain(1000);
    expect(started.indexOf(1000)).toBeLessThan(300);
  },
);
