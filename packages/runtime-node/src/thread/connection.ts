import type { MessagePort } from 'node:worker_threads';
import type { Connection, ConnectionEvents, GuestMessage, HostMessage } from '@fyflow/core/host';
import { threads } from '../builtin.ts';
import { IS_DENO, IS_NODE } from '../runtime.ts';
import type { Thread } from './thread.ts';

/** One worker thread. The protocol has a channel of its own, since others post on `parentPort` too. */
export class ThreadConnection implements Connection {
  readonly sharesMemory = true;
  /** Only on Node is `receiveMessageOnPort` known never to pass a message that is on its way to a listener. */
  readonly pollsLate = !IS_NODE;
  readonly #thread: Thread;
  readonly #port: MessagePort;
  readonly #events: ConnectionEvents;
  readonly #receive = threads().receiveMessageOnPort;
  /** An error can overtake results, so it is kept until the exit. */
  #failure: { error: unknown } | undefined;
  #isKilled = false;
  #hasExited = false;
  /** Deno reports the exit at `terminate()`, while a busy thread runs on. The channel closes when it really stops. */
  #awaitsClose = false;
  #isOver = false;

  /** `port` is the host's end of a channel whose other end the thread has, or will be given. */
  constructor(thread: Thread, port: MessagePort, events: ConnectionEvents) {
    this.#thread = thread;
    this.#port = port;
    this.#events = events;
    port.on('message', events.onMessage);
    port.on('messageerror', events.onMessageError);
    if (IS_DENO) this.#watchChannel();
    // `on` takes a ref, so this comes after it.
    else port.unref();

    thread.on('error', (error) => {
      this.#failure ??= { error };
    });
    thread.on('exit', (code) => {
      this.#failure ??= {
        error: new Error(`The worker thread exited${code === undefined ? '' : ` with code ${code}`}`),
      };
      this.#hasExited = true;
      this.#endIfOver();
    });
  }

  send(message: HostMessage, transfer?: readonly object[]): void {
    this.#port.postMessage(message, transfer as never);
  }

  poll(): GuestMessage | undefined {
    return IS_NODE || this.#isOver ? this.#receive(this.#port)?.message : undefined;
  }

  holdProcess(isHeld: boolean): void {
    for (const handle of IS_DENO ? [this.#thread, this.#port] : [this.#thread]) {
      if (isHeld) handle.ref();
      else handle.unref();
    }
  }

  kill(): void {
    if (!this.#hasExited && !this.#isKilled) this.#thread.terminate();
    this.#isKilled = true;
  }

  /** Ends the thread, with this as the cause of its death unless it already has one. */
  fail(error: unknown): void {
    this.#failure ??= { error };
    this.kill();
  }

  #watchChannel(): void {
    // A thread that has not spoken has no run, and may never have been given the port.
    this.#port.once('message', () => {
      this.#awaitsClose = true;
    });
    this.#port.on('close', () => {
      this.#awaitsClose = false;
      this.#endIfOver();
    });
  }

  #endIfOver(): void {
    if (!this.#hasExited || this.#awaitsClose || this.#isOver) return;
    this.#isOver = true;
    this.#events.onExit(this.#failure?.error);
    this.#port.close();
  }
}
