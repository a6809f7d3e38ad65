export {
  ConcurrentLimitGroup,
  type ConcurrentLimitGroupOptions,
  KeyedConcurrentLimitGroup,
  type KeyedConcurrentLimitGroupOptions,
} from './concurrent-groups.ts';
export type { KeyedGroupMetrics } from './keyed-buckets.ts';
export { createLimiter, type LimitedFunction, type Limiter, type LimiterMapOptions } from './limiter/create-limiter.ts';
export type { CallOptions, LimiterOptions, Limits } from './limiter/options.ts';
export type { RateHold } from './rate-bucket.ts';
export {
  KeyedRateLimitGroup,
  type KeyedRateLimitGroupOptions,
  RateLimitGroup,
  type RateLimitGroupOptions,
} from './rate-groups.ts';
export type { LimitStore } from './sharing.ts';
export type { RateWindow } from './sliding-log.ts';
export { UnitGroup } from './unit-group.ts';
