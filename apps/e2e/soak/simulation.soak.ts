import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';
import { beforeAll, expect, onTestFinished, test } from 'vitest';

const root = join(import.meta.dirname, '../../..');
const shardFile = join(root, '.cache/soak/simulation-shard.mjs');

// As one bundle the source runs faster than through the test runner's loader, and on every core.
beforeAll(async () => {
  await build({
    entryPoints: [join(import.meta.dirname, 'simulation-shard.ts')],
    outfile: shardFile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    sourcemap: 'inline',
  });
});

test.each([
  ['troubledHistory', 90_000, 2500],
  ['streamingHistory', 3000, 250],
  ['crowdedHistory', 5000, 500],
  ['familyHistory', 2500, 250],
  ['poisonedHistory', 2000, 250],
  ['heldUpHistory', 500, 50],
  ['treeHistory', 20_000, 1000],
  ['soundTreeHistory', 2000, 250],
  ['replicatedHistory', 5000, 250],
  ['floodedHistory', 500, 50],
  ['unevenHistory', 300, 50],
])('every guarantee holds in every %s', async (kind, total, shardSize) => {
  // A seed that is given names the one shard to play again.
  const given = process.env.SIMULATION_SEED;
  const seeds = given ? [Number(given)] : Array.from({ length: total / shardSize }, () => randomInt(2 ** 31));
  const wanted = seeds.length * shardSize;
  let played = 0;
  onTestFinished(() => void seeds.splice(0));
  const playShards = async () => {
    while (seeds.length > 0) {
      const workerData = { kind, count: shardSize, seed: seeds.pop() };
      const shard = new Worker(shardFile, { workerData, execArgv: ['--enable-source-maps'] });
      const [count] = await once(shard, 'message');
      played += count;
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, playShards));
  expect(played).toBe(wanted);
});
