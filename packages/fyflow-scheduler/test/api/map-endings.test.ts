import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { ShutdownError, WorkerManager } from 'fyflow-scheduler';
import { expect, test, vi } from 'vitest';
import { fakeClock, rejection, schedulerOf } from '../support/harness.ts';

const echoing = () => schedulerOf({ work: WorkerManager.inline((n) => n) });

test('a drain lets a map finish whose consumer awaits I/O', async () => {
  const scheduler = echoing();
  const results = [];
  const loop = (async () => {
    for await (const n of scheduler.map('work', Array(200).keys(), { lookahead: 8 })) {
      results.push(n);
      for (let turn = 0; turn < 3; turn++) await setImmediate();
    }
  })();
  await scheduler.shutdown();
  await loop;
  expect(results).toEqual([...Array(200).keys()]);
});

test('a drain gives up on a map that is not read for two seconds', async () => {
  fakeClock();
  const scheduler = echoing();
  const results = scheduler.map('work', [0, 1, 2, 3], { lookahead: 1 });
  await results.next();
  const closed = scheduler.shutdown();
  await scheduler.onIdle();
  await vi.advanceTimersByTimeAsync(1999);
  expect(await scheduler.run('work', 'still open')).toBe('still open');
  await vi.advanceTimersByTimeAsync(1);
  await closed;
  expect(await rejection(results.next())).toBeInstanceOf(ShutdownError);
});

test('leaving the loop destroys a stream that has gone quiet', async () => {
  const source = new PassThrough({ objectMode: true });
  source.write('only');
  for await (const _ of echoing().map('work', source)) break;
  expect(source.destroyed).toBe(true);
});

test('one dedupeKey for all items is refused', () => {
  expect(() => echoing().map('work', [1, 2], { dedupeKey: 'a' })).toThrow('no dedupeKey for all its tasks');
});
