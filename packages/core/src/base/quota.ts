import { amount, type Checks, checkOptions, delay, refuse } from './check.ts';
import { readRetryAfter } from './retry-after.ts';

/** What a server has said of one of its quotas. */
export interface Quota {
  /** The whole quota. */
  limit?: number | undefined;
  /** What was left of it after this call. */
  remaining: number;
  /** How long until there is more. */
  resetMs: number;
}

/** What a server has said of its limits, as `readQuota` gives it. */
export interface Quotas {
  /** The limit on requests, if it named one. */
  requests?: Quota;
  /** The limit on tokens, if it named one. */
  tokens?: Quota;
}

/** `Headers`, or an object of them as `node:http` gives. */
export type HeadersLike =
  | {
      /** The value of one header. */
      get(name: string): unknown;
    }
  | Readonly<Record<string, unknown>>;

export type Header = (name: string) => string | undefined;

/** A `Date` header is cut to whole seconds, so only a larger difference shows that a clock is wrong. */
const LEAST_SKEW_MS = 2000;

const CHECKS: Checks<Quota> = { limit: amount, remaining: amount, resetMs: delay };

export function checkQuota(quota: unknown): Quota {
  const checked = checkOptions('reportQuota', quota, CHECKS);
  return { ...checked, remaining: amount('remaining', checked.remaining), resetMs: delay('resetMs', checked.resetMs) };
}

/** Takes names in lower case. */
export function headerReader(headers: HeadersLike): Header {
  if (typeof headers !== 'object' || headers === null) refuse('headers', headers, 'Headers or an object');
  const source =
    typeof headers.get === 'function'
      ? (headers as Headers)
      : new Map(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
  return (name) => String(source.get(name) ?? '').trim() || undefined;
}

/** A header's wait. One that names a time is taken by the server's clock. */
export function readWait(text: string | undefined, header: Header): number | undefined {
  if (text === undefined) return undefined;
  const skewMs = Date.parse(header('date') ?? '') - Date.now();
  return readRetryAfter(text, Date.now() + (Math.abs(skewMs) > LEAST_SKEW_MS ? skewMs : 0));
}

/**
 * Reads the quota headers of OpenAI, Anthropic, GitHub and the IETF `RateLimit` draft.
 *
 * @example
 * const { requests } = readQuota(response.headers);
 * context.reportQuota('api', requests);
 */
export function readQuota(headers: HeadersLike): Quotas {
  const header = headerReader(headers);
  const named = (nameOf: (field: string) => string): Quota | undefined =>
    quotaOf((field) => header(nameOf(field)), header);
  const openAi = (unit: string): Quota | undefined => named((field) => `x-ratelimit-${field}-${unit}`);
  const anthropic = (unit: string): Quota | undefined => named((field) => `anthropic-ratelimit-${unit}-${field}`);
  const requests =
    openAi('requests') ??
    anthropic('requests') ??
    readDraft(header) ??
    named((field) => `ratelimit-${field}`) ??
    named((field) => `x-ratelimit-${field}`);
  const tokens = openAi('tokens') ?? tightest(['input-tokens', 'output-tokens', 'tokens'].map(anthropic), partLeft);
  return { ...(requests && { requests }), ...(tokens && { tokens }) };
}

/** Azure sends -1 for what it does not know. */
function quotaOf(field: Header, header: Header): Quota | undefined {
  const remaining = Number.parseFloat(field('remaining') ?? '');
  if (!(remaining >= 0 && remaining < Infinity)) return undefined;
  const limit = Number.parseFloat(field('limit') ?? '');
  const resetMs = readWait(field('reset'), header);
  if (resetMs === undefined || resetMs === Infinity) return undefined;
  return { ...(limit >= 0 && limit < Infinity && { limit }), remaining, resetMs: Math.max(0, resetMs) };
}

function partLeft({ limit, remaining }: Quota): number {
  return remaining / (limit || 1);
}

function tightest(quotas: (Quota | undefined)[], roomOf: (quota: Quota) => number): Quota | undefined {
  const known = quotas.filter((quota) => quota !== undefined);
  return known.sort((a, b) => roomOf(a) - roomOf(b) || b.resetMs - a.resetMs)[0];
}

/** `"name";r=50;t=30` beside a policy of `"name";q=100;w=60` or, up to draft 7, `limit=100, remaining=50, reset=30`. */
function readDraft(header: Header): Quota | undefined {
  const text = header('ratelimit');
  if (text === undefined) return undefined;
  const itemsOf = (list = ''): string[] => list.match(/(?:"[^"]*"|[^,])+/g) ?? [];
  const nameOf = (item: string): string | undefined => item.match(/^\s*("[^"]*"|[^;\s]*)/)?.[1];
  const valueIn = (item: string, name: string): string | undefined =>
    item.match(new RegExp(`(?:^|[;,])\\s*${name}="?([^;,"]*)`))?.[1];
  const quotas = itemsOf(text).map((item) => {
    const policy = itemsOf(header('ratelimit-policy')).find((each) => nameOf(each) === nameOf(item)) ?? '';
    if (!/^requests?$/.test(valueIn(policy, 'qu') ?? 'requests')) return undefined;
    const fields = {
      limit: valueIn(policy, 'q'),
      remaining: valueIn(item, 'r'),
      reset: valueIn(item, 't') ?? valueIn(policy, 'w'),
    };
    return quotaOf((field) => fields[field as 'limit'], header);
  });
  return tightest(quotas, ({ remaining }) => remaining) ?? quotaOf((field) => valueIn(text, field), header);
}
