import { encodeError, Guest, type LoadWorker } from '@fyflow/core/guest';
import { CLOSE, type Farewell, type Hello, type Order, type Welcome } from './handshake.ts';
import { holdLifeLock } from './life-lock.ts';

declare const self: DedicatedWorkerGlobalScope & { [IS_SERVING]?: true };

/** Shared by every copy of the library: the bootstrap and the worker's file may each bring one. */
const IS_SERVING: unique symbol = Symbol.for('fyflow.serving');

const GREETING_WAIT_MS = 500;

/** Makes this Web Worker one of a pool's. Only the first call counts. */
export async function serve(load: LoadWorker): Promise<void> {
  if (self[IS_SERVING]) return;
  self[IS_SERVING] = true;
  const greeting = greetHost();
  const close = self.close.bind(self);
  const die = async (error: unknown): Promise<void> => {
    (await greeting).postMessage({ error: encodeError(error) } satisfies Farewell);
    close();
  };
  reportDeaths(die);
  self.close = () => {
    die(new Error('The worker closed itself'));
    // No pool ever answers a worker of the program's own that has merely imported a file which calls `expose`.
    setTimeout(close, GREETING_WAIT_MS);
  };

  const port = await greeting;
  const guest = new Guest({ post: (message, transfer) => port.postMessage(message, transfer as Transferable[]) }, load);
  const onMessage = (event: MessageEvent<Partial<Order> | null | undefined>): void => {
    if (event.data === null) die(new Error('The worker could not read a message from its pool'));
    const order = event.data?.fyflow;
    if (order === undefined) return;
    event.stopImmediatePropagation();
    if (order === CLOSE) die(undefined);
    else guest.receive(order);
  };
  for (const target of [port, self] as EventTarget[]) {
    for (const type of ['message', 'messageerror']) target.addEventListener(type, onMessage as EventListener, true);
  }
  port.start();
}

async function greetHost(): Promise<MessagePort> {
  const lock = await holdLifeLock();
  return new Promise((resolve) => {
    self.addEventListener('message', function onWelcome({ data, ports }: MessageEvent<Welcome | undefined>) {
      if (data?.fyflow !== 'welcome') return;
      self.removeEventListener('message', onWelcome);
      resolve(ports[0] as MessagePort);
    });
    self.postMessage({ fyflow: 'hello', lock } satisfies Hello);
  });
}

/** A host hears nothing of an unhandled rejection, and of a throw only its text, out of turn. */
function reportDeaths(die: (error: unknown) => void): void {
  // Looked at later, since the worker's own listeners may come after ours and declare the event handled.
  const dieUnlessHandled = (event: Event, error: unknown) => setTimeout(() => event.defaultPrevented || die(error));
  self.addEventListener('error', (event) => dieUnlessHandled(event, event.error ?? new Error(event.message)));
  self.addEventListener('unhandledrejection', (event) => dieUnlessHandled(event, event.reason));
}
