import type { Ranked } from './ranked.ts';

/** Four children a node: half the depth of a binary heap, and siblings share a cache line. */
const ARITY = 4;

/** A heap of ranked items, any of which can be removed. */
export class Heap<T extends Ranked<T>> {
  readonly items: T[] = [];
  /** The rank and order of each item, side by side, so that a comparison never loads an item. */
  readonly #keys: number[] = [];

  push(item: T): void {
    this.items.push(item);
    this.#keys.push(item.rank, item.order);
    this.#settle(item, this.items.length - 1, item.rank, item.order);
  }

  remove(item: T): void {
    const last = this.items.pop() as T;
    const order = this.#keys.pop() as number;
    const rank = this.#keys.pop() as number;
    if (last !== item) this.#settle(last, item.position, rank, order);
  }

  /** Moves the hole at `index` up or down to where the item belongs, and puts it there. */
  #settle(item: T, index: number, rank: number, order: number): void {
    const keys = this.#keys;
    const size = this.items.length;
    while (index > 0) {
      const parent = (index - 1) >> 2;
      if (this.#leads(parent, rank, order)) break;
      index = this.#move(parent, index);
    }
    for (let first = index * ARITY + 1; first < size; first = index * ARITY + 1) {
      let best = first;
      for (let child = first + 1; child < first + ARITY && child < size; child++) {
        if (this.#leads(child, keys[2 * best] as number, keys[2 * best + 1] as number)) best = child;
      }
      if (!this.#leads(best, rank, order)) break;
      index = this.#move(best, index);
    }
    this.#put(item, index, rank, order);
  }

  #leads(index: number, rank: number, order: number): boolean {
    const own = this.#keys[2 * index] as number;
    return own > rank || (own === rank && (this.#keys[2 * index + 1] as number) < order);
  }

  #move(from: number, to: number): number {
    this.#put(this.items[from] as T, to, this.#keys[2 * from] as number, this.#keys[2 * from + 1] as number);
    return from;
  }

  #put(item: T, index: number, rank: number, order: number): void {
    item.position = index;
    this.items[index] = item;
    this.#keys[2 * index] = rank;
    this.#keys[2 * index + 1] = order;
  }
}
