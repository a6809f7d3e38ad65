import { now } from '../../base/time/clock.ts';
import { type Attention, POLLING, RingReader } from './ring.ts';

/** A wait also ends by count, since a faked clock stands still. No look is quicker than this. */
const SHORTEST_LOOK_MS = 0.00002;

export interface InboxOwner<Message> {
  /** The next message that has arrived on the port and not been reported, where the platform can tell. */
  poll(): Message | undefined;
  /** `time` is no earlier than the message's sending. */
  receive(message: Message, time: number): void;
  /** A message on the port could not be deserialised. */
  onUnreadable(error: unknown): void;
}

/** What the other side's `Outbox` has said, from the port and from the ring, in the order that it was said. */
export class Inbox<Message> {
  isClosed = false;
  readonly #owner: InboxOwner<Message>;
  readonly #ring: RingReader | undefined;

  constructor(owner: InboxOwner<Message>, ring?: SharedArrayBuffer) {
    this.#owner = owner;
    this.#ring = ring && new RingReader(ring);
  }

  onMessage(message: Message): void {
    this.#passPortMessage();
    if (!this.isClosed) this.#owner.receive(message, now());
  }

  onMessageError(error: unknown): void {
    this.#passPortMessage();
    if (!this.isClosed) this.#owner.onUnreadable(error);
  }

  /** Reports one message from the port, ahead of its event. Returns false if there is none. */
  readPort(): boolean {
    let message: Message | undefined;
    try {
      message = this.isClosed ? undefined : this.#owner.poll();
    } catch (error) {
      this.onMessageError(error);
      return true;
    }
    if (message !== undefined) this.onMessage(message);
    return message !== undefined;
  }

  /** Reports what the ring holds, up to the next message on the port. Returns whether it held anything. */
  readRing(): boolean {
    const ring = this.#ring;
    if (!ring?.look()) return false;
    const time = now();
    for (let values = ring.next(); values !== undefined && !this.isClosed; values = ring.next())
      this.#owner.receive(values as Message, time);
    return true;
  }

  /** Tells the other side when to wake this one. Read the ring once more afterwards. */
  attend(attention: Attention): void {
    if (this.#ring !== undefined) this.#ring.attention = attention;
  }

  /** Reports what has come, and tells the other side not to wake this one. Returns whether anything had. Call `attend` after the last. */
  look(): boolean {
    const ring = this.#ring;
    if (ring === undefined || this.isClosed) return false;
    ring.attention = POLLING;
    return (ring.isPortAhead && this.readPort()) || (!ring.isPortAhead && this.readRing());
  }

  /** Blocks for up to `ms` and reports the first that comes. Returns whether anything did. Call `attend` afterwards. */
  spin(ms: number): boolean {
    const ring = this.#ring;
    if (ring === undefined) return false;
    ring.attention = POLLING;
    const end = now() + ms;
    for (let left = ms / SHORTEST_LOOK_MS; left > 0; left--) {
      if (ring.isPortAhead) return this.readPort();
      if (this.readRing()) return true;
      if (now() > end) break;
    }
    return false;
  }

  /** Reports the last of what a dead sender said. */
  close(): void {
    while (this.readPort());
    // Whatever the port lost will not come now.
    while (!this.isClosed && this.#ring?.look()) this.#passPortMessage();
    this.isClosed = true;
  }

  /** Reports what the ring holds from before a message on the port. */
  #passPortMessage(): void {
    this.readRing();
    this.#ring?.notePortMessage();
  }
}
