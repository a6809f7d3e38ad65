import { CancelledError, ConcurrentLimitGroup, RateLimitGroup, ShutdownError } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { advance } from '../support/clock.ts';
import { inBothModes, latch, nextEvent, open, record, rejection } from '../support/harness.ts';
import { inEveryMode, stage } from '../support/stage.ts';

inEveryMode('shutdown', (mode) => {
  test('by default resumes, and finishes waiting, spawned, delayed, rate-blocked and newly added work', async () => {
    const rate = new RateLimitGroup([{ limit: 1, windowMs: 1000 }]);
    const { scheduler, pool, add, occupy, lineUp, started, order, stats } = await stage(mode, {}, { rate });
    const teardowns = record(pool, 'worker.teardown.completed');
    const release = await occupy('_', { workerGroups: ['rate'] });
    add('a', {}, { spawn: [{ payload: { name: 'b' } }] });
    await lineUp();
    add('c', { workerGroups: ['rate'] });
    add('d', { delayMs: 2000 });
    scheduler.pause();
    const closed = scheduler.shutdown();
    release();
    await started('b');
    await add('e');
    await advance(1000);
    await started('c');
    await advance(1000);
    await closed;
    expect([order(), teardowns.length]).toEqual(['_abecd', 1]);
    expect(stats()).toEqual({ queued: 0, running: 0, done: 6, failed: 0 });
    expect(await rejection(scheduler.run('work', {}))).toBeInstanceOf(ShutdownError);
  });

  test("'running' finishes what has started, however long it takes, and cancels the rest", async () => {
    const { scheduler, add, occupy, lineUp, order } = await stage(mode);
    const release = await occupy();
    const waiting = [add('a'), add('b', { delayMs: 10 }), add('c', { optional: true })];
    await lineUp();
    const closed = scheduler.shutdown({ drain: 'running' });
    for (const outcome of waiting) expect(await rejection(outcome)).toBeInstanceOf(CancelledError);
    expect(await rejection(scheduler.run('work', {}))).toBeInstanceOf(ShutdownError);
    await advance(60_000);
    release();
    await closed;
    expect([await release.outcome, order()]).toEqual(['_', '_']);
  });

  test('false cancels all, and still tears the worker down', async () => {
    const { scheduler, pool, add, started, lineUp, order } = await stage(mode);
    const teardowns = record(pool, 'worker.teardown.completed');
    const tasks = [add('a', {}, { obeys: 1 }), add('b')];
    await started('a');
    await lineUp();
    await scheduler.shutdown({ drain: false });
    for (const outcome of tasks) expect(await rejection(outcome)).toBeInstanceOf(CancelledError);
    expect([order(), teardowns.length]).toEqual(['a!', 1]);
  });

  test('the deadline cancels all that is left', async () => {
    const { scheduler, add, started, lineUp, stats } = await stage(mode);
    const tasks = [add('a', {}, { obeys: 1 }), add('b')];
    await started('a');
    await lineUp();
    const closed = scheduler.shutdown({ timeoutMs: 500 });
    await advance(499);
    expect(stats()).toEqual({ queued: 1, running: 1, done: 0, failed: 0 });
    await advance(1);
    await closed;
    expect(tasks.map(({ task }) => task.state)).toEqual(['cancelled', 'cancelled']);
  });

  test("under 'running' an open map yields what finished, then throws ShutdownError", async () => {
    const { scheduler, started } = await stage(mode, { maxConcurrentTasks: 2 });
    const holds = [latch(), latch()];
    const jobs = [{ name: 'a', hold: holds[0] }, { name: 'b' }, { name: 'c', hold: holds[1] }, { name: 'd' }];
    const yielded = [];
    const ending = rejection(
      (async () => {
        for await (const name of scheduler.map('work', jobs)) yielded.push(name);
      })(),
    );
    await started('c');
    const closed = scheduler.shutdown({ drain: 'running' });
    holds.forEach(open);
    expect(await ending).toBeInstanceOf(ShutdownError);
    expect(yielded).toEqual(['a', 'b', 'c']);
    await closed;
  });
});

