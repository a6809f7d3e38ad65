import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { forgetfulRedis } from '../redis/stage.ts';
import { fullestWindow, parseLines, recipe, serve } from './support.ts';

const QUOTA = { REQUESTS: 300, TOKENS: 50_000, WINDOW_MS: 1000 };
const AT_ONCE = 16;

interface Call {
  id: number;
  at: number;
  status: number;
  tokens: number;
  estimate: number;
}

const range = (from: number, to: number) => Array.from({ length: to - from }, (_, n) => from + n);
const ascending = (a: number, b: number) => a - b;

/** Short prompts run into the request limit, and the long ones that follow into the token limit. */
const promptOf = (id: number) => `${id} ${'word '.repeat(id < 1200 ? 10 : 200)}`;

/** The batch, and an API that logs every call. `decide` gives the status, and `beforeReply` may hold the reply. */
async function setUp(decide: (id: number, tries: number) => number, beforeReply = (_: Call): unknown => {}) {
  const calls: Call[] = [];
  const tries = new Map<number, number>();
  const API_URL = await serve(async (request, response) => {
    const { messages, max_tokens } = (await json(request)) as any;
    const prompt = messages[0].content;
    const id = Number.parseInt(prompt, 10);
    // An uneven network, which bunches calls that were sent a window apart.
    await sleep(id % 11 === 0 ? 60 : 0);
    tries.set(id, (tries.get(id) ?? 0) + 1);
    const status = request.headers.authorization === 'Bearer test-key' ? decide(id, tries.get(id)) : 401;
    const tokens = status === 200 ? Math.ceil(prompt.length / 4) + (id % 40) : 0;
    const call = { id, at: performance.now(), status, tokens, estimate: prompt.length + max_tokens };
    calls.push(call);
    await beforeReply(call);
    const reply = { choices: [{ message: { content: `answer\n${id}` } }], usage: { total_tokens: tokens } };
    response.writeHead(status, status === 429 ? { 'retry-after': '1' } : {});
    response.end(status === 200 ? JSON.stringify(reply) : 'refused');
  });
  const { folder, run } = recipe('docs/recipes/llm-batch.md');
  const path = join(folder, 'in.jsonl');
  return {
    calls,
    path,
    append(ids: number[], prompt = promptOf) {
      appendFileSync(path, ids.map((id) => `${JSON.stringify({ id, prompt: prompt(id) })}\n`).join(''));
    },
    run: (own = {}) =>
      run(['batch.js', 'in.jsonl', 'out.jsonl'], { API_URL, API_KEY: 'test-key', MODEL: 'any', ...QUOTA, ...own }),
    saved: () => parseLines(readFileSync(join(folder, 'out.jsonl'), 'utf8')).sort((a, b) => a.id - b.id),
  };
}

