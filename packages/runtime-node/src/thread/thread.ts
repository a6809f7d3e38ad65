import type { MessagePort } from 'node:worker_threads';

/** The part of Node's `Worker` that a connection uses. */
export interface Thread {
  on(type: 'message' | 'error', listener: (value: unknown) => void): unknown;
  on(type: 'exit', listener: (code: number | undefined) => void): unknown;
  postMessage(message: unknown, transfer: MessagePort[]): void;
  ref(): void;
  unref(): void;
  terminate(): unknown;
}
