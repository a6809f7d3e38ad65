import * as fc from 'fast-check';
import {
  ConcurrentLimitGroup,
  KeyedRateLimitGroup,
  RateLimitGroup,
  RetryAfterError,
  WorkerManager,
} from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, inBothModes, record, rejection, schedulerOf, start } from '../support/harness.ts';

declare const fyflow: any;

const range = (length: number) => Array.from({ length }, (_, n) => n);
const perSecond = (limit: number) => new RateLimitGroup([{ limit, windowMs: 1000 }]);

/** Each call takes 10 ms, and is recorded. */
function batched(options, groups = {}, work = (payloads, _context) => payloads) {
  fakeClock();
  const calls = [];
  const run = async (payloads, context) => {
    calls.push(payloads);
    await sleep(10);
    return work(payloads, context);
  };
  const scheduler = schedulerOf(
    { work: WorkerManager.inline(run, { groups: Object.keys(groups), ...options }) },
    groups,
  );
  const submit = (payload, taskOptions?) => scheduler.run('work', payload, taskOptions).catch((error) => error);
  return { scheduler, calls, submit };
}

inBothModes('a batch', (mode) => {
  const batch = { maxSize: 4 };

  test('gives each caller its own result', async () => {
    const { scheduler } = start((list) => list.map((n) => [n, list.length]), { ...mode, batch });
    const results = await Promise.all(range(6).map((n) => scheduler.run('work', n)));
    expect(results).toEqual(range(6).map((n) => [n, n < 4 ? 4 : 2]));
  });

  test('fails only the task whose result is an error, and keeps its class and fields', async () => {
    const work = (list) =>
      list.map((n) => (n === 1 ? Object.assign(new fyflow.TimeoutError('no'), { status: 400 }) : n));
    const { scheduler } = start(work, { ...mode, batch });
    const results = await Promise.all(range(3).map((n) => scheduler.run('work', n).catch((error) => error)));
    expect(results).toEqual([0, expect.objectContaining({ name: 'TimeoutError', status: 400 }), 2]);
  });

  test.each([
    [() => [1], 'got 1'],
    [() => undefined, 'got undefined'],
    [() => 'ab', 'got "ab"'],
  ])('fails every task if the results do not match: %s', async (work, message) => {
    const { scheduler } = start(work, { ...mode, batch });
    for (const error of await Promise.all(range(2).map((n) => rejection(scheduler.run('work', n)))))
      expect(error.message).toBe(`A batch of 2 needs an array of as many results, ${message}`);
  });

  test('takes a typed array as its results', async () => {
    const { scheduler } = start((list) => Float64Array.from(list), { ...mode, batch });
    expect(await Promise.all([1.5, 2].map((n) => scheduler.run('work', n)))).toEqual([1.5, 2]);
  });

  test('is filled by map', async () => {
    const { scheduler } = start((list) => list.map(() => list.length), { ...mode, batch: { maxSize: 100 } });
    const sizes = [];
    for await (const size of scheduler.map('work', range(5000))) sizes.push(size);
    expect(sizes.reduce((calls, size) => calls + 1 / size, 0)).toBeLessThan(60);
  });
});

test('a promise among the results fails its task, as its work would be outside the limits', async () => {
  const { submit, scheduler } = batched({ batch: { maxSize: 2 } }, {}, () => [0, Promise.reject(new Error('late'))]);
  const results = range(2).map((n) => submit(n));
  await tick(10);
  expect([await Promise.all(results), scheduler.stats]).toMatchObject([
    [0, { message: 'A result of a batch is a promise: return Promise.all of the results' }],
    { done: 1, failed: 1 },
  ]);
});

test('a task that kills its thread is singled out, and the rest of its batch is done', async () => {
  const { scheduler } = start((list) => (list.includes(3) ? process.exit(1) : list), { batch: { maxSize: 10 } });
  const results = await Promise.all(range(20).map((n) => scheduler.run('work', n).catch(({ name }) => name)));
  expect(results).toEqual(range(20).map((n) => (n === 3 ? 'WorkerCrashError' : n)));
});

test('a batch waits maxWaitMs from its first task, or until it is full', async () => {
  const { calls, submit, scheduler } = batched({ batch: { maxSize: 3, maxWaitMs: 100 } });
  submit(0, { id: 'first' });
  await tick(60);
  submit(1, { id: 'second' });
  await tick(39);
  expect([calls, scheduler.explain('second').message]).toEqual([[], 'It waits for its batch to fill']);
  await tick(11);
  for (const n of range(3)) submit(n);
  await tick(1);
  expect(calls).toEqual([
    [0, 1],
    [0, 1, 2],
  ]);
});

