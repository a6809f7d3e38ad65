import { deepStrictEqual } from 'node:assert';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { trimViews } from '../../src/workers/protocol/trim-views.ts';

const buffer = Uint8Array.from({ length: 64 }, (_, n) => n).buffer;
const send = (value, transfer?) => structuredClone(trimViews([value], transfer))[0];

test('beside a view that is trimmed, any value arrives as structured clone would deliver it', () => {
  const all = {
    withBigInt: true,
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withNullPrototype: true,
    withSparseArray: true,
    withTypedArray: true,
  };
  const values = fc.anything({
    ...all,
    key: fc.oneof(fc.string({ maxLength: 3 }), fc.constant('__proto__')),
    maxDepth: 3,
  });
  fc.assert(
    fc.property(values, (value) => {
      const message = { value, again: [value], view: new Uint16Array(buffer, 8, 2) };
      const copy = send(message);
      expect(fc.stringify(copy)).toBe(fc.stringify(structuredClone(message)));
      deepStrictEqual([copy.again[0] === copy.value || Number.isNaN(value), copy.view.buffer.byteLength], [true, 4]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

class Page {
  body = new Uint8Array(buffer, 1, 2);
  self = this;
}

test.each([
  ['a DataView', new DataView(buffer, 1, 2), (view) => view],
  ['a Buffer', Buffer.from(buffer, 1, 2), (view) => view],
  ['a view in an instance', new Page(), (page) => page.self.body],
  ['a view in a map', new Map([[new Set([new Uint8Array(buffer, 1, 2)]), 0]]), (map) => [...[...map.keys()][0]][0]],
])('%s brings only its own bytes', (_, value, viewIn) => {
  expect([...new Uint8Array(viewIn(send(value)).buffer)]).toEqual([1, 2]);
});

test.each([
  ['another view of it', { view: new Uint8Array(buffer, 1, 2), other: new Uint8Array(buffer, 2, 2) }],
  ['the buffer itself', { view: new Uint8Array(buffer, 1, 2), buffer }],
  ['shared memory', { view: new Uint8Array(new SharedArrayBuffer(64), 1, 2) }],
])('a message that holds %s keeps the whole buffer', (_, value) => {
  expect(send(value).view).toMatchObject({ byteOffset: 1, buffer: { byteLength: 64 } });
});

test('what does not lead to the view is left as it is', () => {
  const [shared, view] = [{}, new Uint8Array(buffer, 1, 2)];
  class Odd extends Map {
    *[Symbol.iterator]() {}
  }
  const sparse = Object.assign([], { 4000000000: view });
  const copy = send([shared, new Error('x', { cause: shared }), new Odd([[1, sparse]])]);
  expect(copy[1].cause).toBe(copy[0]);
  expect(copy[2].get(1)[4e9].buffer.byteLength).toBe(2);
});

test('a buffer that is transferred stays whole, and a proxy is still refused', () => {
  const view = new Uint8Array(buffer, 1, 2);
  expect(send(view, [buffer]).buffer.byteLength).toBe(64);
  expect(() => send({ view, proxy: new Proxy({}, {}) })).toThrow(/could not be cloned/);
});
