import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import * as fyflow from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { useChromium } from '../../support/browser.ts';
import { useProject } from '../../support/browser-project.ts';
import { serve } from '../recipes/support.ts';
import { CASES } from './fetch-cases.js';

const project = useProject('plain-page');
const chromium = useChromium();

const HEADERS = {
  '429': { 'retry-after-ms': '20' },
  '503 retry': { 'retry-after': '0' },
  '429 for a day': { 'retry-after': '86400' },
};

/** Each request to an address gets the next step of its plan, or the last again. */
function scriptedServer() {
  const tries = new Map<string, number>();
  const streams = new Map<string, ServerResponse>();
  return serve(async (request, response) => {
    const query = new URL(request.url, 'http://any').searchParams;
    const [id, plan] = [query.get('id'), query.get('plan').split(',')];
    const body = await text(request);
    const count = tries.set(id, (tries.get(id) ?? 0) + 1).get(id);
    const step = plan[count - 1] ?? plan.at(-1);
    response.writeHead(step === 'no credit' ? 429 : Number.parseInt(step, 10) || 200, {
      'access-control-allow-origin': '*',
      'access-control-expose-headers': '*',
      'cache-control': 'no-store',
      'content-type': 'application/json',
      'x-try': count,
      ...HEADERS[step],
      ...(step[0] === '3' && { location: `${request.url}&moved` }),
    });
    if (step === 'end the stream') streams.get(id).end('last');
    if (step === 'stream') streams.set(id, response).get(id).write('first');
    else if (step === 'break') response.write('first', () => response.destroy());
    else if (step === 'large') response.end(Buffer.alloc(5_000_000));
    else if (step === 'slow') setTimeout(() => response.end(), 1200);
    else if (step !== 'hang')
      response.end(
        JSON.stringify({
          method: request.method,
          body,
          tries: count,
          code: step === 'no credit' ? 'insufficient_quota' : undefined,
        }),
      );
  });
}

const urlsAt = (origin: string) => (plan: string[]) =>
  `${origin}/?id=${Math.random()}&plan=${plan.map(encodeURIComponent)}`;

describe.each(Object.keys(CASES))('limit.fetch %s', (name) => {
  test('on Node', async () => {
    const [seen, expected] = await CASES[name](fyflow, urlsAt(await scriptedServer()));
    expect(seen).toEqual(expected);
  });

  test('in Chromium', async () => {
    project().write({ 'fetch-cases.js': readFileSync(new URL('fetch-cases.js', import.meta.url), 'utf8') });
    const { page } = await chromium.visitFolder(project().folder);
    const url = `(${urlsAt})(${JSON.stringify(await scriptedServer())})`;
    const [seen, expected] = await page.evaluate<unknown[]>(
      `import('./fetch-cases.js').then(({ CASES }) => CASES[${JSON.stringify(name)}](fyflow, ${url}))`,
    );
    expect(seen).toEqual(expected);
  });
});

test.each([{}, { adaptive: true }, { rate: { limit: 1000, windowMs: 1000 } }])(
  'one origin that refuses holds up no other, with %j',
  async (options) => {
    const { fetch, scheduler } = fyflow.createLimiter({ ...options, concurrency: 2 });
    const refusing = await serve((_, response) => response.writeHead(429, { 'retry-after': '600' }).end());
    const refused = Promise.allSettled([1, 2, 3].map(() => fetch(refusing)));
    const url = urlsAt(await scriptedServer());
    for (let n = 0; n < 10; n++) expect((await fetch(url(['200']))).status).toBe(200);
    expect(scheduler.cancelAll()).toBeGreaterThanOrEqual(3);
    await refused;
  },
);
