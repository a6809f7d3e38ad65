import { deepStrictEqual } from 'node:assert';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { NOT_SMALL, SmallCopier } from '../../src/protocol/small-copy.ts';

const copier = new SmallCopier();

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
    withNullPrototype: true,
    withSparseArray: true,
    withTypedArray: true,
  });
  let trees = 0;
  fc.assert(
    fc.property(values, (value) => {
      const copy = copier.copy(value);
      if (copy === NOT_SMALL) return;
      deepStrictEqual(structuredClone(copy), structuredClone(value));
      const originals = objectsIn(value);
      expect(objectsIn(copy).some((object) => originals.includes(object))).toBe(false);
      if (originals.length > 1) trees++;
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(trees).toBeGreaterThan(50);
});

test.each([
  ['primitives', [undefined, null, -0, Number.NaN, 1n, 'text']],
  ['holes and named fields of an array', Object.assign(new Array(3), { 1: 'one', name: { a: 1 } })],
  ['a key named __proto__', JSON.parse('{ "__proto__": { "admin": true } }')],
  ['a getter', Object.defineProperty({}, 'now', { get: () => ({ a: 1 }), enumerable: true })],
  ['a hidden field and a symbol key', Object.defineProperty({ [Symbol('s')]: 1 }, 'hidden', { value() {} })],
  ['frozen objects', Object.freeze({ inner: Object.freeze([{}]) })],
])('it copies %s as structured clone does', (_, value) => {
  deepStrictEqual(structuredClone(copier.copy(value)), structuredClone(value));
});

const twice = {};
const cycle = { list: [] };
cycle.list.push(cycle);

test.each([
  ['a function', { a: [() => {}] }],
  ['a symbol', [Symbol('s')]],
  ['an object reached twice', [twice, twice]],
  ['a cycle', cycle],
  ['a buffer', { bytes: new Uint8Array(1) }],
  ['a getter that throws', Object.defineProperty({}, 'a', { get: () => JSON.parse('{'), enumerable: true })],
  ['a long string', 'x'.repeat(100_000)],
  ['a long array', new Array(100_000).fill(0)],
  ['many keys', Object.fromEntries(new Array(10_000).fill(0).entries())],
  ['a deep chain', new Array(100_000).fill(0).reduce((next) => ({ next }))],
])('it declines %s, and the next payload is none the worse', (_, value) => {
  expect(copier.copy(value)).toBe(NOT_SMALL);
  expect(copier.copy({ twice })).toEqual({ twice: {} });
});
