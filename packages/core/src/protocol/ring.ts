// A thread's messages by way of shared memory, for as long as the host is coming to look anyway. Each record says how
// many messages went by the port before it, which keeps the two ways in one order. What is written survives a crash.
import type { GuestPort, Outbox } from './connection.ts';
import { type GuestMessage, WAKE } from './messages.ts';
import { LONGEST_RECORD, PlainReader, PlainWriter } from './plain-codec.ts';

const WRITTEN = 0;
/** The host's two words are on a cache line of their own. */
const READ = 16;
const IS_WATCHED = 17;
const START = 128;
const BYTES = 256 * 1024;
const STAMP_BYTES = 4;

/** Both sides go back to the start once a record might not fit before the end. */
function wrap(offset: number): number {
  return offset + STAMP_BYTES + LONGEST_RECORD > BYTES ? START : offset;
}

/** The thread's end. */
export class RingWriter implements Outbox {
  readonly #port: GuestPort;
  readonly #words: Int32Array;
  readonly #view: DataView;
  readonly #writer: PlainWriter;
  #written = START;
  #posted = 0;

  constructor(buffer: SharedArrayBuffer, port: GuestPort) {
    this.#port = port;
    this.#words = new Int32Array(buffer);
    this.#view = new DataView(buffer);
    this.#writer = new PlainWriter(buffer);
  }

  post(message: GuestMessage, transfer?: readonly object[]): void {
    // The host resets this each time that it has looked, so it has to be set before the message can arrive.
    const wasWatched = Atomics.exchange(this.#words, IS_WATCHED, 1);
    try {
      this.#port.post(message, transfer);
    } catch (error) {
      if (!wasWatched) this.post([WAKE]);
      throw error;
    }
    this.#posted = (this.#posted + 1) | 0;
  }

  write(message: GuestMessage): void {
    const at = this.#written;
    const read = Atomics.load(this.#words, READ);
    // Equal offsets mean empty, so the writer must never land on the reader.
    const hasRoom =
      read > at
        ? read - at > STAMP_BYTES + LONGEST_RECORD
        : read !== START || wrap(at + STAMP_BYTES + LONGEST_RECORD) !== START;
    if (!hasRoom || this.#words[IS_WATCHED] === 0 || !this.#writer.writeAt(at + STAMP_BYTES, message)) {
      this.post(message);
      return;
    }
    this.#view.setInt32(at, this.#posted, true);
    this.#written = wrap(this.#writer.offset);
    Atomics.store(this.#words, WRITTEN, this.#written);
    if (Atomics.load(this.#words, IS_WATCHED) === 0) this.post([WAKE]);
  }
}

/** The host's end. */
export class RingReader {
  readonly buffer = new SharedArrayBuffer(BYTES);
  readonly #words = new Int32Array(this.buffer);
  readonly #reader = new PlainReader();
  #read = START;
  #written = START;
  #received = 0;

  constructor() {
    this.#reader.view = new DataView(this.buffer);
    this.#words[WRITTEN] = this.#words[READ] = START;
  }

  /** Lets `next` go as far as the thread has written by now. Returns whether that is any further. */
  look(): boolean {
    this.#written = Atomics.load(this.#words, WRITTEN);
    return this.#written !== this.#read;
  }

  /** Undefined also while a message on the port comes first. */
  next(): GuestMessage | undefined {
    const reader = this.#reader;
    if (this.#read === this.#written || reader.view.getInt32(this.#read, true) !== this.#received) {
      Atomics.store(this.#words, READ, this.#read);
      return undefined;
    }
    reader.offset = this.#read + STAMP_BYTES;
    const message = reader.read() as GuestMessage;
    this.#read = wrap(reader.offset);
    return message;
  }

  notePortMessage(): void {
    this.#received = (this.#received + 1) | 0;
  }

  /** From now on the thread has to wake the host. Look once more afterwards. */
  stopWatching(): void {
    Atomics.store(this.#words, IS_WATCHED, 0);
  }
}
