import { connect, serve } from '@fyflow/bullmq';
import { FyflowScheduler, KeyedConcurrentLimitGroup, RetryAfterError } from 'fyflow-scheduler';
import { Cluster, Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { RedisServer } from '../../support/redis.ts';
import { eventually, gate, pool, range, stageOn } from './stage.ts';

let servers: RedisServer[];

beforeAll(async () => {
  servers = await RedisServer.startCluster();
});
afterAll(() => Promise.all(servers.map((server) => server.remove())));

function clusterClient(options = {}) {
  const client = new Cluster([servers[0].connection], options);
  onTestFinished(() => client.disconnect());
  return client;
}

// These three tags fall on the three shards.
test.each(['{a}', '{b}', 'app:{c}'])('every kind of call works under the prefix %s', async (prefix) => {
  const { cluster, startNode, errors } = stageOn(servers[0], { connection: clusterClient(), prefix });
  const { run, started, aborted } = gate();
  let isRefused = false;
  const work = (n, context) => {
    if (n === 'held') return run(n, context);
    if (n === 'parent') context.spawnTask({ workerType: 'child' });
    if (n !== 7 || isRefused) return `${n}`.repeat(300);
    isRefused = true;
    throw new RetryAfterError(50);
  };
  const pools = { work: pool(work, { maxConcurrentTasks: 8, groups: ['perKey'] }), child: pool(() => {}) };
  const { scheduler } = await startNode(pools, { groups: { perKey: new KeyedConcurrentLimitGroup(1) } });
  await cluster.setLimits('work', { concurrency: 8, rate: { limit: 10_000, windowMs: 1000 } });
  const optionsOf = (n: number) => ({ limitKey: `k${n % 3}`, priority: n % 2, dedupeKey: `d${n}`, delayMs: n % 5 });
  expect(await Promise.all(range(200).map((n) => cluster.run('work', n, optionsOf(n))))).toEqual(
    range(200).map((n) => `${n}`.repeat(300)),
  );

  const controller = new AbortController();
  cluster.run('work', 'held', { limitKey: 'k', signal: controller.signal }).catch(() => {});
  await eventually(() => started).toEqual(['held']);
  controller.abort();
  await cluster.enqueue('work', 'parent', { limitKey: 'k' });
  await cluster.onIdle();
  expect([aborted, scheduler.getMetrics().child.done, errors]).toEqual([['held'], 1, []]);
});

describe('is refused at the call, with the fix:', () => {
  async function refusals(options) {
    const scheduler = new FyflowScheduler({ work: pool(() => {}) });
    const run = async () => {
      const cluster = connect(options);
      onTestFinished(() => cluster.close());
      return cluster.run('work', 0);
    };
    return Promise.all(
      [serve(scheduler, options), run()].map((call) => call.catch((error) => `${error.name}: ${error.message}`)),
    );
  }
  const twice = (pattern: RegExp) => range(2).map(() => expect.stringMatching(pattern));

  test.each([undefined, 'app', '{}app'])('the prefix %s on a cluster', async (prefix) => {
    for (const connection of [clusterClient(), servers[0].connection])
      expect(await refusals({ connection, prefix })).toEqual(twice(/^TypeError: .*give prefix: '\{(fyflow|app)\}'/));
  });

  test('a plain connection to the wrong shard', async () => {
    expect(await refusals({ connection: servers[0].connection, prefix: '{a}' })).toEqual(
      twice(/^TypeError: .*ioredis Cluster/),
    );
  });

  test('a keyPrefix, wherever it stands', async () => {
    const { host, port } = servers[0].connection;
    const client = new Redis({ host, port, keyPrefix: 'app:' });
    onTestFinished(() => client.disconnect());
    const connections = [
      { host, port, keyPrefix: 'app:' },
      { url: `redis://${host}:${port}?keyPrefix=app:` },
      client,
      clusterClient({ keyPrefix: 'app:' }),
      clusterClient({ redisOptions: { keyPrefix: 'app:' } }),
    ];
    for (const connection of connections)
      expect(await refusals({ connection, prefix: '{b}' })).toEqual(twice(/^TypeError: .*keyPrefix.*prefix option/));
  });
});
