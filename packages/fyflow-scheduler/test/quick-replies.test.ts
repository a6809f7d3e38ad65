// Runs so short that the host waits for each on the spot, without going back to its event loop.
import { ConcurrentLimitGroup, RateLimitGroup } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { advance, stopClock, until } from './support/clock.ts';
import { counter, latch, open, record, start } from './support/harness.ts';
import { perSecond, range } from './support/tasks.ts';

/** `inside` counts the runs under way, and a run that finds another there returns null. */
const actor = ({ n, hold, inside, exits }) => {
  if (hold) block(hold);
  if (exits && bump(exits) === 1) process.exit(1);
  if (!inside) return n;
  const isAlone = bump(inside) === 1;
  Atomics.sub(inside, 0, 1);
  return isAlone ? n : null;
};

async function warmPool(groups) {
  const started = start(actor, { groups: Object.keys(groups) }, groups);
  const runAll = (count: number, more = (_n: number) => ({})) =>
    Promise.all(range(count).map((n) => started.scheduler.run('work', { n, ...more(n) })));
  await runAll(3000);
  return { ...started, runAll };
}

test('a limit of one holds across two threads, and each task gets its own result', async () => {
  const one = new ConcurrentLimitGroup(1);
  const { runAll } = await warmPool({ one });
  const inside = counter();
  expect(await runAll(3000, () => ({ inside }))).toEqual(range(3000));
  expect(one.getStats()).toEqual({ totalAcquired: 6000, totalReleased: 6000 });
});

test('a rate window lets no more through', async () => {
  stopClock();
  const { scheduler, runAll } = await warmPool({ rate: new RateLimitGroup(perSecond(4000)) });
  const all = runAll(2000);
  await until(() => scheduler.stats.done === 4000);
  await advance(999);
  expect(scheduler.stats).toEqual({ queued: 1000, running: 0, done: 4000, failed: 0 });
  await advance(1);
  expect(await all).toEqual(range(2000));
});

test('a long task among them holds up neither the host nor the other thread', async () => {
  const { scheduler, runAll } = await warmPool({ all: new ConcurrentLimitGroup(8) });
  const hold = latch();
  const all = runAll(2000, (n) => (n === 500 ? { hold } : {}));
  await until(() => scheduler.stats.done === 4999);
  expect(scheduler.stats.running).toBe(1);
  open(hold);
  expect(await all).toEqual(range(2000));
});

test('a crash among them runs only the task that crashed again', async () => {
  const { pool, runAll } = await warmPool({ all: new ConcurrentLimitGroup(8) });
  const requeued = record(pool, 'task.requeue_required');
  const exits = counter();
  expect(await runAll(2000, (n) => (n === 500 ? { exits } : {}))).toEqual(range(2000));
  expect([requeued.length, exits[0]]).toEqual([1, 2]);
});

test("a loop that awaits them one at a time leaves the host's timers their turn", async () => {
  const { scheduler } = await warmPool({});
  let rings = 0;
  const timer = setInterval(() => rings++, 1);
  for (let n = 0; rings < 50; n++) expect(await scheduler.run('work', { n })).toBe(n);
  clearInterval(timer);
});
