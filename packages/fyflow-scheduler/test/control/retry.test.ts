import { CancelledError, ConcurrentLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, test, vi } from 'vitest';
import { advance } from '../support/clock.ts';
import { fakeClock, inBothModes, nextEvent, record, rejection, schedulerOf } from '../support/harness.ts';
import { inEveryMode, stage } from '../support/stage.ts';

/** The waits between the attempts of each of `count` tasks that always fail. */
async function waitsUnder(retryPolicy, count = 1) {
  fakeClock();
  const fail = (times) => {
    times.push(performance.now());
    throw new Error('no');
  };
  const scheduler = schedulerOf({ work: WorkerManager.inline(fail, { idleTimeout: 0 }) });
  const starts = Array.from({ length: count }, () => []);
  const outcomes = Promise.allSettled(starts.map((times) => scheduler.run('work', times, { retryPolicy })));
  await vi.advanceTimersByTimeAsync(100_000);
  await outcomes;
  return starts.map((times) => times.slice(1).map((time, index) => time - times[index]));
}

describe('back-off', () => {
  test.each([
    [{ maxRetries: 2 }, [0, 0]],
    [{ maxRetries: 3, backoffMs: 100 }, [100, 100, 100]],
    [{ maxRetries: 4, backoffMs: 100, factor: 3 }, [100, 300, 900, 2700]],
    [{ maxRetries: 4, backoffMs: 100, factor: 3, maxBackoffMs: 500 }, [100, 300, 500, 500]],
    [{ maxRetries: 0, backoffMs: 100 }, []],
  ])('%o waits %o', async (policy, waits) => {
    expect(await waitsUnder(policy)).toEqual([waits]);
  });

  test.each([
    [true, 0],
    [0.25, 750],
  ])('jitter %s spreads the waits from %d ms up to the cap', async (jitter, least) => {
    const waits = (await waitsUnder({ maxRetries: 1, backoffMs: 5000, maxBackoffMs: 1000, jitter }, 100)).flat();
    expect(Math.min(...waits)).toBeGreaterThanOrEqual(least);
    expect(Math.max(...waits)).toBeLessThanOrEqual(1000);
    expect(Math.max(...waits) - Math.min(...waits)).toBeGreaterThan((1000 - least) / 2);
  });
});

inEveryMode('retries', (mode) => {
  test('context.attempt counts from 1, and only the last failure is announced as one', async () => {
    const { scheduler, add, occupy, lineUp } = await stage(mode);
    const seen = [];
    for (const type of ['task.retrying', 'task.failed'])
      scheduler.addEventListener(type, ({ detail }) => seen.push(`${type} ${detail.error}`));
    const release = await occupy();
    const failing = add('a', { retryPolicy: { maxRetries: 2 } }, { fails: 9 });
    await lineUp();
    release();
    expect((await rejection(failing)).message).toBe('attempt 3');
    expect(seen).toEqual(['task.retrying attempt 1', 'task.retrying attempt 2', 'task.failed attempt 3']);
  });
});

inBothModes('retries', (mode) => {
  test('retryIf gets the thrown error, and false ends the task with it', async () => {
    const { add, order } = await stage(mode);
    const retryIf = (error) => error instanceof Error && error.message === 'attempt 1';
    const error = await rejection(add('a', { retryPolicy: { maxRetries: 5, retryIf } }, { fails: 9 }));
    expect([error.message, order()]).toEqual(['attempt 2', 'aa']);
  });

  test("the pool's policy is a default that a task may replace", async () => {
    const { add } = await stage(mode, { retryPolicy: { maxRetries: 1 } });
    expect(await add('a', {}, { fails: 1 })).toBe('a');
    expect((await rejection(add('b', { retryPolicy: { maxRetries: 0 } }, { fails: 1 }))).message).toBe('attempt 1');
  });

  test('a task that is cancelled in its back-off does not come back', async () => {
    const { scheduler, add, order } = await stage(mode);
    const failing = add('a', { retryPolicy: { maxRetries: 1, backoffMs: 100 } }, { fails: 1 });
    await nextEvent(scheduler, 'task.retrying');
    scheduler.cancel('a');
    expect(await rejection(failing)).toBeInstanceOf(CancelledError);
    await advance(100);
    await add('b');
    expect(order()).toBe('ab');
  });

  test('a retryIf that throws is reported, and its task ends with its own error and returns its group', async () => {
    const { scheduler, add } = await stage(mode, { groups: ['one'] }, { one: new ConcurrentLimitGroup(1) });
    const reports = record(scheduler, 'scheduler.error');
    const mistake = new Error('in retryIf');
    const retryIf = () => {
      throw mistake;
    };
    const [failing, next] = [add('a', { retryPolicy: { maxRetries: 1, retryIf } }, { fails: 1 }), add('b')];
    expect((await rejection(failing)).message).toBe('attempt 1');
    expect(await next).toBe('b');
    expect(reports).toEqual([{ error: mistake, source: 'retryIf' }]);
  });

  test.each([true, false])(
    'a retryIf that submits one task and cancels its own loses neither (returns %s)',
    async (answer) => {
      const { scheduler, add, order, stats } = await stage(mode);
      const retryIf = () => {
        add('b');
        scheduler.cancel('a');
        return answer;
      };
      expect(await rejection(add('a', { retryPolicy: { maxRetries: 1, retryIf } }, { fails: 1 }))).toBeInstanceOf(
        CancelledError,
      );
      await scheduler.onIdle();
      expect([order(), stats()]).toEqual(['ab', { queued: 0, running: 0, done: 1, failed: 1 }]);
    },
  );
});
