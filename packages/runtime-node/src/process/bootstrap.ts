// The first code of every child process. The build inlines it into the package as a string.
import { writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { Worker } from 'node:worker_threads';
import { encodeError, Guest, type HostMessage } from '@fyflow/core/guest';
import { flushOutput } from '../flush-output.ts';
import { loadWorker } from '../load-worker.ts';
import { FrameReader, FrameWriter } from './frames.ts';
import { BOOTSTRAP_VARIABLE, type ChildMessage, LIFELINE, TO_CHILD, TO_HOST, UNCAUGHT } from './pipes.ts';
import { groupOf, killGroup } from './process-group.ts';

// Libraries take these as signs that they run in a CommonJS script.
for (const name of ['require', 'module', 'exports', '__filename', '__dirname'])
  Reflect.deleteProperty(globalThis, name);
delete process.env[BOOTSTRAP_VARIABLE];
process.execArgv.splice(-2);

// On a thread of its own, since a worker that spins would never hear that its host has gone.
const WATCHDOG = `new (require('node:net').Socket)({ fd: ${LIFELINE}, writable: false })
  .on('error', () => {})
  .on('close', () => process.kill(${groupOf(process.pid)}, 'SIGKILL'))
  .resume();`;
new Worker(WATCHDOG, { eval: true, execArgv: [], env: {} }).unref();

// A service manager signals every process of a service, as a Windows console does. The host decides what that means.
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => {});

function onHostGone(): void {
  killGroup(process.pid);
}

const writer = new FrameWriter();

/** Returns once the system has every byte, so a crash right afterwards loses nothing. */
function post(message: ChildMessage, transfer?: readonly object[]): void {
  const frame = writer.frame(message, transfer);
  try {
    for (let written = 0; written < frame.length; ) written += writeSync(TO_HOST, frame, written);
  } catch {
    onHostGone();
  }
}

process.on('uncaughtException', (error) => {
  // As in a thread, a worker that listens too has chosen to live on.
  if (process.listenerCount('uncaughtException') > 1) return;
  post([UNCAUGHT, encodeError(error)]);
  process.exit(1);
});

const guest = new Guest({ post, flush: flushOutput }, loadWorker);
const reader = new FrameReader<HostMessage>();
new Socket({ fd: TO_CHILD, writable: false })
  .on('data', (chunk) => {
    reader.add(chunk);
    for (let message = reader.next(); message; message = reader.next()) guest.receive(message);
  })
  .on('error', onHostGone)
  .on('close', onHostGone);
