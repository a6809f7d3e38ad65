// For the other fyflow packages, so that they refuse mistakes and tell time as core does.
export * from './base/check.ts';
export { type Deferred, defer, ignore } from './base/deferred.ts';
export { messageOf } from './base/errors.ts';
export { backoffMs, deferralMs, mayDefer } from './base/options/retry-policy.ts';
export { checkCallSettings } from './base/options/task-options.ts';
export { byLimitKey } from './base/resource-group.ts';
export { Alarm } from './base/time/alarm.ts';
export { now } from './base/time/clock.ts';
export { afterContinuations } from './base/time/turns.ts';
