import type { MessagePort } from 'node:worker_threads';
import type { Connection, ConnectionEvents } from '@fyflow/core/host';
import { Alarm, refuse } from '@fyflow/core/support';
import { threads } from '../builtin.ts';
import { toDataUrl } from '../data-url.ts';
import type { StartOptions } from '../options.ts';
import { ThreadConnection } from './connection.ts';
import { EXPOSED, PORT } from './handshake.ts';
import type { Thread } from './thread.ts';
import { WebThread, type WebWorker } from './web-thread.ts';

declare const THREAD_BOOTSTRAP: string;

const HOW_TO_EXPOSE = "End its file with expose(YourWorker), imported from 'fyflow-scheduler/worker'";

/** Starts a thread that imports its worker from the URL that it is sent. `data` is what that finds as its `workerData`. */
export function startThread(options: StartOptions, data: object | undefined, events: ConnectionEvents): Connection {
  const { MessageChannel, Worker } = threads();
  const { port1, port2 } = new MessageChannel();
  // Only a `data:` URL works both under `--input-type=module` and with a loader's hooks.
  const bootstrap = new URL(toDataUrl(THREAD_BOOTSTRAP));
  const thread = new Worker(bootstrap, { ...options, workerData: { ...data, [PORT]: port2 }, transferList: [port2] });
  return new ThreadConnection(thread, port1, events);
}

/** Connects to a thread that the program has just made, once that thread calls `expose`. */
export function adoptThread(worker: unknown, events: ConnectionEvents, exposeTimeoutMs = 10_000): Connection {
  const { port1, port2 } = new (threads().MessageChannel)();
  const thread = toThread(worker, port1);
  let isExposed = false;
  // A thread that forgot the call usually ends at once, but a timer or a socket keeps it alive.
  const overdue = new Alarm(true);
  overdue.setIn(exposeTimeoutMs, () => {
    const advice = `${HOW_TO_EXPOSE}, and move slow start-up work to setup()`;
    connection.fail(
      new Error(`The worker did not call expose() within ${exposeTimeoutMs} ms (exposeTimeoutMs). ${advice}`),
    );
  });

  thread.on('message', (message) => {
    if (message !== EXPOSED || isExposed) return;
    isExposed = true;
    overdue.clear();
    thread.postMessage({ [PORT]: port2 }, [port2]);
  });
  // Added before the connection's own listener, which would give only the exit code.
  thread.on('exit', () => {
    overdue.clear();
    if (!isExposed) connection.fail(new Error(`The worker ended without calling expose(). ${HOW_TO_EXPOSE}`));
  });
  const connection = new ThreadConnection(thread, port1, events);
  return connection;
}

function toThread(worker: unknown, port: MessagePort): Thread {
  if (typeof (worker as Partial<Thread> | undefined)?.terminate !== 'function') {
    refuse('What the factory of fromWorker returns', worker, 'a Worker');
  }
  return 'on' in (worker as object) ? (worker as Thread) : new WebThread(worker as WebWorker, port);
}
