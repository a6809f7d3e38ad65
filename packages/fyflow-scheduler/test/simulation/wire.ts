import { bindRuntime, Guest, GuestQueue, ThreadWrapper } from './source.ts';

export interface WireOptions {
  sharesMemory: boolean;
  /** Whether the host can take a message before its event, as on Node. */
  canPoll: boolean;
}

// These threads share the host's event loop, so one cannot really block. Its queue is closed for the time instead.
let pumping: any;
const { pump } = GuestQueue.prototype;
GuestQueue.prototype.pump = function () {
  pumping = this;
  pump.call(this);
};

/** A thread in memory: the real `Guest` behind a `Connection` that moves nothing until `deliver` is called. */
export class Wire {
  readonly sharesMemory: boolean;
  /** A thread in a native call hears nothing, a busy host is told nothing, and a kill can take its time. */
  readonly stalls = new Set<'thread' | 'host' | 'kill'>();
  hasStalled = false;
  /** Whether a run that blocked it has been the only stall. */
  hasOnlyBlocked = true;
  isBlocked = false;
  isKilled = false;
  isDead = false;
  hasExited = false;
  onActivity = () => {};
  onDeath = () => {};
  readonly #canPoll: boolean;
  readonly #events;
  readonly #guest: Guest;
  readonly #toGuest = [];
  readonly #toHost = [];
  #cause: unknown;
  #queue;
  readonly #whenFree = [];

  constructor({ sharesMemory, canPoll }: WireOptions, load, events) {
    this.sharesMemory = sharesMemory;
    this.#canPoll = canPoll;
    this.#events = events;
    this.#guest = new Guest({ post: (message, transfer) => this.#post(this.#toHost, message, transfer) }, load);
  }

  /** Whether both ends know all that there is to know. */
  get isQuiet(): boolean {
    return this.hasExited || !(this.isKilled || this.isDead || this.#toGuest.length || this.#toHost.length);
  }

  /** The same, but for what a blocked thread has yet to hear. */
  get isHeard(): boolean {
    return this.isQuiet || (this.isBlocked && !this.isKilled && !this.isDead && this.#toHost.length === 0);
  }

  send(message, transfer?) {
    this.#post(this.#toGuest, message, transfer);
  }

  poll() {
    return this.#canPoll ? this.#toHost.shift() : undefined;
  }

  holdProcess() {}

  kill() {
    this.isKilled = true;
    this.onActivity();
  }

  stall(part: 'thread' | 'host' | 'kill') {
    this.stalls.add(part);
    this.hasStalled = true;
    this.hasOnlyBlocked = false;
  }

  /** Call from a run. Until `unblock`, the thread hears nothing and begins nothing. */
  block() {
    this.isBlocked = this.hasStalled = true;
    this.#queue ??= pumping;
    this.#queue.isOpen = false;
  }

  unblock(isOpen: boolean) {
    this.isBlocked = false;
    this.#queue.isOpen = isOpen;
    for (const callback of this.#whenFree.splice(0)) callback();
  }

  /** For the thread's own timers. */
  whenFree(callback: () => void) {
    if (this.isBlocked) this.#whenFree.push(callback);
    else callback();
  }

  /** Ends the thread now. The host hears of it after what the thread has already sent. */
  die(cause: unknown) {
    if (this.isDead) return;
    this.isDead = true;
    this.#cause = cause;
    this.onDeath();
    this.onActivity();
  }

  /** Makes one thing happen that no stall holds back. Returns false if there is none. */
  deliver(): boolean {
    const { stalls } = this;
    if (this.hasExited) return false;
    if (this.isKilled && !this.isDead && !stalls.has('kill')) this.die(new Error('killed'));
    else if (this.#toGuest.length > 0 && !this.isDead && !stalls.has('thread') && !this.isBlocked) {
      pumping = undefined;
      this.#guest.receive(this.#toGuest.shift());
      this.#queue ??= pumping;
    } else return !stalls.has('host') && this.tellHost();
    return true;
  }

  tellHost(): boolean {
    // Where the host can poll, an exit may overtake the last messages.
    if (this.isDead && !this.hasExited && (this.#canPoll || this.#toHost.length === 0)) {
      this.hasExited = true;
      this.#events.onExit(this.#cause);
    } else if (this.#toHost.length > 0) this.#events.onMessage(this.#toHost.shift());
    else return false;
    return true;
  }

  #post(queue, message, transfer) {
    const copy = structuredClone(message, transfer && { transfer });
    if (this.isDead) return;
    queue.push(copy);
    this.onActivity();
  }
}

/** The `WorkerManager` of a runtime whose threads are these wires. */
export function wiredManager(connect: (events) => Wire) {
  return bindRuntime({
    checks: {},
    launcher: (url) => (spec, events) => new ThreadWrapper((_, link) => connect(link), url as string, spec, events),
  });
}
