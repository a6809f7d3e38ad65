import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually, infoOf, ownRedis, range, stageOn, startProgram } from '../suites/bullmq/stage.ts';

const JOBS = 100_000;
const CALLERS = 2000;
const LOCK_MS = 2000;
const KEEP_MS = 20_000;
/** What Redis keeps of scripts, and BullMQ of a queue. Four bytes kept of each job would pass this. */
const MOST_GROWTH = 400_000;

/** Processes make the timing random, so no seed could replay a run. */
function planFor(n: number) {
  const does = ['fails', 'retries', 'defers', 'reports', 'is cancelled'][n % 100];
  const limitKey = n % 20 === 10 ? 'hot' : `k${n % 1000}`;
  const options = {
    limitKey,
    priority: n % 50 === 7 ? randomInt(3) - 1 : 0,
    dedupeKey: n % 50 === 8 ? `d${n}` : undefined,
  };
  const signal = does === 'is cancelled' ? AbortSignal.timeout(randomInt(2000)) : undefined;
  return { payload: { n, does, size: n % 25 === 3 ? 5000 : 10 }, options: { ...options, signal } };
}

test('100,000 jobs on three nodes come through kills, stops, restarts of Redis and read-only moments', async () => {
  const redis = await ownRedis();
  const { cluster, link, admin } = stageOn(redis, { unreachableAfterMs: 60_000 });
  const client = admin();
  // The same job may be unlucky in more deaths than any real run would have.
  const settings = { ...link, lockMs: LOCK_MS, maxStalls: 20, keepFinishedMs: KEEP_MS };
  const startNode = () => startProgram('../../soak/cluster-node.js', settings);
  const nodes = range(3).map(startNode);
  const dataBytes = async () => {
    const sizes = await Promise.all((await client.keys('*')).map((key) => client.memory('USAGE', key, 'SAMPLES', 0)));
    return sizes.reduce((sum, size) => sum + size, 0);
  };
  const usedBytes = () => infoOf(client, 'used_memory_dataset');
  await cluster.run('work', { n: 0, size: 1 }, { limitKey: 'k' });
  const before = { data: await dataBytes(), used: await usedBytes() };

  const troubles = {
    async kill(index: number) {
      await nodes[index].kill();
      nodes[index] = startNode();
    },
    async stop(index: number) {
      process.kill(nodes[index].pid, 'SIGSTOP');
      await sleep(randomInt(2 * LOCK_MS));
      process.kill(nodes[index].pid, 'SIGCONT');
    },
    async restart() {
      await redis.kill();
      await redis.revive();
    },
    async readOnly() {
      const allowWrites = await redis.refuseWrites();
      await sleep(randomInt(50, 500));
      await allowWrites();
    },
  };
  const wrong = [];
  let [next, settled, rounds] = [0, 0, 0];
  async function call() {
    while (next < JOBS) {
      const { payload, options } = planFor(next++);
      const { n, does, size } = payload;
      const outcome = await cluster.run('work', payload, options).catch((error) => error);
      const isRight = does === 'fails' ? outcome.message === `own ${n}` : outcome === `${n}`.padEnd(size, '.');
      if (!isRight && !(does === 'is cancelled' && outcome.name === 'CancelledError')) wrong.push([n, outcome]);
      settled++;
    }
  }
  const calls = Promise.all(range(CALLERS).map(call));
  for (; settled < JOBS; rounds++) {
    for (const trouble of Object.values(troubles)) {
      await sleep(randomInt(500, 2000));
      await trouble(randomInt(3));
    }
  }
  await calls;
  expect([wrong, settled]).toEqual([[], JOBS]);
  expect(rounds).toBeGreaterThanOrEqual(3);

  await cluster.onIdle();
  // Events are kept for a minute.
  await expect.poll(() => client.xlen(`${link.prefix}:work:events`), { timeout: 120_000 }).toBe(0);
  await eventually(async () =>
    (await client.keys('*')).filter((key) => !/[:@](meta|id|pc|events|marker|counts|searched)$/.test(key)),
  ).toEqual([]);
  const after = { data: await dataBytes(), used: await usedBytes() };
  console.log(`${rounds} rounds of all four troubles. Bytes in Redis:`, before, after);
  expect(after.data - before.data).toBeLessThan(1000);
  expect(after.used - before.used).toBeLessThan(MOST_GROWTH);
});
