// For the other fyflow packages, so that they refuse mistakes and tell time as core does.
export { captureScope } from './base/async-scope.ts';
export * from './base/check.ts';
export { type Deferred, defer, ignore } from './base/deferred.ts';
export { messageOf } from './base/errors.ts';
export type { Ask, Grantor, GrantorWatcher, SharedNeed } from './base/grantor.ts';
export { inheritMeta } from './base/options/meta.ts';
export { backoffMs, deferralMs, mayDefer } from './base/options/retry-policy.ts';
export { checkCallSettings } from './base/options/task-options.ts';
export type { Names } from './base/options/typed.ts';
export { type Carrier, inContext, injectContext } from './base/propagation.ts';
export { byLimitKey } from './base/resource-group.ts';
export { Deque } from './base/structures/deque.ts';
export { Alarm } from './base/time/alarm.ts';
export { now } from './base/time/clock.ts';
export { type Deadline, Deadlines } from './base/time/deadlines.ts';
export { afterContinuations, afterTurn } from './base/time/turns.ts';
