import { expect, test } from 'vitest';
import { Spending } from '../../src/store/spending.ts';

test.each([1000, 3_600_000])(
  'through an hour without an answer, all is kept and the report stays small (window: %i)',
  (windowMs) => {
    const spending = new Spending();
    let spent: number[];
    for (let serial = 1; serial <= 3600; serial++) {
      for (let ms = 0; ms < 1000; ms += 50) spending.onRecord(1000 * serial + ms, 1);
      [spent] = spending.take({ serial, time: 1000 * (serial + 1), clockOffset: 0 }, windowMs);
    }
    expect(spent.length / 3).toBeLessThan(1100);
    expect(spent.reduce((sum, value, at) => (at % 3 === 2 ? sum + value : sum), 0)).toBe(72_000);
  },
);
