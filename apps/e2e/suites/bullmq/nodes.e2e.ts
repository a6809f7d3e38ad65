import { JobNotFoundError } from '@fyflow/bullmq';
import {
  ConcurrentLimitGroup,
  KeyedConcurrentLimitGroup,
  KeyedRateLimitGroup,
  RateLimitGroup,
  RetryAfterError,
  WorkerCrashError,
  WorkerManager,
} from 'fyflow-scheduler';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually, gate, pool, range, sharedRedis } from './stage.ts';

const stage = sharedRedis();
const HOUR = 3_600_000;
const PATIENCE_MS = 15_000;

describe('what a node takes', () => {
  test('is no more than its pool can run beside its local tasks', async () => {
    const { cluster, startNode, queueOf } = stage();
    const queue = queueOf('work');
    const [local, remote] = [gate(), gate()];
    const { scheduler } = await startNode({
      work: pool((n, context) => (n < 0 ? local : remote).run(n, context), { maxConcurrentTasks: 3 }),
    });
    scheduler.run('work', -1);
    // One job makes the node look at its pool again.
    await cluster.enqueue('work', 0);
    await eventually(() => remote.started).toEqual([0]);
    await Promise.all(range(9).map((n) => cluster.enqueue('work', n + 1)));
    await eventually(() => remote.started).toEqual([0, 1]);
    expect(await queue.getActiveCount()).toBe(2);
    local.open();
    await eventually(() => remote.started).toEqual([0, 1, 2]);
    expect(await queue.getActiveCount()).toBe(3);
  });

  test('is held to local groups, with the cost that the caller gave', async () => {
    const { cluster, startNode } = stage();
    const memory = new ConcurrentLimitGroup(10);
    const { scheduler } = await startNode(
      {
        work: pool(() => scheduler.getResourceMetrics().memory.running, { maxConcurrentTasks: 4, groups: ['memory'] }),
      },
      { groups: { memory } },
    );
    const held = await Promise.all(range(8).map(() => cluster.run('work', 0, { cost: { memory: 6 } })));
    expect(held).toEqual(range(8).map(() => 6));
  });

  test.each([
    ['rate', () => new KeyedRateLimitGroup([{ limit: 1, windowMs: HOUR }])],
    ['concurrency', () => new KeyedConcurrentLimitGroup(1)],
  ])('leaves room for other keys when one is at its %s limit', async (_, group) => {
    const { cluster, startNode, queueOf } = stage();
    const { run, started } = gate();
    await Promise.all(range(100).map(() => cluster.enqueue('work', 'hot', { limitKey: 'hot' })));
    await startNode(
      {
        work: pool((key, context) => (key === 'hot' ? run(key, context) : key), {
          maxConcurrentTasks: 4,
          groups: ['perKey'],
        }),
      },
      { groups: { perKey: group() } },
    );
    expect(await cluster.run('work', 'cold', { limitKey: 'cold' })).toBe('cold');
    expect(started).toEqual(['hot']);
    const queue = queueOf('work');
    await eventually(() => queue.getDelayedCount()).toBeGreaterThan(0);
    expect(await queue.getFailedCount()).toBe(0);
  });

  test('goes to another node when a limit holds its whole pool', async () => {
    const { cluster, startNode } = stage();
    const api = new RateLimitGroup([{ limit: 1, windowMs: HOUR }]);
    await startNode({ work: pool(() => 'limited', { maxConcurrentTasks: 4, groups: ['api'] }) }, { groups: { api } });
    const calls = range(10).map(() => cluster.run('work', 0));
    await Promise.race(calls);
    await startNode({ work: pool(() => 'free') });
    expect((await Promise.all(calls)).sort()).toEqual([...range(9).map(() => 'free'), 'limited']);
  });

  test('goes to another node when local tasks have just filled its pool', async () => {
    const { cluster, startNode } = stage();
    const [local, remote] = [gate(), gate()];
    const { scheduler } = await startNode({
      work: pool((n, context) => (n < 0 ? local : remote).run(n, context)),
    });
    const first = cluster.run('work', 0);
    await eventually(() => remote.started).toEqual([0]);
    const second = await cluster.enqueue('work', 1);
    scheduler.run('work', -1).catch(() => {});
    remote.open();
    await first;
    await startNode({ work: pool(() => 'free') });
    expect(await cluster.result('work', second, { signal: AbortSignal.timeout(PATIENCE_MS) })).toBe('free');
  });

  test('is one job, which keeps its turn, while its pool waits for a resident group', async () => {
    const { cluster, startNode } = stage();
    const { run, started, open } = gate();
    const resident = { residentGroups: { gpu: 1 }, maxConcurrentTasks: 4 };
    const { scheduler } = await startNode(
      { holder: pool(run, resident), work: pool(() => 'late', resident) },
      { groups: { gpu: new ConcurrentLimitGroup(1) } },
    );
    await cluster.enqueue('holder', 0);
    await eventually(() => started).toEqual([0]);
    const results = [];
    const calls = range(4).map(async () => results.push(await cluster.run('work', 0)));
    await eventually(() => scheduler.stats.queued).toBe(4);
    await startNode({ work: pool(() => 'free') });
    await expect.poll(() => results, { timeout: PATIENCE_MS }).toEqual(['free', 'free', 'free']);
    open();
    await Promise.all(calls);
    expect(results.at(-1)).toBe('late');
  });

  test('is nothing while its pool is paused', async () => {
    const { cluster, startNode, queueOf } = stage();
    const { scheduler } = await startNode({ work: pool((n) => n) });
    scheduler.pause();
    const id = await cluster.enqueue('work', 1);
    const queue = queueOf('work');
    await eventually(() => queue.getJobState(id)).toBe('waiting');
    expect(scheduler.stats.done).toBe(0);
    scheduler.resume();
    expect(await cluster.result('work', id)).toBe(1);
  });

  test('is not a job of a later format, and a foreign job fails', async () => {
    const { startNode, queueOf, errors } = stage();
    const queue = queueOf('work');
    const later = await queue.add('work', { v: 4 });
    const foreign = await queue.add('work', { name: 'x' });
    const { scheduler } = await startNode({ work: pool(() => {}) });
    await eventually(async () => (await queue.getJob(foreign.id)).failedReason).toMatch(
      /not stored by @fyflow\/bullmq/,
    );
    await eventually(() => later.getState()).toBe('delayed');
    expect(errors[0].message).toMatch(/format 4/);
    expect(scheduler.stats.done).toBe(0);
  });
});

