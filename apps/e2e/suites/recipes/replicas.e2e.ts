import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { documentedRedis } from '../redis/stage.ts';
import { fullestWindow, recipe, serve } from './support.ts';

const PAGE = 'docs/recipes/replicas.md';
const USED = 100;

/** An API whose calls each use 100 tokens, and a way to start replicas in front of it. Prompts name their tenant. */
async function stage(settings, refusedCall = -1) {
  const redis = await documentedRedis(PAGE);
  const calls: { at: number; open: number }[] = [];
  const open = new Map<string, number>();
  const API_URL = await serve(async (request, response) => {
    const [{ content }] = ((await json(request)) as any).messages;
    open.set(content, (open.get(content) ?? 0) + 1);
    const isRefused = calls.push({ at: performance.now(), open: open.get(content) }) - 1 === refusedCall;
    setTimeout(() => {
      open.set(content, open.get(content) - 1);
      response.writeHead(isRefused ? 429 : 200, { 'retry-after': '1' });
      response.end(
        JSON.stringify({ choices: [{ message: { content: `for ${content}` } }], usage: { total_tokens: USED } }),
      );
    }, 10);
  });
  const { run } = recipe(PAGE);
  async function startReplica() {
    const program = run(['server.js'], {
      PORT: 0,
      REDIS_URL: redis.url,
      API_URL,
      API_KEY: 'test-key',
      MODEL: 'any',
      ...settings,
    });
    const origin = (await createInterface(program.stdout)[Symbol.asyncIterator]().next()).value;
    async function ask(tenant: string, prompt = tenant) {
      const response = await fetch(`${origin}/?${new URLSearchParams({ tenant, prompt })}`);
      return { status: response.status, ...((await response.json()) as object) };
    }
    return { ask, stop: () => program.kill('SIGTERM') && program };
  }
  return { calls, redis, startReplica };
}

test('three replicas keep to one quota and to two calls for each tenant, through a 429', async () => {
  const { calls, startReplica } = await stage({ TOKENS: 3000, WINDOW_MS: 500 }, 20);
  const replicas = await Promise.all([0, 1, 2].map(startReplica));
  const tenants = Array.from({ length: 120 }, (_, n) => `tenant ${n % 4}`);
  const answers = await Promise.all(tenants.map((tenant, n) => replicas[n % 3].ask(tenant)));
  expect(answers).toEqual(tenants.map((tenant) => ({ status: 200, text: `for ${tenant}` })));
  expect(fullestWindow(calls, 500, () => USED)).toBeLessThanOrEqual(3000);
  // Estimates alone would have let ten through.
  expect(fullestWindow(calls, 500)).toBeGreaterThan(10);
  expect([calls.length, Math.max(...calls.map(({ open }) => open))]).toEqual([121, 2]);
  for (const { stop } of replicas) expect(await stop()).toMatchObject({ exitCode: 0, stderr: '' });
});

test('a restart forgets nothing, and what cannot be served is refused', async () => {
  const { calls, startReplica } = await stage({ TOKENS: 400, WINDOW_MS: 3_600_000, WAIT_MS: 500 });
  const statuses = [];
  for (let life = 0; life < 3; life++) {
    const { ask, stop } = await startReplica();
    statuses.push((await ask('ash')).status);
    if (life === 2) statuses.push((await ask('')).status, (await ask('ash', 'x'.repeat(400))).status);
    await stop();
  }
  expect([statuses, calls.length]).toEqual([[200, 200, 503, 400, 413], 2]);
});

test('while Redis is away calls get 503, which is reported once, and the replica can still be stopped', async () => {
  const { redis, startReplica } = await stage({ WAIT_MS: 3000 });
  const { ask, stop } = await startReplica();
  await redis.server.kill();
  expect(await ask('ash')).toEqual({ status: 503, error: 'TimeoutError' });
  const { exitCode, stderr } = (await stop()) as any;
  expect([exitCode, stderr.match(/an error in store/g).length]).toEqual([0, 1]);
});
