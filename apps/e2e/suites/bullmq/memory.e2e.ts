import { RedisFullError } from '@fyflow/bullmq';
import { describe, expect, test } from 'vitest';
import { ownRedis } from '../../support/redis.ts';
import { eventually, gate, infoOf, pool, range, stageOn, startProgram } from './stage.ts';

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

test('outcomes outlive keepFinishedMs until each waiter has seen them, with Redis at ease meanwhile', async () => {
  const { cluster, handle, link, queueOf, admin } = stageOn(await redisOf(100));
  const [doubles, pads, client] = [queueOf('double'), queueOf('pad'), admin()];
  await Promise.all(['double', 'pad'].map((name) => cluster.setLimits(name, { concurrency: 0 })));
  await startProgram('./node-program.js', { ...link, keepFinishedMs: 0 }).next();
  const id = await cluster.enqueue('pad', MB, { dedupeKey: 'k' });
  const larges = [cluster.run('pad', MB), cluster.run('pad', 0, { dedupeKey: 'k' }), handle().result('pad', id)];
  const smalls = range(6000).map((n) => cluster.run('double', n));
  await eventually(() => doubles.count()).toBe(6000);
  await eventually(async () =>
    (await client.hkeys(`${link.prefix}:pad:${id}`)).filter((name) => /^waiter/.test(name)),
  ).toHaveLength(2);
  await Promise.all(['double', 'pad'].map((name) => cluster.setLimits(name, { concurrency: null })));
  const before = await infoOf(client, 'total_commands_processed');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5000);
  expect((await infoOf(client, 'total_commands_processed')) - before).toBeLessThan(600_000);
  expect((await Promise.all(larges)).map(({ length }) => length)).toEqual([MB, MB, MB]);
  expect(await Promise.all(smalls)).toEqual(range(6000).map((n) => 2 * n));
  await eventually(() => Promise.all([doubles, pads].map((queue) => queue.getCompletedCount()))).toEqual([0, 0]);
});

test('a result, an error or a report beyond maxResultBytes is not stored, and says so', async () => {
  const { cluster, startNode, errors } = stageOn(await redisOf(100));
  await startNode(
    { result: pool(ways.results), error: pool(ways.errors), report: pool(ways.messages) },
    { maxResultBytes: 1000 },
  );
  await expect(cluster.run('result', 0)).rejects.toThrow(/result takes 1048580 bytes .* maxResultBytes is 1000/);
  const cause = { message: expect.stringMatching(/maxResultBytes is 1000/) };
  await expect(cluster.run('error', 0)).rejects.toMatchObject({ message: 'no', cause });
  await cluster.run('report', 0);
  expect(errors).toMatchObject([{ cause }]);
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

  test('of small jobs is drained too, and keeps their results', async () => {
    const { cluster, startNode } = stageOn(await redisOf(8));
    const answers = await Promise.allSettled(range(25_000).map((n) => cluster.enqueue('work', n)));
    expect(answers.at(-1).status).toBe('rejected');
    await startNode({ work: pool((n) => n, { maxConcurrentTasks: 64 }) });
    await cluster.onIdle();
    expect(await cluster.result('work', answers[7].value)).toBe(7);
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

  test("gives a dead node's jobs to another", async () => {
    const { cluster, link, startNode, admin } = stageOn(await redisOf(20));
    await cluster.setLimits('mortal', { concurrency: 1 });
    const ids = [await cluster.enqueue('mortal', 'killer'), await cluster.enqueue('mortal', 'good')];
    await startProgram('./mortal-program.js', link).exit;
    await admin().config('SET', 'maxmemory', '1');
    await startNode({ mortal: pool((job) => job) }, { lockMs: 1000 });
    expect(await Promise.all(ids.map((id) => cluster.result('mortal', id)))).toEqual(['killer', 'good']);
  });

  test('is not driven far past its limit by results that are larger than their payloads', async () => {
    const { cluster, startNode, admin, errors } = stageOn(await redisOf(20));
    const client = admin();
    await Promise.all(range(60).map(() => cluster.enqueue('work', 0)));
    const { scheduler } = await startNode({ work: pool(ways.results) });
    await eventually(() => errors.at(-1)?.message).toMatch(/lower keepFinishedMs/);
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
