import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { RedisUnreachableError, serve } from '@fyflow/bullmq';
import { execaNode } from 'execa';
import { FyflowScheduler } from 'fyflow-scheduler';
import { createClient } from 'redis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ownRedis } from '../../support/redis.ts';
import { eventually, gate, pool, stageOn, startProgram } from './stage.ts';

const numbers = Array.from({ length: 20_000 }, (_, n) => n);
const doubled = numbers.map((n) => n * 2);

/** `busy` resolves in the thick of the work, when the first node has begun its thousandth task. */
async function threeNodes() {
  const redis = await ownRedis();
  const stage = stageOn(redis, { unreachableAfterMs: 60_000 });
  const nodes = [1000, 0, 0].map((tellAt) => startProgram('./node-program.js', { ...stage.link, tellAt }));
  await Promise.all(nodes.map((node) => node.next()));
  return { ...stage, redis, nodes, busy: nodes[0].next() };
}

describe('of 20,000 tasks on three nodes, none is lost', () => {
  test('when a node is killed', async () => {
    const { cluster, nodes, busy, queueOf } = await threeNodes();
    const results = Promise.all(numbers.map((n) => cluster.run('double', n)));
    await busy;
    await nodes[0].kill();
    expect(await queueOf('double').getCompletedCount()).toBeLessThan(numbers.length);
    expect(await results).toEqual(doubled);
  });

  test('when Redis is killed and started again', async () => {
    const { cluster, redis, busy } = await threeNodes();
    let settled = 0;
    const results = Promise.all(numbers.map((n) => cluster.run('double', n).finally(() => settled++)));
    await busy;
    await redis.kill();
    expect(settled).toBeLessThan(numbers.length);
    await redis.revive();
    expect(await results).toEqual(doubled);
  });

  test('when the producer is killed and started again', async () => {
    const { cluster, link } = await threeNodes();
    const ids = [];
    for (const from of [0, 10_000]) {
      const producer = startProgram('./producer-program.js', { ...link, from, to: from + 10_000 });
      ids.push(...((await producer.next()) as string[]));
      await producer.kill();
    }
    expect(await Promise.all(ids.map((id) => cluster.result('double', id)))).toEqual(doubled);
  });
});

test('a batch whose connection breaks after its first answer is sent again, and each task is stored once', async () => {
  const redis = await ownRedis();
  let cuts = 0;
  const proxy = createServer((client) => {
    const server = connect(redis.connection.port, '127.0.0.1').on('error', () => client.destroy());
    client.on('error', () => {}).on('close', () => server.destroy());
    client.pipe(server).on('data', (chunk: Buffer) => {
      const jobId = cuts === 0 && /\$36\r\n[\da-f-]{36}\r\n/.exec(chunk.toString('latin1'));
      if (client.writableEnded) return;
      if (jobId) {
        cuts++;
        client.end(chunk.subarray(0, jobId.index + jobId[0].length));
      } else client.write(chunk);
    });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const { handle, queueOf } = stageOn(redis);
  const cluster = handle({ connection: { ...redis.connection, port: (proxy.address() as AddressInfo).port } });

  const ids = await Promise.all(numbers.slice(0, 50).map((n) => cluster.enqueue('double', n)));
  expect(cuts).toBe(1);
  expect(new Set(ids).size).toBe(50);
  expect(await queueOf('double').count()).toBe(50);
});

test('a node-redis client goes on storing and running jobs after a restart, and while Redis is read-only', async () => {
  const redis = await ownRedis();
  const client = await createClient({ socket: redis.connection })
    .on('error', () => {})
    .connect();
  onTestFinished(() => client.destroy());
  const { cluster, startNode, errors } = stageOn(redis, { connection: client });
  await startNode({ double: pool((n) => 2 * n) });
  const runSome = () => Promise.all(numbers.slice(0, 20).map((n) => cluster.run('double', n)));
  const outcomes = [await runSome()];
  await redis.kill();
  const duringOutage = runSome();
  await redis.revive();
  outcomes.push(await duringOutage, await runSome());
  const allowWrites = await redis.refuseWrites();
  const duringRefusal = runSome();
  await eventually(() => errors.some(({ message }) => message.startsWith('READONLY'))).toBe(true);
  await allowWrites();
  outcomes.push(await duringRefusal);
  expect(outcomes).toEqual(Array(4).fill(doubled.slice(0, 20)));
});

describe('an unreachable Redis', () => {
  test('fails every call with an error that names the cause, and lets the handle close', async () => {
    const redis = await ownRedis();
    await redis.kill();
    const { cluster, link } = stageOn(redis, { unreachableAfterMs: 1000 });
    const calls = [
      serve(new FyflowScheduler({ work: pool(() => {}) }), link),
      cluster.run('work', 0),
      cluster.map('work', [0]).next(),
      cluster.enqueue('work', 0),
      cluster.result('work', crypto.randomUUID()),
      cluster.setLimits('work', { concurrency: 1 }),
      cluster.onIdle(),
    ];
    for (const error of await Promise.all(calls.map((call) => call.catch((reason) => reason)))) {
      expect(error).toBeInstanceOf(RedisUnreachableError);
      expect(error.message).toContain(`ECONNREFUSED 127.0.0.1:${redis.connection.port}`);
    }
    await cluster.close();
  });

  test('ends a wait with the id of its job and aborts the run, and both sides go on when it is back', async () => {
    const redis = await ownRedis();
    const { cluster, handle, startNode } = stageOn(redis);
    const { run, started, aborted, open } = gate();
    await startNode({ work: pool(run) }, { lockMs: 1500 });
    const call = handle({ unreachableAfterMs: 2000 }).run('work', 'a');
    await eventually(() => started).toEqual(['a']);
    await redis.kill();
    const error = await call.catch((reason) => reason);
    expect(error).toBeInstanceOf(RedisUnreachableError);
    await eventually(() => aborted).toEqual(['a']);
    open();
    await redis.revive();
    expect(await cluster.result('work', error.jobId)).toBe('a');
  });

  test('does not keep a process from closing its node and its handle, and ending', async () => {
    const redis = await ownRedis();
    const program = execaNode(
      fileURLToPath(new URL('./closing-program.js', import.meta.url)),
      [JSON.stringify(redis.connection)],
      { nodeOptions: [], timeout: 60_000 },
    );
    await program.getOneMessage();
    await redis.kill();
    await program.sendMessage('gone');
    expect((await program).stdout).toBe('closed');
  });
});
