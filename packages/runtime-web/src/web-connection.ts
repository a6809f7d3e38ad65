import {
  type Connection,
  type ConnectionEvents,
  decodeError,
  type GuestMessage,
  type HostMessage,
} from '@fyflow/core/host';
import { CLOSE, type Hello, type PortMessage, type Welcome } from './handshake.ts';
import { whenReleased } from './life-lock.ts';
import type { WorkerSource } from './worker-source.ts';

/** A worker that does not answer `CLOSE` by then is busy. */
const CLOSE_WAIT_MS = 100;
/** Chromium lets a busy worker run for two seconds after `terminate()`. */
const LONGEST_TERMINATION_MS = 3000;

/** One Web Worker. What is sent before it has spoken waits in the port. */
export class WebConnection implements Connection {
  readonly sharesMemory: boolean = globalThis.crossOriginIsolated === true;
  readonly #events: ConnectionEvents;
  readonly #worker: Worker;
  readonly #port: MessagePort;
  readonly #endWatch: ((hasSpoken: boolean) => void) | undefined;
  #hello: Hello | undefined;
  #received = 0;
  #isEnding = false;
  #onFarewell!: () => void;
  readonly #farewell = new Promise<void>((resolve) => {
    this.#onFarewell = resolve;
  });

  constructor(source: WorkerSource, events: ConnectionEvents) {
    this.#events = events;
    this.#worker = source.create();
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }) => this.#receive(data);
    port1.onmessageerror = () => this.#end(new Error('The pool could not read a message from its worker'));
    this.#endWatch = source.watch?.((error) => this.#end(error));

    this.#worker.addEventListener('message', ({ data }: MessageEvent<Hello | undefined>) => {
      if (data?.fyflow !== 'hello' || this.#hello) return;
      this.#hello = data;
      this.#endWatch?.(true);
      this.#worker.postMessage({ fyflow: 'welcome' } satisfies Welcome, [port2]);
    });
    this.#worker.addEventListener('error', (event) => {
      // Or the page would take it for an uncaught error of its own.
      event.preventDefault();
      // A worker that has answered on its port reports its own errors there, whole and in order.
      if (this.#received === 0) this.#end(startError(event, source));
    });
  }

  send(message: HostMessage, transfer?: readonly object[]): void {
    this.#port.postMessage(message, transfer as Transferable[]);
  }

  poll(): GuestMessage | undefined {
    return undefined;
  }

  holdProcess(): void {}

  kill(): void {
    this.#end(new Error('The worker was terminated'));
  }

  #receive(message: PortMessage): void {
    this.#received++;
    if (Array.isArray(message)) this.#events.onMessage(message);
    else {
      this.#onFarewell();
      this.#end(decodeError(message.error));
    }
  }

  async #end(error: unknown): Promise<void> {
    if (this.#isEnding) return;
    this.#isEnding = true;
    this.#endWatch?.(false);
    await this.#stop();
    // News of the stop can overtake results, so those get turns until one passes without any.
    for (let seen = -1; seen !== this.#received; await nextTurn()) seen = this.#received;
    this.#port.close();
    this.#events.onExit(error);
  }

  /** Resolves once nothing of the worker runs, which `terminate()` alone does not ensure. */
  async #stop(): Promise<void> {
    const hello = this.#hello;
    if (hello === undefined || hello.lock !== undefined) {
      this.#worker.terminate();
      await (hello?.lock && whenReleased(hello.lock));
      return;
    }
    this.#port.postMessage(CLOSE);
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

/** Queues behind the messages of other ports, and is not slowed in a hidden tab as a timer is. */
function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}
