import { KeyedConcurrentLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, inBothModes, rejection, schedulerOf, start } from '../support/harness.ts';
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
    const input = [sleep(5).then(() => 1), Promise.reject(new Error('no input')), Promise.reject(new Error('later'))];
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
});
