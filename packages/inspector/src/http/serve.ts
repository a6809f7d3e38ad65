import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { FyflowScheduler } from '@fyflow/core';
import { checkNumber, checkOptions, ignore } from '@fyflow/core/support';
import { createInspectorHandler } from './handler.ts';

/** The options of `serveInspector`. */
export interface InspectorOptions {
  /** The port on 127.0.0.1. Default: a free one. */
  port?: number;
}

/** An inspector that serves itself. */
export interface Inspector {
  /** The address of the page, with its token. */
  readonly url: string;
  /** Stops serving. The process can exit without this. */
  close(): Promise<void>;
}

const LOOPBACK = '127.0.0.1';

/**
 * Serves a live, read-only view of a scheduler on the loopback interface. It does not keep the process alive.
 *
 * @example
 * const { url } = await serveInspector(scheduler);
 * console.log(url);
 */
export async function serveInspector(scheduler: FyflowScheduler, options?: InspectorOptions): Promise<Inspector> {
  const { port = 0 } = checkOptions<InspectorOptions>('serveInspector', options, {
    port: checkNumber('a whole number from 0 to 65535', (n) => Number.isInteger(n) && n >= 0 && n <= 65_535),
  });
  const handler = createInspectorHandler(scheduler);
  const server = createServer(handler).on('connection', (socket) => socket.unref());
  await once(server.listen(port, LOOPBACK), 'listening');
  // A connection that cannot be accepted, as when descriptors run out, must not end the process.
  server.on('error', ignore).unref();
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${handler.token}`,
    close(): Promise<void> {
      handler.close();
      return new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      });
    },
  };
}
