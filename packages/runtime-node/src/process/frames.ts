import { deserialize, serialize } from './values.ts';

const LENGTH_BYTES = 6;

/** A message as it goes down a pipe: its length, then its bytes. Throws if it cannot be cloned. */
export function toFrame(message: unknown, transfer?: readonly object[]): Buffer {
  const body = serialize(message, transfer);
  const frame = Buffer.allocUnsafe(LENGTH_BYTES + body.length);
  frame.writeUIntLE(body.length, 0, LENGTH_BYTES);
  body.copy(frame, LENGTH_BYTES);
  return frame;
}

/** Finds the messages in what a pipe delivers. One that its writer did not live to finish is never given out. */
export class FrameReader<Message> {
  #chunks: Buffer[] = [];
  #size = 0;
  /** The size below which there is no whole frame, so that a large one is joined once and not at every chunk. */
  #needed = LENGTH_BYTES;

  add(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
  }

  /** The next whole message. Throws, and moves on, if it cannot be read. */
  next(): Message | undefined {
    if (this.#size < this.#needed) return undefined;
    const bytes = this.#chunks.length === 1 ? (this.#chunks[0] as Buffer) : Buffer.concat(this.#chunks);
    const end = LENGTH_BYTES + bytes.readUIntLE(0, LENGTH_BYTES);
    const isWhole = end <= bytes.length;
    const rest = isWhole ? bytes.subarray(end) : bytes;
    this.#chunks = rest.length > 0 ? [rest] : [];
    this.#size = rest.length;
    this.#needed = isWhole ? LENGTH_BYTES : end;
    return isWhole ? (deserialize(bytes.subarray(LENGTH_BYTES, end)) as Message) : undefined;
  }
}
