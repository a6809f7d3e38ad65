import { equal, matches, ok, rejects } from '../assert.js';
import { range } from '../trial.js';

export const values = {
  async 'rich values make the round trip'(t) {
    const input = { map: new Map([[1, new Set(['a'])]]), date: new Date(5), big: 7n, bytes: Uint8Array.of(1, 2) };
    const result = await t.start().call('echo', input);
    equal(result, input);
    ok(result.date instanceof Date, 'a date is still a date');
    equal(result !== input, t.can.clones);
  },

  async 'a thrown value that is no error is what the task rejects with'(t) {
    const { call } = t.start();
    for (const thrown of ['text', null, undefined, 0, { status: 404 }]) {
      equal(await rejects(call('raise', thrown)), thrown);
    }
  },

  async 'an error keeps its class, name, stack, cause, fields and cycles'(t) {
    const error = await rejects(t.start().call('raiseRich'), RangeError, /^too far$/);
    equal([error.name, error.code], ['Overshoot', 'E_FAR']);
    matches(error.stack, /raiseRich/);
    ok(error.self === error, 'the cycle is kept');
    ok(error.cause instanceof AggregateError && error.cause.errors[0] instanceof SyntaxError, 'the causes are kept');
    equal(typeof error.retry, t.can.clones ? 'undefined' : 'function');
  },

  async "the library's own errors pass instanceof"(t) {
    await rejects(t.start().call('raiseOwn', t.libraryUrl), t.fyflow.TimeoutError, /^ours$/);
  },

  async 'a function in a payload or a result concerns that task alone, even in a batch'(t) {
    const { call, warmUp } = t.start();
    await warmUp();
    const before = range(50).map((index) => call('echo', index));
    const [inPayload, inResult] = [call('echo', { callback() {} }), call('returnFunction')];
    const after = range(50).map((index) => call('echo', index));
    equal(await Promise.all([...before, ...after]), [...range(50), ...range(50)]);
    if (t.can.clones) {
      await rejects(inPayload, Error, /payload of task .* could not be cloned/);
      await rejects(inResult, Error, /result of task .* could not be cloned/);
    } else equal([typeof (await inPayload).callback, typeof (await inResult).callback], ['function', 'function']);
  },

  async 'transfer hands over the buffers of a payload'(t) {
    const bytes = Uint8Array.of(1, 2, 3);
    equal(await t.start().call('sum', bytes, { transfer: [bytes.buffer] }), 6);
    equal(bytes.length, t.can.movesBuffers ? 0 : 3);
  },

  async 'context.transfer hands over the buffers of a result'(t) {
    const { call } = t.start();
    equal(await call('giveBuffer'), { bytes: Uint8Array.of(1, 2, 3) });
    equal(await call('keptBytes'), t.can.movesBuffers ? 0 : 3);
  },

  async 'a retry never runs on buffers that were moved away'(t) {
    const { scheduler } = t.start();
    const buffer = new ArrayBuffer(8);
    const options = { transfer: [buffer], retryPolicy: { maxRetries: 1 } };
    const outcome = scheduler.run('work', { method: 'failUntil', input: 2, buffer }, options);
    if (t.can.clones) await rejects(outcome, Error, /buffers were transferred/);
    else equal(await outcome, 2);
  },
};