describe('limits over all nodes', () => {
  test('bound how many tasks run at once, until they are lifted', async () => {
    const { cluster, startNode, queueOf } = stage();
    const { run, started } = gate();
    await cluster.setLimits('work', { concurrency: 3 });
    await Promise.all(range(10).map((n) => cluster.enqueue('work', n)));
    for (const _ of range(2)) await startNode({ work: pool(run, { maxConcurrentTasks: 4 }) });
    await eventually(() => started.length).toBe(3);
    expect(await queueOf('work').isMaxed()).toBe(true);
    await cluster.setLimits('work', { concurrency: null });
    await eventually(() => started.length).toBe(8);
  });

  test('bound how many start in a window, which a short back-off does not reopen', async () => {
    const { cluster, startNode, queueOf } = stage();
    const queue = queueOf('work');
    await cluster.setLimits('work', { rate: { limit: 4, windowMs: HOUR } });
    await Promise.all(range(10).map((n) => cluster.enqueue('work', n)));
    let runs = 0;
    const work = () => (++runs === 4 ? Promise.reject(new RetryAfterError(1)) : runs);
    for (const _ of range(2)) await startNode({ work: pool(work) });
    await eventually(async () => [runs, await queue.getActiveCount()]).toEqual([4, 0]);
    expect(await queue.getRateLimitTtl()).toBeGreaterThan(HOUR / 2);
    await cluster.setLimits('work', { rate: null });
    await cluster.onIdle();
    expect(runs).toBe(11);
  });

  test.each([
    ['shortened', { limit: 2, windowMs: 50 }],
    ['lifted', null],
  ])('leave nothing of a long window behind when it is %s', async (_, rate) => {
    const { cluster, startNode } = stage();
    let runs = 0;
    await cluster.setLimits('work', { rate: { limit: 1, windowMs: HOUR } });
    await startNode({ work: pool((n) => (++runs === 2 ? Promise.reject(new RetryAfterError(1)) : n)) });
    await cluster.run('work', 0);
    await cluster.setLimits('work', { rate });
    const signal = AbortSignal.timeout(PATIENCE_MS);
    expect(await Promise.all(range(4).map((n) => cluster.run('work', n, { signal })))).toEqual(range(4));
  });

  test('keep their window when they are set again, and a back-off when they are lifted', async () => {
    const { cluster, startNode, queueOf } = stage();
    const queue = queueOf('work');
    const rate = { limit: 1, windowMs: HOUR };
    await cluster.setLimits('work', { rate });
    await startNode({ work: pool(() => {}) });
    await cluster.run('work', 0);
    await cluster.setLimits('work', { rate });
    expect(await queue.getRateLimitTtl(1)).toBeGreaterThan(HOUR / 2);
    await queue.rateLimit(HOUR);
    await cluster.setLimits('work', { rate: null });
    expect(await queue.getRateLimitTtl(1)).toBeGreaterThan(HOUR / 2);
  });
});

