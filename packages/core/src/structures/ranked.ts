/** An item that knows its own place in a `RankedQueue`, so that it can leave without a search. */
export interface Ranked<Self> {
  /** Higher goes first. Neither this nor `order` may change while the item is queued. */
  rank: number;
  /** Lower goes first, among equal ranks. */
  order: number;
  previous: Self | undefined;
  next: Self | undefined;
  /** A slot of the heap, `IN_LIST` or `UNQUEUED`. */
  position: number;
}

export const UNQUEUED = -1;
export const IN_LIST = -2;

type Standing = Pick<Ranked<unknown>, 'rank' | 'order'>;

export function goesBefore(a: Standing, b: Standing): boolean {
  return a.rank > b.rank || (a.rank === b.rank && a.order < b.order);
}
