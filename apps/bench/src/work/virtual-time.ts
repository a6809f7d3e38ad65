import { setImmediate as nextTurn } from 'node:timers/promises';
import { install } from '@sinonjs/fake-timers';

/** Seeded, from 0 to 1. */
export function randomNumbers(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Runs it on a clock that jumps from timer to timer. */
export async function inVirtualTime<T>(work: () => Promise<T>): Promise<T> {
  const clock = install({ now: 1_800_000_000_321, toFake: ['setTimeout', 'clearTimeout', 'performance', 'Date'] });
  let isOver = false;
  const outcome = work().finally(() => {
    isOver = true;
  });
  outcome.catch(() => {});
  while (!isOver) {
    // The second lets a scheduler go on that has given way to the event loop.
    await nextTurn();
    await nextTurn();
    if (!isOver) clock.next();
  }
  clock.uninstall();
  return outcome;
}
