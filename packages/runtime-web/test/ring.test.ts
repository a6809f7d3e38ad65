import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRing, RingReader, RingWriter } from '../src/ring.ts';

const SEEDED = { seed: 3, numRuns: 1000 };

function ends() {
  const buffer = createRing();
  return { writer: new RingWriter(buffer), reader: new RingReader(buffer) };
}

test('a value that the ring takes comes back as structured clone returns it', () => {
  const { writer, reader } = ends();
  const exotic = { withBigInt: true, withDate: true, withMap: true, withSparseArray: true, withBoxedValues: true };
  const values = fc.oneof(
    fc.anything({ maxDepth: 2, stringUnit: 'binary' }),
    fc.anything({ ...exotic, withNullPrototype: true }),
  );
  let taken = 0;
  fc.assert(
    fc.property(values, (value) => {
      if (writer.write([value], 0)) {
        taken++;
        const [back] = reader.read(0) as unknown[];
        expect(back).toStrictEqual(structuredClone(value));
        expect(Object.keys(back ?? {})).toEqual(Object.keys(value ?? {}));
      }
      expect(reader.read(0)).toBeUndefined();
    }),
    SEEDED,
  );
  expect(taken).toBeGreaterThan(300);
});

const twice = {};

test.each([
  ['an object that is reached twice', [twice, twice]],
  ['an array with a named field', Object.assign([1], { extra: 2 })],
  ['an array with a hole and a named field', Object.assign(new Array(1), { extra: 2 })],
  ['a key named __proto__', JSON.parse('{"__proto__": {"admin": true}}')],
  ['a date that is dressed as a plain object', Object.setPrototypeOf(new Date(), Object.prototype)],
  ['a getter', Object.defineProperty({}, 'lazy', { enumerable: true, get: () => expect.unreachable() })],
  ['a function', { callback() {} }],
  ['a symbol', [Symbol()]],
  ['a long text', 'x'.repeat(1000)],
])('%s is left to structured clone', (_, value) => {
  expect(ends().writer.write([value], 0)).toBe(false);
});

test('a full ring refuses entries, loses none, and takes more once it is read', () => {
  const { writer, reader } = ends();
  let [written, read] = [0, 0];
  for (let lap = 0; lap < 5; lap++) {
    while (writer.write([written, 'text'], 0)) written++;
    reader.flush(0, ([n]) => n === read && read++);
    expect(read).toBe(written);
  }
  expect(written).toBeGreaterThan(10_000);
});

test('an entry waits for the messages that were posted before it', () => {
  const { writer, reader } = ends();
  writer.write(['before'], 0);
  writer.write(['after'], 1);
  expect([reader.read(0), reader.read(0), reader.read(1)]).toEqual([['before'], undefined, ['after']]);
});

test('the bell rings once for all that is written between two flushes', () => {
  const { writer, reader } = ends();
  expect([writer.takeBell(), writer.takeBell()]).toEqual([true, false]);
  reader.flush(0, () => {});
  expect([writer.takeBell(), writer.takeBell()]).toEqual([true, false]);
});
