import { AsyncLocalStorage } from 'node:async_hooks';
import { ConcurrentLimitGroup, createLimiter, RetryAfterError, WorkerManager } from 'fyflow-scheduler';
import { beforeEach, expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, rejection, schedulerOf } from '../support/harness.ts';

const range = (length: number) => Array.from({ length }, (_, n) => n);
beforeEach(fakeClock);

/** When each of these calls starts. Each takes 100 ms. */
async function startsOf(limit, calls) {
  const since = performance.now();
  const starts = calls.map((options) => limit(async () => [performance.now() - since, await sleep(100)][0], options));
  await tick(10_000);
  return Promise.all(starts);
}

const [a, b] = [{ key: 'a' }, { key: 'b' }];
const none = undefined;

test.each([
  [undefined, [none, none], [0, 0]],
  [2, [none, none, none], [0, 0, 100]],
  [{ rate: { limit: 2, windowMs: 50 } }, [none, none, none], [0, 0, 50]],
  [
    {
      rate: [
        { limit: 1, windowMs: 10 },
        { limit: 2, windowMs: 500 },
      ],
    },
    [none, none, none],
    [0, 10, 500],
  ],
  [{ rate: { limit: 10, windowMs: 50 } }, [{ cost: 8 }, { cost: 3 }], [0, 50]],
  [{ perKey: { concurrency: 1 } }, [a, a, b, none, none], [0, 100, 0, 0, 0]],
  [{ perKey: { rate: { limit: 3, windowMs: 70 } } }, [{ ...a, cost: 3 }, a, { key: 0 }, { cost: 9 }], [0, 70, 0, 0]],
  [1, [none, { priority: 1 }, { delayMs: 500 }], [100, 0, 500]],
  [{ adaptive: true, rate: { limit: 10, windowMs: 1000 } }, [none, none], [0, 100]],
])('createLimiter(%j) starts %j at %j', async (options, calls, starts) => {
  expect(await startsOf(createLimiter(options), calls)).toEqual(starts);
});

test('a function gets its context, runs in that of its caller, and gives its outcome', async () => {
  const limit = createLimiter({ concurrency: 1, retryPolicy: { maxRetries: 1 } });
  const storage = new AsyncLocalStorage();
  const error = new Error('no');
  const results = ['x', 'y'].map((name) =>
    storage.run(name, () => limit(({ attempt }) => (attempt === 1 ? Promise.reject(error) : storage.getStore()))),
  );
  expect([await Promise.all(results), await rejection(limit(() => Promise.reject(error)))]).toEqual([
    ['x', 'y'],
    error,
  ]);
});

test('a call that has timed out keeps its place until it really ends', async () => {
  const limit = createLimiter({ concurrency: 1, timeoutMs: 200 });
  const hung = rejection(limit(() => sleep(400)));
  expect([await startsOf(limit, [none]), (await hung).name]).toEqual([[400], 'TimeoutError']);
});

test('wrap keeps the arguments and this, and may take its options from them', async () => {
  const limit = createLimiter({ perKey: { concurrency: 1 } });
  const since = performance.now();
  const shop = {
    name: 'shop',
    load: limit.wrap(
      async function (this: any, key: string, n: number) {
        return [`${this.name} ${key}${n} ${performance.now() - since}`, await sleep(10)][0];
      },
      (key) => ({ key }),
    ),
  };
  const results = Promise.all([shop.load('a', 1), shop.load('a', 2), shop.load('b', 3)]);
  await tick(100);
  expect(await results).toEqual(['shop a1 0', 'shop a2 10', 'shop b3 0']);
});

test('map yields in order, pulls lazily, and takes keys and costs for each item', async () => {
  const limit = createLimiter({ concurrency: 2, perKey: { rate: { limit: 100, windowMs: 1000 } } });
  let pulled = 0;
  const endless = (function* () {
    for (;;) yield pulled++;
  })();
  const results = [];
  for await (const n of limit.map(endless, (item, { attempt }) => item * 2 + attempt, {
    each: (item) => ({ key: item % 2, cost: 0.01 }),
  }))
    if (results.push(n) === 3) break;
  expect([results, pulled < 100]).toEqual([[1, 3, 5], true]);
  const settled = limit.map(['x'], () => Promise.reject(new Error('no')), { settled: true });
  expect((await settled.next()).value).toMatchObject({ status: 'rejected', payload: 'x', index: 0 });
});

test.each(['reason', null, new RangeError('own')])('an aborted call rejects with %j itself', async (reason) => {
  const limit = createLimiter(1);
  const abort = new AbortController();
  const { signal } = abort;
  const calls = [
    limit(() => sleep(50), { signal }),
    limit(String, { signal }),
    limit.map([1], String, { signal }).next(),
  ].map(rejection);
  await tick(10);
  abort.abort(reason);
  expect(await Promise.all([...calls, rejection(limit(String, { signal }))])).toEqual(range(4).map(() => reason));
});

test('its groups are shared with pools', async () => {
  const database = new ConcurrentLimitGroup(1);
  schedulerOf({ work: WorkerManager.inline(sleep, { groups: ['database'] }) }, { database }).run('work', 300);
  await tick(0);
  expect(await startsOf(createLimiter({ groups: { database } }), [none])).toEqual([300]);
});

test('a refusal under one key slows no other, and none without one', async () => {
  const limit = createLimiter({ adaptive: true, concurrency: 50, rate: { limit: 1000, windowMs: 1000 } });
  limit(() => Promise.reject(new RetryAfterError(5000)), { ...a, retryPolicy: { maxDeferrals: 0 } }).catch(() => {});
  await tick(10);
  const starts = await startsOf(limit, [a, b, none]);
  expect([starts[0] > 4900, starts[1] < 5, starts[2] < 5]).toEqual([true, true, true]);
  expect(limit.scheduler.getResourceMetrics()).toMatchObject({ rate: { limit: 1000 }, concurrency: { limit: 50 } });
});

test.each([
  ['8', /options must be an object/],
  [-1, /concurrency must be/],
  [{ concurency: 1 }, /Unknown createLimiter option "concurency"/],
  [{ rate: 10 }, /rate must be/],
  [{ perKey: { rate: { limit: 1 } } }, /windowMs must be/],
  [{ store: { join() {}, close() {} } }, /needs an id/],
  [{ concurrency: 1, groups: { concurrency: new ConcurrentLimitGroup(1) } }, /group "concurrency" of its own/],
])('createLimiter(%j) is refused', (options: any, message) => {
  expect(() => createLimiter(options)).toThrow(message);
});

test.each([
  [Promise.resolve(), undefined, /must be a function/],
  [String, { cost: 2 }, /needs a rate/],
  [String, { limitKey: 'a' }, /Expected one of: key/],
  [String, { key: {} }, /must be a non-empty string/],
])('a mistaken call rejects: %#', async (fn: any, options: any, message) => {
  await expect(createLimiter(1)(fn, options)).rejects.toThrow(message);
});
