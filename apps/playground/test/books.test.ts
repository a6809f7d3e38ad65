import { expect, test } from 'vitest';
import { Books } from '../src/web/failure/books.ts';

test('a call is lost if the scheduler drops it unsettled, and not while its outcome is on the way', async () => {
  let inHand = 2;
  const books = new Books(() => inHand);
  books.enter(new Promise(() => {}));
  books.enter(Promise.reject(new Error('crashed')).finally(() => {}));
  inHand = 1;
  await books.update();
  expect(books.balance).toEqual({ submitted: 2, resolved: 0, rejected: 1, 'in hand': 1, lost: 0 });

  inHand = 0;
  await books.update();
  expect(books.balance.lost).toBe(1);
});