inBothModes('shutdown', (mode) => {
  test.each([{}, { ordered: false }, { settled: true }])(
    "under 'running' a map with %o loses no result behind a cancelled item",
    async (options) => {
      const { scheduler, started } = await stage(mode);
      const hold = latch();
      const each = (_, index) => ({ delayMs: index === 0 ? 1000 : 0 });
      const yielded = [];
      const ending = rejection(
        (async () => {
          const jobs = [{ name: 'a' }, { name: 'b' }, { name: 'c', hold }, { name: 'd' }];
          for await (const item of scheduler.map('work', jobs, { ...options, each })) yielded.push(item.value ?? item);
        })(),
      );
      await started('c');
      scheduler.shutdown({ drain: 'running' });
      open(hold);
      expect(await ending).toBeInstanceOf(ShutdownError);
      expect(yielded).toEqual(['b', 'c']);
    },
  );

  test("under 'running' a failed attempt is not retried, and a spawn does not run", async () => {
    const { scheduler, add, started, order } = await stage(mode);
    const hold = latch();
    const failing = add(
      'a',
      { retryPolicy: { maxRetries: 3 } },
      { hold, fails: 1, spawnLast: [{ payload: { name: 'b' } }] },
    );
    await started('a');
    const closed = scheduler.shutdown({ drain: 'running' });
    open(hold);
    await Promise.all([closed, rejection(failing)]);
    expect(order()).toBe('a');
  });

  test("under 'running' every caller of a started dedupeKey gets the result", async () => {
    const { scheduler, add, occupy } = await stage(mode);
    const release = await occupy('a', { dedupeKey: 'same' });
    const second = add('b', { dedupeKey: 'same' });
    scheduler.shutdown({ drain: 'running' });
    release();
    expect(await second).toBe('a');
  });

  test('a drain waits out a back-off, and a pause cannot stall it', async () => {
    const { scheduler, add } = await stage(mode);
    const retried = add('a', { retryPolicy: { maxRetries: 1, backoffMs: 100 } }, { fails: 1 });
    const closed = scheduler.shutdown();
    await nextEvent(scheduler, 'task.retrying');
    scheduler.pause();
    await advance(100);
    await closed;
    expect(await retried).toBe('a');
  });

  test('a later call can only make it sooner', async () => {
    const { scheduler, add, started } = await stage(mode);
    const [running, waiting] = [add('a', {}, { obeys: 1 }), add('b')];
    await started('a');
    const calls = [scheduler.shutdown({ timeoutMs: 9000 })];
    expect(waiting.task.state).toBe('pending');
    calls.push(scheduler.shutdown({ drain: 'running', timeoutMs: 500 }));
    expect(waiting.task.state).toBe('cancelled');
    calls.push(scheduler.shutdown({ drain: true, timeoutMs: 5000 }));
    expect(() => add('c')).toThrow(ShutdownError);
    await advance(499);
    expect(running.task.state).toBe('running');
    await advance(1);
    expect(running.task.state).toBe('cancelled');
    await Promise.all(calls);
  });

  test('a run that ignores its signal holds it up for the grace and no longer', async () => {
    const { scheduler, occupy } = await stage(mode, { cancelGraceMs: 100 });
    await occupy();
    const closed = scheduler.shutdown({ drain: false });
    await advance(100);
    await closed;
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 0, failed: 1 });
  });

  test('a mistaken option is refused and begins nothing', async () => {
    const { scheduler, add } = await stage(mode);
    await expect(scheduler.shutdown({ drain: 'all' })).rejects.toThrow(/drain.*all/);
    await expect(scheduler.shutdown({ timeoutMs: -1 })).rejects.toThrow(/timeoutMs.*-1/);
    await advance();
    expect(await add('a')).toBe('a');
  });
});

test('a drain does not wait for an abandoned run, and rejects what only that holds back', async () => {
  const options = { groups: ['one'], maxConcurrentTasks: 2 };
  const { scheduler, add, occupy } = await stage({ inline: true }, options, { one: new ConcurrentLimitGroup(1) });
  await occupy('_', { timeoutMs: 10 });
  const blocked = add('a');
  const closed = scheduler.shutdown();
  await advance(10 + 2000);
  await closed;
  expect(await rejection(blocked)).toBeInstanceOf(ShutdownError);
});
