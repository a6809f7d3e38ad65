const LONGEST_DOUBLING_MS = 1000;
/** A ramp is over after this many doublings. */
const MOST_DOUBLINGS = 16;

/** Lets starts come back after a refusal one by one, and then ever faster, so that a second refusal meets few of them. */
export class Ramp {
  readonly #from: number;
  readonly #doublingMs: number;
  #starts = 0;

  /** A longer pause is a sign of a slower server. The whole limit is back within its window all the same. */
  constructor(from: number, pauseMs: number, limit: number, windowMs: number) {
    const doublings = Math.min(MOST_DOUBLINGS, Math.log2(limit + 2));
    this.#from = from;
    this.#doublingMs = Math.min(pauseMs / 4, LONGEST_DOUBLING_MS, windowMs / doublings);
  }

  get opensAt(): number {
    return this.#from + this.#doublingMs * Math.log2(this.#starts + 1);
  }

  isOver(time: number): boolean {
    return time >= this.#from + MOST_DOUBLINGS * this.#doublingMs;
  }

  noteStart(): void {
    this.#starts++;
  }
}
