// Records of plain data in shared memory, from one writer to one reader. What is published survives a crash.
import { LONGEST_RECORD } from './plain-format.ts';
import { PlainReader } from './plain-reader.ts';
import { PlainWriter } from './plain-writer.ts';

/** How soon the reader will see a record without being woken: never, in a while, or at once. */
export type Attention = typeof ASLEEP | typeof COMING | typeof POLLING;
export const ASLEEP = 0;
export const COMING = 1;
export const POLLING = 2;

// Each side's words are on a cache line of their own.
const WRITTEN = 0;
const POSTED = 1;
const READ = 16;
const ATTENTION = 17;

const START = 128;
const BYTES = 256 * 1024;
const CAPACITY = BYTES - START;
/** Each record begins with how many messages went by the port before it, which keeps the two ways in one order. */
const STAMP_BYTES = 4;
const LONGEST_ENTRY = STAMP_BYTES + LONGEST_RECORD;

export function createRing(): SharedArrayBuffer {
  const buffer = new SharedArrayBuffer(BYTES);
  const words = new Int32Array(buffer);
  words[WRITTEN] = words[READ] = START;
  return buffer;
}

/** Both sides go back to the start once a record might not fit before the end. */
function wrap(offset: number): number {
  return offset + LONGEST_ENTRY > BYTES ? START : offset;
}

/** A record and the gap before a wrap must both fit, as equal offsets mean empty. */
function hasRoom(written: number, read: number): boolean {
  return (written - read + CAPACITY) % CAPACITY < CAPACITY - 2 * LONGEST_ENTRY;
}

export class RingWriter {
  readonly #words: Int32Array;
  readonly #view: DataView;
  readonly #writer: PlainWriter;
  #written = START;
  #published = START;
  /** As far as the reader had got at the last look. */
  #read = START;
  #posted = 0;

  constructor(buffer: SharedArrayBuffer) {
    this.#words = new Int32Array(buffer);
    this.#view = new DataView(buffer);
    this.#writer = new PlainWriter(buffer);
  }

  get attention(): Attention {
    return Atomics.load(this.#words, ATTENTION) as Attention;
  }

  /** False if the values are not small and plain, or the ring is full. */
  append(values: readonly unknown[]): boolean {
    const at = this.#written;
    if (!hasRoom(at, this.#read)) this.#read = Atomics.load(this.#words, READ);
    if (!hasRoom(at, this.#read) || !this.#writer.writeAt(at + STAMP_BYTES, values)) return false;
    this.#view.setInt32(at, this.#posted, true);
    this.#written = wrap(this.#writer.offset);
    return true;
  }

  /** Shows the reader what was appended. Returns whether there was anything. */
  publish(): boolean {
    if (this.#published === this.#written) return false;
    this.#published = this.#written;
    Atomics.store(this.#words, WRITTEN, this.#written);
    return true;
  }

  /** Marks a sleeping reader as coming, and returns whether it slept. If so, the caller owes it a message on the port. */
  rouse(): boolean {
    return Atomics.compareExchange(this.#words, ATTENTION, ASLEEP, COMING) === ASLEEP;
  }

  notePortMessage(): void {
    this.#posted = (this.#posted + 1) | 0;
    Atomics.store(this.#words, POSTED, this.#posted);
  }
}

export class RingReader {
  readonly #words: Int32Array;
  readonly #reader = new PlainReader();
  #read = START;
  #written = START;
  #received = 0;

  constructor(buffer: SharedArrayBuffer) {
    this.#words = new Int32Array(buffer);
    this.#reader.view = new DataView(buffer);
  }

  /** After lowering it, look once more. */
  set attention(attention: Attention) {
    Atomics.store(this.#words, ATTENTION, attention);
  }

  /** Whether the writer has posted a message that has not been noted here. */
  get isPortAhead(): boolean {
    return ((Atomics.load(this.#words, POSTED) - this.#received) | 0) > 0;
  }

  /** Lets `next` go as far as the writer has published by now. Returns whether that is any further. */
  look(): boolean {
    this.#written = Atomics.load(this.#words, WRITTEN);
    return this.#written !== this.#read;
  }

  /** Undefined also while a message on the port comes first. */
  next(): unknown[] | undefined {
    const reader = this.#reader;
    if (this.#read === this.#written || reader.view.getInt32(this.#read, true) !== this.#received) {
      Atomics.store(this.#words, READ, this.#read);
      return undefined;
    }
    reader.offset = this.#read + STAMP_BYTES;
    const values = reader.read();
    this.#read = wrap(reader.offset);
    return values;
  }

  notePortMessage(): void {
    this.#received = (this.#received + 1) | 0;
  }
}
