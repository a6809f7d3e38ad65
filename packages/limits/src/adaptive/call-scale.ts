/** It is judged over about this many calls, and not before the first few. */
const MEMORY = 128;
const LEAST_CALLS = 4;

type Sample = [counted: number, started: number, calls: number];

/** How much a server counts for each unit of cost that is started here. Other clients and a wrong estimate both set it apart from 1. */
export class CallScale {
  #sums: Sample = [0, 0, 0];
  /** A report comes before the refusal that it belongs to, so the last is not counted yet. */
  #last: Sample | undefined;

  get value(): number {
    const [counted, started, calls] = this.#sums;
    return calls >= LEAST_CALLS && counted > 0 && started > 0 ? counted / started : 1;
  }

  add(...sample: Sample): void {
    const [counted, started, calls] = this.#last ?? [0, 0, 0];
    const kept = MEMORY / (MEMORY + calls);
    this.#sums = [kept * this.#sums[0] + counted, kept * this.#sums[1] + started, this.#sums[2] + calls];
    this.#last = sample;
  }

  takeBackLast(): void {
    this.#last = undefined;
  }
}
