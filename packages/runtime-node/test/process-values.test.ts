import { createSecretKey } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rejection, start } from '../../fyflow-scheduler/test/support/harness.ts';
import { FrameReader, FrameWriter } from '../src/process/frames.ts';

const inProcess = (code: unknown) => start(code, { isolation: 'process', maxThreads: 1 }).scheduler;

const anyValue = fc.anything({
  withBigInt: true,
  withBoxedValues: true,
  withDate: true,
  withMap: true,
  withSet: true,
  withSparseArray: true,
  withTypedArray: true,
});

test('any value arrives as structured clone would deliver it', async () => {
  const scheduler = inProcess((value) => value);
  await fc.assert(
    fc.asyncProperty(anyValue, async (value) => {
      expect(await scheduler.run('work', value)).toEqual(structuredClone(value));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a Buffer arrives as a Uint8Array, and views and cycles keep what they share', async () => {
  const memory = new ArrayBuffer(8);
  const sent = {
    text: Buffer.from('hi'),
    low: new Uint8Array(memory, 0, 4),
    high: new Int32Array(memory, 4),
    self: {},
  };
  sent.self = sent;
  const back = await inProcess((value) => value).run('work', sent);
  expect(back.text).toStrictEqual(new Uint8Array([104, 105]));
  expect(back.low.buffer).toBe(back.high.buffer);
  expect(back.self).toBe(back);
});

test('a transferred buffer is emptied for its sender', async () => {
  const bytes = new Uint8Array([1, 2, 3]);
  const result = await inProcess((value) => value).run('work', bytes, { transfer: [bytes.buffer] });
  expect([[...result], bytes.length]).toEqual([[1, 2, 3], 0]);
});

test('a payload that lives in one process alone fails its own task, and is never emptied on the way', async () => {
  const scheduler = inProcess((value) => value);
  const shared = new Int32Array(new SharedArrayBuffer(4));
  for (const value of [new Blob(['a']), createSecretKey(Buffer.from('key')), shared, shared.buffer]) {
    const error = await rejection(scheduler.run('work', { deep: new Map([['in', [value]]]) }));
    expect(error).toMatchObject({ name: 'DataCloneError', message: expect.stringContaining('another process') });
  }
  expect(await scheduler.run('work', 'plain')).toBe('plain');
});

test('such a result fails its own task', async () => {
  const error = await rejection(inProcess(() => new Blob(['a'])).run('work', 1));
  expect(error.message).toContain('A Blob cannot be sent to another process');
});

test('an error that holds such a value arrives without it', async () => {
  const scheduler = inProcess(() => {
    const parts = new Set([1, new SharedArrayBuffer(4)]);
    throw Object.assign(new RangeError('bad upload'), { body: new Blob(['a']), parts, status: 400 });
  });
  const error = await rejection(scheduler.run('work', 1));
  expect(error).toBeInstanceOf(RangeError);
  expect({ ...error }).toEqual({ parts: new Set([1]), status: 400 });
});

test('messages are found however a pipe cuts them, and an unfinished one is held back', () => {
  fc.assert(
    fc.property(
      fc.array(
        fc.array(fc.oneof(fc.string(), fc.bigInt(), fc.dictionary(fc.string(), fc.nat(), { noNullPrototype: true }))),
      ),
      fc.integer({ min: 1, max: 60 }),
      (messages, cut) => {
        const writer = new FrameWriter();
        const bytes = Buffer.concat([...messages, ['cut']].map((message) => writer.frame(message))).subarray(0, -1);
        const reader = new FrameReader();
        const found = [];
        for (let at = 0; at < bytes.length; at += cut) {
          reader.add(bytes.subarray(at, at + cut));
          for (let message = reader.next(); message; message = reader.next()) found.push(message);
        }
        expect(found).toEqual(messages);
      },
    ),
    { seed: 1 },
  );
});
