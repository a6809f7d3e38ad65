/** How long a resource is usually held. It is the shorter of the last two runs, so one long run does not count. */
export class RunLengths {
  #last = 0;
  #previous = Infinity;

  get typicalMs(): number {
    return Math.min(this.#last, this.#previous);
  }

  note(ms: number): void {
    this.#previous = this.#last;
    this.#last = ms;
  }
}
