import { now } from '../time/clock.ts';
import type { Connection } from './connection.ts';
import type { GuestMessage } from './messages.ts';
import { RingReader } from './ring.ts';

/** Messages to take from the port on one wake-up. A task that reports without pause must not keep the host for ever. */
const LONGEST_DRAIN = 2048;
const VISIT_MS = 1;
// Unlike every other timer, not looked up at use: threads go on in real time while a test fakes the clock.
const { setTimeout, clearTimeout } = globalThis;

export interface InboxOwner {
  /** `time` is no earlier than the message's sending. */
  receive(message: GuestMessage, time: number): void;
  onUnreadable(error: unknown): void;
  /** Whether the thread has so much to do that the host had better look now and then than be woken for each result. */
  isStreaming(): boolean;
}

/** What a thread tells the host, from the port and from the ring, in the order that it was said. */
export class Inbox {
  readonly ring: RingReader | undefined;
  readonly #connection: Connection;
  readonly #owner: InboxOwner;
  #visit: ReturnType<typeof setTimeout> | undefined;
  #isClosed = false;

  constructor(connection: Connection, owner: InboxOwner) {
    this.#connection = connection;
    this.#owner = owner;
    this.ring = connection.sharesMemory ? new RingReader() : undefined;
  }

  onMessage(message: GuestMessage): void {
    this.#passPortMessage();
    if (!this.#isClosed) this.#owner.receive(message, now());
    this.drain();
  }

  onMessageError(error: unknown): void {
    this.#passPortMessage();
    if (!this.#isClosed) this.#owner.onUnreadable(error);
    this.drain();
  }

  /** Reports all that has arrived. `isQuiet` says that the last wait brought nothing but this call. */
  drain(most = LONGEST_DRAIN, isQuiet = false): void {
    for (let left = most; left > 0 && !this.#isClosed && this.#poll(); left--);
    if (this.ring === undefined || this.#isClosed) return;
    if (isQuiet || !this.#owner.isStreaming()) this.ring.stopWatching();
    else this.#visit ??= setTimeout(this.#onVisit, VISIT_MS);
    this.#readRing();
  }

  /** Reports the last of what a dead thread said. */
  close(): void {
    this.drain(Infinity);
    // Whatever the port lost will not come now.
    while (!this.#isClosed && this.ring?.look()) this.#passPortMessage();
    this.#isClosed = true;
    if (this.#visit !== undefined) clearTimeout(this.#visit);
  }

  readonly #onVisit = (): void => {
    this.#visit = undefined;
    this.drain(LONGEST_DRAIN, !this.ring?.look());
  };

  #poll(): boolean {
    let message: GuestMessage | undefined;
    try {
      message = this.#connection.poll();
    } catch (error) {
      this.#passPortMessage();
      this.#owner.onUnreadable(error);
      return true;
    }
    if (message === undefined) return false;
    this.#passPortMessage();
    if (!this.#isClosed) this.#owner.receive(message, now());
    return true;
  }

  /** Reports what the ring holds from before a message on the port. */
  #passPortMessage(): void {
    this.#readRing();
    this.ring?.notePortMessage();
  }

  #readRing(): void {
    const { ring } = this;
    if (!ring?.look()) return;
    const time = now();
    for (let message = ring.next(); message !== undefined && !this.#isClosed; message = ring.next())
      this.#owner.receive(message, time);
  }
}
