import { type Checks, checkNumber, checkOptions, count, delay, duration, syncCallback } from '../check.ts';
import type { RetryAfterError } from '../errors.ts';

/** When and how often a failed task runs again. */
export interface RetryPolicy {
  /** How often a failed task runs again. Default 0. */
  maxRetries?: number;
  /** The wait before the first retry. Default 0. */
  backoffMs?: number;
  /** Each wait is this many times the last. Default 1. */
  factor?: number;
  /** The longest wait. Default: no bound. */
  maxBackoffMs?: number;
  /** The share of each wait, from 0 to 1, that may be cut off at random. `true` is 1. */
  jitter?: number | boolean;
  /** Returning false ends the task with this error. */
  retryIf?(error: any): boolean;
  /** How often `RetryAfterError` may put the task off before it counts as a failure. Default 100. */
  maxDeferrals?: number;
  /** A `RetryAfterError` that asks for longer is an ordinary failure, and pauses nothing. Default: an hour. */
  maxDeferralMs?: number;
}

const FIRST_DEFERRAL_FLOOR_MS = 100;
const HIGHEST_DEFERRAL_FLOOR_MS = 30_000;

const share = checkNumber('true, false or a number from 0 to 1', (n) => n >= 0 && n <= 1);

const CHECKS: Checks<RetryPolicy> = {
  maxRetries: count,
  backoffMs: delay,
  factor: checkNumber('a finite number, 1 or more', (n) => n >= 1 && n < Infinity),
  maxBackoffMs: duration,
  jitter: (name, value) => (typeof value === 'boolean' ? value : share(name, value)),
  retryIf: syncCallback,
  maxDeferrals: count,
  maxDeferralMs: duration,
};

export function checkRetryPolicy(name: string, value: unknown): RetryPolicy {
  return checkOptions(name, value, CHECKS);
}

/** The wait before the next retry, when `retriesUsed` came before it. */
export function backoffMs(policy: RetryPolicy, retriesUsed: number): number {
  const { backoffMs: first = 0, factor = 1, maxBackoffMs = Infinity, jitter = 0 } = policy;
  if (first === 0) return 0;
  const wait = Math.min(first * factor ** retriesUsed, maxBackoffMs, Number.MAX_SAFE_INTEGER);
  return wait * (1 - Number(jitter) * Math.random());
}

/** Whether a task that was put off this often may be put off again. */
export function mayDefer({ maxDeferrals = 100 }: RetryPolicy, deferralsUsed: number): boolean {
  return deferralsUsed < maxDeferrals;
}

/**
 * How long to obey a `RetryAfterError`, or undefined if it asks for too long. Where the server names no wait, or one that
 * is over, the wait doubles with each deferral, and has jitter so that its callers do not return together.
 */
export function deferralMs(
  { maxDeferralMs = 3_600_000 }: RetryPolicy,
  error: RetryAfterError,
  deferralsUsed: number,
): number | undefined {
  const { retryAfterMs, isGuess } = error;
  if (!(retryAfterMs <= maxDeferralMs && retryAfterMs < Infinity)) return undefined;
  if (retryAfterMs > 0 && !isGuess) return retryAfterMs;
  const maxBackoffMs = Math.min(HIGHEST_DEFERRAL_FLOOR_MS, maxDeferralMs);
  const floor = { backoffMs: Math.max(retryAfterMs, FIRST_DEFERRAL_FLOOR_MS), factor: 2, jitter: 0.5, maxBackoffMs };
  return Math.max(retryAfterMs, backoffMs(floor, deferralsUsed));
}
