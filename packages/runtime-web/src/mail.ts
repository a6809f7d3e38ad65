import type { GuestMessage } from '@fyflow/core/host';
import { BELL, type PortMessage } from './handshake.ts';
import { RingReader, RingWriter } from './ring.ts';

export type Post = (message: PortMessage, transfer?: readonly object[]) => void;

/** How a worker writes to its host: through the ring if it can, or else on the port. */
export function outbox(port: MessagePort, shared: SharedArrayBuffer | undefined): Post {
  const ring = shared && new RingWriter(shared);
  let posted = 0;
  return (message, transfer) => {
    // The host polls the ring for the protocol's messages alone.
    if (transfer || !Array.isArray(message) || !ring?.write(message, posted)) {
      port.postMessage(message, transfer as Transferable[]);
      posted++;
    } else if (ring.takeBell()) port.postMessage(BELL);
  };
}

/** Delivers what an `outbox` was given, in that order. A message that could not be read is delivered as `null`. */
export class Inbox {
  /** Whether anything has come from the worker. */
  isLive = false;
  readonly #port: MessagePort;
  readonly #ring: RingReader | undefined;
  readonly #deliver: (message: PortMessage | null) => void;
  /** Messages that came on the port, bells aside. */
  #received = 0;

  constructor(
    port: MessagePort,
    shared: SharedArrayBuffer | undefined,
    deliver: (message: PortMessage | null) => void,
  ) {
    this.#port = port;
    this.#ring = shared && new RingReader(shared);
    this.#deliver = deliver;
    port.onmessage = ({ data }) => this.#receive(data);
    port.onmessageerror = () => this.#receive(null);
  }

  poll(): GuestMessage | undefined {
    return this.#ring?.read(this.#received) as GuestMessage | undefined;
  }

  /** For a worker that has stopped. That news can overtake its last messages, so they get turns until one is empty. */
  async close(): Promise<void> {
    for (let seen = -1; seen !== this.#received; await nextTurn()) seen = this.#received;
    this.#port.close();
  }

  #receive(message: PortMessage | typeof BELL | null): void {
    this.isLive = true;
    this.#ring?.flush(this.#received, this.#deliver);
    if (message === BELL) return;
    this.#received++;
    this.#deliver(message);
    this.#ring?.flush(this.#received, this.#deliver);
  }
}

/** Queues behind the messages of other ports, and is not slowed in a hidden tab as a timer is. */
function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}
