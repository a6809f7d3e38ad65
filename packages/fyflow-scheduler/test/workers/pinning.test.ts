import { availableParallelism } from 'node:os';
import { ConcurrentLimitGroup, WorkerManager } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, schedulerOf, workerUrl } from '../support/harness.ts';

const where = (options) => WorkerManager.inline((_, { workerId }) => workerId, options);

test('many keys are spread evenly, and each keeps its place', async () => {
  const scheduler = schedulerOf({ work: where({ maxThreads: 8 }) });
  const places = () =>
    Promise.all(Array.from({ length: 16_000 }, (_, n) => scheduler.run('work', null, { affinity: 8 * n })));
  const first = await places();
  expect(await places()).toEqual(first);
  for (let place = 1; place <= 8; place++)
    expect(Math.abs(first.filter((id) => id === `work-${place}`).length - 2000)).toBeLessThan(150);
});

test('an idle worker makes way where resident groups allow only one', async () => {
  const scheduler = schedulerOf(
    { work: where({ maxThreads: 2, residentGroups: { gpu: 1 } }) },
    { gpu: new ConcurrentLimitGroup(1) },
  );
  for (const n of [0, 1, 0]) expect(await scheduler.run('work', null, { affinity: n })).toBe(`work-${n + 1}`);
});

test.each([
  ['pinned', { affinity: 'a' }, {}],
  ['unpinned', {}, { affinity: 'a' }],
])('a %s task that needs a busy group is not starved by a stream of the other kind', async (_, own, others) => {
  fakeClock();
  const groups = { one: new ConcurrentLimitGroup(1) };
  const scheduler = schedulerOf(
    { work: WorkerManager.inline(sleep), other: WorkerManager.inline(sleep, { groups: ['one'] }) },
    groups,
  );
  for (let n = 0; n < 1000; n++) {
    scheduler.run('work', 7, others).catch(() => {});
    scheduler.run('other', n === 0 ? 3.5 : 7).catch(() => {});
  }
  await tick(1);
  let isDone = false;
  scheduler.run('work', 1, { ...own, workerGroups: ['one'], priority: 0 }).then(() => (isDone = true));
  await tick(1000);
  expect(isDone).toBe(true);
});

test('a module has a thread for each core, and mistakes are refused at the call', async () => {
  const pool = WorkerManager.module(workerUrl(() => {}));
  expect(pool.options.maxThreads).toBe(availableParallelism());
  await expect(pool.setConfig({ callback() {} })).rejects.toThrow('config could not be cloned');
  await expect(pool.broadcast(1)).rejects.toThrow('given to a scheduler');
  pool.addEventListener('worker.restart_limit_exceeded', () => {});
  await expect(pool.ready()).rejects.toThrow('exports a class');
  await expect(schedulerOf({ work: where({ maxThreads: Infinity }) }).run('work', 1, { affinity: 1 })).rejects.toThrow(
    'finite maxThreads',
  );
});

test('a busy worker makes way after its turn', async () => {
  fakeClock();
  const work = WorkerManager.inline(sleep, { maxThreads: 2, residentGroups: { gpu: 1 }, residentTurnMs: 100 });
  const scheduler = schedulerOf({ work }, { gpu: new ConcurrentLimitGroup(1) });
  for (let n = 0; n < 500; n++) scheduler.run('work', 2, { affinity: 'a' }).catch(() => {});
  const other = scheduler.run('work', 2, { affinity: 'b' }).then(() => scheduler.stats.done);
  await tick(2000);
  expect(await other).toBeLessThan(60);
  expect(scheduler.stats.done).toBe(501);
});

test('map reads past the items of a busy worker', async () => {
  fakeClock();
  const scheduler = schedulerOf({ work: WorkerManager.inline((key) => sleep(10).then(() => key), { maxThreads: 2 }) });
  const results = scheduler.map('work', [...Array(3000).fill('a'), 'b'], {
    ordered: false,
    each: (affinity) => ({ affinity }),
  });
  const first = Promise.all(Array.from({ length: 10 }, () => results.next()));
  await tick(200);
  expect((await first).map(({ value }) => value)).toContain('b');
});

test('setConfig rejects each time that it is bad, and a broadcast shares no batch', async () => {
  class Sizes {
    constructor({ isBad }) {
      if (isBad) throw new RangeError('bad key');
    }
    run = (payloads) => payloads.map(() => payloads.length);
  }
  const work = new WorkerManager(Sizes, { maxThreads: 1, batch: { maxSize: 9, maxWaitMs: 60_000 } });
  schedulerOf({ work });
  await work.ready();
  expect(await Promise.all([work.broadcast(1), work.broadcast(2)])).toEqual([[1], [1]]);
  for (const _ of [1, 2]) await expect(work.setConfig({ isBad: true })).rejects.toThrow('bad key');
});
