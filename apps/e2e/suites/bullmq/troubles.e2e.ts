import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { WorkerCrashError, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ownRedis } from '../../support/redis.ts';
import { eventually, gate, pool, range, sharedRedis, stageOn, startProgram } from './stage.ts';

const stage = sharedRedis();

test('verdicts that a read-only Redis refuses are sent again, and nothing runs twice', async () => {
  const redis = await ownRedis();
  const { cluster, startNode, errors } = stageOn(redis);
  const { run, started, open } = gate();
  const work = async (n, context) => {
    if (context.attempt === 1 && (await run(n, context)) % 3 === 1) throw new Error('once');
    if (n % 3 === 2) throw new Error('own');
    return n;
  };
  const retryPolicy = { maxRetries: 1, retryIf: ({ message }) => message === 'once' };
  await startNode({ work: pool(work, { maxConcurrentTasks: 30, retryPolicy }) });
  const calls = Promise.all(range(60).map((n) => cluster.run('work', n).catch(({ message }) => message)));
  await eventually(() => started.length).toBe(30);
  const allowWrites = await redis.refuseWrites();
  open();
  await eventually(() => errors.map(({ message }) => message)).toEqual([expect.stringMatching(/^READONLY/)]);
  await allowWrites();
  expect(await calls).toEqual(range(60).map((n) => (n % 3 === 2 ? 'own' : n)));
  expect(started).toEqual(range(60));
});

