// For the other fyflow packages, so that they refuse mistakes and tell time as core does.
export * from './check.ts';
export { now } from './time/clock.ts';
