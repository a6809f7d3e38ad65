import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

export const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
/** Allows neither `blob:`, nor `data:`, nor `unsafe-eval`. */
export const STRICT_POLICY = { 'Content-Security-Policy': "default-src 'self'" };

export interface Site {
  url: string;
  port: number;
  server: Server;
  close(): void;
}

/** Serves a folder on the loopback interface, with these headers on every response. */
export async function serveFolder(folder: string, headers: Record<string, string> = {}): Promise<Site> {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    // A POST is for whoever else listens to the server.
    if (request.method !== 'POST') files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/`, port, server, close: () => server.close().closeAllConnections() };
}
