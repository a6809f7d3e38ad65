import { Heap } from './heap.ts';
import { goesBefore, IN_LIST, type Ranked, UNQUEUED } from './ranked.ts';

/**
 * A priority queue that costs O(1) while items come in order, as nearly all do.
 * Those go at an end of a sorted linked list; only the others go into a heap.
 */
export class RankedQueue<T extends Ranked<T>> {
  size = 0;
  #head: T | undefined;
  #tail: T | undefined;
  #heap: Heap<T> | undefined;

  get first(): T | undefined {
    const head = this.#head;
    const top = this.#heap?.top;
    return top !== undefined && (head === undefined || goesBefore(top, head)) ? top : head;
  }

  push(item: T): void {
    this.size++;
    if (this.#tail === undefined || !goesBefore(item, this.#tail)) this.#link(item, this.#tail, undefined);
    else if (goesBefore(item, this.#head as T)) this.#link(item, undefined, this.#head);
    else {
      this.#heap ??= new Heap();
      this.#heap.push(item);
    }
  }

  remove(item: T): void {
    this.size--;
    if (item.position === IN_LIST) {
      const { previous, next } = item;
      if (previous === undefined) this.#head = next;
      else previous.next = next;
      if (next === undefined) this.#tail = previous;
      else next.previous = previous;
      item.previous = item.next = undefined;
    } else {
      const heap = this.#heap as Heap<T>;
      heap.remove(item);
      if (heap.size === 0) this.#heap = undefined;
    }
    item.position = UNQUEUED;
  }

  /** In no promised order. The queue must not change meanwhile. */
  *[Symbol.iterator](): Generator<T> {
    for (let item = this.#head; item !== undefined; item = item.next) yield item;
    if (this.#heap) yield* this.#heap.items();
  }

  #link(item: T, previous: T | undefined, next: T | undefined): void {
    item.position = IN_LIST;
    item.previous = previous;
    item.next = next;
    if (previous === undefined) this.#head = item;
    else previous.next = item;
    if (next === undefined) this.#tail = item;
    else next.previous = item;
  }
}
