import { limited } from '../drivers/fyflow.ts';
import { pLimit, pQueue } from '../drivers/inline-peers.ts';
import type { Contestant, Row, Suite } from '../harness/suite.ts';
import { embeddingRequests } from '../measures/embeddings.ts';
import { fetchRate } from '../measures/fetching.ts';
import { type Client, othersOfOneThatRefuses, quotaUsed, serviceUsed, virtualQuotaUsed } from '../measures/quotas.ts';
import type { QuotaSetting, Scheme } from '../work/quota-server.ts';
import { instants } from '../work/workloads.ts';
import { versus } from './versus.ts';

const SCHEMES: Scheme[] = ['bucket', 'fixed window', 'sliding window'];

type Told = Pick<QuotaSetting, 'dialect' | 'unit'>;
const REQUESTS: Told = { dialect: 'OpenAI', unit: 'requests' };
const TOKENS: Told = { dialect: 'Anthropic', unit: 'tokens' };
const BARE: Told = { dialect: 'bare', unit: 'requests' };

const rowOf = (ours: Contestant, atLeast: number, beside: Contestant[] = []): Row => ({
  name: ours.work,
  ours,
  beside,
  target: { atLeast },
});

function onLoopback(told: Told, client: Client = 'fyflow'): Row[] {
  const [least, mostRefusals] = told === BARE ? [80, 8] : [90, client === 'fyflow' ? 2 : 3];
  return SCHEMES.map((scheme) => {
    const setting = { ...told, scheme, limit: 90, windowMs: 1000, calls: 1500 };
    const peer =
      scheme === 'bucket' && client === 'fyflow' && told !== TOKENS ? [quotaUsed(setting, 'p-limit', Infinity)] : [];
    return rowOf(quotaUsed(setting, client, mostRefusals), least, peer);
  });
}

/** The quota is half of `limit` for a third of the calls. */
function atRealScale(told: Told, limit: number, calls: number, replyMs: number): Row[] {
  return SCHEMES.map((scheme) => {
    const setting = { ...told, scheme, limit, windowMs: 60_000, calls, replyMs, travelMs: 50 };
    return rowOf(virtualQuotaUsed(setting, told === BARE ? 8 : 2), told === BARE ? 80 : 90);
  });
}

const service = { capacities: [8, 64, 8, 64], stretchMs: 30_000, runMs: 100, spread: 2, steepness: 1 };
const [batched, ...loaders] = embeddingRequests as [Contestant, ...Contestant[]];

export const quotas: Suite = {
  name: 'quotas',
  rows: [
    ...[REQUESTS, TOKENS, BARE].flatMap((told) => onLoopback(told)),
    ...onLoopback(REQUESTS, 'fyflow, three limiters with a store'),
    ...[REQUESTS, TOKENS, BARE].flatMap((told) => [
      ...atRealScale(told, 6, 600, 60_000),
      ...atRealScale(told, 400, 6000, 60_000),
      ...atRealScale(told, 30_000, 270_000, 20_000),
    ]),
    rowOf(serviceUsed('a service whose capacity moves between 8 and 64', service), 90),
    rowOf(serviceUsed('the same, which gets less done when overloaded', { ...service, steepness: 1.5 }), 90),
    rowOf(serviceUsed('run times that vary tenfold', { ...service, capacities: [Infinity, Infinity], spread: 10 }), 90),
    rowOf(othersOfOneThatRefuses, 99),
    { name: batched.work, ours: batched, beside: loaders, target: { atMost: 110 } },
  ],
};

export const limiter: Suite = {
  name: 'limiter',
  rows: [
    versus('limit(fn) against p-limit', instants(200_000), limited, [pLimit], 2),
    versus('limit(fn) against p-queue', instants(200_000), limited, [pQueue], 2.5),
    {
      name: 'limit.fetch',
      ours: fetchRate('fyflow', { concurrency: 64 }),
      rivals: [fetchRate('fetch')],
      target: { ratio: 0.95 },
    },
  ],
};
