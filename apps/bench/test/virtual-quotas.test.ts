import { expect, test } from 'vitest';
import { type VirtualSetting, virtualService, virtualUsage } from '../src/measures/virtual-quotas.ts';

const SCHEMES = ['bucket', 'fixed window', 'sliding window'] as const;
const REQUESTS = { dialect: 'OpenAI', unit: 'requests' } as const;
const TOKENS = { dialect: 'Anthropic', unit: 'tokens' } as const;
const BARE = { dialect: 'bare', unit: 'requests' } as const;
const QUICK = { limit: 90, windowMs: 1000, calls: 1500, replyMs: 30, travelMs: 1 };

async function expectTargets(setting: VirtualSetting, least = setting.dialect === 'bare' ? 80 : 90): Promise<void> {
  const { percentUsed, refusalsPer100 } = await virtualUsage(setting, 7);
  expect(percentUsed).toBeGreaterThanOrEqual(least);
  expect(refusalsPer100).toBeLessThanOrEqual(setting.dialect === 'bare' ? 8 : 2);
}

test.each([REQUESTS, TOKENS, BARE].flatMap((told) => SCHEMES.map((scheme) => ({ ...told, scheme }))))(
  'finds a quota that halves and doubles: $scheme, $dialect, $unit',
  (server) => expectTargets({ ...QUICK, ...server }),
);

test('slow replies behind a rate that pauses do not drive the concurrency down', () =>
  expectTargets({
    ...TOKENS,
    scheme: 'sliding window',
    limit: 400,
    windowMs: 60_000,
    calls: 4000,
    replyMs: 60_000,
    travelMs: 50,
  }));

test('a rate with many calls to a round trip does not outrun its refusals', () =>
  expectTargets({ ...BARE, scheme: 'bucket', limit: 600, windowMs: 6000, calls: 6000, replyMs: 100, travelMs: 50 }));

test('a token quota of a few calls keeps less than a whole call spare', () =>
  expectTargets(
    { ...TOKENS, scheme: 'fixed window', limit: 6, windowMs: 60_000, calls: 600, replyMs: 60_000, travelMs: 50 },
    72,
  ));

test('an adaptive concurrency follows a capacity that moves', async () => {
  const service = { capacities: [8, 32, 8], stretchMs: 10_000, runMs: 100, spread: 2, steepness: 1 };
  const { done, latency } = await virtualService(service, { concurrency: 128, adaptive: true });
  expect(done).toBeGreaterThan(0.85 * (8 + 32 + 8) * 100);
  expect(latency).toBeLessThan(2);
});
