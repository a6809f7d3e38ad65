import { equal, ok, rejects } from '../assert.js';
import { range } from '../trial.js';

async function read(stream, values = []) {
  for await (const value of stream) values.push(value);
  return values;
}

export const streams = {
  async 'a stream yields every value in order, from any kind of generator'(t) {
    const { stream } = t.startModule();
    equal(await read(stream('count', { to: 5000 })), range(5000));
    equal(await read(stream('letters', 'abc')), ['a', 'b', 'c']);
    equal(await read(stream('generatorLater', 'de')), ['d', 'e']);
    await rejects(read(stream('echo', 7)), TypeError, /must be a generator, an async iterable or a ReadableStream/);
  },

  async 'a stream holds its groups to its end'(t) {
    const one = new t.fyflow.ConcurrentLimitGroup(1);
    const { scheduler, stream, run } = t.startModule({ maxConcurrentTasks: 4 }, { one });
    const [first, second] = range(2).map(() => stream('count', { to: 100 }, { workerGroups: ['one'] }));
    await first.next();
    const waiting = second.next();
    await run('echo');
    equal([scheduler.stats.running, scheduler.stats.queued], [1, 1]);
    equal((await read(first)).length, 99);
    equal(await waiting, { done: false, value: 0 });
  },

  async 'a stream runs only a little ahead, and leaves its thread free'(t) {
    const { stream, run } = t.startModule({ maxConcurrentTasks: 2 });
    await stream('count', { to: Infinity }).next();
    for (const _ of range(20)) ok((await run('noted'))[0] <= 10, 'at most 10 values have been made');
  },

  async 'large values are held back by their size, and can be moved'(t) {
    const { stream, run } = t.startModule({ maxConcurrentTasks: 2 });
    const values = stream('buffers', 12);
    await values.next();
    for (const _ of range(20)) ok((await run('noted'))[0] <= 5, 'at most 5 MB have been made');
    equal(
      (await read(values)).map((bytes) => bytes[9]),
      range(12).slice(1),
    );
    equal((await run('noted'))[1], t.can.movesBuffers ? 0 : 2 ** 20);
  },

  async 'leaving the loop cancels a stream, and its finally runs'(t) {
    const { scheduler, stream, run } = t.startModule();
    for await (const n of stream('count', { to: Infinity })) if (n === 20) break;
    equal([(await run('noted'))[1], scheduler.stats.failed], ['finally', 1]);
  },

  async 'a ReadableStream is read, and cancelled while it waits for a chunk'(t) {
    const { stream, run } = t.startModule();
    for await (const chunk of stream('readable', ['a', 'b'])) if (chunk === 'b') break;
    equal(await run('noted'), ['cancelled']);
  },

  async 'timeoutMs and a signal end a stream'(t) {
    const { stream } = t.startModule();
    await rejects(read(stream('count', { to: Infinity }, { timeoutMs: 30 }), { push() {} }), t.fyflow.TimeoutError);
    const controller = new AbortController();
    const values = stream('count', { to: Infinity }, { signal: controller.signal });
    await values.next();
    controller.abort();
    await rejects(values.next(), t.fyflow.CancelledError);
    equal(await values.next(), { done: true, value: undefined });
  },

  async 'a stream is retried only before its first value'(t) {
    const { stream } = t.startModule({ retryPolicy: { maxRetries: 3 } });
    equal(await read(stream('count', { to: 3, failAt: 0, failsOnce: true })), [0, 1, 2]);
    const values = [];
    await rejects(read(stream('count', { to: 3, failAt: 2, failsOnce: true }), values), RangeError, /failed at 2/);
    await rejects(read(stream('yieldThenTerminate'), values), t.fyflow.WorkerTerminationError);
    equal(values, [0, 1, 1]);
  },

  async 'a value that cannot cross fails its stream'(t) {
    const outcome = read(t.startModule().stream('uncloneable'));
    if (t.can.clones) await rejects(outcome, TypeError, /value of task .* could not be cloned/);
    else equal((await outcome).length, 2);
  },

  async 'a generator under run or map fails, and the error names stream'(t) {
    const { scheduler, run } = t.startModule();
    for (const fn of ['count', 'letters', 'generatorLater'])
      await rejects(run(fn, 'a'), TypeError, /scheduler\.stream/);
    await rejects(read(scheduler.map('work', ['a'], { fn: 'letters' })), TypeError, /scheduler\.stream/);
  },
};
