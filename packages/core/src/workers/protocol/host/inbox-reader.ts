import type { Inbox } from '../inbox.ts';
import { type Listened, Listener } from '../listener.ts';
import type { GuestMessage } from '../messages.ts';
import { ASLEEP, COMING } from '../ring.ts';

/** Messages to take from the port in one turn. A task that reports without pause must not keep the host for ever. */
const LONGEST_DRAIN = 2048;
// Unlike every other timer, not looked up at use: threads go on in real time while a test fakes the clock.
const { setTimeout, clearTimeout } = globalThis;

/** One for all threads, as it keeps the event loop from waking the host for any other. */
const listener = /* @__PURE__ */ new Listener();

/** When the host looks at a thread's inbox: each time that it is woken or, while results stream in, on a timer. */
export class InboxReader implements Listened {
  readonly #inbox: Inbox<GuestMessage>;
  /** How long the thread can be left alone; 0 if it has to wake the host for each message. */
  readonly #slackMs: () => number;
  /** Messages taken from the port since it was last empty, or the event loop last reached its timers. */
  #polled = 0;
  #visit: ReturnType<typeof setTimeout> | undefined;

  constructor(inbox: Inbox<GuestMessage>, slackMs: () => number) {
    this.#inbox = inbox;
    this.#slackMs = slackMs;
  }

  /** Reports all that has arrived. */
  drain(): void {
    this.#readPort();
    this.#inbox.readRing();
    this.#leave(this.#slackMs());
  }

  /** Blocks for up to `ms`, for a message that should come sooner than a wake-up could bring it. */
  spin(ms: number): void {
    this.#inbox.spin(ms);
    this.#leave(0);
  }

  /** For a thread whose run has been sent a child, or a child's outcome. */
  listen(): void {
    listener.add(this);
  }

  look(): boolean {
    return this.#inbox.look();
  }

  leave(): void {
    this.#leave(this.#slackMs());
  }

  close(): void {
    this.#inbox.close();
    if (this.#visit !== undefined) clearTimeout(this.#visit);
  }

  readonly #onVisit = (): void => {
    this.#visit = undefined;
    this.#polled = 0;
    const hasNews = this.#inbox.readRing();
    this.#readPort();
    // A silent thread is in a long task, and the host sleeps through that.
    this.#leave(hasNews ? this.#slackMs() : 0);
  };

  #readPort(): void {
    while (this.#polled < LONGEST_DRAIN && this.#inbox.readPort()) this.#polled++;
    if (this.#polled < LONGEST_DRAIN) this.#polled = 0;
    else this.#visit ??= setTimeout(this.#onVisit, 1);
  }

  #leave(slackMs: number): void {
    const inbox = this.#inbox;
    if (inbox.isClosed || listener.has(this)) return;
    if (slackMs > 0) this.#visit ??= setTimeout(this.#onVisit, slackMs);
    inbox.attend(slackMs > 0 ? COMING : ASLEEP);
    inbox.readRing();
  }
}
