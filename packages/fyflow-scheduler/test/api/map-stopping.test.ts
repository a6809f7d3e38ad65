import { getEventListeners } from 'node:events';
import { Readable } from 'node:stream';
import { CancelledError, ConcurrentLimitGroup } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { counter, inBothModes, latch, nextEvent, open, rejection, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { collect, endless, obedient, reaches } from './support.ts';

for (const kind of ['sync', 'async'] as const) {
  inBothModes(`stopping a map of a ${kind} source`, (mode) => {
    /** Items 0 to 2 end at once. The others hold the only slot until the end of the check. */
    function mapping(options = {}, third = {}) {
      const { scheduler } = start(obedient, { ...mode, maxThreads: 1 });
      const [began, hold] = [counter(), latch()];
      const { source, state } = endless(kind, (value) =>
        value < 3 ? { value, ...(value === 2 && third) } : { began, hold },
      );
      async function expectStopped() {
        const { pulled } = state;
        expect(scheduler.stats).toMatchObject({ queued: 0, running: 0 });
        open(hold);
        expect(await scheduler.run('work', { value: 'still works' })).toBe('still works');
        expect(state).toEqual({ pulled, isClosed: true });
        expect(began[0]).toBeLessThanOrEqual(1);
      }
      return { results: scheduler.map('work', source, { lookahead: 50, ...options }), began, expectStopped };
    }

    test('a break stops pulling, cancels the rest and closes the source', async () => {
      const { results, began, expectStopped } = mapping();
      for await (const value of results) {
        if (value < 2) continue;
        await reaches(began, 1);
        break;
      }
      await expectStopped();
    });

    test('so does a task that throws, after the results before it', async () => {
      const { results, expectStopped } = mapping({}, { fail: 'third' });
      const seen = [];
      await expect(collect(results, seen)).rejects.toThrow(new RangeError('third'));
      expect(seen).toEqual([0, 1]);
      await expectStopped();
    });

    test('so does an abort, with settled too', async () => {
      const controller = new AbortController();
      const { results, began, expectStopped } = mapping({ signal: controller.signal, settled: true });
      const ending = rejection(collect(results));
      await reaches(began, 1);
      controller.abort('enough');
      expect(await ending).toBeInstanceOf(CancelledError);
      expect((await ending).cause).toBe('enough');
      await expectStopped();
    });
  });
}

test('a break takes back the tasks that a thread was sent ahead', async () => {
  const { scheduler } = start(obedient, { maxThreads: 1 });
  const [began, hold, late] = [counter(), latch(), counter()];
  const { source } = endless('sync', (value) =>
    value < 3000 ? { value } : value === 3000 ? { began, hold } : { began: late },
  );
  for await (const value of scheduler.map('work', source)) if (value === 2999) break;
  open(hold);
  await scheduler.run('work', {});
  expect(late[0]).toBe(0);
});

describe('the end of a map', () => {
  const inline = (options = {}, groups?) => start(obedient, { inline: true, ...options }, groups).scheduler;

  test("a throw in the consumer's loop destroys a stream source and returns the groups", async () => {
    const one = new ConcurrentLimitGroup(1);
    const scheduler = inline({ groups: ['one'] }, { one });
    const source = Readable.from(endless('sync', () => ({})).source);
    const consume = async () => {
      for await (const _ of scheduler.map('work', source, { lookahead: 4 })) throw new Error('consumer');
    };
    await expect(consume()).rejects.toThrow('consumer');
    await scheduler.onIdle();
    await expect.poll(() => [source.destroyed, one.getMetrics().running]).toEqual([true, 0]);
  });

  test('with ordered off, a failure is thrown without waiting for an earlier item, which is cancelled', async () => {
    const scheduler = inline();
    const hold = latch();
    const cancelled = nextEvent(scheduler, 'task.cancelled');
    await expect(collect(scheduler.map('work', [{ hold }, { fail: 'no' }], { ordered: false }))).rejects.toThrow('no');
    expect((await cancelled).payload).toEqual({ hold });
    open(hold);
  });

  test('of two failures, the earlier in the input is thrown', async () => {
    const scheduler = inline();
    const hold = latch();
    const ending = rejection(collect(scheduler.map('work', [{ hold, fail: 'earlier' }, { fail: 'later' }])));
    await nextEvent(scheduler, 'task.failed');
    open(hold);
    expect((await ending).message).toBe('earlier');
  });

  test.each([
    ['sync', false],
    ['sync', true],
    ['async', false],
    ['async', true],
  ] as const)(
    "a %s source's own error is thrown, with settled %s, and leaves no task behind",
    async (kind, settled) => {
      const scheduler = inline();
      const broken = new Error('source');
      const { source } = endless(kind, (value) => {
        if (value === 3) throw broken;
        return { value };
      });
      await expect(collect(scheduler.map('work', source, { settled }))).rejects.toBe(broken);
      expect(scheduler.stats).toMatchObject({ queued: 0, running: 0 });
    },
  );

  test('a throw from each ends the map and closes the source', async () => {
    const { source, state } = endless('sync', (value) => ({ value }));
    const each = (_, index) => {
      if (index === 2) throw new Error('from each');
    };
    await expect(collect(inline().map('work', source, { each }))).rejects.toThrow('from each');
    expect(state).toEqual({ pulled: 3, isClosed: true });
  });

  test('a signal that is already aborted pulls nothing', async () => {
    const { source, state } = endless('sync', () => ({}));
    await expect(collect(inline().map('work', source, { signal: AbortSignal.abort() }))).rejects.toThrow(
      CancelledError,
    );
    expect(state.pulled).toBe(0);
  });

  test('a break or an abort does not wait for a source that has stalled', async () => {
    const scheduler = inline();
    async function* stalling() {
      yield { value: 1 };
      await new Promise(() => {});
    }
    for await (const _ of scheduler.map('work', stalling())) break;
    const controller = new AbortController();
    const results = scheduler.map('work', stalling(), { signal: controller.signal });
    await results.next();
    const next = results.next();
    controller.abort();
    await expect(next).rejects.toThrow(CancelledError);
    await scheduler.shutdown();
  });

  test('a map leaves no listener on its signal, however it ends', async () => {
    const scheduler = inline();
    const { signal } = new AbortController();
    await collect(scheduler.map('work', [{}], { signal }));
    await rejection(collect(scheduler.map('work', [{ fail: 'no' }], { signal })));
    for await (const _ of scheduler.map('work', [{}, {}], { signal })) break;
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  test('stopping one map spares the other tasks of its pool', async () => {
    const scheduler = inline({ maxThreads: 1 });
    const payloads = range(20).map((value) => ({ value }));
    const other = collect(scheduler.map('work', payloads, { lookahead: 2 }));
    for await (const _ of scheduler.map('work', payloads)) break;
    expect(await other).toEqual(range(20));
  });

  test("with settled, a task's own signal rejects that item alone", async () => {
    const each = (_, index) => (index === 0 ? { signal: AbortSignal.abort() } : {});
    expect(await collect(inline().map('work', [{}, { value: 1 }], { settled: true, each }))).toMatchObject([
      { status: 'rejected', reason: expect.any(CancelledError) },
      { status: 'fulfilled', value: 1 },
    ]);
  });
});
