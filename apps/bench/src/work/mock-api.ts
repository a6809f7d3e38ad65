import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { QuotaServer } from './quota-server.ts';
import { randomNumbers, sleep } from './virtual-time.ts';

interface ChatRequest {
  max_tokens: number;
  messages: { content: string }[];
}

/** A chat API on loopback, whose replies take 20 to 80 ms. As OpenAI does, it counts a call's `max_tokens` and a guess at its prompt. */
export async function serveQuota(quota: QuotaServer): Promise<string> {
  const random = randomNumbers(2);
  const server = createServer({ keepAliveTimeout: 300_000 }, async (request, response) => {
    const { max_tokens, messages } = (await json(request)) as ChatRequest;
    const { isRefused, headers } = quota.judge(
      Date.now(),
      max_tokens + Math.ceil((messages[0]?.content.length ?? 0) / 4),
    );
    if (!isRefused) await sleep(20 + 60 * random());
    response.writeHead(isRefused ? 429 : 200, { ...headers, 'content-type': 'application/json' });
    response.end(JSON.stringify(isRefused ? { error: { type: 'rate_limit_error' } } : { id: 'reply' }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
