import { type Connection, type ConnectionEvents, decodeError, type HostMessage } from '@fyflow/core/host';
import { afterContinuations } from '@fyflow/core/support';
import { CLOSE, type Hello, type Order, type PortMessage, type Welcome } from './handshake.ts';
import { whenReleased } from './life-lock.ts';
import type { WorkerSource } from './worker-source.ts';

/** A worker that does not answer `CLOSE` by then is busy. */
const CLOSE_WAIT_MS = 100;
/** Chromium lets a busy worker run for two seconds after `terminate()`. */
const LONGEST_TERMINATION_MS = 3000;

/** One Web Worker, from its start until it has really stopped. */
export class WebConnection implements Connection {
  readonly pollsLate = true;
  readonly exitsSlowly = true;
  readonly sharesMemory: boolean = globalThis.crossOriginIsolated === true;
  readonly #events: ConnectionEvents;
  readonly #worker: Worker;
  readonly #port: MessagePort;
  readonly #endWatch: ((hasSpoken: boolean) => void) | undefined;
  #hasSpoken = false;
  /** Messages that have come on the port. */
  #received = 0;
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
    this.#events = events;
    this.#worker = worker;
    this.#port = port1;
    port1.onmessage = port1.onmessageerror = ({ data }) => this.#receive(data);
    this.#endWatch = source.watch?.((error) => this.#end(error));

    worker.addEventListener('message', ({ data }: MessageEvent<Hello | undefined>) => {
      if (data?.fyflow !== 'hello' || this.#hasSpoken) return;
      this.#hasSpoken = true;
      this.#endWatch?.(true);
      worker.postMessage({ fyflow: 'welcome' } satisfies Welcome, [port2]);
      if (data.lock) this.#released = whenReleased(data.lock);
      this.#released?.then(() => this.#end());
    });
    worker.addEventListener('error', (event) => {
      // Or the page would take it for an uncaught error of its own.
      event.preventDefault();
      // A worker that has answered on its port reports its own errors there, whole and in order.
      if (this.#received === 0) this.#end(startError(event, source));
    });
  }

  send(message: HostMessage | typeof CLOSE, transfer?: readonly object[]): void {
    const target = this.#received > 0 ? this.#worker : this.#port;
    target.postMessage({ fyflow: message } satisfies Order, transfer as Transferable[]);
  }

  poll(): undefined {
    return undefined;
  }

  holdProcess(): void {}

  kill(): void {
    this.#end();
  }

  /** A message that could not be read arrives as `null`. */
  #receive(message: PortMessage | null): void {
    this.#received++;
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
    // News of the stop can overtake results, so those get turns until one passes without any. A hidden tab
    // would slow a timer, but not these.
    for (let seen = -1; seen !== this.#received; await new Promise<void>(afterContinuations)) seen = this.#received;
    this.#port.close();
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
  const advice = /import statement|import declarations/.test(message)
    ? ". Make the Worker with { type: 'module' }"
    : '';
  return new Error(
    message
      ? `The worker failed as it started: ${message} (${filename}:${lineno})${advice}`
      : `The worker could not be loaded. ${source.loadAdvice}`,
  );
}

function within(ms: number, event: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    event.then(() => resolve(clearTimeout(timer)));
  });
}
