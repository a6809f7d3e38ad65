import { LONGEST_RECORD, PlainReader, PlainWriter } from '@fyflow/core/guest';
import { deserialize, serialize } from './values.ts';

// A frame is the length of its body, a byte that says how that is encoded, and the body.
const LENGTH_BYTES = 6;
const HEAD_BYTES = LENGTH_BYTES + 1;
const CLONED = 0;
const PLAIN = 1;

/** Turns messages into what goes down one pipe. Its frames have to be read in order, by one `FrameReader`. */
export class FrameWriter {
  readonly #record = new Uint8Array(LONGEST_RECORD);
  readonly #plain = new PlainWriter(this.#record.buffer);

  /** Throws if the message cannot be cloned. */
  frame(message: readonly unknown[], transfer?: readonly object[]): Buffer {
    const isPlain = transfer === undefined && this.#plain.writeAt(0, message);
    const body = isPlain ? this.#record.subarray(0, this.#plain.offset) : serialize(message, transfer);
    const frame = Buffer.allocUnsafe(HEAD_BYTES + body.length);
    frame.writeUIntLE(body.length, 0, LENGTH_BYTES);
    frame[LENGTH_BYTES] = isPlain ? PLAIN : CLONED;
    frame.set(body, HEAD_BYTES);
    return frame;
  }
}

/** Finds the messages in what a pipe delivers. One that its writer did not live to finish is never given out. */
export class FrameReader<Message> {
  readonly #plain = new PlainReader();
  #chunks: Buffer[] = [];
  #size = 0;
  /** The size below which there is no whole frame, so that a large one is joined once and not at every chunk. */
  #needed = HEAD_BYTES;

  add(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
  }

  /** The next whole message. Throws, and moves on, if it cannot be read. */
  next(): Message | undefined {
    if (this.#size < this.#needed) return undefined;
    const bytes = this.#chunks.length === 1 ? (this.#chunks[0] as Buffer) : Buffer.concat(this.#chunks);
    const end = HEAD_BYTES + bytes.readUIntLE(0, LENGTH_BYTES);
    const isWhole = end <= bytes.length;
    const rest = isWhole ? bytes.subarray(end) : bytes;
    this.#chunks = rest.length > 0 ? [rest] : [];
    this.#size = rest.length;
    this.#needed = isWhole ? HEAD_BYTES : end;
    if (!isWhole) return undefined;
    if (bytes[LENGTH_BYTES] === CLONED) return deserialize(bytes.subarray(HEAD_BYTES, end)) as Message;
    this.#plain.view = new DataView(bytes.buffer, bytes.byteOffset, end);
    this.#plain.offset = HEAD_BYTES;
    return this.#plain.read() as Message;
  }
}
