import { WAKE, type Wake } from './messages.ts';
import { ASLEEP, type Attention, COMING, RingWriter } from './ring.ts';
import { trimViews } from './trim-views.ts';

/** Throws, having sent nothing, if the message cannot be cloned. */
export type Post<Message> = (message: Message | Wake, transfer?: readonly object[]) => void;

/** How a host or a thread speaks: through a ring where it can, and else by the port. Either way, messages arrive in order. */
export class Outbox<Message extends readonly unknown[]> {
  readonly #post: Post<Message>;
  readonly #ring: RingWriter | undefined;

  constructor(post: Post<Message>, ring?: SharedArrayBuffer) {
    this.#post = post;
    this.#ring = ring && new RingWriter(ring);
  }

  /** Whether the other side will look at the ring without being woken. */
  get isHeeded(): boolean {
    return this.#ring !== undefined && this.#ring.attention !== ASLEEP;
  }

  /** Wakes the other side only if it pays less attention than this. Returns whether the ring took it, or throws as `post` does. */
  write(message: Message, wanted: Attention = COMING): boolean {
    const isStaged = this.stage(message);
    if (isStaged) this.flush(wanted);
    else this.post(message);
    return isStaged;
  }

  /** Puts a message in the ring, unseen until the next `flush` or `post`. False if it has to be posted. */
  stage(message: Message): boolean {
    return this.#ring?.append(message) === true;
  }

  flush(wanted: Attention = COMING): void {
    if (this.#ring?.publish() && this.#ring.attention < wanted) this.post([WAKE]);
  }

  /** Throws, having sent nothing, if the message cannot be cloned. */
  post(message: Message | Wake, transfer?: readonly object[]): void {
    const ring = this.#ring;
    ring?.publish();
    // The reader sets its attention each time that it has looked, so this comes before the message can arrive.
    const wasAsleep = ring?.rouse();
    try {
      this.#post(message.length > 1 ? trimViews(message, transfer) : message, transfer);
    } catch (error) {
      if (wasAsleep) this.post([WAKE]);
      throw error;
    }
    ring?.notePortMessage();
  }
}
