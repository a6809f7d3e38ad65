import { expect, test } from 'vitest';
import { estimateBytes } from '../../src/base/estimate-bytes.ts';

const large = 'x'.repeat(2 ** 20);
const nested = (depth: number) => Array.from({ length: depth }).reduce((inner) => ({ inner }), large);

test.each([
  ['an error', new Error(large)],
  ['the keys of a map', new Map([[large, 1]])],
  ['the last row', [...Array(5000).fill(0), large]],
  ['the last field', Object.fromEntries([...Array(5000).keys()].map((n) => [`f${n}`, n === 4999 ? large : n]))],
  ['a view', { view: new Uint8Array(2 ** 20).subarray(0, 1) }],
  ['the depths', nested(50_000)],
])('a megabyte is found in %s', (_, value) => expect(estimateBytes(value)).toBeGreaterThanOrEqual(2 ** 20));