test('jobs whose delivery to a node is lost on the way come again at once', async () => {
  const redis = await ownRedis();
  let cuts = 0;
  const proxy = createServer((client) => {
    const server = connect(redis.connection.port, '127.0.0.1').on('error', () => client.destroy());
    client.on('error', () => {}).on('close', () => server.destroy());
    client
      .pipe(server)
      .on('data', (chunk: Buffer) =>
        chunk.includes('precious') && cuts++ === 0 ? client.destroy() : client.write(chunk),
      );
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const { cluster, startNode } = stageOn(redis);
  const connection = { ...redis.connection, port: (proxy.address() as AddressInfo).port };
  await startNode({ work: pool((text) => text) }, { connection, lockMs: 3_600_000 });
  expect([await cluster.run('work', 'precious'), cuts]).toEqual(['precious', 2]);
});

describe('a cancel', () => {
  async function running(count: number, setting = stage()) {
    const tasks = gate();
    const controller = new AbortController();
    await setting.startNode({ work: pool(tasks.run, { maxConcurrentTasks: count }) }, { lockMs: 3_600_000 });
    for (const n of range(count)) setting.cluster.run('work', n, { signal: controller.signal }).catch(() => {});
    await eventually(() => tasks.started.length).toBe(count);
    return { ...tasks, controller };
  }

  test('reaches each of 4,000 running jobs', async () => {
    const { controller, aborted } = await running(4000);
    controller.abort();
    await eventually(() => aborted.length).toBe(4000);
  });

  test('removes the waiting jobs before it frees any slot', async () => {
    const setting = stage();
    const { controller, started } = await running(100, setting);
    const queue = setting.queueOf('work');
    for (const n of range(30_000)) setting.cluster.run('work', n, { signal: controller.signal }).catch(() => {});
    await eventually(() => queue.count()).toBe(30_000);
    controller.abort();
    await setting.cluster.onIdle();
    expect(started).toHaveLength(100);
  });

  test('outlives an outage that is longer than unreachableAfterMs', async () => {
    const redis = await ownRedis();
    const setting = stageOn(redis, { unreachableAfterMs: 500 });
    const { controller, aborted } = await running(3, setting);
    await redis.kill();
    controller.abort();
    await expect(setting.cluster.enqueue('other', 0)).rejects.toThrow(/did not answer/);
    await redis.revive();
    await eventually(() => aborted).toEqual(range(3));
  });

  test('takes jobs out of the middle and the end of a long queue', async () => {
    const { cluster, startNode, queueOf } = stage();
    const queue = queueOf('work');
    const controller = new AbortController();
    const doomed = () =>
      range(100).map(() => cluster.run('work', 'doomed', { signal: controller.signal }).catch(() => {}));
    const kept = () => Promise.all(range(6000).map(() => cluster.enqueue('work', 'kept')));
    for (const count of [6100, 12_200]) {
      await kept();
      doomed();
      await eventually(() => queue.count()).toBe(count);
    }
    controller.abort();
    await eventually(() => queue.count()).toBe(12_100);
    const ran = new Set();
    const { scheduler } = await startNode({ work: pool((name) => ran.add(name).size, { maxConcurrentTasks: 256 }) });
    await cluster.onIdle();
    expect([[...ran], scheduler.stats.done]).toEqual([['kept'], 12_000]);
  });
});

describe('only the killers fail', () => {
  test('of jobs that kill their whole node', async () => {
    const { cluster, link } = stage();
    const jobs = range(12).map((n) => (n % 6 === 0 ? 'killer' : 'good'));
    let isOver = false;
    const outcomes = Promise.all(jobs.map((job) => cluster.run('mortal', job).catch(({ name }) => name))).finally(
      () => (isOver = true),
    );
    while (!isOver) await Promise.race([startProgram('./mortal-program.js', link).exit, outcomes]);
    expect(await outcomes).toEqual(jobs.map((job) => (job === 'good' ? job : 'WorkerCrashError')));
  });

  test('of jobs that kill their thread and come long before any good one', async () => {
    const { cluster, startNode, queueOf } = stage();
    const queue = queueOf('echo');
    const echo = new WorkerManager(new URL('./echo-worker.js', import.meta.url), {
      maxThreads: 1,
      reviveAfterMs: 3_600_000,
    });
    const gaveUp = once(echo, 'worker.restart_limit_exceeded');
    const killers = await Promise.all(range(3).map(() => cluster.enqueue('echo', { crash: true })));
    await startNode({ echo });
    await gaveUp;
    await eventually(() => queue.getDelayedCount()).toBe(3);
    expect(await cluster.run('echo', { value: 1 })).toMatchObject({ value: 1 });
    for (const id of killers) await expect(cluster.result('echo', id)).rejects.toBeInstanceOf(WorkerCrashError);
    expect(await cluster.run('echo', { value: 2 })).toMatchObject({ value: 2 });
  });

  test('of 20 jobs in a row that kill their thread, which use up no restart', async () => {
    const { cluster, startNode } = stage();
    const killers = await Promise.all(range(20).map(() => cluster.enqueue('echo', { crash: true })));
    const good = await Promise.all(range(100).map((value) => cluster.enqueue('echo', { value })));
    const echo = new WorkerManager(new URL('./echo-worker.js', import.meta.url), { maxThreads: 2 });
    const limits = [];
    echo.addEventListener('worker.restart_limit_exceeded', (event) => limits.push(event));
    await startNode({ echo });
    expect(await Promise.all(good.map((id) => cluster.result('echo', id)))).toMatchObject(
      range(100).map((value) => ({ value })),
    );
    for (const id of killers) await expect(cluster.result('echo', id)).rejects.toBeInstanceOf(WorkerCrashError);
    expect(limits).toEqual([]);
  });
});

test('a producer that is blocked for longer than unreachableAfterMs does not blame Redis', async () => {
  const { cluster } = stage({ unreachableAfterMs: 1000 });
  await cluster.enqueue('work', 0);
  const stored = range(2000).map((n) => cluster.enqueue('work', n));
  await stored[0];
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500);
  expect(new Set(await Promise.all(stored)).size).toBe(2000);
});

test.each([60_000, -60_000])('a step of %d ms in the wall clock costs a node no lock', async (stepMs) => {
  const { cluster, startNode, admin, link } = stage();
  const { run, started, aborted, open } = gate();
  await startNode({ work: pool(run) }, { lockMs: 1000 });
  const id = await cluster.enqueue('work', 'a');
  await eventually(() => started).toEqual(['a']);
  const [client, realNow] = [admin(), Date.now];
  const expiry = () => client.call('PEXPIRETIME', `${link.prefix}:work:${id}:lock`);
  const first = Number(await expiry());
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => realNow() + stepMs);
  onTestFinished(() => clock.mockRestore());
  await eventually(expiry).toBeGreaterThan(first + 1500);
  open();
  expect([await cluster.result('work', id), started, aborted]).toEqual(['a', ['a'], []]);
});
