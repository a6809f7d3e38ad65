import { RetryAfterError, readQuota } from 'fyflow-scheduler';
import { beforeEach, expect, test, vi } from 'vitest';
import { fakeClock } from '../support/harness.ts';

const NOW = Date.parse('2030-01-01T00:00:00Z');
beforeEach(() => {
  fakeClock();
  vi.setSystemTime(NOW);
});

const openAi = (unit, limit, remaining, reset) => ({
  [`x-ratelimit-limit-${unit}`]: limit,
  [`x-ratelimit-remaining-${unit}`]: remaining,
  [`x-ratelimit-reset-${unit}`]: reset,
});
const three = (prefix, limit, remaining, reset) => ({
  [`${prefix}-limit`]: limit,
  [`${prefix}-remaining`]: remaining,
  [`${prefix}-reset`]: reset,
});
const quota = (limit, remaining, resetMs) => ({ limit, remaining, resetMs });

test.each([
  [
    'OpenAI',
    { ...openAi('requests', '60', '59', '12ms'), ...openAi('tokens', '150000', '0', '6m0s') },
    { requests: quota(60, 59, 12), tokens: quota(150_000, 0, 360_000) },
  ],
  ['Azure, which does not know', openAi('tokens', '-1', '-1', '0'), {}],
  [
    'Anthropic, whose tightest token quota counts',
    {
      ...three('anthropic-ratelimit-requests', '50', '49', '2030-01-01T00:00:02Z'),
      ...three('anthropic-ratelimit-input-tokens', '40000', '20000', '2030-01-01T00:00:30Z'),
      ...three('anthropic-ratelimit-output-tokens', '8000', '1000', '2030-01-01T00:00:52Z'),
    },
    { requests: quota(50, 49, 2000), tokens: quota(8000, 1000, 52_000) },
  ],
  ['GitHub', three('X-RateLimit', '5000', '12', `${NOW / 1000 + 90}`), { requests: quota(5000, 12, 90_000) }],
  [
    'a server whose clock is an hour behind',
    { ...three('x-ratelimit', '9', '1', `${NOW / 1000 - 3590}`), date: 'Mon, 31 Dec 2029 23:00:00 GMT' },
    { requests: quota(9, 1, 10_000) },
  ],
  ['a reset that has passed', three('x-ratelimit', '9', '1', `${NOW / 1000 - 1}`), { requests: quota(9, 1, 0) }],
  [
    'the IETF draft',
    {
      ratelimit: '"day";r=900;t=5000, "a, b";r=5;t=30, "bytes";r=1;t=1',
      'ratelimit-policy': '"a, b";q=100;w=60,"day";q=1000;w=86400, "bytes";q=9;qu="content-bytes"',
    },
    { requests: quota(100, 5, 30_000) },
  ],
  ['the draft with no policy', { ratelimit: '"default";r=5;t=3' }, { requests: quota(undefined, 5, 3000) }],
  ['draft 7', { ratelimit: 'limit=100, remaining=50, reset=5' }, { requests: quota(100, 50, 5000) }],
  ['draft 6', three('ratelimit', '100, 100;w=60', '50', '5'), { requests: quota(100, 50, 5000) }],
  ['nonsense', { ...three('x-ratelimit', 'a', 'b', 'c'), ratelimit: '";;' }, {}],
])('readQuota reads %s', (_, headers, quotas) => {
  expect([readQuota(headers), readQuota(new Headers(headers))]).toEqual([quotas, quotas]);
});

test.each([
  [{ 'retry-after-ms': '250', 'retry-after': '1' }, 250],
  [{ 'x-ms-retry-after-ms': '1500.5' }, 1500.5],
  [{ 'Retry-After': '2' }, 2000],
  [{ 'retry-after': 'Tue, 01 Jan 2030 00:00:07 GMT' }, 7000],
  [{ 'retry-after': '2', ...openAi('requests', '9', '0', '1.2s') }, 1200],
  [{ 'retry-after': '2', ...openAi('requests', '9', '0', '59s') }, 2000],
  [{ ...openAi('requests', '9', '0', '3s'), ...openAi('tokens', '9', '5', '9s') }, 3000],
  [{ 'retry-after-ms': 'soon' }, 1000],
  [{}, 1000],
])('RetryAfterError.from(%j) waits %d ms', (headers, ms) => {
  const carriers = [
    headers,
    new Headers(headers),
    new Response('', { status: 429, headers }),
    Object.assign(new Error(), { headers }),
    { response: { headers } },
  ];
  expect(carriers.map((each) => RetryAfterError.from(each).retryAfterMs)).toEqual(carriers.map(() => ms));
});

test.each([
  Object.assign(new Error('429 No credit'), { code: 'insufficient_quota', headers: { 'retry-after': '1' } }),
  new Error('429 Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 31538'),
  Object.assign(new Error('429'), { headers: new Headers({ 'x-should-retry': 'false' }) }),
])('waiting cannot cure %s', (cause) => {
  expect(RetryAfterError.from(cause)).toMatchObject({
    retryAfterMs: Infinity,
    cause,
    message: `Waiting cannot help: ${cause.message}`,
  });
});
