import { show } from '../../base/check.ts';
import { ignore } from '../../base/deferred.ts';
import { estimateBytes } from '../../base/estimate-bytes.ts';
import { Deque } from '../../base/structures/deque.ts';
import { now } from '../../base/time/clock.ts';
import { Slice } from '../../base/time/slice.ts';

/** How many values may be unread. It grows for a consumer that makes room quickly, and so keeps a thread streaming. */
const LEAST_AHEAD = 8;
const MOST_AHEAD = 1024;
const QUICK_MS = 5;
const MOST_BYTES_AHEAD = 4 * 2 ** 20;

/** Runs the generator of one attempt, a little ahead of its consumer. */
export class Producer {
  readonly #send: (value: unknown) => void;
  readonly #signal: AbortSignal;
  /** The size of each value that is unread. */
  readonly #sizes = new Deque<number>();
  readonly #slice = new Slice(() => this.#wake());
  #bytes = 0;
  #window = LEAST_AHEAD;
  #fullSince: number | undefined;
  #wake: () => void = ignore;

  constructor(send: (value: unknown) => void, signal: AbortSignal) {
    this.#send = send;
    this.#signal = signal;
  }

  /** `outcome` is what the task's function has returned. */
  async run(outcome: unknown): Promise<void> {
    const signal = this.#signal;
    const source = valuesOf(await outcome, signal);
    signal.addEventListener('abort', () => this.#wake());
    try {
      for await (const value of source) {
        if (signal.aborted) break;
        const bytes = estimateBytes(value);
        this.#sizes.push(bytes);
        this.#bytes += bytes;
        this.#send(value);
        while (!signal.aborted && this.#mustWait()) await new Promise<void>((resolve) => (this.#wake = resolve));
        if (signal.aborted) break;
      }
    } finally {
      this.#slice.stop();
    }
  }

  noteRead(count: number): void {
    for (let left = count; left > 0; left--) this.#bytes -= this.#sizes.shift() as number;
    if (this.#fullSince === undefined) return;
    const isQuick = now() - this.#fullSince < QUICK_MS;
    this.#window = isQuick ? Math.min(MOST_AHEAD, this.#window + count) : Math.max(LEAST_AHEAD, this.#window / 2);
    this.#fullSince = undefined;
    this.#wake();
  }

  /** For its consumer, or for timers and I/O to have a turn. */
  #mustWait(): boolean {
    const time = now();
    if (this.#sizes.size < this.#window && this.#bytes < MOST_BYTES_AHEAD) return this.#slice.isSpent(time);
    this.#fullSince ??= time;
    return true;
  }
}

/** A loop that is left cannot close a stream while it waits for a chunk, so an abort does. */
function valuesOf(source: unknown, signal: AbortSignal): AsyncIterable<unknown> | Iterable<unknown> {
  if (typeof source === 'object' && source !== null) {
    if ('getReader' in source) return read((source as ReadableStream).getReader(), signal);
    if ('pipe' in source) signal.addEventListener('abort', () => (source as { destroy?(): void }).destroy?.());
    if (Symbol.asyncIterator in source || Symbol.iterator in source) return source as AsyncIterable<unknown>;
  }
  const expected = 'a generator, an async iterable or a ReadableStream';
  throw new TypeError(`The result of a streamed task must be ${expected}, got ${show(source)}`);
}

async function* read(reader: ReadableStreamDefaultReader, signal: AbortSignal): AsyncGenerator<unknown> {
  const cancel = (): Promise<void> => reader.cancel(signal.reason).catch(ignore);
  signal.addEventListener('abort', cancel);
  try {
    while (!signal.aborted) {
      const { done, value } = await reader.read();
      if (done) return;
      yield value;
    }
  } finally {
    await cancel();
  }
}
