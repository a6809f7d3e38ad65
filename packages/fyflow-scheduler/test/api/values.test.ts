import assert from 'node:assert';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';

test('inline, the payload and the result are the very objects', async () => {
  const { scheduler } = start((payload) => payload, { inline: true });
  const payload = { bytes: Buffer.from('abc'), callback() {} };
  expect(await scheduler.run('work', payload)).toBe(payload);
});

test('a Buffer reaches a thread, and comes back from one, as a Uint8Array', async () => {
  const { scheduler } = start(({ bytes }) => [bytes.constructor.name, Buffer.from(bytes).reverse()]);
  const bytes = Buffer.from([1, 2, 3]);
  expect(await scheduler.run('work', { bytes })).toStrictEqual(['Uint8Array', new Uint8Array([3, 2, 1])]);
  expect([...bytes]).toEqual([1, 2, 3]);
});

test('values cross a thread as structuredClone copies them, also in a batch', async () => {
  const { scheduler } = start((payload) => payload, { maxThreads: 1 });
  const cycle = { name: 'loop', self: {} };
  cycle.self = cycle;
  const chosen = [
    cycle,
    new (class Point {
      x = 1;
    })(),
    Object.assign(Object.create(null), { a: 1 }),
    Object.assign([1, 2], { extra: true }),
    JSON.parse('{ "__proto__": { "own": true } }'),
    { missing: undefined, zero: -0, pattern: /a/gi },
    {
      get computed() {
        return 1;
      },
    },
  ];
  const kinds = { withBigInt: true, withDate: true, withMap: true, withSet: true, withSparseArray: true };
  const random = fc.sample(fc.anything({ ...kinds, withTypedArray: true, maxDepth: 2 }), { seed: 1, numRuns: 300 });
  const payloads = [...range(500), ...chosen, ...random];
  const results = await Promise.all(payloads.map((payload) => scheduler.run('work', payload)));
  assert.deepStrictEqual(results, structuredClone(payloads));
});
