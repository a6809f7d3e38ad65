/** Below this, a run's length is mostly the host's own noise. */
const SHORTEST_RUN_MS = 2;

/** The runs that have ended under one limit. Their lengths are kept as logarithms, so that a few long ones do not decide. */
export class Round {
  count = 0;
  #loads = 0;
  #sum = 0;
  #squares = 0;

  /** The mean cost that was under way when its runs began. */
  get load(): number {
    return this.#loads / this.count;
  }

  get level(): number {
    return this.#sum / this.count;
  }

  /** The standard error of `level`. */
  get error(): number {
    return Math.sqrt(Math.max(0, this.#squares / this.count - this.level ** 2) / (this.count - 1));
  }

  add(ms: number, load: number): void {
    const level = Math.log(Math.max(SHORTEST_RUN_MS, ms));
    this.count++;
    this.#loads += load;
    this.#sum += level;
    this.#squares += level ** 2;
  }

  /** Takes in another's runs, and counts its own as no more than `most`. */
  merge(other: Round, most: number): void {
    const kept = Math.min(1, most / this.count);
    this.count = kept * this.count + other.count;
    this.#loads = kept * this.#loads + other.#loads;
    this.#sum = kept * this.#sum + other.#sum;
    this.#squares = kept * this.#squares + other.#squares;
  }
}
