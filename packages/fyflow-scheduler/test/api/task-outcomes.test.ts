import { expect, test } from 'vitest';
import { sleep } from '../support/clock.ts';
import { inBothModes, latch, nextEvent, open, rejection, start } from '../support/harness.ts';
import { add, obedient, task } from './support.ts';

inBothModes('task outcomes', (mode) => {
  test('a task goes from pending through running to done, and keeps its result', async () => {
    const { scheduler } = start(obedient, mode);
    const hold = latch();
    const one = task('a', { hold, value: { n: 1 } });
    scheduler.addTask(one);
    expect(one.state).toBe('pending');
    await nextEvent(scheduler, 'task.running');
    expect([one.state, typeof one.startTime, one.endTime]).toEqual(['running', 'number', undefined]);
    open(hold);
    expect(await one.onCompletePromise()).toEqual({ n: 1 });
    expect(one).toMatchObject({ state: 'done', result: { n: 1 }, error: undefined, attempts: 0 });
  });

  test('a required task that throws ends in user_action, with the message in error and the value in cause', async () => {
    const { scheduler } = start(obedient, mode);
    const one = task('a', { fail: 'too far' });
    const error = await rejection(scheduler.addTask(one, { createPromise: true }));
    expect(error).toBeInstanceOf(RangeError);
    expect(one).toMatchObject({ state: 'user_action', error: 'too far', result: undefined, attempts: 0 });
    expect(one.cause).toBe(error);
    expect([one.endTime, one.executionTime]).toEqual([expect.any(Number), expect.any(Number)]);
  });

  test('an optional task that throws ends in failed and resolves null', async () => {
    const { scheduler } = start(obedient, mode);
    const one = task('a', { fail: 'too far' }, { optional: true });
    expect(await scheduler.addTask(one, { createPromise: true })).toBeNull();
    expect(await one.onCompletePromise()).toBeNull();
    expect(one).toMatchObject({ state: 'failed', error: 'too far', cause: expect.any(RangeError) });
  });

  test('an optional task that works resolves its result', async () => {
    const { scheduler } = start(obedient, mode);
    expect(await add(scheduler, 'a', { value: 0 }, { optional: true })).toBe(0);
  });

  test('error is a string whatever was thrown', async () => {
    const { scheduler } = start((thrown) => Promise.reject(thrown), mode);
    for (const [thrown, message] of [
      ['plain', 'plain'],
      [404, '404'],
      [{ message: 'shaped', code: 7 }, 'shaped'],
    ]) {
      const one = task('a', thrown);
      expect(await rejection(scheduler.addTask(one, { createPromise: true }))).toEqual(thrown);
      expect([one.error, one.cause]).toEqual([message, thrown]);
    }
  });

  test('onCompletePromise may be asked for before the task is added', async () => {
    const { scheduler } = start(obedient, mode);
    const one = task('a', { value: 3 });
    const promise = one.onCompletePromise();
    scheduler.addTask(one);
    expect(await promise).toBe(3);
  });

  test('startTime and endTime are epoch milliseconds', async () => {
    const { scheduler } = start(obedient, mode);
    const one = task('a');
    const before = Date.now();
    await scheduler.addTask(one, { createPromise: true });
    // The two clocks may round differently.
    expect(one.startTime).toBeGreaterThan(before - 50);
    expect(one.endTime).toBeGreaterThanOrEqual(one.startTime);
    expect(one.endTime).toBeLessThan(Date.now() + 50);
  });

  test('executionTime covers the run and leaves out the wait in the queue', async () => {
    const { scheduler } = start(
      async ({ hold }) => {
        const began = performance.now();
        await (hold ? opened(hold) : new Promise((resolve) => setTimeout(resolve, 10)));
        return performance.now() - began;
      },
      { ...mode, maxThreads: 1 },
    );
    const hold = latch();
    const second = task('second');
    scheduler.addTasks([task('first', { hold }), second]);
    await nextEvent(scheduler, 'task.running');
    await sleep(30);
    const freedAt = performance.now();
    open(hold);
    const measured = await second.onCompletePromise();
    expect(second.executionTime).toBeGreaterThanOrEqual(measured - 1);
    expect(second.executionTime).toBeLessThanOrEqual(performance.now() - freedAt + 1);
  });
});
