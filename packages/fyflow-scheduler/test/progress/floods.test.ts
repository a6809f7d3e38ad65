import { setImmediate as nextTurn } from 'node:timers/promises';
import { TimeoutError } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { counter, rejection, start } from '../support/harness.ts';

/** Reports without pause, until it is killed. */
const flood = ({ bytes, sent }, context) => {
  const details = new Uint8Array(bytes);
  for (;;) {
    context.sendProgress(0.5, '', details);
    if (sent) bump(sent);
  }
};

const spin = (ms: number) => {
  for (const end = performance.now() + ms; performance.now() < end; );
};

describe.each(['thread', 'process'])('a flood of progress from a %s', (isolation) => {
  test('with a slow listener leaves the event loop its turns, and the timeout fires', async () => {
    const { scheduler, pool } = start(flood, { isolation, maxThreads: 1, cancelGraceMs: 0 });
    await pool.ready();
    let [heard, mostInOneTurn, isOver] = [0, 0, false];
    scheduler.addEventListener('task.progress', () => {
      spin(1);
      mostInOneTurn = Math.max(mostInOneTurn, ++heard);
    });
    const outcome = rejection(scheduler.run('work', { bytes: 1 }, { timeoutMs: 300 })).finally(() => (isOver = true));
    for (; !isOver; heard = 0) await nextTurn();
    expect(await outcome).toBeInstanceOf(TimeoutError);
    expect(mostInOneTurn).toBeGreaterThan(0);
    expect(mostInOneTurn).toBeLessThanOrEqual(8);
  });
});

test('a thread that reports a megabyte at a time is never far ahead of its listener', async () => {
  const { scheduler } = start(flood, { maxThreads: 1, cancelGraceMs: 0 });
  const sent = counter();
  const controller = new AbortController();
  let [heard, mostAhead] = [0, 0];
  scheduler.addEventListener('task.progress', () => {
    spin(3);
    mostAhead = Math.max(mostAhead, Atomics.load(sent, 0) - heard);
    if (++heard === 100) controller.abort();
  });
  await rejection(scheduler.run('work', { bytes: 2 ** 20, sent }, { signal: controller.signal }));
  expect(heard).toBe(100);
  expect(mostAhead).toBeLessThanOrEqual(10);
});
