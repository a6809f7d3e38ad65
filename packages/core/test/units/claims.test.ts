import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLAIM_WORDS, Claims } from '../../src/workers/protocol/claims.ts';

function bothSides() {
  const host = new Claims();
  return { host, thread: new Claims(structuredClone(host.buffer)) };
}

/** Where a count of runs outgrows a word, a token or an integer. */
const EDGES = [1, CLAIM_WORDS, 2 ** 30 - 1, 2 ** 30, 2 ** 31, 2 ** 32, 2 ** 50];

test.each(EDGES)('run %i goes to whoever claims it first, and only once it is on offer', (serial) => {
  const { host, thread } = bothSides();
  expect(thread.claim(serial)).toBe(false);
  for (const [first, second] of [
    [host, thread],
    [thread, host],
  ]) {
    host.offer(serial);
    expect([first.claim(serial), second.claim(serial), first.claim(serial)]).toEqual([true, false, false]);
  }
});

test.each(EDGES)('a late claim of run %i does not take the run that has its word now', (serial) => {
  const { host, thread } = bothSides();
  host.offer(serial);
  host.claim(serial);
  host.offer(serial + CLAIM_WORDS);
  expect([thread.claim(serial), thread.claim(serial + CLAIM_WORDS)]).toEqual([false, true]);
});

test('in a backlog of full length, each run is won exactly once, in any order', () => {
  const attempts = fc.array(fc.tuple(fc.constantFrom('host', 'thread'), fc.nat(CLAIM_WORDS - 1)), { size: 'large' });
  fc.assert(
    fc.property(fc.constantFrom(...EDGES), attempts, (edge, picks) => {
      const sides = bothSides();
      const serials = Array.from({ length: CLAIM_WORDS }, (_, n) => Math.max(1, edge - 100) + n);
      const offered = new Set(serials);
      for (const serial of serials) sides.host.offer(serial);
      const agrees = (side, serial) => sides[side].claim(serial) === offered.delete(serial);
      return picks.every(([side, n]) => agrees(side, serials[n])) && serials.every((serial) => agrees('host', serial));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('the host reads which run the thread began last, whatever is on offer', () => {
  const { host, thread } = bothSides();
  expect(host.lastBegun).toBe(0);
  thread.lastBegun = 2 ** 50 + 1;
  for (const serial of [CLAIM_WORDS, CLAIM_WORDS + 1]) host.offer(serial);
  expect([host.lastBegun, thread.claim(CLAIM_WORDS)]).toEqual([2 ** 50 + 1, true]);
});
