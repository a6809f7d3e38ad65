/** Keeps the few items with the highest scores, highest first, out of very many. */
export class Top<Item> {
  readonly items: Item[] = [];
  /** No item with this score or less gets in. */
  floor = -Infinity;
  readonly #scores: number[] = [];
  readonly #size: number;

  constructor(size: number) {
    this.#size = size;
  }

  add(item: Item, score: number): void {
    if (score <= this.floor) return;
    const scores = this.#scores;
    const at = scores.findLastIndex((other) => other >= score) + 1;
    scores.splice(at, 0, score);
    this.items.splice(at, 0, item);
    if (scores.length < this.#size) return;
    scores.length = this.items.length = this.#size;
    this.floor = scores[this.#size - 1] as number;
  }
}

/** Ids and keys are users' text, of any length. */
export function shorten(text: string): string {
  return text.length > 200 ? `${text.slice(0, 199)}…` : text;
}
