import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';
import { beforeAll, expect, onTestFinished, test } from 'vitest';

const SHARD_SIZE = 2500;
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
  ['troubledHistory', 95_000],
  ['crowdedHistory', 5_000],
])('every guarantee holds in every %s', async (kind, total) => {
  // A seed that is given names the one shard to play again.
  const given = process.env.SIMULATION_SEED;
  const seeds = given ? [Number(given)] : Array.from({ length: total / SHARD_SIZE }, () => randomInt(2 ** 31));
  const wanted = seeds.length * SHARD_SIZE;
  let played = 0;
  onTestFinished(() => void seeds.splice(0));
  const playShards = async () => {
    while (seeds.length > 0) {
      const workerData = { kind, count: SHARD_SIZE, seed: seeds.pop() };
      const shard = new Worker(shardFile, { workerData, execArgv: ['--enable-source-maps'] });
      const [count] = await once(shard, 'message');
      played += count;
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, playShards));
  expect(played).toBe(wanted);
});
