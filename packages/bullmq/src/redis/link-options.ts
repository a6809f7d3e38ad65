import { type Checks, checkNumber, checkOptions, label, refuse, size } from '@fyflow/core/support';
import type { ConnectionOptions } from 'bullmq';

export interface LinkOptions {
  /** Options for BullMQ, or a client of yours, which is left open. */
  connection: ConnectionOptions;
  /** What the Redis keys start with. Default `fyflow`. A Redis Cluster needs a hash tag, as in `{fyflow}`. */
  prefix?: string;
  /** The largest payload, as stored. Default 1,048,576. */
  maxPayloadBytes?: number;
  /** How long Redis may be silent before a call fails with `RedisUnreachableError`. Default 15,000. */
  unreachableAfterMs?: number;
}

export const timerMs = checkNumber(
  'a whole number of milliseconds from 1 to 2147483647',
  (n) => Number.isInteger(n) && n >= 1 && n < 2 ** 31,
);

const CHECKS: Checks<LinkOptions> = {
  // The value stays out of the message, as a URL may hold a password.
  connection: (_, value) => {
    if (typeof value === 'object') return value as ConnectionOptions;
    throw new TypeError('connection must be an object, such as { host, port } or { url }, or a Redis client');
  },
  prefix: label,
  maxPayloadBytes: size,
  unreachableAfterMs: timerMs,
};
const DEFAULTS = { prefix: 'fyflow', maxPayloadBytes: 2 ** 20, unreachableAfterMs: 15_000 };

/** What options, clients and cluster clients have between them. */
interface Configured {
  keyPrefix?: unknown;
  isCluster?: boolean;
  options?: Configured;
  redisOptions?: Configured;
}

export function checkLinkOptions<Own>(
  what: string,
  options: unknown,
  checks: Checks<Own>,
): Required<LinkOptions> & Partial<Own> {
  type All = LinkOptions & Own;
  const given = checkOptions<All>(what, options, { ...CHECKS, ...checks } as Checks<All>);
  // Or BullMQ would fall back on whatever listens on this machine.
  if (!given.connection) refuse('connection', undefined, 'the options of a Redis connection, or a client');
  const settings = { ...DEFAULTS, ...given } as Required<LinkOptions> & Partial<Own>;
  const connection = given.connection as Configured;
  checkKeyPrefix(connection);
  if (connection.isCluster) checkHashTag(settings.prefix);
  return settings;
}

/** A client would put it before some keys, and not before those that scripts make up. */
export function checkKeyPrefix({ keyPrefix, options }: Configured): void {
  if (keyPrefix || options?.keyPrefix || options?.redisOptions?.keyPrefix)
    throw new TypeError('connection must have no keyPrefix: leave it out, and give the prefix option instead');
}

/** Redis hashes what stands between the first `{` and the next `}`, if anything does. */
export function checkHashTag(prefix: string): void {
  if (/^[^{]*\{[^}]+\}/.test(prefix)) return;
  throw new TypeError(
    `On a Redis Cluster, prefix must hold a hash tag that keeps its keys on one shard: give prefix: '{${prefix.replace(/[{}]/g, '')}}'`,
  );
}
