import { RedisFullError } from '@fyflow/bullmq';
import { describe, expect, test } from 'vitest';
import { eventually, gate, infoOf, ownRedis, pool, range, stageOn } from './stage.ts';

const MB = 2 ** 20;
const large = 'x'.repeat(MB);
const redisOf = (megabytes: number) => ownRedis(['--save', '', '--maxmemory', `${megabytes}mb`]);
const ways = {
  results: () => large,
  errors: () => Promise.reject(Object.assign(new Error('no'), { body: large })),
  messages: (_, context) => context.emit('page', large),
};

describe.each(Object.keys(ways))('%s of a megabyte', (way) => {
  test('arrive, and never fill a Redis that is much smaller than their sum', async () => {
    const { cluster, startNode, admin, queueOf } = stageOn(await redisOf(30));
    const [queue, client] = [queueOf('work'), admin()];
    await startNode({ work: pool(ways[way]) }, { keepFinishedMs: 0 });
    const heard = [];
    cluster.addEventListener('task.message', ({ detail }) => heard.push(detail.data));
    for (const n of range(60)) {
      const outcome = await cluster.run('work', 0).catch((error) => error.body ?? error);
      expect((outcome ?? heard.pop()) === large).toBe(true);
      if (n % 10 === 9) await eventually(() => queue.getJobCountByTypes('completed', 'failed')).toBe(0);
    }
    expect(await infoOf(client, 'used_memory')).toBeLessThan((way === 'messages' ? 16 : 8) * MB);
  });

  test('are not sent to a handle that waits for another job', async () => {
    const { cluster, startNode, admin } = stageOn(await redisOf(100));
    const client = admin();
    await startNode({ work: pool((isLarge, context) => isLarge && ways[way](isLarge, context)) });
    await cluster.run('work', false);
    const before = await infoOf(client, 'total_net_output_bytes');
    await Promise.all(range(5).map(() => cluster.enqueue('work', true)));
    await cluster.run('work', false);
    expect((await infoOf(client, 'total_net_output_bytes')) - before).toBeLessThan(MB / 2);
  });
});

test('a large result outlives keepFinishedMs until its caller has fetched it', async () => {
  const { startNode, queueOf, cluster } = stageOn(await redisOf(100));
  const queue = queueOf('work');
  await startNode({ work: pool(ways.results) }, { keepFinishedMs: 0 });
  // As `run` stores it, for a caller that is slow to look.
  const { id } = await queue.add('work', { v: 2, payload: '[0]', awaited: true }, { jobId: crypto.randomUUID() });
  const later = await cluster.enqueue('work', 0);
  await eventually(() => queue.getJobState(later)).toBe('unknown');
  expect((await cluster.result('work', id)) === large).toBe(true);
  await eventually(() => queue.getJobState(id)).toBe('unknown');
});

test('a result or an error beyond maxResultBytes fails its task, and says so', async () => {
  const { cluster, startNode } = stageOn(await redisOf(100));
  await startNode({ result: pool(ways.results), error: pool(ways.errors) }, { maxResultBytes: 1000 });
  await expect(cluster.run('result', 0)).rejects.toThrow(/result takes 1048580 bytes .* maxResultBytes is 1000/);
  const cause = { message: expect.stringMatching(/maxResultBytes is 1000/) };
  await expect(cluster.run('error', 0)).rejects.toMatchObject({ message: 'no', cause });
});

describe('a full Redis', () => {
  test('refuses just the jobs that it does not store, and is drained by a node that says why once', async () => {
    const { cluster, startNode, errors } = stageOn(await redisOf(20));
    const pad = 'x'.repeat(10_000);
    const answers = await Promise.allSettled(range(3000).map((n) => cluster.enqueue('work', { n, pad })));
    const accepted = range(3000).filter((n) => answers[n].status === 'fulfilled');
    expect(answers.at(-1)).toMatchObject({ reason: expect.any(RedisFullError) });
    const ran = [];
    await startNode({ work: pool(({ n }) => ran.push(n), { maxConcurrentTasks: 8 }) });
    await cluster.onIdle();
    expect(ran).toEqual(accepted);
    expect(errors).toEqual([expect.any(RedisFullError)]);
    expect(await cluster.run('work', { n: -1, pad })).toBe(accepted.length + 1);
  });

  test('still keeps locks, passes cancels on, and gives results', async () => {
    const { cluster, handle, startNode, admin } = stageOn(await redisOf(20));
    const client = admin();
    const { run, started, aborted, open } = gate();
    await startNode({ work: pool(run, { maxConcurrentTasks: 2 }) }, { lockMs: 1000 });
    const controller = new AbortController();
    const kept = await cluster.enqueue('work', 'kept');
    cluster.run('work', 'dropped', { signal: controller.signal }).catch(() => {});
    await eventually(() => started.length).toBe(2);
    await client.config('SET', 'maxmemory', '1');
    await client.config('RESETSTAT');
    await eventually(async () =>
      Number(/cmdstat_pexpire:calls=(\d+)/.exec(await client.info('commandstats'))?.[1]),
    ).toBeGreaterThan(12);
    controller.abort();
    await eventually(() => aborted).toEqual(['dropped']);
    open();
    expect(await handle().result('work', kept)).toBe('kept');
  });

  test('is not driven far past its limit by results that are larger than their payloads', async () => {
    const { cluster, startNode, admin, errors } = stageOn(await redisOf(20));
    const client = admin();
    await Promise.all(range(60).map(() => cluster.enqueue('work', 0)));
    const { scheduler } = await startNode({ work: pool(ways.results) });
    await eventually(() => errors).toEqual([expect.any(RedisFullError)]);
    // Each request of the node to a full Redis asks how full it is.
    const asks = async () => Number(/cmdstat_info:calls=(\d+)/.exec(await client.info('commandstats'))[1]);
    let [before, reads] = [await asks(), 0];
    await eventually(async () => (await asks()) - before - ++reads).toBeGreaterThan(6);
    expect(scheduler.stats.done).toBeLessThan(30);
    await client.config('SET', 'maxmemory', '200mb');
    await cluster.onIdle();
    expect(scheduler.stats.done).toBe(60);
  });

  test('makes a parent wait for room for its child, and not run again', async () => {
    const { cluster, startNode, admin, errors } = stageOn(await redisOf(20));
    const client = admin();
    const ran = [];
    async function work(name, { spawnTask }) {
      ran.push(name);
      if (name === 'child') return;
      await client.config('SET', 'maxmemory', '1');
      spawnTask({ workerType: 'work', payload: 'child' });
    }
    await startNode({ work: pool(work) });
    const call = cluster.run('work', 'parent');
    await eventually(() => client.info('errorstats')).toMatch(/errorstat_OOM:count=\d\d/);
    await client.config('SET', 'maxmemory', '20mb');
    await call;
    await cluster.onIdle();
    expect([ran, errors]).toEqual([['parent', 'child'], [expect.any(RedisFullError)]]);
  });
});
