import { CancelledError, TimeoutError, WorkerManager } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { advance } from '../support/clock.ts';
import { inBothModes, latch, nextEvent, open, rejection, schedulerOf } from '../support/harness.ts';
import { inEveryMode, stage } from '../support/stage.ts';

const dedupeKey = 'same';

inEveryMode('dedupeKey', (mode) => {
  test('callers share one run while it is unfinished, and a later one runs afresh', async () => {
    const { add, occupy, lineUp, order, stats } = await stage(mode);
    const release = await occupy();
    const shared = [add('a', { dedupeKey }), add('b', { dedupeKey }), add('c', { dedupeKey: 'other' })];
    await lineUp();
    release();
    expect(await Promise.all(shared)).toEqual(['a', 'a', 'c']);
    expect(shared[1].task).toMatchObject({ state: 'done', result: 'a' });
    expect(await add('d', { dedupeKey })).toBe('d');
    expect([order(), stats()]).toEqual(['_acd', { queued: 0, running: 0, done: 5, failed: 0 }]);
  });

  test('the first caller leaves before the start: the run keeps its place for the second', async () => {
    const { scheduler, add, occupy, lineUp, order } = await stage(mode);
    const controller = new AbortController();
    const release = await occupy();
    const first = add('a', { dedupeKey, signal: controller.signal });
    add('x');
    const second = add('b', { dedupeKey });
    await lineUp();
    controller.abort();
    expect(await rejection(first)).toBeInstanceOf(CancelledError);
    await advance();
    release();
    await scheduler.onIdle();
    expect(order()).toBe(`_${await second}x`);
  });

  test('the first caller leaves during the run: the second gets its result', async () => {
    const { add, started, order, stats } = await stage(mode);
    const [controller, hold] = [new AbortController(), latch()];
    const first = add('a', { dedupeKey, signal: controller.signal }, { hold });
    await started('a');
    const second = add('b', { dedupeKey });
    controller.abort();
    expect(await rejection(first)).toBeInstanceOf(CancelledError);
    await advance(60_000);
    open(hold);
    expect(await second).toBe('a');
    expect([order(), stats()]).toEqual(['a', { queued: 0, running: 0, done: 1, failed: 1 }]);
  });
});

inBothModes('dedupeKey', (mode) => {
  test.each(['abc', 'cba', 'bac'])('the run is cancelled when the last caller leaves (%s)', async (leavers) => {
    const { scheduler, add, started, order } = await stage(mode, { maxConcurrentTasks: 2 });
    for (const name of 'abc') add(name, { dedupeKey }, { obeys: 1 });
    await started('a');
    scheduler.cancel(leavers[0]);
    scheduler.cancel(leavers[1]);
    await add('x');
    expect(order()).toBe('ax');
    scheduler.cancel(leavers[2]);
    await started('!');
    expect(await add('d', { dedupeKey })).toBe('d');
  });

  test('a failure is shared after the retries, each caller taking it as optional or not', async () => {
    const { add, order } = await stage(mode);
    const first = add('a', { dedupeKey, optional: true, retryPolicy: { maxRetries: 1 } }, { fails: 9 });
    const second = add('b', { dedupeKey });
    expect(await first).toBeNull();
    expect([(await rejection(second)).message, order()]).toEqual(['attempt 2', 'aa']);
  });

  test('the first caller leaves during the back-off: the retry comes on time', async () => {
    const { scheduler, add } = await stage(mode, { retryPolicy: { maxRetries: 1, backoffMs: 100 } });
    add('a', { dedupeKey }, { fails: 1 });
    await nextEvent(scheduler, 'task.retrying');
    const second = add('a', { id: 'second', dedupeKey }, { fails: 1 });
    scheduler.cancel('a');
    await advance(99);
    expect(second.task.state).toBe('pending');
    await advance(1);
    expect(await second).toBe('a');
  });

  test("one caller's queueTimeoutMs detaches only that caller", async () => {
    const { add, occupy } = await stage(mode);
    const release = await occupy();
    const [first, second] = [add('a', { dedupeKey, queueTimeoutMs: 10 }), add('a', { id: 'second', dedupeKey })];
    await advance(10);
    expect(await rejection(first)).toBeInstanceOf(TimeoutError);
    release();
    expect(await second).toBe('a');
  });

  test('a caller whose signal has already aborted leaves the run alone', async () => {
    const { add, occupy } = await stage(mode);
    const release = await occupy('a', { dedupeKey });
    expect(await rejection(add('b', { dedupeKey, signal: AbortSignal.abort() }))).toBeInstanceOf(CancelledError);
    release();
    expect(await release.outcome).toBe('a');
  });

  test('an urgent caller is not kept waiting by the low priority of the first', async () => {
    const { scheduler, add, occupy, order } = await stage(mode);
    const release = await occupy();
    add('a', { dedupeKey, priority: -1 });
    add('x');
    add('a', { id: 'urgent', dedupeKey, priority: 1 });
    release();
    await scheduler.onIdle();
    expect(order()).toBe('_ax');
  });
});

test('pools do not share a dedupeKey', async () => {
  const scheduler = schedulerOf({ one: WorkerManager.inline(() => 1), two: WorkerManager.inline(() => 2) });
  expect(await Promise.all(['one', 'two'].map((pool) => scheduler.run(pool, null, { dedupeKey })))).toEqual([1, 2]);
});
