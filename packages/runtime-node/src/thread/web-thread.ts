import { EventEmitter } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import { IS_DENO } from '../runtime.ts';
import type { Thread } from './thread.ts';

export interface WebWorker extends Pick<Thread, 'postMessage' | 'terminate'> {
  addEventListener(type: string, listener: (event: WebWorkerEvent) => void): void;
  /** Bun's alone. */
  ref?(): void;
  unref?(): void;
}

interface WebWorkerEvent extends Event {
  data?: unknown;
  error?: unknown;
  message?: string;
  code?: number;
}

/** The global `Worker` of Deno or Bun, with the events of Node's. It may report its exit more than once. */
export class WebThread extends EventEmitter implements Thread {
  readonly #worker: WebWorker;

  /** `port` is the host's end of the protocol's channel. */
  constructor(worker: WebWorker, port: MessagePort) {
    super();
    this.#worker = worker;
    worker.addEventListener('message', (event) => this.emit('message', event.data));
    worker.addEventListener('close', (event) => this.emit('exit', event.code));
    worker.addEventListener('error', (event) => {
      // Or Deno would throw it again in the host.
      event.preventDefault();
      this.emit('error', event.error ?? new Error(event.message));
      this.terminate();
    });
    // Deno has no event for a worker's end.
    if (IS_DENO) port.on('close', () => this.emit('exit'));
  }

  postMessage(message: unknown, transfer: MessagePort[]): void {
    this.#worker.postMessage(message, transfer);
  }

  ref(): void {
    this.#worker.ref?.();
  }

  unref(): void {
    this.#worker.unref?.();
  }

  terminate(): void {
    this.#worker.terminate();
    if (IS_DENO) queueMicrotask(() => this.emit('exit'));
  }
}
