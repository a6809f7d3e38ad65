import {
  type Connection,
  type ConnectionEvents,
  decodeError,
  type GuestMessage,
  type HostMessage,
} from '@fyflow/core/host';
import { CLOSE, type Hello, type Order, type PortMessage, type Welcome } from './handshake.ts';
import { whenReleased } from './life-lock.ts';
import { Inbox } from './mail.ts';
import { createRing } from './ring.ts';
import type { WorkerSource } from './worker-source.ts';

/** A worker that does not answer `CLOSE` by then is busy. */
const CLOSE_WAIT_MS = 100;
/** Chromium lets a busy worker run for two seconds after `terminate()`. */
const LONGEST_TERMINATION_MS = 3000;

/** One Web Worker, from its start until it has really stopped. */
export class WebConnection implements Connection {
  readonly sharesMemory: boolean = globalThis.crossOriginIsolated === true;
  readonly #events: ConnectionEvents;
  readonly #worker: Worker;
  readonly #port: MessagePort;
  readonly #inbox: Inbox;
  readonly #endWatch: ((hasSpoken: boolean) => void) | undefined;
  #hasSpoken = false;
  #isEnding = false;
  #cause: unknown;
  /** Only for a worker that holds a lock. */
  #released: Promise<void> | undefined;
  #onFarewell!: () => void;
  readonly #farewell = new Promise<void>((resolve) => {
    this.#onFarewell = resolve;
  });

  constructor(source: WorkerSource, events: ConnectionEvents) {
    const worker = source.create();
    const { port1, port2 } = new MessageChannel();
    const ring = this.sharesMemory ? createRing() : undefined;
    this.#events = events;
    this.#worker = worker;
    this.#port = port1;
    this.#inbox = new Inbox(port1, ring, (message) => this.#receive(message));
    this.#endWatch = source.watch?.((error) => this.#end(error));

    worker.addEventListener('message', ({ data }: MessageEvent<Hello | undefined>) => {
      if (data?.fyflow !== 'hello' || this.#hasSpoken) return;
      this.#hasSpoken = true;
      this.#endWatch?.(true);
      worker.postMessage({ fyflow: 'welcome', ring } satisfies Welcome, [port2]);
      if (data.lock) this.#released = whenReleased(data.lock);
      this.#released?.then(() => this.#end());
    });
    worker.addEventListener('error', (event) => {
      // Or the page would take it for an uncaught error of its own.
      event.preventDefault();
      // A worker that has answered on its port reports its own errors there, whole and in order.
      if (!this.#inbox.isLive) this.#end(startError(event, source));
    });
  }

  send(message: HostMessage | typeof CLOSE, transfer?: readonly object[]): void {
    const target = this.#inbox.isLive ? this.#worker : this.#port;
    target.postMessage({ fyflow: message } satisfies Order, transfer as Transferable[]);
  }

  poll(): GuestMessage | undefined {
    return this.#inbox.poll();
  }

  holdProcess(): void {}

  kill(): void {
    this.#end();
  }

  #receive(message: PortMessage | null): void {
    if (Array.isArray(message)) this.#events.onMessage(message);
    else if (message === null) this.#events.onMessageError(new Error('The page could not read it'));
    else {
      this.#onFarewell();
      this.#end(decodeError(message.error));
    }
  }

  /** The first cause stands. It may come after the end has begun, as a lock's release can overtake a farewell. */
  async #end(cause?: unknown): Promise<void> {
    this.#cause ??= cause;
    if (this.#isEnding) return;
    this.#isEnding = true;
    this.#endWatch?.(false);
    await this.#stop();
    await this.#inbox.close();
    this.#events.onExit(this.#cause ?? new Error('The worker was terminated'));
  }

  /** Resolves once nothing of the worker runs, which `terminate()` alone does not ensure. */
  async #stop(): Promise<void> {
    if (this.#released || !this.#hasSpoken) {
      this.#worker.terminate();
      return this.#released;
    }
    this.send(CLOSE);
    await within(CLOSE_WAIT_MS, this.#farewell);
    this.#worker.terminate();
    await within(LONGEST_TERMINATION_MS, this.#farewell);
  }
}

function startError({ message, filename, lineno }: ErrorEvent, source: WorkerSource): Error {
  return new Error(
    message
      ? `The worker failed as it started: ${message} (${filename}:${lineno})`
      : `The worker could not be loaded. ${source.loadAdvice}`,
  );
}

function within(ms: number, event: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    event.then(() => resolve(clearTimeout(timer)));
  });
}