describe('RetryAfterError', () => {
  /** The first task is refused on one node; another node then starts, and is given more. */
  async function refuseFirst(ms: number, limitKey?: string) {
    const { cluster, startNode, queueOf } = stage();
    const queue = queueOf('work');
    let refusedAt: number;
    const work = (_, { attempt }) => {
      if (refusedAt) return { afterMs: Date.now() - refusedAt, attempt };
      refusedAt = Date.now();
      throw new RetryAfterError(ms);
    };
    const { node } = await startNode({ work: pool(work) });
    await startNode({ work: pool(work) });
    const id = await cluster.enqueue('work', 0, { limitKey });
    await eventually(async () => (await queue.getJob(id)).data.deferrals).toBe(1);
    await node.close();
    return { cluster, queue, id };
  }

  test('holds the pool on every node, and uses no retry', async () => {
    const { cluster, id } = await refuseFirst(1500);
    for (const result of await Promise.all([cluster.run('work', 0), cluster.result('work', id)])) {
      expect(result.afterMs).toBeGreaterThanOrEqual(1500);
      expect(result.attempt).toBe(1);
    }
  });

  test("holds only a task's own key, on every node", async () => {
    const { cluster, queue } = await refuseFirst(HOUR, 'a');
    const held = await cluster.enqueue('work', 0, { limitKey: 'a' });
    expect(await cluster.run('work', 0, { limitKey: 'b' })).toMatchObject({ attempt: 1 });
    expect(await queue.getJobState(held)).toBe('delayed');
  });

  test("pauses no group of the node past the job's own maxDeferralMs", async () => {
    const { cluster, startNode } = stage();
    const api = new RateLimitGroup([{ limit: 100, windowMs: 100 }]);
    const work = pool(() => Promise.reject(new RetryAfterError(HOUR / 2)), { groups: ['api'] });
    await startNode({ work }, { groups: { api } });
    const call = cluster.run('work', 0, { retryPolicy: { maxDeferralMs: 1000 } });
    await expect(call).rejects.toBeInstanceOf(RetryAfterError);
    expect(api.canRun()).toBe(true);
  });

  test('fails the task after maxDeferrals', async () => {
    const { cluster, startNode } = stage();
    let runs = 0;
    await startNode({ work: pool(() => Promise.reject(new RetryAfterError(++runs))) });
    await expect(cluster.run('work', 0, { retryPolicy: { maxDeferrals: 2 } })).rejects.toBeInstanceOf(RetryAfterError);
    expect(runs).toBe(3);
  });
});

