import { setImmediate as nextTurn } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';

/** Follows the clock, faked or not. */
export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Moves the clock of `fakeClock`. */
export const tick = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

/** Stops the host's clock and timers but not its event loop, so that real threads go on working. */
export function stopClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance', 'Date'] });
  onTestFinished(() => {
    vi.useRealTimers();
  });
}

/** Moves the stopped clock, and lets the scheduler act on it. */
export async function advance(ms = 0) {
  await nextTurn();
  await vi.advanceTimersByTimeAsync(ms);
  await nextTurn();
}

/** Waits for something that has no event, such as a number that a thread shares. Leaves the clock alone. */
export async function until(isTrue: () => unknown) {
  let hasEnded = false;
  onTestFinished(() => {
    hasEnded = true;
  });
  while (!isTrue() && !hasEnded) await nextTurn();
}

/** Jumps the stopped clock from timer to timer while no worker is on its way up or down, until the promise settles. */
export async function skipWaits<T>(pool, promise: Promise<T>): Promise<T> {
  let isSettled = false;
  const settle = () => {
    isSettled = true;
  };
  promise.then(settle, settle);
  await until(() => {
    const isActive = [...pool.getAllWorkerStatuses().values()].some(({ state }) => /initializing|busy/.test(state));
    if (!isSettled && !isActive) vi.advanceTimersByTime(10);
    return isSettled;
  });
  return promise;
}
