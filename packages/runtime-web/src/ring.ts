// Posting a message costs a browser tens of microseconds, so small ones from a worker go through shared memory.

const SLOTS = 2 ** 15;
const MASK = SLOTS - 1;
/** Beyond this many slots, structured clone is as quick. */
const LONGEST_ENTRY = 512;

// The header. Both positions only grow, and wrap as 32-bit integers.
const WRITTEN = 0;
const READ = 1;
const WANTS_BELL = 2;
const HEADER_BYTES = 16;

// A value is its tag, and then its number, or its length and its items.
const CONSTANTS = [undefined, null, false, true];
const NUMBER = 4;
const STRING = 5;
const ARRAY = 6;
const OBJECT = 7;

export function createRing(): SharedArrayBuffer {
  const buffer = new SharedArrayBuffer(HEADER_BYTES + SLOTS * Float64Array.BYTES_PER_ELEMENT);
  new Int32Array(buffer)[WANTS_BELL] = 1;
  return buffer;
}

/** The worker's end. Each entry carries the number of messages that were posted before it, which keeps the order. */
export class RingWriter {
  readonly #header: Int32Array;
  readonly #slots: Float64Array;
  readonly #seen: object[] = [];
  #at = 0;
  #room = 0;

  constructor(buffer: SharedArrayBuffer) {
    this.#header = new Int32Array(buffer, 0, 3);
    this.#slots = new Float64Array(buffer, HEADER_BYTES);
  }

  /** False if there is no room, or if the value would not come back just as structured clone returns it. */
  write(value: unknown, posted: number): boolean {
    this.#at = Atomics.load(this.#header, WRITTEN);
    this.#room = Math.min(LONGEST_ENTRY, SLOTS - ((this.#at - Atomics.load(this.#header, READ)) | 0));
    const fits = this.#put(posted) && this.#putValue(value);
    while (this.#seen.length > 0) this.#seen.pop();
    if (fits) Atomics.store(this.#header, WRITTEN, this.#at);
    return fits;
  }

  /** Whether the reader has to be woken for what was just written. */
  takeBell(): boolean {
    return Atomics.exchange(this.#header, WANTS_BELL, 0) === 1;
  }

  #put(slot: number): boolean {
    if (this.#room-- <= 0) return false;
    this.#slots[this.#at++ & MASK] = slot;
    return true;
  }

  #putText(text: string): boolean {
    if (text.length >= this.#room) return false;
    this.#put(text.length);
    for (let index = 0; index < text.length; index++) this.#put(text.charCodeAt(index));
    return true;
  }

  #putValue(value: unknown): boolean {
    if (typeof value === 'number') return this.#put(NUMBER) && this.#put(value);
    if (typeof value === 'string') return this.#put(STRING) && this.#putText(value);
    if (typeof value === 'object' && value !== null) return this.#putObject(value);
    const tag = CONSTANTS.indexOf(value as boolean);
    return tag >= 0 && this.#put(tag);
  }

  #putObject(value: object): boolean {
    // An object that is reached twice has to arrive as one.
    if (this.#seen.includes(value)) return false;
    this.#seen.push(value);
    const isArray = Array.isArray(value);
    if (isArray ? value.length > this.#room : !isPlain(value)) return false;
    const keys = Object.keys(value);
    // Indexes are listed first and in order, so this finds holes and named fields alike.
    if (isArray && (keys.length !== value.length || (keys.length > 0 && keys.at(-1) !== `${keys.length - 1}`))) {
      return false;
    }
    if (!this.#put(isArray ? ARRAY : OBJECT) || !this.#put(keys.length)) return false;
    for (const key of keys) {
      // A getter must not run here and again in the clone. A key such as `__proto__` cannot be assigned.
      const field = Object.getOwnPropertyDescriptor(value, key);
      if (!field || !('value' in field) || (!isArray && key in Object.prototype)) return false;
      if (!(isArray || this.#putText(key)) || !this.#putValue(field.value)) return false;
    }
    return true;
  }
}

function isPlain(value: object): boolean {
  return Object.getPrototypeOf(value) === Object.prototype && {}.toString.call(value) === '[object Object]';
}

/** The host's end. */
export class RingReader {
  readonly #header: Int32Array;
  readonly #slots: Float64Array;
  #at = 0;

  constructor(buffer: SharedArrayBuffer) {
    this.#header = new Int32Array(buffer, 0, 3);
    this.#slots = new Float64Array(buffer, HEADER_BYTES);
  }

  /** The next entry, unless a posted message that has not been received comes before it. */
  read(received: number): unknown {
    if (this.#at === Atomics.load(this.#header, WRITTEN) || this.#slots[this.#at & MASK] !== received) return undefined;
    this.#at++;
    const value = this.#takeValue();
    this.#at |= 0;
    Atomics.store(this.#header, READ, this.#at);
    return value;
  }

  /** Delivers the entries that are there now, and asks for a bell at the next. `deliver` may itself `read`. */
  flush(received: number, deliver: (value: never) => void): void {
    Atomics.store(this.#header, WANTS_BELL, 1);
    const end = Atomics.load(this.#header, WRITTEN);
    while (((end - this.#at) | 0) > 0) {
      const value = this.read(received);
      if (value === undefined) return;
      deliver(value as never);
    }
  }

  #take(): number {
    return this.#slots[this.#at++ & MASK] as number;
  }

  #takeText(): string {
    const length = this.#take();
    const codes = [];
    while (codes.length < length) codes.push(this.#take());
    return String.fromCharCode(...codes);
  }

  #takeValue(): unknown {
    const tag = this.#take();
    if (tag === NUMBER) return this.#take();
    if (tag === STRING) return this.#takeText();
    if (tag < NUMBER) return CONSTANTS[tag];
    let left = this.#take();
    if (tag === ARRAY) {
      const items = [];
      while (left-- > 0) items.push(this.#takeValue());
      return items;
    }
    const fields: Record<string, unknown> = {};
    while (left-- > 0) fields[this.#takeText()] = this.#takeValue();
    return fields;
  }
}
