import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { fullestWindow, recipe, serve } from './support.ts';

const BROKEN = 0;

async function embed(texts: string[], refuse: (call: number) => [status: number, error: object] | undefined) {
  const calls = [];
  const OPENAI_BASE_URL = await serve(async (request, response) => {
    const { input } = (await json(request)) as any;
    const [status, error] = refuse(calls.push({ at: performance.now(), size: input.length })) ?? [200];
    if (status === BROKEN) return void response.destroy();
    const data = input.map((text, index) => ({
      index,
      embedding: Buffer.from(Float32Array.of(text).buffer).toString('base64'),
    }));
    response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': 250 });
    response.end(JSON.stringify(error ? { error } : { data: data.reverse() }));
  });
  const program = recipe('docs/recipes/embeddings.md').run(['main.js', ...texts], {
    OPENAI_BASE_URL,
    OPENAI_API_KEY: 'test',
  });
  return { ...(await program), calls };
}

test('1,000 texts go in full requests within the rate, through a 429 and a 500', async () => {
  const numbers = Array.from({ length: 1000 }, (_, n) => n);
  const { stdout, calls } = await embed(numbers.map(String), (call) =>
    call === 2 ? [429, {}] : call === 7 ? [500, {}] : undefined,
  );
  expect(JSON.parse(stdout)).toEqual(numbers.map((n) => [n]));
  expect(calls.length).toBeLessThanOrEqual(13);
  expect(fullestWindow(calls, 1000)).toBeLessThanOrEqual(5);
});

test('a broken connection loses no text', async () => {
  const { stdout, calls } = await embed(['1', '2'], (call) => (call === 1 ? [BROKEN, {}] : undefined));
  expect([stdout, calls.length]).toEqual(['[[1],[2]]', 2]);
});

test('with no credit it fails at once, and says why', async () => {
  const { exitCode, stderr, calls } = await embed(['1'], () => [
    429,
    { code: 'insufficient_quota', message: 'No credit' },
  ]);
  expect([exitCode, stderr, calls.length]).toEqual([
    1,
    expect.stringContaining('Waiting cannot help: 429 No credit'),
    1,
  ]);
});
