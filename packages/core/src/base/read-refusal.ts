import { type Header, type HeadersLike, headerReader, readQuota, readWait } from './quota.ts';

/**
 * OpenAI answers 429 to these too: no credit, a spending cap, and one request that is larger than the whole quota.
 * Gemini has the same words for a limit by the minute, and goes on to say when to retry.
 */
const HOPELESS =
  /insufficient_quota|exceeded your current quota(?!.*retry in)|hard_limit_reached|spend_limit|Request too large for/s;

interface Refusal {
  headers?: HeadersLike;
  response?: { headers?: HeadersLike };
  code?: unknown;
  message?: unknown;
}

/** The wait that a response, its headers or a client's error names. `Infinity` if waiting cannot help. */
export function readRefusal(refusal: unknown): number | undefined {
  const { headers, response, code, message } = (refusal ?? {}) as Refusal;
  const source = headers ?? response?.headers ?? (Object(refusal) as HeadersLike);
  const header = headerReader(source);
  if (header('x-should-retry') === 'false' || HOPELESS.test(`${code} ${message}`)) return Infinity;
  const exactMs = Number.parseFloat(header('retry-after-ms') ?? header('x-ms-retry-after-ms') ?? '');
  return exactMs >= 0 && exactMs < Infinity ? exactMs : roughWait(header, source);
}

/** `Retry-After` is rounded up to seconds, and the reset of a spent quota may say what from. */
function roughWait(header: Header, source: HeadersLike): number | undefined {
  const namedMs = readWait(header('retry-after'), header);
  const spent = Object.values(readQuota(source)).filter(({ remaining }) => remaining === 0);
  if (spent.length === 0) return namedMs;
  const resetMs = Math.max(...spent.map((quota) => quota.resetMs));
  return namedMs === undefined || Math.ceil(resetMs / 1000) * 1000 === namedMs ? resetMs : namedMs;
}
