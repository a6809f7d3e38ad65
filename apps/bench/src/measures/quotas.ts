// What a client that is told no limit gets out of a quota.
import assert from 'node:assert/strict';
import type { Contestant, Sample } from '../harness/suite.ts';
import { serveQuota } from '../work/mock-api.ts';
import { QuotaServer, type QuotaSetting, type Usage } from '../work/quota-server.ts';
import { inVirtualTime, randomNumbers, sleep } from '../work/virtual-time.ts';
import { startRedis } from './redis-server.ts';
import { type ServiceSetting, type VirtualSetting, virtualService, virtualUsage } from './virtual-quotas.ts';

export type Client = 'fyflow' | 'fyflow, three limiters with a store' | 'p-limit';

function sampleOf({ percentUsed, refusalsPer100 }: Usage, mostRefusals: number, lost = 0): Sample {
  const note = `${refusalsPer100.toFixed(1)} refusals for each 100 calls, ${lost} lost`;
  return { value: percentUsed, ...(refusalsPer100 > mostRefusals || lost > 0 ? { breach: note } : { note }) };
}

const nameOf = ({ scheme, dialect, unit }: QuotaSetting): string => `${scheme}, ${dialect}, ${unit}`;

async function fetchesOf(client: Client): Promise<(typeof fetch)[]> {
  if (client === 'p-limit') return [fetch];
  const { createLimiter } = await import('fyflow-scheduler');
  if (client === 'fyflow') return [createLimiter({ adaptive: true }).fetch];
  const [{ redisStore }, { Redis }, connection] = await Promise.all([
    import('@fyflow/redis'),
    import('ioredis'),
    startRedis(),
  ]);
  return [0, 1, 2].map(
    () => createLimiter({ adaptive: true, id: 'api', store: redisStore(new Redis(connection)) }).fetch,
  );
}

/** Through the provider's own SDK, at its defaults. */
export function quotaUsed(setting: QuotaSetting, client: Client, mostRefusals: number): Contestant {
  return {
    work: `${nameOf(setting)}${client.includes('store') ? ', shared' : ''}`,
    name: client,
    unit: '% of the quota',
    isSteady: true,
    async measure() {
      const quota = new QuotaServer(setting);
      const options = { apiKey: 'none', baseURL: await serveQuota(quota) };
      const [{ default: OpenAI }, { default: Anthropic }] = await Promise.all([
        import('openai'),
        import('@anthropic-ai/sdk'),
      ]);
      const apis = (await fetchesOf(client)).map((fetch) =>
        setting.dialect === 'Anthropic'
          ? new Anthropic({ ...options, fetch }).messages
          : new OpenAI({ ...options, fetch }).chat.completions,
      ) as { create(body: object): Promise<{ id: string }> }[];
      const limit = (await import('p-limit')).default(client === 'p-limit' ? 16 : Infinity);
      const random = randomNumbers(3);
      const calls = Array.from({ length: setting.calls }, (_, n) => {
        const messages = [{ role: 'user', content: 'x'.repeat(400 + 800 * random()) }];
        return limit(() => apis[n % apis.length]?.create({ model: 'any', max_tokens: 200, messages }));
      });
      const lost = (await Promise.allSettled(calls)).filter(({ status }) => status === 'rejected').length;
      assert.equal(quota.accepted, setting.calls - lost);
      return sampleOf(quota.usage, mostRefusals, lost);
    },
  };
}

export function virtualQuotaUsed(setting: VirtualSetting, mostRefusals: number): Contestant {
  return {
    work: `${nameOf(setting)}, ${setting.limit} a minute`,
    name: 'fyflow',
    unit: '% of the quota',
    isSteady: true,
    measure: async () => sampleOf(await virtualUsage(setting, 7), mostRefusals),
  };
}

export function serviceUsed(work: string, setting: ServiceSetting): Contestant {
  return {
    work,
    name: 'fyflow',
    unit: '% of the best',
    isSteady: true,
    async measure() {
      let best = 0;
      for (const concurrency of [8, 16, 32, 64, 128])
        best = Math.max(best, (await virtualService(setting, { concurrency })).done);
      const { done, latency } = await virtualService(setting, { concurrency: 128, adaptive: true });
      const note = `${latency.toFixed(2)} times the unloaded latency`;
      return { value: (100 * done) / best, ...(latency < 2 ? { note } : { breach: note }) };
    },
  };
}

/** Each origin has a backlog, under a ceiling of 5 a second. */
export const othersOfOneThatRefuses: Contestant = {
  work: 'the others, while one origin of 1,000 refuses',
  name: 'fyflow',
  unit: '% of the rate',
  isSteady: true,
  async measure() {
    const { createLimiter } = await import('fyflow-scheduler');
    return inVirtualTime(async () => {
      globalThis.fetch = async (url) => new Response(null, { status: url === 'https://0.example/' ? 429 : 200 });
      const limit = createLimiter({ adaptive: true, perKey: { rate: { limit: 5, windowMs: 1000 } } });
      const stop = new AbortController();
      let done = 0;
      for (let n = 0; n < 60_000; n++)
        limit.fetch(`https://${n % 1000}.example/`, { signal: stop.signal }).then(
          () => done++,
          () => {},
        );
      await sleep(9900);
      stop.abort();
      const value = (100 * done) / (999 * 50);
      await sleep(200_000);
      const kept = Object.values(limit.scheduler.groups).flatMap(
        (group) => (group as { getActiveKeys?(): string[] }).getActiveKeys?.() ?? [],
      );
      return kept.length > 0 ? { value, breach: `${kept.length} idle keys kept` } : { value, note: 'no idle key kept' };
    });
  },
};
