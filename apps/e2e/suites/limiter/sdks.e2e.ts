import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Anthropic from '@anthropic-ai/sdk';
import { createLimiter } from 'fyflow-scheduler';
import OpenAI from 'openai';
import { describe, expect, test } from 'vitest';
import { recipe, serve } from '../recipes/support.ts';

const JSON_TYPE = { 'content-type': 'application/json' };
const request = { model: 'any', max_tokens: 1, messages: [] };

describe.each<[string, any, (client, body, options?) => Promise<any>, string]>([
  [
    'openai',
    OpenAI,
    (client, body, options) => client.chat.completions.create(body, options),
    'data: {"n":1}\n\ndata: [DONE]\n\n',
  ],
  [
    '@anthropic-ai/sdk',
    Anthropic,
    (client, body, options) => client.messages.create(body, options),
    'event: message_start\ndata: {"n":1}\n\n',
  ],
])('%s, through limit.fetch,', (_, Sdk, create, events) => {
  const clientOf = async (listener, options = {}, own = {}) =>
    new Sdk({
      apiKey: 'test',
      baseURL: await serve(listener),
      maxRetries: 0,
      fetch: createLimiter({ adaptive: true, ...options }).fetch,
      ...own,
    });
  const answering =
    (status: number, body = {}) =>
    (_, response) =>
      response.writeHead(status, JSON_TYPE).end(JSON.stringify(body));
  const hanging = () => {};

  test('streams a reply, after a 429 that it never sees', async () => {
    let calls = 0;
    const client = await clientOf((_, response) =>
      calls++ === 0
        ? response.writeHead(429).end()
        : response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events),
    );
    const chunks = [];
    for await (const chunk of await create(client, { ...request, stream: true })) chunks.push(chunk);
    expect([chunks, calls]).toEqual([[{ n: 1 }], 2]);
  });

  test.each([
    ['BadRequestError', answering(400)],
    ['RateLimitError', answering(429, { error: { code: 'insufficient_quota' } })],
    ['RateLimitError', answering(429), { retryPolicy: { maxDeferrals: 1 } }],
    ['InternalServerError', answering(500)],
    ['APIConnectionError', ({ socket }) => socket.destroy()],
    ['APIConnectionTimeoutError', hanging, {}, { timeout: 50 }],
    ['APIConnectionTimeoutError', hanging, { concurrency: 0 }, { timeout: 50 }],
    ['APIConnectionTimeoutError', hanging, { timeoutMs: 50 }],
    ['APIConnectionTimeoutError', hanging, { concurrency: 0, queueTimeoutMs: 50 }],
  ])('throws its own %s (%#)', async (name, listener, options?, own?) => {
    const error = await create(await clientOf(listener, options, own), request).catch((thrown) => thrown);
    expect(error.constructor).toBe(Sdk[name]);
  });

  test('throws its own APIUserAbortError', async () => {
    const abort = new AbortController();
    const client = await clientOf(() => abort.abort());
    await expect(create(client, request, { signal: abort.signal })).rejects.toBeInstanceOf(Sdk.APIUserAbortError);
  });
});

test('the client of docs/limiter.md answers, and lets its process end', async () => {
  const { folder, run } = recipe('docs/limiter.md');
  writeFileSync(
    join(folder, 'main.js'),
    "console.log((await (await import('./client.js')).openai.models.retrieve('m')).id)",
  );
  const headers = { ...JSON_TYPE, 'x-ratelimit-remaining-requests': 0, 'x-ratelimit-reset-requests': '1h' };
  const OPENAI_BASE_URL = await serve((_, response) => response.writeHead(200, headers).end('{"id":"m"}'));
  expect(await run(['main.js'], { OPENAI_BASE_URL, OPENAI_API_KEY: 'test' })).toMatchObject({
    exitCode: 0,
    stdout: 'm',
  });
});
