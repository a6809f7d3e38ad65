import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  Worker,
  type WorkerOptions,
} from 'node:worker_threads';
import type { Connection, ConnectionEvents, GuestMessage, HostMessage } from '@fyflow/core/host';

declare const BOOTSTRAP: string;

/** One worker thread. The protocol has a channel of its own, since others post on `parentPort` too. */
export class ThreadConnection implements Connection {
  readonly sharesMemory = true;
  readonly #worker: Worker;
  readonly #port: MessagePort;

  constructor(options: WorkerOptions, events: ConnectionEvents) {
    const { port1, port2 } = new MessageChannel();
    // Only a `data:` URL works both under `--input-type=module` and with a loader's hooks.
    const bootstrap = new URL(`data:text/javascript,${encodeURIComponent(BOOTSTRAP)}`);
    this.#worker = new Worker(bootstrap, { ...options, workerData: { port: port2 }, transferList: [port2] });
    this.#port = port1;
    port1.on('message', events.onMessage);
    // The thread alone decides whether the process is held. `on` takes a ref, so this comes after it.
    port1.unref();

    // An error can overtake results, so it is kept until the exit.
    let failure: { error: unknown } | undefined;
    this.#worker.on('error', (error) => {
      failure ??= { error };
    });
    this.#worker.once('exit', (code) => {
      events.onExit(failure ? failure.error : new Error(`The worker thread exited with code ${code}`));
      port1.close();
    });
  }

  send(message: HostMessage, transfer?: readonly object[]): void {
    this.#port.postMessage(message, transfer as never);
  }

  poll(): GuestMessage | undefined {
    return receiveMessageOnPort(this.#port)?.message;
  }

  holdProcess(isHeld: boolean): void {
    if (isHeld) this.#worker.ref();
    else this.#worker.unref();
  }

  kill(): void {
    this.#worker.terminate();
  }
}
