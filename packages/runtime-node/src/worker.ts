import { isMainThread, type MessagePort, parentPort } from 'node:worker_threads';
import type { WorkerClass } from '@fyflow/core';
import { refuse } from '@fyflow/core/support';
import { EXPOSED, PORT } from './thread/handshake.ts';
import { serve } from './thread/serve.ts';

type Parent = EventTarget & { postMessage(message: unknown): void };

let isExposed = false;

/**
 * Offers this class to the pool that started the thread with `WorkerManager.fromWorker`.
 * On the main thread it does nothing, so a test may import the file.
 */
export function expose(worker: WorkerClass): void {
  if (typeof worker !== 'function') refuse('The argument of expose()', worker, 'a worker class');
  // Deno's web workers count as main threads.
  if (isMainThread && !('WorkerGlobalScope' in globalThis)) return;
  if (isExposed) throw new TypeError('expose() was called twice in one thread');
  isExposed = true;

  const parent = (parentPort ?? globalThis) as unknown as Parent;
  parent.addEventListener('message', function onAnswer(event) {
    const port = (event as Event & { data?: { [PORT]?: MessagePort } }).data?.[PORT];
    if (!port) return;
    parent.removeEventListener('message', onAnswer);
    serve(port, () => worker);
  });
  parent.postMessage(EXPOSED);
}
