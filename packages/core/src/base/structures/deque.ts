/** Tickets count round at this, so that they stay small integers. */
const TICKETS = 2 ** 29 - 1;
const LEAST_CAPACITY = 4;
/** A smaller array is kept when it empties, or each burst would grow it anew. */
const MOST_KEPT = 4096;
const SPARE_HOLES = 64;

/**
 * A queue with two ends, which any item can leave by its ticket. An array and not a linked list, because the garbage
 * collector copies a long list one link at a time, on one core.
 */
export class Deque<T> {
  size = 0;
  /** A ring whose length is a power of two. A ticket, wrapped to that, is its item's index. */
  #items = new Array<T | undefined>(LEAST_CAPACITY);
  #firstTicket = 0;
  /** From the first item to the last, with the holes between them. */
  #span = 0;
  readonly #onMove: ((item: T, ticket: number) => void) | undefined;

  /** `onMove` is told of new tickets when holes are closed, which only `remove` can make. */
  constructor(onMove?: (item: T, ticket: number) => void) {
    this.#onMove = onMove;
  }

  get first(): T | undefined {
    return this.#at(this.#firstTicket);
  }

  get last(): T | undefined {
    return this.#at(this.#firstTicket + this.#span - 1);
  }

  /** How many items are before this ticket, if the holes are spread evenly. */
  indexOf(ticket: number): number {
    return Math.round((((ticket - this.#firstTicket) & TICKETS) * this.size) / this.#span);
  }

  /** The item, if any, this far through the deque. `part` is from 0 to 1. */
  sample(part: number): T | undefined {
    return this.#at(this.#firstTicket + Math.floor(part * this.#span));
  }

  /** Returns the item's ticket. */
  push(item: T): number {
    this.#makeRoom();
    return this.#put((this.#firstTicket + this.#span - 1) & TICKETS, item);
  }

  /** Returns the item's ticket. */
  unshift(item: T): number {
    this.#makeRoom();
    this.#firstTicket = (this.#firstTicket - 1) & TICKETS;
    return this.#put(this.#firstTicket, item);
  }

  shift(): T | undefined {
    const { first } = this;
    if (first !== undefined) this.remove(this.#firstTicket);
    return first;
  }

  pop(): T | undefined {
    const { last } = this;
    if (last !== undefined) this.remove(this.#firstTicket + this.#span - 1);
    return last;
  }

  remove(ticket: number): void {
    this.#put(ticket, undefined);
    if (--this.size === 0) this.#clear();
    else if (ticket === this.#firstTicket) {
      do {
        this.#firstTicket = (this.#firstTicket + 1) & TICKETS;
        this.#span--;
      } while (this.first === undefined);
    } else while (this.last === undefined) this.#span--;
    if (this.#span > 2 * this.size + SPARE_HOLES) this.#closeHoles();
  }

  /** From first to last. The deque must not change meanwhile. */
  *[Symbol.iterator](): Generator<T> {
    for (let offset = 0; offset < this.#span; offset++) {
      const item = this.#at(this.#firstTicket + offset);
      if (item !== undefined) yield item;
    }
  }

  /** Several times as quick as the iterator. */
  copyTo(items: T[]): void {
    for (let offset = 0; offset < this.#span; offset++) {
      const item = this.#at(this.#firstTicket + offset);
      if (item !== undefined) items.push(item);
    }
  }

  #at(ticket: number): T | undefined {
    return this.#items[ticket & (this.#items.length - 1)];
  }

  #put(ticket: number, item: T | undefined): number {
    this.#items[ticket & (this.#items.length - 1)] = item;
    return ticket;
  }

  #makeRoom(): void {
    if (this.#span === this.#items.length) this.#resize(2 * this.#span);
    this.#span++;
    this.size++;
  }

  #resize(length: number): void {
    const items = new Array<T | undefined>(length);
    const end = this.#firstTicket + this.#span;
    for (let ticket = this.#firstTicket; ticket < end; ticket++) items[ticket & (length - 1)] = this.#at(ticket);
    this.#items = items;
  }

  #clear(): void {
    this.#span = 0;
    if (this.#items.length > MOST_KEPT) this.#items = new Array(LEAST_CAPACITY);
  }

  #closeHoles(): void {
    const items = [...this];
    this.#items = new Array(LEAST_CAPACITY);
    this.size = this.#span = 0;
    for (const item of items) {
      const ticket = this.push(item);
      this.#onMove?.(item, ticket);
    }
  }
}
