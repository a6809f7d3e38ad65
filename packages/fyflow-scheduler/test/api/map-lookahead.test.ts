import { AsyncLocalStorage } from 'node:async_hooks';
import { KeyedConcurrentLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, inBothModes, record, rejection, schedulerOf, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';

async function collect(results: AsyncIterable<unknown>) {
  const all = [];
  for await (const result of results) all.push(result);
  return all;
}

inBothModes('promises in the input of map', (mode) => {
  test('are awaited, and keep their place', async () => {
    const { scheduler } = start((n) => 2 * n, mode);
    const thenable = Object.fromEntries([['then', (resolve) => resolve(3)]]);
    expect(await collect(scheduler.map('work', [Promise.resolve(1), 2, thenable]))).toEqual([2, 4, 6]);
  });

  test('end the loop with the reason of one that is rejected, even before its turn', async () => {
    const { scheduler } = start((n) => 2 * n, mode);
    const input = [...range(100), Promise.reject(new Error('no input')), Promise.reject(new Error('later'))];
    expect((await rejection(collect(scheduler.map('work', input)))).message).toBe('no input');
  });
});

describe('by default, map', () => {
  test.each([true, false])('holds only a few large items (ordered: %s)', async (ordered) => {
    const { scheduler } = start((bytes) => bytes.length, { maxThreads: 2 });
    let [pulled, yielded, mostHeld] = [0, 0, 0];
    function* items() {
      for (; pulled < 300; pulled++) yield new Uint8Array(2 ** 20);
    }
    for await (const _ of scheduler.map('work', items(), { ordered }))
      mostHeld = Math.max(mostHeld, pulled - yielded++);
    expect(yielded).toBe(300);
    expect(mostHeld).toBeLessThanOrEqual(64);
  });

  test('holds only a few large items when a key keeps most slots empty', async () => {
    fakeClock();
    const pool = WorkerManager.inline(() => sleep(10), { maxConcurrentTasks: 1000, groups: ['host'] });
    const scheduler = schedulerOf({ work: pool }, { host: new KeyedConcurrentLimitGroup(1) });
    let pulled = 0;
    function* items() {
      for (; ; pulled++) yield new Uint8Array(2 ** 20);
    }
    scheduler.map('work', items(), { limitKey: 'host' }).next();
    await tick(20);
    expect(pulled).toBeLessThanOrEqual(64);
  });

  test('pulls little more than a slow pool can take', async () => {
    fakeClock();
    const scheduler = schedulerOf({ work: WorkerManager.inline(() => sleep(100), { maxConcurrentTasks: 4 }) });
    let [pulled, yielded, mostHeld] = [0, 0, 0];
    function* items() {
      for (; pulled < 400; pulled++) yield pulled;
    }
    const loop = (async () => {
      for await (const _ of scheduler.map('work', items())) mostHeld = Math.max(mostHeld, pulled - yielded++);
    })();
    await tick(10_000);
    await loop;
    expect(mostHeld).toBeLessThanOrEqual(32);
  });

  test('gets through an array that is sorted by key at 80% of the rate of a mixed one, if order does not matter', async () => {
    fakeClock();
    const msFor = async (keys: string[]) => {
      const host = new KeyedConcurrentLimitGroup(2, { keyFrom: ({ payload }) => payload });
      const pool = WorkerManager.inline(() => sleep(10), { maxConcurrentTasks: 40, groups: ['host'] });
      const begun = performance.now();
      let ms: number;
      collect(schedulerOf({ work: pool }, { host }).map('work', keys, { ordered: false })).then(() => {
        ms = performance.now() - begun;
      });
      while (ms === undefined) await tick(10);
      return ms;
    };
    const mixed = range(10_000).map((n) => `host-${n % 20}`);
    expect((await msFor(mixed)) / (await msFor(mixed.toSorted()))).toBeGreaterThanOrEqual(0.8);
  });

  test('fills a pool that other work keeps busy, when its turn comes first', async () => {
    fakeClock();
    const scheduler = schedulerOf({ work: WorkerManager.inline(() => sleep(20), { maxConcurrentTasks: 64 }) });
    for (const _ of range(5000)) scheduler.run('work').catch(() => {});
    await tick(100);
    const end = collect(scheduler.map('work', range(640), { priority: 1 })).then(() => performance.now());
    await tick(5000);
    expect(await end).toBeLessThanOrEqual(100 + 11 * 20);
  });
});

describe('an unordered map that reads past a busy key', () => {
  function crawl(items: unknown[] | Set<unknown>, options = {}) {
    fakeClock();
    const pool = WorkerManager.inline((n) => sleep(10).then(() => n), { maxConcurrentTasks: 32, groups: ['host'] });
    const scheduler = schedulerOf({ work: pool }, { host: new KeyedConcurrentLimitGroup(8) });
    const each = (n) => ({ limitKey: `host-${Math.floor(n / 2000)}` });
    return { scheduler, results: scheduler.map('work', items, { ordered: false, each, ...options }) };
  }

  test('runs no further ahead of a slow consumer', async () => {
    const { scheduler, results } = crawl(range(6000));
    results.next();
    await tick(60_000);
    expect(scheduler.stats.done).toBeLessThanOrEqual(1025);
    await results.return();
  });

  test('gives each item once, with its own index, past bad items and promises', async () => {
    const items = range(6000).map((n) => (n === 5000 ? Promise.resolve(n) : n));
    const seen = [];
    const each = (n, index) => {
      seen.push(index);
      if (n === 3000) throw new Error('bad item');
      return n === 3001 ? {} : { limitKey: `host-${Math.floor(n / 2000)}` };
    };
    let outcomes: any[];
    collect(crawl(items, { settled: true, each }).results).then((all) => (outcomes = all));
    while (!outcomes) await tick(100);
    expect(seen).toEqual(range(6000));
    expect(outcomes.map(({ index }) => index).sort((a, b) => a - b)).toEqual(range(6000));
    expect(outcomes.filter(({ payload, index }) => payload !== index)).toEqual([]);
    expect(outcomes.filter(({ reason }) => reason).map(({ index }) => index)).toEqual([3000, 3001]);
  });

  async function finish(results: AsyncIterable<unknown>) {
    let isOver = false;
    const all = collect(results).finally(() => (isOver = true));
    all.catch(() => {});
    while (!isOver) await tick(100);
    return all;
  }

  test("calls each in its caller's context, and no more once it is aborted", async () => {
    const [storage, controller] = [new AsyncLocalStorage(), new AbortController()];
    const stores = [];
    const each = () => {
      if (stores.push(storage.getStore()) === 500) controller.abort();
      return { limitKey: 'host' };
    };
    const { scheduler } = crawl([]);
    const options = { ordered: false, each, signal: controller.signal };
    const outcome = storage.run('mine', () => finish(scheduler.map('work', range(6000), options)));
    expect((await rejection(outcome)).name).toBe('CancelledError');
    expect(stores).toEqual(Array(500).fill('mine'));
  });

  test('does not let the time limits of far items run', async () => {
    const each = () => {
      const controller = new AbortController();
      setTimeout(() => controller.abort(), 2000);
      return { limitKey: 'host', signal: controller.signal };
    };
    expect(await finish(crawl(range(6000), { each }).results)).toHaveLength(6000);
  });

  test('takes the tasks of another map for payloads like any other', async () => {
    const { scheduler, results } = crawl([1]);
    const tasks = record(scheduler, 'task.completed');
    await finish(results);
    const [task] = tasks;
    const again = scheduler.map('work', [task], { ordered: false, each: () => ({ limitKey: 'host' }) });
    expect((await finish(again))[0]).toBe(task);
  });

  test('throws for an item that cannot be looked at', async () => {
    const strict = new Proxy({}, { get: (_, name) => expect.unreachable(String(name)) });
    const error = await rejection(finish(crawl([...range(100), strict, 100]).results));
    expect(error.message).toMatch(/then/);
  });

  test('takes in what its loop adds to the input', async () => {
    const frontier = new Set(range(6000));
    let count: number;
    (async (taken = 0) => {
      for await (const _ of crawl(frontier).results) if (++taken === 100) frontier.add(6000);
      count = taken;
    })();
    while (!count) await tick(100);
    expect(count).toBe(6001);
  });
});
