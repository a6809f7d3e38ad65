import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Heap } from '../../src/base/structures/heap.ts';
import { UNQUEUED } from '../../src/base/structures/ranked.ts';
import { RankedQueue } from '../../src/base/structures/ranked-queue.ts';

const itemOf = (rank: number, order: number) => ({ rank, order, position: UNQUEUED });
const sorted = (items) => [...items].sort((a, b) => (a.rank === b.rank ? a.order - b.order : a.rank > b.rank ? -1 : 1));
const orders = (items) => items.map(({ order }) => order);

const ranks = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.constantFrom(Infinity, -Infinity, 0.5));
/** Items, and steps that each put one in or take it out. `first` takes out the first. */
const scripts = fc.tuple(
  fc.array(ranks, { minLength: 1, maxLength: 80, size: 'max' }),
  fc.array(fc.oneof({ arbitrary: fc.nat(), weight: 5 }, { arbitrary: fc.constant('first'), weight: 1 }), {
    maxLength: 300,
    size: 'max',
  }),
);

describe.each([
  ['RankedQueue', () => new RankedQueue(), (queue) => queue.first, (queue) => [...queue]],
  ['Heap', () => new Heap(), (heap) => heap.top, (heap) => heap.items()],
])('%s', (_, create, firstOf, itemsOf) => {
  function drain(queue) {
    const items = [];
    for (let item = firstOf(queue); item; item = firstOf(queue)) {
      queue.remove(item);
      items.push(item);
    }
    return items;
  }

  test('gives the highest rank first, and the lowest order within a rank', () => {
    const queue = create();
    for (const item of [itemOf(0, 4), itemOf(0, 1), itemOf(5, 9), itemOf(-1, 0), itemOf(0, 2)]) queue.push(item);
    expect(orders(drain(queue))).toEqual([9, 1, 2, 4, 0]);
  });

  test('agrees with a sorted array while items come, go and come back', () => {
    fc.assert(
      fc.property(scripts, ([allRanks, steps]) => {
        const [queue, items, held] = [create(), allRanks.map(itemOf), new Set()];
        for (const step of steps) {
          const item = step === 'first' ? (firstOf(queue) ?? items[0]) : items[step % items.length];
          if (held.delete(item)) queue.remove(item);
          else {
            held.add(item);
            queue.push(item);
          }
          if (firstOf(queue) !== sorted(held)[0]) return false;
        }
        expect(orders(sorted(itemsOf(queue)))).toEqual(orders(sorted(held)));
        expect(orders(drain(queue))).toEqual(orders(sorted(held)));
      }),
      { seed: 1 },
    );
  });
});

test('a RankedQueue counts its items, and one that left is as it was before', () => {
  const queue = new RankedQueue();
  const items = [0, 4, 8, 2, 6].map((order) => itemOf(0, order));
  for (const item of items) queue.push(item);
  for (const [index, item] of [items[1], items[3], items[2], items[0], items[4]].entries()) {
    expect(queue.size).toBe(5 - index);
    queue.remove(item);
    expect(item).toEqual(itemOf(0, item.order));
  }
  expect([queue.size, queue.first]).toEqual([0, undefined]);
});
