/**
 * One word that the threads of a pool share. A run that changes what its groups allow sets its thread's bit, and no
 * thread claims a run until the host has heard of that: their permits were lent on the old terms.
 */
export class Halts {
  readonly #recallAll: () => void;
  #word: Int32Array<SharedArrayBuffer> | undefined;
  #takenBits = 0;

  constructor(recallAll: () => void) {
    this.#recallAll = recallAll;
  }

  /** For a thread that shares memory. Beyond 32 they share bits, and one may then end another's halt early. */
  join(): Halt {
    this.#word ??= new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const bit = ~this.#takenBits & (this.#takenBits + 1) || 1;
    this.#takenBits |= bit;
    return { word: this.#word, bit };
  }

  leave({ bit }: Halt): void {
    this.#takenBits &= ~bit;
  }

  end({ word, bit }: Halt): void {
    // First, as the threads have passed over what they were sent meanwhile.
    this.#recallAll();
    Atomics.and(word, 0, ~bit);
  }
}

/** One thread's part in its pool's halts. */
export interface Halt {
  readonly word: Int32Array;
  readonly bit: number;
}
