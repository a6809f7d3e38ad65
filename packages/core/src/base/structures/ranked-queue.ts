import { Deque } from './deque.ts';
import { Heap } from './heap.ts';
import { goesBefore, type Ranked, UNQUEUED } from './ranked.ts';

// A position from 0 up is a slot of the heap, and one from `SORTED` down is a ticket of the deque.
const FIRST = -2;
const SORTED = -3;

function placeSorted(item: Ranked, ticket: number): void {
  item.position = SORTED - ticket;
}

const MOST_SAMPLES = 128;

function estimateBefore(item: Ranked, among: Pick<Heap<Ranked>, 'size' | 'sample'>): number {
  const samples = Math.min(among.size, MOST_SAMPLES);
  let [found, before] = [0, 0];
  for (let sample = 0; sample < samples; sample++) {
    const other = among.sample((sample + 0.5) / samples);
    if (other !== undefined) found++;
    if (other !== undefined && goesBefore(other, item)) before++;
  }
  return found && (before * among.size) / found;
}

/**
 * A priority queue that costs O(1) while items come in order, as nearly all do. Those go at an end of a sorted deque,
 * and only the others into a heap. The first item is in neither, since most queues never get a second.
 */
export class RankedQueue<T extends Ranked> {
  size = 0;
  first: T | undefined;
  #sorted: Deque<T> | undefined;
  #heap: Heap<T> | undefined;

  push(item: T): void {
    const { first } = this;
    this.size++;
    if (first !== undefined) this.#sorted ??= new Deque<T>(placeSorted);
    const sorted = this.#sorted as Deque<T>;
    if (first === undefined || goesBefore(item, first)) {
      if (first !== undefined) placeSorted(first, sorted.unshift(first));
      this.#lead(item);
    } else if (sorted.size === 0 || !goesBefore(item, sorted.last as T)) placeSorted(item, sorted.push(item));
    else if (goesBefore(item, sorted.first as T)) placeSorted(item, sorted.unshift(item));
    else {
      this.#heap ??= new Heap();
      this.#heap.push(item);
    }
  }

  remove(item: T): void {
    const { position } = item;
    this.size--;
    if (position >= 0) this.#leaveHeap(item);
    else if (position !== FIRST) this.#sorted?.remove(SORTED - position);
    else if (this.size === 0) this.first = undefined;
    else this.#lead(this.#takeSecond());
    item.position = UNQUEUED;
  }

  /** The last of the items that came in order. */
  get last(): T | undefined {
    return this.#sorted?.last ?? this.first;
  }

  /** Whether all have one rank, so that the first is the oldest. */
  get isUniform(): boolean {
    return this.size < 2 || (this.#heap === undefined && this.last?.rank === this.first?.rank);
  }

  /** Roughly how many go before the item. Where they have not come in order, that is told from a sample. */
  countBefore(item: T): number {
    if (item.position === FIRST) return 0;
    const sorted = this.#sorted as Deque<T>;
    if (this.#heap === undefined) return 1 + sorted.indexOf(SORTED - item.position);
    return Math.round(1 + estimateBefore(item, this.#heap) + estimateBefore(item, sorted));
  }

  /** In no promised order. The queue must not change meanwhile. */
  *[Symbol.iterator](): Generator<T> {
    if (this.first) yield this.first;
    if (this.#sorted) yield* this.#sorted;
    if (this.#heap) yield* this.#heap.items();
  }

  /** As the iterator, for a caller that wants them all. */
  copyTo(items: T[]): T[] {
    if (this.first) items.push(this.first);
    this.#sorted?.copyTo(items);
    for (const item of this.#heap?.items() ?? []) items.push(item);
    return items;
  }

  #lead(item: T): void {
    this.first = item;
    item.position = FIRST;
  }

  #takeSecond(): T {
    const sorted = this.#sorted as Deque<T>;
    const top = this.#heap?.top;
    if (top === undefined || (sorted.size > 0 && !goesBefore(top, sorted.first as T))) return sorted.shift() as T;
    this.#leaveHeap(top);
    return top;
  }

  #leaveHeap(item: T): void {
    const heap = this.#heap as Heap<T>;
    heap.remove(item);
    if (heap.size === 0) this.#heap = undefined;
  }
}
