import { deepStrictEqual } from 'node:assert';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LONGEST_RECORD } from '../../src/workers/protocol/plain-format.ts';
import { PlainReader } from '../../src/workers/protocol/plain-reader.ts';
import { PlainWriter } from '../../src/workers/protocol/plain-writer.ts';

const REFUSED = Symbol('refused');
const bytes = new ArrayBuffer(LONGEST_RECORD);
// One pair for the whole file, as they share a table of keys.
const writer = new PlainWriter(bytes);
const reader = new PlainReader();
reader.view = new DataView(bytes);

function roundTrip(value) {
  if (!writer.writeAt(0, [value])) return REFUSED;
  reader.offset = 0;
  const [copy] = reader.read();
  expect(reader.offset).toBe(writer.offset);
  return copy;
}

const objectsIn = (value) =>
  typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(objectsIn)] : [];

test('whatever it copies arrives as structured clone would deliver it, and shares no object with the original', () => {
  const values = fc.anything({
    key: fc.oneof(fc.string({ maxLength: 3 }), fc.constantFrom('__proto__', 'constructor', 'length', '0')),
    maxDepth: 3,
    maxKeys: 4,
    withBigInt: true,
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withNullPrototype: true,
    withSparseArray: true,
    withTypedArray: true,
  });
  let trees = 0;
  const kinds = new Set();
  fc.assert(
    fc.property(fc.oneof(values, fc.anything({ maxDepth: 3 })), (value) => {
      const copy = roundTrip(value);
      if (copy === REFUSED) return;
      deepStrictEqual(copy, structuredClone(value));
      // Which also compares the order of keys and entries.
      expect(fc.stringify(copy)).toBe(fc.stringify(structuredClone(value)));
      for (const object of objectsIn(copy)) kinds.add(Object.prototype.toString.call(object));
      const originals = objectsIn(value);
      expect(objectsIn(copy).some((object) => originals.includes(object))).toBe(false);
      if (originals.length > 1) trees++;
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(trees).toBeGreaterThan(50);
  expect([...kinds]).toEqual(
    expect.arrayContaining(['Date', 'Map', 'Set', 'Uint8Array', 'Float64Array'].map((name) => `[object ${name}]`)),
  );
});

test.each([
  ['primitives', [undefined, null, -0, Number.NaN, 2 ** 31, -(2 ** 31), 0.1, '', 'caf\u00e9 \ud83d']],
  ['a getter', Object.defineProperty({}, 'now', { get: () => ({ a: 1 }), enumerable: true })],
  ['a hidden field and a symbol key', Object.defineProperty({ [Symbol('s')]: 1 }, 'hidden', { value() {} })],
  ['big integers', [0n, -(2n ** 200n), new BigInt64Array([-1n])]],
  ['a Buffer, as a Uint8Array', Buffer.alloc(100, 7)],
  [
    'fields of a date or a map',
    [new Date(1), new Map([[{}, 1]])].map((each) => Object.assign(each, { getTime: 1, forEach: 2 })),
  ],
  ['frozen objects', Object.freeze({ inner: Object.freeze([{}]) })],
])('it copies %s as structured clone does', (_, value) => {
  deepStrictEqual(roundTrip(value), structuredClone(value));
});

const twice = {};
const cycle = { list: [] };
cycle.list.push(cycle);

test.each([
  ['a function', { a: [() => {}] }],
  ['a hole', new Array(1)],
  ['a named field of an array', 'a'.match(/a/)],
  ['a hole and a named field', Object.assign(new Array(1), { name: 1 })],
  ['a hidden item', Object.defineProperty([3], 0, { enumerable: false })],
  ['a hidden item and a named field', Object.assign(Object.defineProperty([3, 4], 0, { enumerable: false }), { x: 3 })],
  ['a key named __proto__', JSON.parse('{ "__proto__": { "admin": true } }')],
  ['a proxy', { state: new Proxy({}, {}) }],
  ['an arguments object', new Function('return arguments')(1)],
  ['an inherited key', { constructor: 1 }],
  ['a symbol', [Symbol('s')]],
  ['an object reached twice', [twice, twice]],
  ['a cycle', cycle],
  ['a buffer', { bytes: new ArrayBuffer(1) }],
  ['a view of shared memory', new Uint8Array(new SharedArrayBuffer(1))],
  ['two views of one buffer', [bytes, bytes].map((buffer) => new Uint8Array(buffer, 0, 1))],
  ['a huge integer', 2n ** 100_000n],
  ['a long view', new Uint8Array(LONGEST_RECORD)],
  ['what only inherits from a date', Object.create(Date.prototype)],
  ['a map that holds itself', ((map) => map.set(1, map))(new Map())],
  ['a getter that throws', Object.defineProperty({}, 'a', { get: () => JSON.parse('{'), enumerable: true })],
  ['a long string', 'x'.repeat(100_000)],
  ['a long array', new Array(100_000).fill(0)],
  ['many keys', Object.fromEntries(new Array(10_000).fill(0).entries())],
  ['a deep chain', new Array(100_000).fill(0).reduce((next) => ({ next }))],
])('it declines %s, and the next payload is none the worse', (_, value) => {
  expect(roundTrip(value)).toBe(REFUSED);
  expect(roundTrip({ twice })).toEqual({ twice: {} });
});

test('keys keep their meaning after refusals, and once the table of keys is full', () => {
  for (let n = 0; n < 5000; n++) {
    expect(roundTrip({ [`refused ${n}`]: () => {} })).toBe(REFUSED);
    const value = { [`key ${n}`]: 1, [`key ${n >> 1}`]: 2 };
    deepStrictEqual(roundTrip(value), value);
  }
});
