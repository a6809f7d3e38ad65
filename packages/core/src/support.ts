// For the other fyflow packages, so that they refuse mistakes and tell time as core does.
export * from './check.ts';
export { defer, ignore } from './deferred.ts';
export { messageOf } from './errors.ts';
export { byLimitKey } from './resource-group.ts';
export { backoffMs, DEFAULT_MAX_DEFERRALS } from './tasks/retry-policy.ts';
export { checkCallSettings } from './tasks/task-options.ts';
export { Alarm } from './time/alarm.ts';
export { now } from './time/clock.ts';
export { afterContinuations } from './time/turns.ts';
