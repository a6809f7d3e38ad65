import { AsyncLocalStorage } from 'node:async_hooks';
import { PassThrough } from 'node:stream';
import { WorkerManager } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { tick } from '../support/clock.ts';
import { fakeClock, rejection, schedulerOf, start, workerUrl } from '../support/harness.ts';
import { runProgram } from '../support/program.ts';

function* endless() {
  for (let n = 0; ; n++) yield n;
}

test('a shutdown waits for a stream that is read, and ends one that is not', async () => {
  fakeClock();
  const scheduler = schedulerOf({ work: WorkerManager.inline(endless, { maxConcurrentTasks: 2 }) });
  const [read, dropped] = [1, 2].map(() => scheduler.stream('work', null));
  await Promise.all([read.next(), dropped.next()]);
  const closed = scheduler.shutdown();
  for (let second = 1; second <= 6; second++) {
    await tick(1000);
    expect((await read.next()).value).toBe(second);
  }
  expect(scheduler.stats.running).toBe(1);
  await read.return();
  await closed;
  await expect(async () => {
    for await (const _ of dropped);
  }).rejects.toThrow('Nobody reads the stream');
});

test('a stream that is dropped does not keep the process alive', async () => {
  const program = await runProgram(`
    const work = new fyflow.WorkerManager(${JSON.stringify(workerUrl(endless))});
    console.log((await new fyflow.FyflowScheduler({ work }).stream('work').next()).value);`);
  expect(program).toEqual({ code: 0, lines: ['0'], stderr: '' });
});

test("an inline generator runs in its caller's context, and a Node stream is closed when the loop is left", async () => {
  const storage = new AsyncLocalStorage();
  const source = new PassThrough({ objectMode: true });
  const scheduler = schedulerOf({
    stores: WorkerManager.inline(function* () {
      for (const _ of Array(50)) yield storage.getStore();
    }),
    piped: WorkerManager.inline(() => source),
  });
  for await (const store of storage.run('mine', () => scheduler.stream('stores', null))) expect(store).toBe('mine');
  source.write('a');
  for await (const _ of scheduler.stream('piped', null)) break;
  expect(source.destroyed).toBe(true);
});

test('calls of next that overlap are answered in order', async () => {
  const values = schedulerOf({ work: WorkerManager.inline(() => ['a', 'b']) }).stream('work', null);
  expect(
    (await Promise.all([values.next(), values.next(), values.next(), values.next()])).map(({ value }) => value),
  ).toEqual(['a', 'b', undefined, undefined]);
});

test.each([0, 1])('a value that the host cannot read leaves no gap, with %i after it', async (after) => {
  const { scheduler } = start(
    function* (count) {
      let deep = [];
      for (let depth = 0; depth < 20_000; depth++) deep = [deep];
      yield* ['first', deep, 'later'].slice(0, 2 + count);
    },
    { resourceLimits: { stackSizeMb: 64 } },
  );
  const values = scheduler.stream('work', after);
  expect((await values.next()).value).toBe('first');
  expect((await rejection(values.next())).name).toBe('DataCloneError');
});

test('what cannot stream is refused at the call', () => {
  const scheduler = schedulerOf({
    work: WorkerManager.inline(endless),
    batched: WorkerManager.inline(endless, { batch: { maxSize: 2 } }),
  });
  expect(() => scheduler.stream('work', null, { dedupeKey: 'a' })).toThrow('takes no dedupeKey');
  expect(() => scheduler.stream('batched', null)).toThrow('cannot stream');
  expect(() => scheduler.stream('wrok', null)).toThrow('Unknown worker type');
});
