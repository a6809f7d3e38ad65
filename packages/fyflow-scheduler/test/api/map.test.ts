import { Readable } from 'node:stream';
import { KeyedRateLimitGroup } from 'fyflow-scheduler';
import { describe, expect, test, vi } from 'vitest';
import { sleep } from '../support/clock.ts';
import { counter, fakeClock, inBothModes, latch, open, record, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { collect, endless, obedient, reaches, task, timed } from './support.ts';

inBothModes('map', (mode) => {
  test('takes any sync or async iterable, empty ones too, and retains nothing', async () => {
    const { scheduler } = start((n) => n * 2, mode);
    const completed = record(scheduler, 'task.completed');
    const sources = [[1, 2], new Set([1, 2]), new Uint8Array([1, 2]), [1, 2].values(), Readable.from([1, 2])];
    for (const source of sources) expect(await collect(scheduler.map('work', source))).toEqual([2, 4]);
    for (const source of [[], Readable.from([])]) expect(await collect(scheduler.map('work', source))).toEqual([]);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 10, failed: 0 });
    expect([completed.length, scheduler.tasks.size]).toEqual([10, 0]);
  });

  test('yields in input order, and by default keeps the pool working behind one slow item', async () => {
    const { scheduler } = start(obedient, mode);
    const [began, hold] = [counter(), latch()];
    const results = [];
    const payloads = range(1500).map((value) => (value === 0 ? { value, hold } : { value, began }));
    const all = collect(scheduler.map('work', payloads), results);
    await reaches(began, 100);
    expect(results).toEqual([]);
    open(hold);
    expect(await all).toEqual(range(1500));
  });

  test('with ordered off, yields each result as it comes', async () => {
    const { scheduler } = start(obedient, mode);
    const hold = latch();
    const results = [];
    const payloads = range(20).map((value) => (value === 0 ? { value, hold } : { value }));
    for await (const value of scheduler.map('work', payloads, { ordered: false, lookahead: 3 })) {
      if (results.push(value) === 19) open(hold);
    }
    expect(results.at(-1)).toBe(0);
    expect(results.sort((a, b) => a - b)).toEqual(range(20));
  });

  test('lays the options from each over the shared ones', async () => {
    const api = new KeyedRateLimitGroup([{ limit: 10, windowMs: 60_000 }]);
    const { scheduler } = start(obedient, mode, { api });
    const completed = record(scheduler, 'task.completed');
    const payloads = range(3).map((value) => ({ value, tries: counter(), failTimes: 1 }));
    const each = vi.fn((_, index) => [undefined, { id: 'second' }, { limitKey: 'own' }][index]);
    const options = { workerGroups: ['api'], limitKey: 'shared', retryPolicy: { maxRetries: 1 }, each };
    expect(await collect(scheduler.map('work', payloads, options))).toEqual([0, 1, 2]);
    expect(each.mock.calls).toEqual(payloads.map((payload, index) => [payload, index]));
    expect(['shared', 'own'].map((key) => api.getKeyMetrics(key).available)).toEqual([6, 8]);
    expect(completed.find(({ result }) => result === 1).id).toBe('second');
    expect(scheduler.tasks.size).toBe(0);
  });

  test.each([true, false])('with settled, and ordered %s, yields failures and refused items too', async (ordered) => {
    const api = new KeyedRateLimitGroup([{ limit: 10, windowMs: 1 }], { keyFrom: ({ payload }) => payload.key });
    const { scheduler } = start(obedient, { ...mode, groups: ['api'] }, { api });
    const payloads = [{ key: 'k', fail: 'no' }, {}, { key: 'k' }, { key: 'k' }, { key: 'k', value: 4 }];
    const each = (_, index) => {
      if (index === 2) throw new Error('from each');
      return index === 3 ? { priority: Number.NaN } : {};
    };
    const outcomes = await collect(scheduler.map('work', payloads, { settled: true, ordered, each }));
    if (!ordered) outcomes.sort((a, b) => a.index - b.index);
    const rejected = ['no', 'Missing limit key', 'from each', 'priority'].map((text, index) => {
      const reason = expect.toSatisfy((error) => error.message.includes(text));
      return { status: 'rejected', reason, payload: payloads[index], index };
    });
    expect(outcomes).toStrictEqual([...rejected, { status: 'fulfilled', value: 4, payload: payloads[4], index: 4 }]);
  });
});

describe.each(['sync', 'async'] as const)('map over an endless %s source', (kind) => {
  test.each([true, false])('with ordered %s, pulls lookahead items ahead of the consumer', async (ordered) => {
    const { scheduler } = start(obedient, { inline: true });
    const { source, state } = endless(kind, (value) => ({ value }));
    let taken = 0;
    for await (const _ of scheduler.map('work', source, { lookahead: 5, ordered })) {
      taken++;
      await scheduler.onIdle();
      expect(state.pulled - taken).toBeOneOf([4, 5]);
      if (taken === 20) break;
    }
    expect(taken).toBe(20);
  });

  test('pulls a bounded number by default, enough to fill a wide pool', async () => {
    const { scheduler } = start(obedient, { inline: true, maxThreads: 1, maxConcurrentTasks: 1100 });
    const [began, hold] = [counter(), latch()];
    const { source, state } = endless(kind, () => ({ began, hold }));
    const results = scheduler.map('work', source);
    const first = results.next();
    await reaches(began, 1100);
    expect(state.pulled).toBeLessThan(100_000);
    await results.return();
    open(hold);
    await first;
  });
});

test('map yields a result while its source is still waiting for the next item', async () => {
  fakeClock();
  const { scheduler } = timed();
  async function* trickle() {
    yield {};
    await sleep(1000);
    yield {};
  }
  const results = [];
  const all = collect(scheduler.map('work', trickle()), results);
  await vi.advanceTimersByTimeAsync(999);
  expect(results).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(1);
  expect(await all).toHaveLength(2);
});

test('calls to next that overlap are answered in order, and done stays done', async () => {
  const { scheduler } = start((n) => n, { inline: true });
  const results = scheduler.map('work', [undefined, null, 0], { lookahead: 1 });
  const done = { done: true, value: undefined };
  const steps = await Promise.all(range(5).map(() => results.next()));
  expect(steps).toEqual([...[undefined, null, 0].map((value) => ({ done: false, value })), done, done]);
  expect(await results.next()).toEqual(done);
});

test('one map feeds another on the same pool, beside other tasks', async () => {
  const { scheduler } = start((n) => n + 1, { inline: true, maxThreads: 1 });
  const other = scheduler.addTask(task('other', 9), { createPromise: true });
  const chain = scheduler.map('work', scheduler.map('work', range(50), { lookahead: 2 }), { lookahead: 3 });
  expect([await collect(chain), await other]).toEqual([range(50).map((n) => n + 2), 10]);
});

test.each([
  ['an unknown pool', 'Nope', [{}], {}, 'Unknown worker type: Nope'],
  ['input that is not iterable', 'work', 5, {}, 'iterable'],
  ['a lookahead of 0', 'work', [{}], { lookahead: 0 }, 'lookahead'],
  ['optional', 'work', [{}], { optional: true }, 'optional'],
  ['optional from each', 'work', [{}], { each: () => ({ optional: true }) }, 'optional'],
])('map refuses %s', async (_, workerType, source, options, message) => {
  const { scheduler } = start(obedient, { inline: true });
  await expect(async () => collect(scheduler.map(workerType, source, options))).rejects.toThrow(message);
  expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 0, failed: 0 });
});
