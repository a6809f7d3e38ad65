export { advance, skipWaits, stopClock, until } from '../support/clock.ts';
export { range, taskOf } from '../support/tasks.ts';
