import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createLimiter } from 'fyflow-scheduler';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { tick, until } from '../support/clock.ts';
import { fakeClock, record, rejection } from '../support/harness.ts';

const URL = 'http://127.0.0.1/';
beforeEach(fakeClock);

/** A limiter whose requests go to `answer` and nowhere else. `sent` has the time of each. */
function limiterOf(options, answer: (call: number, init) => Response | Promise<Response>) {
  const since = performance.now();
  const sent: number[] = [];
  vi.stubGlobal('fetch', async (_, init) => answer(sent.push(performance.now() - since), init));
  onTestFinished(() => {
    vi.unstubAllGlobals();
  });
  const { fetch, scheduler } = createLimiter(options);
  return { fetch, scheduler, sent };
}

async function statusOf(response: Promise<Response>, withinMs: number) {
  let status: number | undefined;
  response.then((answer) => (status = answer.status));
  await tick(withinMs);
  return status;
}

test.each([
  ['Please retry in 0.5s.', 200, 2],
  ['', 429, 1],
])('a quota that is "exceeded" is waited out only if the server says to retry: %j', async (more, status, calls) => {
  const message = `You exceeded your current quota, please check your plan and billing details.\n${more}`;
  const { fetch, sent } = limiterOf({}, (call) => Response.json({ message }, { status: call === 1 ? 429 : 200 }));
  expect([await statusOf(fetch(URL), 2000), sent.length]).toEqual([status, calls]);
});

test.each([
  ['an image in base64 is not counted', 'Ab+/'.repeat(5_000_000), 3],
  ['text is counted', 'abc '.repeat(20_000), 2],
])('%s by its length against a quota of tokens', async (_, body, calls) => {
  const headers = {
    'x-ratelimit-limit-tokens': '30000',
    'x-ratelimit-remaining-tokens': '29000',
    'x-ratelimit-reset-tokens': '60s',
  };
  const { fetch, sent } = limiterOf({ adaptive: true }, () => new Response(null, { headers }));
  await statusOf(fetch(URL), 0);
  for (const init of [{ method: 'POST', body }, undefined]) fetch(URL, init);
  await tick(10_000);
  expect(sent).toHaveLength(calls);
});

test.each([
  [999, 86_400, 200, 200],
  [0, 86_400, 429, 429],
  [0, 3601, 200, undefined],
])('with %d left for %d s and a %d, the next request gets %s', async (remaining, reset, status, next) => {
  const headers = {
    'x-ratelimit-limit': '1000',
    'x-ratelimit-remaining': `${remaining}`,
    'x-ratelimit-reset': `${reset}`,
  };
  const { fetch } = limiterOf({ adaptive: true }, () => new Response(null, { status, headers }));
  expect([await statusOf(fetch(URL), 0), await statusOf(fetch(URL), 1000)]).toEqual([status, next]);
});

test.each([
  ['a stream', new Blob(['a']).stream(), false],
  ['a POST that was redirected', 'a', true],
])('a refusal of %s pauses the origin, and leaves no task waiting', async (_, body, value) => {
  const refusal = new Response('no', { status: 429, headers: { 'retry-after': '600' } });
  const { fetch, scheduler, sent } = limiterOf({ timeoutMs: 5000 }, (call) =>
    call === 1 ? Object.defineProperty(refusal, 'redirected', { value }) : new Response(),
  );
  const cancelled = record(scheduler, 'task.cancelled');
  const response = fetch(URL, { method: 'POST', body });
  expect(await statusOf(response, 0)).toBe(429);
  await until(() => cancelled.length > 0);
  expect([scheduler.stats.queued, await (await response).text()]).toEqual([0, 'no']);
  expect([await statusOf(fetch(URL), 601_000), sent]).toEqual([200, [0, 600_000]]);
});

async function collectGarbage() {
  setFlagsFromString('--expose-gc');
  for (let round = 0; round < 3; round++) {
    await nextTurn();
    runInNewContext('gc')();
  }
  await nextTurn();
}

test.each([10, 100_000])(
  'a response that is dropped after %d bytes is cancelled, and one that is kept is not',
  async (bytes) => {
    const cancelled = [];
    // A connection keeps its stream alive.
    const streams = [1, 2].map(
      (call) =>
        new ReadableStream({
          start: (controller) => controller.enqueue(new Uint8Array(bytes)),
          cancel: () => void cancelled.push(call),
        }),
    );
    const { fetch } = limiterOf({}, (call) => new Response(streams[call - 1]));
    await statusOf(fetch(URL), 0);
    const kept = fetch(URL).then(({ body }) => body.getReader());
    await tick(1000);
    await collectGarbage();
    expect([cancelled, (await (await kept).read()).value.length]).toEqual([[1], bytes]);
  },
);

test('a waiting Request that nobody else keeps can still be aborted', async () => {
  const { fetch, scheduler } = limiterOf(0, () => new Response());
  const abort = new AbortController();
  const error = rejection(fetch(new Request(URL, { signal: abort.signal })));
  await collectGarbage();
  abort.abort('stop');
  await tick();
  expect(scheduler.stats.queued).toBe(0);
  expect(await error).toBe('stop');
});
