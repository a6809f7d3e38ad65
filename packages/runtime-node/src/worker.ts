import type { MessagePort } from 'node:worker_threads';
import type { Exposed, WorkerClass } from '@fyflow/core';
import { Exposure } from '@fyflow/core/guest';
import { threads } from './builtin.ts';
import { EXPOSED, PORT } from './thread/handshake.ts';
import { serve } from './thread/serve.ts';

type Parent = EventTarget & { postMessage(message: unknown): void };

const exposure = /* @__PURE__ */ new Exposure();

/**
 * Offers this class, or these functions, to the pool that started the thread with `WorkerManager.fromWorker`.
 * On the main thread it does nothing, so a test may import the file.
 *
 * @example
 * expose({ thumbnail, probe });
 */
export function expose(worker: WorkerClass | Exposed): void {
  if (!exposure.offer(worker)) return;
  const { isMainThread, parentPort } = threads();
  // Deno's web workers count as main threads.
  if (isMainThread && !('WorkerGlobalScope' in globalThis)) return;

  const parent = (parentPort ?? globalThis) as unknown as Parent;
  parent.addEventListener('message', function onAnswer(event) {
    const port = (event as Event & { data?: { [PORT]?: MessagePort } }).data?.[PORT];
    if (!port) return;
    parent.removeEventListener('message', onAnswer);
    serve(port, () => exposure.load());
  });
  parent.postMessage(EXPOSED);
}