test('2,000 calls, through a 429, 400s, 503s and a Ctrl-C, are each paid for once and pass no window', async () => {
  const isInvalid = (id: number) => id % 100 === 13;
  const isFlaky = (id: number) => id % 100 === 57;
  let throttledUntil: number;
  let interrupted: Promise<unknown>;
  const { calls, append, run, saved } = await setUp(
    (id, tries) => {
      if (id === 320) throttledUntil ??= performance.now() + 1000;
      if (performance.now() < throttledUntil) return 429;
      if (isFlaky(id) && tries === 1) return 503;
      return isInvalid(id) ? 400 : 200;
    },
    ({ id }) => {
      // These replies are under way at the Ctrl-C: they are held until the program says that it has seen it.
      if (id === 900 && !interrupted) {
        interrupted = new Promise((resolve) => first.stderr.once('data', resolve));
        first.kill('SIGINT');
      }
      return interrupted;
    },
  );
  const answered = () =>
    calls
      .filter(({ status }) => status === 200 || status === 400)
      .map(({ id }) => id)
      .sort(ascending);

  append(range(0, 2000));
  const first = run();
  expect(await first).toMatchObject({ exitCode: 130, stderr: expect.stringMatching(/^Finishing[^\n]*$/) });
  expect(saved().map(({ id }) => id)).toEqual(answered());
  expect(answered()).toContain(900);
  expect(answered().length).toBeLessThan(1100);

  expect(await run()).toMatchObject({ exitCode: 0, stderr: '' });
  expect(answered()).toEqual(range(0, 2000));
  expect(saved()).toEqual(
    range(0, 2000).map((id) => (isInvalid(id) ? { id, error: 'HTTP 400: refused' } : { id, text: `answer\n${id}` })),
  );

  expect(fullestWindow(calls, QUOTA.WINDOW_MS)).toBeLessThanOrEqual(QUOTA.REQUESTS);
  expect(fullestWindow(calls, QUOTA.WINDOW_MS, ({ tokens }) => tokens)).toBeLessThanOrEqual(QUOTA.TOKENS);
  const estimated = fullestWindow(calls, QUOTA.WINDOW_MS, ({ estimate }) => estimate);
  expect(estimated, 'only refunds let the estimates of a window pass its limit').toBeGreaterThan(QUOTA.TOKENS);
  const count = (wanted: number) => calls.filter(({ status }) => status === wanted).length;
  expect(count(503)).toBeGreaterThan(15);
  expect(count(429)).toBeGreaterThan(0);
  expect(count(429), 'only the calls under way may meet the 429').toBeLessThanOrEqual(AT_ONCE);
});

test('the input is read as it is needed: the first call is made before the last line is written', async () => {
  const { append, run, saved, calls, path } = await setUp(
    () => 200,
    (call) => call === calls[0] && append([200]),
  );
  append(range(0, 200));
  // Blank lines, and more of them than any buffer holds.
  appendFileSync(path, `${' '.repeat(1000)}\n`.repeat(5000));
  expect(await run()).toMatchObject({ exitCode: 0 });
  expect(saved().map(({ id }) => id)).toEqual(range(0, 201));
});

test('calls that got a 503 together come back at different times', async () => {
  const { calls, append, run } = await setUp((_, tries) => (tries === 1 ? 503 : 200));
  append(range(0, 40));
  expect(await run()).toMatchObject({ exitCode: 0 });
  const waits = range(0, 40).map((id) => {
    const [refusal, retry] = calls.filter((call) => call.id === id);
    return retry.at - refusal.at;
  });
  expect(Math.min(...waits), 'without jitter, none comes back within the back-off').toBeLessThan(1000);
  expect(Math.max(...waits) - Math.min(...waits)).toBeGreaterThan(300);
});

test('a call that is forbidden, or can never fit the quota, is reported and left for the next run', async () => {
  const { calls, append, run, saved } = await setUp((id) => (id === 1 ? 403 : 200));
  append([0, 1]);
  append([2], () => 'x'.repeat(QUOTA.TOKENS));
  const { exitCode, stderr } = await run();
  expect(stderr.split('\n').sort()).toEqual([
    expect.stringMatching(/^1 .*HTTP 403/),
    expect.stringMatching(/^2 .*tokens/),
  ]);
  expect([exitCode, calls.length, saved()]).toEqual([1, 2, [{ id: 0, text: 'answer\n0' }]]);
});

test('with Redis, a run resumes at once, on what is left of the quota', async () => {
  const { calls, append, run } = await setUp(() => 200);
  const { port } = (await forgetfulRedis()).connection;
  const settings = { REDIS_URL: `redis://127.0.0.1:${port}`, REQUESTS: 15, WINDOW_MS: 3_600_000 };
  append(range(0, 10));
  expect(await run(settings)).toMatchObject({ exitCode: 0, stderr: '' });
  append(range(10, 20));
  const second = run(settings);
  await expect.poll(() => calls.length, { timeout: 60_000 }).toBeGreaterThanOrEqual(15);
  second.kill('SIGINT');
  expect([(await second).exitCode, calls.length]).toEqual([130, 15]);
});