test('a batch takes 1 from a group, and keeps filling while it waits for that', async () => {
  const { calls, submit } = batched({ batch: { maxSize: 100 } }, { api: perSecond(1) });
  for (const n of range(15)) {
    submit(n);
    await tick(100);
  }
  await tick(1000);
  expect(calls.map(({ length }) => length)).toEqual([1, 9, 5]);
});

test('a batch costs the sum of its tasks, and never more than fits', async () => {
  const groups = { tokens: perSecond(100), requests: perSecond(50) };
  const { calls, submit } = batched({ batch: { maxSize: 100 } }, groups);
  for (const n of range(5)) submit(n, { cost: { tokens: 30 } });
  await tick(500);
  expect([groups.tokens.getMetrics().available, groups.requests.getMetrics().available]).toEqual([10, 49]);
  await tick(600);
  expect(calls).toEqual([
    [0, 1, 2],
    [3, 4],
  ]);
});

test('a batch is split when a limit is lowered under it', async () => {
  const memory = new ConcurrentLimitGroup(100);
  const { calls, submit } = batched({ batch: { maxSize: 10 } }, { memory });
  for (const n of range(4)) submit(n, { cost: { memory: 20 } });
  memory.setLimit(40);
  await tick(100);
  expect(calls).toEqual([
    [0, 1],
    [2, 3],
  ]);
});

test('only tasks with the same keys share a batch', async () => {
  const { calls, submit } = batched(
    { batch: { maxSize: 10 } },
    { tenant: new KeyedRateLimitGroup([{ limit: 9, windowMs: 9 }]) },
  );
  for (const n of range(4)) submit(n, { limitKey: `k${n % 2}` });
  await tick(100);
  expect(calls).toEqual([
    [0, 2],
    [1, 3],
  ]);
});

test('a cancelled task leaves its batch, whose signal aborts only with the last', async () => {
  const signals = [];
  const { calls, submit, scheduler } = batched({ batch: { maxSize: 3 } }, {}, (payloads, { signal }) => {
    signals.push(signal.aborted);
    return payloads;
  });
  const results = range(5).map((n) => submit(n, { id: `t${n}` }));
  scheduler.cancel('t0');
  await tick(5);
  scheduler.cancel('t1');
  await tick(10);
  for (const id of ['t3', 't4']) scheduler.cancel(id);
  await tick(10);
  expect([calls, signals]).toEqual([
    [
      [1, 2],
      [3, 4],
    ],
    [false, true],
  ]);
  expect((await Promise.all(results)).map((result) => result.name ?? result)).toEqual(
    range(5).map((n) => (n === 2 ? 2 : 'CancelledError')),
  );
});

test('each task has its own retries, time limit and events', async () => {
  const work = (payloads, { sendProgress }) =>
    [sendProgress(1), payloads.map((n) => (n === 'bad' ? new Error(n) : n))][1];
  const { calls, submit, scheduler } = batched({ batch: { maxSize: 9 } }, {}, work);
  const events = ['running', 'progress', 'retrying', 'completed', 'failed'].map((type) =>
    record(scheduler, `task.${type}`),
  );
  const results = [
    submit('good'),
    submit('bad', { retryPolicy: { maxRetries: 1 } }),
    submit('hasty', { timeoutMs: 5 }),
  ];
  await tick(100);
  expect(await Promise.all(results)).toMatchObject(['good', { message: 'bad' }, { name: 'TimeoutError' }]);
  expect([calls, events.map(({ length }) => length)]).toEqual([
    [['good', 'bad', 'hasty'], ['bad']],
    [4, 3, 1, 1, 2],
  ]);
});

test.each(['thrown', 'returned'])('a RetryAfterError that is %s pauses the group, and keeps the turn', async (how) => {
  let refusals = 0;
  const { calls, submit } = batched({ batch: { maxSize: 2 } }, { api: perSecond(100) }, (payloads) => {
    if (refusals++ > 0) return payloads;
    if (how === 'thrown') throw new RetryAfterError(500);
    return [payloads[0], new RetryAfterError(500)];
  });
  const results = range(4).map((n) => submit(n));
  await tick(500);
  expect(calls).toHaveLength(1);
  await tick(500);
  expect([await Promise.all(results), calls[1]]).toEqual([range(4), how === 'thrown' ? [0, 1] : [1]]);
});

test('tasks with one dedupeKey take one place', async () => {
  const { calls, submit } = batched({ batch: { maxSize: 9 } });
  const results = ['a', 'b', 'a'].map((key) => submit(key, { dedupeKey: key }));
  await tick(10);
  expect([await Promise.all(results), calls]).toEqual([['a', 'b', 'a'], [['a', 'b']]]);
});

test.each([[{}], [{ maxSize: 0 }], [{ maxSize: Infinity }], [{ maxSize: 2, wait: 1 }], [8]])(
  'batch: %j is refused',
  (batch: any) => {
    expect(() => WorkerManager.inline((list) => list, { batch })).toThrow(/maxSize|batch/);
  },
);

