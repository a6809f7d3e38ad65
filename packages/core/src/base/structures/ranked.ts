/** An item that knows its own place in a `RankedQueue`, so that it can leave without a search. */
export interface Ranked {
  /** Higher goes first. Neither this nor `order` may change while the item is queued. */
  rank: number;
  /** Lower goes first, among equal ranks. */
  order: number;
  /** `UNQUEUED`, or else the queue's own business. */
  position: number;
}

export const UNQUEUED = -1;

export function goesBefore(a: Omit<Ranked, 'position'>, b: Omit<Ranked, 'position'>): boolean {
  return a.rank > b.rank || (a.rank === b.rank && a.order < b.order);
}
