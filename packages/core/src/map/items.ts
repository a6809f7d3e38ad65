import type { FyflowTask } from '../tasks/task.ts';

/** One input of a `map`, from its pull to its yield. */
export class Item {
  readonly payload: unknown;
  readonly index: number;
  readonly #onEnd: (item: Item) => void;
  /** Undefined if it was refused. */
  task: FyflowTask | undefined;
  refusal: unknown;
  hasEnded = false;
  previous: Item | undefined;
  next: Item | undefined;

  constructor(payload: unknown, index: number, onEnd: (item: Item) => void) {
    this.payload = payload;
    this.index = index;
    this.#onEnd = onEnd;
  }

  get hasSucceeded(): boolean {
    return this.task?.state === 'done';
  }

  get reason(): unknown {
    return this.task ? this.task.cause : this.refusal;
  }

  onTaskEnd(): void {
    this.hasEnded = true;
    this.#onEnd(this);
  }
}

/** The items of a `map` in the order that they will be yielded. */
export class ItemList {
  first: Item | undefined;
  size = 0;
  #last: Item | undefined;
  /** The last item that `promote` moved. */
  #promoted: Item | undefined;

  push(item: Item): void {
    this.#insertAfter(this.#last, item);
  }

  /** Moves an item in front of all that have not been promoted. */
  promote(item: Item): void {
    this.remove(item);
    this.#insertAfter(this.#promoted, item);
    this.#promoted = item;
  }

  remove(item: Item): void {
    const { previous, next } = item;
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
    if (this.#promoted === item) this.#promoted = previous;
    item.previous = item.next = undefined;
    this.size--;
  }

  /** Removes and returns every item after this one, or all of them. */
  cutAfter(kept: Item | undefined): Item[] {
    const cut: Item[] = [];
    for (let item = kept ? kept.next : this.first; item; item = item.next) cut.push(item);
    for (const item of cut) this.remove(item);
    return cut;
  }

  #insertAfter(previous: Item | undefined, item: Item): void {
    const next = previous ? previous.next : this.first;
    item.previous = previous;
    item.next = next;
    if (previous) previous.next = item;
    else this.first = item;
    if (next) next.previous = item;
    else this.#last = item;
    this.size++;
  }
}
