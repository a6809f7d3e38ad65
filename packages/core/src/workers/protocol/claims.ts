/** Runs whose numbers are this far apart share a word, so a backlog may not span more. */
export const CLAIM_WORDS = 4096;

const HEADER_BYTES = Float64Array.BYTES_PER_ELEMENT;
/** The index of one more word, which is set once the thread is being killed. */
const KILLED = CLAIM_WORDS;
/** And of one with the token of a run that has changed what its groups allow. */
const HALTED = CLAIM_WORDS + 1;

/**
 * Shared memory in which a host and a thread settle who gets each run that was sent ahead. A word holds the run's
 * token while it is on offer, and whoever clears it first has the run.
 */
export class Claims {
  readonly buffer: SharedArrayBuffer;
  readonly #lastBegun: Float64Array;
  readonly #words: Int32Array;

  constructor(buffer = new SharedArrayBuffer(HEADER_BYTES + (CLAIM_WORDS + 2) * Int32Array.BYTES_PER_ELEMENT)) {
    this.buffer = buffer;
    this.#lastBegun = new Float64Array(buffer, 0, 1);
    this.#words = new Int32Array(buffer, HEADER_BYTES);
  }

  /** The last run that the thread began. The host reads it once the thread has died. */
  get lastBegun(): number {
    return this.#lastBegun[0] as number;
  }

  set lastBegun(serial: number) {
    this.#lastBegun[0] = serial;
  }

  /** A killed thread may live on for seconds. It begins nothing then, as the host gives its runs to others. */
  get isKilled(): boolean {
    return Atomics.load(this.#words, KILLED) === 1;
  }

  noteKill(): void {
    Atomics.store(this.#words, KILLED, 1);
  }

  /** The token of the run that has halted the pool, or 0. */
  get #halter(): number {
    return Atomics.load(this.#words, HALTED);
  }

  get isHalted(): boolean {
    return this.#halter !== 0;
  }

  haltFor(serial: number): void {
    Atomics.store(this.#words, HALTED, tokenOf(serial));
  }

  isHaltedFor(serial: number): boolean {
    return this.#halter === tokenOf(serial);
  }

  endHalt(): void {
    Atomics.store(this.#words, HALTED, 0);
  }

  offer(serial: number): void {
    Atomics.store(this.#words, serial % CLAIM_WORDS, tokenOf(serial));
  }

  claim(serial: number): boolean {
    const token = tokenOf(serial);
    return Atomics.compareExchange(this.#words, serial % CLAIM_WORDS, token, 0) === token;
  }
}

/** Never 0, and never that of a run which lately had the same word. */
function tokenOf(serial: number): number {
  return (serial % 2 ** 30) + 1;
}
