import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { QuotaServer } from '../../../bench/src/work/quota-server.ts';
import { parseLines, recipe, serve } from './support.ts';

const range = (from: number, to: number) => Array.from({ length: to - from }, (_, n) => from + n);
const lineOf = (id: number) => `${JSON.stringify({ id, prompt: `${id} words` })}\n`;

type Refusal = [status: number, error: object] | undefined;

/** The batch, and an API with a quota. `decide` may refuse a call, or hold its reply. */
async function setUp(decide: (id: number) => Refusal | Promise<Refusal> = () => undefined, extra = {}) {
  const quota = new QuotaServer({
    scheme: 'bucket',
    dialect: 'OpenAI',
    unit: 'tokens',
    limit: 150,
    windowMs: 1000,
    calls: Infinity,
  });
  const calls: { id: number; status: number }[] = [];
  const OPENAI_BASE_URL = await serve(async (request, response) => {
    const id = Number.parseInt(((await json(request)) as any).input, 10);
    const { isRefused, headers } = quota.judge(Date.now(), 400);
    const [status, error] = isRefused ? [429, {}] : ((await decide(id)) ?? [200]);
    const output = [{ type: 'message', content: [{ type: 'output_text', text: `answer\n${id}` }] }];
    calls.push({ id, status });
    response.writeHead(status, { ...headers, 'content-type': 'application/json' });
    response.end(JSON.stringify(error ? { error } : { object: 'response', output, ...extra }));
  });
  const { folder, run } = recipe('docs/recipes/llm-batch.md');
  const [input, output] = ['in.jsonl', 'out.jsonl'].map((name) => join(folder, name));
  return {
    calls,
    input,
    output,
    append: (ids: number[]) => appendFileSync(input, ids.map(lineOf).join('')),
    run: () => run(['batch.js', 'in.jsonl', 'out.jsonl'], { OPENAI_BASE_URL, OPENAI_API_KEY: 'test', MODEL: 'any' }),
    saved: () => parseLines(readFileSync(output, 'utf8')).sort((a, b) => a.id - b.id),
  };
}

test('1,000 calls, through a quota, bad prompts, 500s and a Ctrl-C, are each paid for once', async () => {
  const flaky = new Set([57, 757]);
  let interrupted: Promise<unknown>;
  const { calls, append, run, saved } = await setUp(async (id) => {
    // These replies are under way at the Ctrl-C: they are held until the program says that it has seen it.
    if (id === 500 && !interrupted) {
      interrupted = new Promise((resolve) => first.stderr.once('data', resolve));
      first.kill('SIGINT');
    }
    await interrupted;
    if (flaky.delete(id)) return [500, {}];
    return id % 100 === 13 ? [400, { code: 'context_length_exceeded', message: 'Too long' }] : undefined;
  });
  const answered = () =>
    calls
      .filter(({ status }) => status === 200 || status === 400)
      .map(({ id }) => id)
      .sort((a, b) => a - b);
  append(range(0, 1000));
  const first = run();
  expect(await first).toMatchObject({ exitCode: 130, stderr: 'Finishing the calls under way' });
  expect([saved().map(({ id }) => id), answered().includes(500), answered().length < 600]).toEqual([
    answered(),
    true,
    true,
  ]);

  expect(await run()).toMatchObject({ exitCode: 0, stderr: '' });
  expect(answered()).toEqual(range(0, 1000));
  expect(saved()).toEqual(
    range(0, 1000).map((id) => (id % 100 === 13 ? { id, error: '400 Too long' } : { id, text: `answer\n${id}` })),
  );
  expect(calls.filter(({ status }) => status === 429).length).toBeLessThan(100);
});

test('a byte-order mark, CRLF and blank lines are fine, and each bad line is named', async () => {
  const { input, run, saved } = await setUp();
  const lines = [`\ufeff${lineOf(0)}`, '\n', '{"id": 1, "prom\n', 'null\n', '{"id": 2}\n', lineOf(0), lineOf(3).trim()];
  writeFileSync(input, lines.join('').replaceAll('\n', '\r\n'));
  const { exitCode, stderr } = await run();
  expect([exitCode, stderr.match(/^in.jsonl:\d/gm), saved().map(({ id }) => id)]).toEqual([
    1,
    [3, 4, 5, 6].map((n) => `in.jsonl:${n}`),
    [0, 3],
  ]);
});

test('an answer that a crash has cut short is asked for again', async () => {
  const { append, output, run, calls } = await setUp();
  append([0, 1]);
  writeFileSync(output, '{"id":0,"text":"a"}\n{"id":1,"te');
  expect([(await run()).exitCode, (await run()).exitCode, calls]).toEqual([0, 0, [{ id: 1, status: 200 }]]);
});

test('CR ends a line and U+2028 does not, and an answer that lacks only its newline is kept', async () => {
  const { input, output, run, saved } = await setUp();
  writeFileSync(input, `${lineOf(0).trim()}\r{"id":1,"prompt":"1\u2028word"}\n`);
  writeFileSync(output, '{"id":0,"text":"a\u2028b"}');
  expect([(await run()).exitCode, saved().map(({ text }) => text)]).toEqual([0, ['a\u2028b', 'answer\n1']]);
});

test('an answer that is cut off says so', async () => {
  const { append, run, saved } = await setUp(undefined, { incomplete_details: { reason: 'max_output_tokens' } });
  append([0]);
  await run();
  expect(saved()).toEqual([{ id: 0, text: 'answer\n0', incomplete: 'max_output_tokens' }]);
});

test('a missing file is named in one line', async () => {
  expect(await (await setUp()).run()).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/^ENOENT.*in.jsonl'$/),
  });
});

test.each<Refusal[]>([
  [[400, { type: 'invalid_request_error', message: 'Your credit balance is too low' }]],
  [[429, { code: 'insufficient_quota', message: 'You have no credit' }]],
])('with no credit (%j) nothing is marked finished, and the run stops', async (refusal) => {
  const { append, run, saved, calls } = await setUp(() => refusal);
  append(range(0, 1000));
  expect(await run()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('credit') });
  expect(saved()).toEqual([]);
  expect(calls.length).toBeLessThan(400);
});
