import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Deque } from '../../src/base/structures/deque.ts';

const place = (item, ticket: number) => {
  item.ticket = ticket;
};

test('agrees with an array while items come and go at both ends and in the middle', () => {
  const step = fc.tuple(fc.constantFrom('push', 'unshift', 'shift', 'pop', 'remove'), fc.nat(200), fc.nat());
  fc.assert(
    fc.property(fc.array(step, { minLength: 10 }), (steps) => {
      const deque = new Deque(place);
      const model = [];
      let made = 0;
      for (const [kind, times, pick] of steps) {
        for (let left = times; left > 0; left--) {
          if (kind === 'push' || kind === 'unshift') {
            const item = { n: made++ };
            place(item, deque[kind](item));
            model[kind](item);
          } else if (kind !== 'remove') {
            if (deque[kind]() !== model[kind]()) return false;
          } else if (model.length > 0) deque.remove(model.splice(pick % model.length, 1)[0].ticket);
          if (deque.size !== model.length || deque.first !== model[0] || deque.last !== model.at(-1)) return false;
        }
        expect([...deque].map(({ n }: any) => n)).toEqual(model.map(({ n }) => n));
      }
    }),
    { seed: 1 },
  );
});

test('a stream that passes an item which stays leaves no trail of holes', () => {
  const deque = new Deque(place);
  const add = (item) => {
    place(item, deque.push(item));
    return item;
  };
  const stayer = add({});
  let previous = add({});
  for (let n = 0; n < 10_000; n++) {
    const item = add({});
    deque.remove(previous.ticket);
    previous = item;
  }
  expect([...deque]).toEqual([stayer, previous]);
  expect(previous.ticket - stayer.ticket).toBeLessThan(100);
});
