const never = () => new Promise(() => {});

const DEATHS = {
  exits: () => process.exit(1),
  throws: () =>
    setTimeout(() => {
      throw new Error('thrown from a timer');
    }),
  rejects: () => Promise.reject(new Error('left unhandled')),
};

/** Keeps its own books in shared memory, where they outlive its thread. */
export default class ChaosWorker {
  #books;
  /** Tasks that have ended here, and whose results may not have left yet. */
  #ended = [];

  constructor(books) {
    this.#books = books;
  }

  run({ index, does }) {
    const { starts, published, reruns, isAlone } = this.#books;
    // With one slot, a result is published before the next task begins.
    if (isAlone) this.#notePublished();
    if (Atomics.load(published, index)) Atomics.add(reruns, 0, 1);
    const isFirstRun = Atomics.add(starts, index, 1) === 0;

    if (does in DEATHS && isFirstRun) {
      DEATHS[does]();
      return never();
    }
    if (does === 'spins') for (;;);
    if (does === 'hangs') return never();
    return does === 'yields' ? new Promise(setImmediate).then(() => this.#end(index)) : this.#end(index);
  }

  #end(index) {
    if (this.#ended.push(index) === 1 && !this.#books.isAlone) setImmediate(() => this.#notePublished());
    return { index };
  }

  #notePublished() {
    for (const index of this.#ended.splice(0)) Atomics.store(this.#books.published, index, 1);
  }
}
