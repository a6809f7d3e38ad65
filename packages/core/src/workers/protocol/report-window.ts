// A loop can report faster than the host can listen, and the messages would pile up in memory.

/** How far a thread may be ahead of its host's listeners. */
export const MOST_UNREAD_REPORTS = 2048;
export const MOST_UNREAD_BYTES = 8 * 2 ** 20;
/** A host that takes nothing for this many milliseconds may itself be waiting for the thread. */
const HOST_SILENCE_MS = 1000;
/** Beyond this, the thread waits even for such a host. */
const MOST_BYTES_TO_SILENT_HOST = 64 * 2 ** 20;

export function createReportCount(): SharedArrayBuffer {
  return new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT);
}

/** The thread's side. The host adds one to the shared count for each report that it has dealt with. */
export class ReportWindow {
  readonly #delivered: Int32Array;
  /** The sizes of the reports from number `#seen` on, from index `#first`. */
  #sizes: number[] = [];
  #first = 0;
  #seen = 0;
  #bytes = 0;
  #silentMs = 0;

  constructor(count: SharedArrayBuffer) {
    this.#delivered = new Int32Array(count);
  }

  /** Blocks until there is room for one more. */
  awaitRoom(): void {
    while (this.#isFull()) {
      if (this.#silentMs >= HOST_SILENCE_MS && this.#bytes < MOST_BYTES_TO_SILENT_HOST) return;
      // It looks again by itself, which spares the host a notify for each report.
      Atomics.wait(this.#delivered, 0, this.#seen, 1);
      this.#silentMs++;
    }
  }

  noteSent(bytes: number): void {
    this.#sizes.push(bytes);
    this.#bytes += bytes;
  }

  #isFull(): boolean {
    const delivered = Atomics.load(this.#delivered, 0);
    const end = Math.min(this.#sizes.length, this.#first + ((delivered - this.#seen) | 0));
    if (delivered !== this.#seen) this.#silentMs = 0;
    this.#seen = delivered;
    for (; this.#first < end; this.#first++) this.#bytes -= this.#sizes[this.#first] as number;
    if (this.#first >= MOST_UNREAD_REPORTS) {
      this.#sizes = this.#sizes.slice(this.#first);
      this.#first = 0;
    }
    return this.#sizes.length - this.#first >= MOST_UNREAD_REPORTS || this.#bytes >= MOST_UNREAD_BYTES;
  }
}