test('whatever is done to its tasks, each settles once with its own result, and no limit is passed', async () => {
  const pick = fc.constantFrom;
  const task = fc.record({
    afterMs: pick(0, 0, 0, 3, 40),
    does: pick('succeed', 'succeed', 'fail', 'throw', 'refuse'),
    cancelMs: pick(undefined, undefined, 0, 5, 30),
    options: fc.record(
      {
        cost: pick({ g: 0 }, { g: 2.5 }, { g: 6 }),
        priority: pick(0, 1),
        delayMs: pick(15),
        timeoutMs: pick(4, 50),
        queueTimeoutMs: pick(25),
        dedupeKey: pick('a', 'b'),
        retryPolicy: pick({ maxRetries: 1 }, { maxRetries: 2, backoffMs: 7 }),
      },
      { requiredKeys: [] },
    ),
  });
  const property = fc.asyncProperty(
    fc.array(task, { maxLength: 30, size: 'max' }),
    pick(0, 20),
    pick(true, true, false, 'running'),
    async (tasks, maxWaitMs, drain) => {
      const g = new ConcurrentLimitGroup(6);
      const refused = new Set();
      const { calls, submit, scheduler } = batched(
        { batch: { maxSize: 4, maxWaitMs }, maxConcurrentTasks: 2 },
        { g },
        (list) => {
          if (list.some((n) => tasks[n].does === 'throw')) throw new Error('all');
          const isRefused = (n) => tasks[n].does === 'refuse' && !refused.has(n) && refused.add(n);
          return list.map((n) =>
            tasks[n].does === 'fail' ? new Error('one') : isRefused(n) ? new RetryAfterError(5) : n,
          );
        },
      );
      const results = [];
      for (const [n, { afterMs, cancelMs, options }] of tasks.entries()) {
        if (afterMs > 0) await tick(afterMs);
        results.push(submit(n, { ...options, id: `t${n}` }));
        if (cancelMs !== undefined) setTimeout(() => scheduler.cancel(`t${n}`), cancelMs);
      }
      const closed = scheduler.shutdown({ drain });
      await tick(10_000);
      await closed;
      for (const [n, result] of (await Promise.all(results)).entries()) {
        const { does, cancelMs, options } = tasks[n];
        if (result instanceof Error) expect(result.name).toMatch(/^(Cancelled|Timeout|)Error$/);
        else if (options.dedupeKey) expect(tasks[result].options.dedupeKey).toBe(options.dedupeKey);
        else expect([result, does]).toEqual([n, expect.stringMatching(/succeed|refuse/)]);
        if (result?.name === 'CancelledError') expect(cancelMs !== undefined || drain !== true).toBe(true);
      }
      for (const list of calls) {
        expect(list.length).toBeLessThanOrEqual(4);
        expect(list.reduce((sum, n) => sum + (tasks[n].options.cost?.g ?? 0), 0)).toBeLessThanOrEqual(6);
      }
      const { queued, running, done, failed } = scheduler.stats;
      expect([queued, running, done + failed, g.getMetrics().running]).toEqual([0, 0, tasks.length, 0]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each([
  ['first', ['strict', 'patient']],
  ['last', ['patient', 'strict']],
])('a task that is %s in a batch keeps its own maxDeferralMs', async (_, ids) => {
  let calls = 0;
  const { scheduler } = batched({ batch: { maxSize: 9 } }, { rate: perSecond(9) }, (payloads) => {
    if (calls++ === 0) throw new RetryAfterError(200);
    return payloads;
  });
  const outcomes = ids.map((id) =>
    scheduler.run('work', id, { retryPolicy: id === 'strict' ? { maxDeferralMs: 10 } : {} }).catch(({ name }) => name),
  );
  await tick(300);
  expect((await Promise.all(outcomes)).sort()).toEqual(['RetryAfterError', 'patient']);
});

test('a payload that cannot be cloned fails alone', async () => {
  const { scheduler } = start((payloads) => payloads, { batch: { maxSize: 9 } });
  const outcomes = [1, () => 2, 3].map((payload, n) => scheduler.run('work', payload, { id: `t${n}` }).catch(String));
  expect(await Promise.all(outcomes)).toEqual([
    1,
    expect.stringContaining('payload of task "t1" could not be cloned'),
    3,
  ]);
});

test('maxQueued counts the tasks of a batch that has no slot in sight', async () => {
  const { scheduler } = batched({ batch: { maxSize: 100, maxWaitMs: 5 }, maxQueued: 3 });
  scheduler.run('work', 0);
  await tick(6);
  const outcomes = range(5).map((n) => scheduler.run('work', n).catch(({ name }) => name));
  await tick(100);
  expect(await Promise.all(outcomes)).toEqual([0, 1, 2, 'QueueFullError', 'QueueFullError']);
});