describe('a node that stops', () => {
  test('finishes its running task and hands back the one that waits', async () => {
    const { cluster, startNode, queueOf } = stage();
    const queue = queueOf('work');
    const { run, started, open } = gate();
    const { node } = await startNode(
      { work: pool(run, { maxConcurrentTasks: 2, groups: ['one'] }) },
      { groups: { one: new ConcurrentLimitGroup(1) } },
    );
    const ids = await Promise.all(range(3).map((n) => cluster.enqueue('work', n)));
    await eventually(async () => [started.length, await queue.getActiveCount()]).toEqual([1, 2]);
    const closed = node.close();
    open();
    await closed;
    expect(await Promise.all(ids.map((id) => queue.getJobState(id)))).toEqual(['completed', 'waiting', 'waiting']);
  });

  test.each([
    ['close({ drain: false })', ({ node }) => node.close({ drain: false })],
    ['close({ timeoutMs })', ({ node }) => node.close({ timeoutMs: 20 })],
    ['a shutdown of its scheduler', ({ scheduler }) => scheduler.shutdown({ drain: false })],
  ])('by %s hands a running job to another, at no cost in retries', async (_, stop) => {
    const { cluster, startNode } = stage();
    const { run, started, aborted } = gate();
    const first = await startNode({ work: pool(run) }, { lockMs: HOUR });
    const call = cluster.run('work', 'a');
    await eventually(() => started).toEqual(['a']);
    await stop(first);
    await startNode({ work: pool((_, { attempt }) => attempt) });
    expect([await call, aborted]).toEqual([1, ['a']]);
  });

  test('because its pool gave up hands its jobs back, and takes jobs again when the pool revives', async () => {
    const { cluster, startNode, queueOf } = stage();
    const queue = queueOf('work');
    let isBroken = true;
    class Flaky {
      setup() {
        if (isBroken) throw new Error('no database');
      }
      run(n) {
        return n;
      }
    }
    const work = new WorkerManager(Flaky, { maxWorkerRestarts: 0, reviveAfterMs: 1000 });
    const gaveUp = new Promise((resolve) => work.addEventListener('worker.restart_limit_exceeded', resolve));
    const calls = range(5).map((n) => cluster.run('work', n));
    await startNode({ work });
    await gaveUp;
    await eventually(() => queue.getJobCounts('waiting', 'active')).toEqual({ waiting: 5, active: 0 });
    isBroken = false;
    expect(await Promise.all(calls)).toEqual(range(5));
  });
});

test('a task that kills its thread fails alone', async () => {
  const { cluster, startNode } = stage();
  const poison = await cluster.enqueue('echo', { crash: true });
  const others = await Promise.all(range(5).map((value) => cluster.enqueue('echo', { value })));
  await startNode({ echo: new WorkerManager(new URL('./echo-worker.js', import.meta.url), { maxThreads: 1 }) });
  await expect(cluster.result('echo', poison)).rejects.toBeInstanceOf(WorkerCrashError);
  expect(await Promise.all(others.map((id) => cluster.result('echo', id)))).toMatchObject(
    range(5).map((value) => ({ value })),
  );
});

test('a node whose threads die under every task fails no job', async () => {
  const { cluster, startNode } = stage();
  const echo = (config) => new WorkerManager(new URL('./echo-worker.js', import.meta.url), { maxThreads: 2, config });
  const sick = echo({ isSick: true });
  const gaveUp = new Promise((resolve) => sick.addEventListener('worker.restart_limit_exceeded', resolve));
  await startNode({ echo: sick });
  const calls = Promise.all(range(20).map((value) => cluster.run('echo', { value })));
  await Promise.race([gaveUp, calls]);
  await startNode({ echo: echo({}) });
  expect(await calls).toMatchObject(range(20).map((value) => ({ value })));
});

describe('a lost lock', () => {
  async function loseLock(options = {}) {
    const { cluster, link, startNode } = stage();
    const tasks = gate();
    await startNode({ work: pool(tasks.run) }, { lockMs: 1500, ...options });
    const id = await cluster.enqueue('work', 'a');
    await eventually(() => tasks.started).toEqual(['a']);
    const admin = new Redis(link.connection);
    onTestFinished(() => admin.disconnect());
    await admin.del(`${link.prefix}:work:${id}:lock`);
    await eventually(() => tasks.aborted).toEqual(['a']);
    tasks.open();
    return cluster.result('work', id);
  }

  test('aborts the local run, and the job is delivered again', async () => {
    expect(await loseLock()).toBe('a');
  });

  test('fails the task once it has happened more than maxStalls times', async () => {
    await expect(loseLock({ maxStalls: 0 })).rejects.toBeInstanceOf(WorkerCrashError);
  });
});

test('finished jobs are pruned after keepFinishedMs, and leave nothing on the node', async () => {
  const { cluster, startNode, queueOf } = stage();
  const queue = queueOf('work');
  const { scheduler } = await startNode(
    { work: pool((isFine) => isFine || Promise.reject('no')) },
    { keepFinishedMs: 300 },
  );
  const ids = [await cluster.enqueue('work', true), await cluster.enqueue('work', false)];
  await eventually(() => Promise.all(ids.map((id) => queue.getJobState(id)))).toEqual(['unknown', 'unknown']);
  await expect(cluster.result('work', ids[0])).rejects.toBeInstanceOf(JobNotFoundError);
  expect([scheduler.stats.done, scheduler.stats.failed, scheduler.tasks.size]).toEqual([1, 1, 0]);
});
