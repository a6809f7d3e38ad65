import type { MessagePort } from 'node:worker_threads';
import { Guest, type HostMessage, type LoadWorker } from '@fyflow/core/guest';
import { threads } from '../builtin.ts';
import { flushOutput } from '../flush-output.ts';
import { IS_NODE } from '../runtime.ts';

/** Runs the worker's half of the protocol on this port. */
export function serve(port: MessagePort, load: LoadWorker): void {
  const { receiveMessageOnPort } = threads();
  const guest = new Guest(
    {
      post: (message, transfer) => port.postMessage(message, transfer as never),
      // On Deno a poll can pass a message that is on its way to the listener.
      poll: IS_NODE ? () => receiveMessageOnPort(port)?.message : undefined,
      flush: flushOutput,
    },
    load,
  );
  if (!port.on) {
    // In one of Deno's web workers, a port has the web's methods alone.
    Object.assign(port, { onmessage: (event: { data: HostMessage }) => guest.receive(event.data) });
    return;
  }
  port.on('message', (message) => guest.receive(message));
  // The host would wait for ever for the task that was in it.
  port.on('messageerror', (error) => {
    throw error;
  });
}
