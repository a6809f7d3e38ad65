import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { FyflowScheduler } from '@fyflow/core';
import { checkOptions, messageOf, refuse } from '@fyflow/core/support';
import { Sampler } from '../sampling/sampler.ts';
import { checkHosts, createToken, hostName, isToken, LOOPBACK_HOSTS } from './access.ts';
import { contentSecurityPolicy, PAGE } from './page.ts';

/** The options of `createInspectorHandler`. */
export interface InspectorHandlerOptions {
  /** The names that a request's `Host` may have, on any port. Default: `127.0.0.1`, `localhost` and `[::1]`. */
  allowedHosts?: readonly string[];
}

/** The inspector, as a request listener for a server of your own. */
export interface InspectorHandler {
  /** Answers a request, whatever its path. */
  (request: IncomingMessage, response: ServerResponse): void;
  /** Random. Open the page at your path, with `?token=` and this. */
  readonly token: string;
  /** Stops watching the scheduler. Later requests get 410. */
  close(): void;
}

type Answer = [status: number, body: string, headers?: OutgoingHttpHeaders];

const HEADERS: OutgoingHttpHeaders = {
  'Content-Type': 'text/plain; charset=utf-8',
  'Cache-Control': 'no-store',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  // A page that kept its connection would keep the server from closing.
  Connection: 'close',
};

/**
 * Makes a handler that shows a scheduler, read-only, under any path of your own Node server.
 *
 * @example
 * const inspector = createInspectorHandler(scheduler, { allowedHosts: ['admin.example.com'] });
 * app.use('/scheduler', inspector);
 * console.log(`https://admin.example.com/scheduler?token=${inspector.token}`);
 */
export function createInspectorHandler(
  scheduler: FyflowScheduler,
  options?: InspectorHandlerOptions,
): InspectorHandler {
  if (typeof scheduler?.inspect !== 'function') refuse('The scheduler', scheduler, 'a FyflowScheduler');
  const { allowedHosts = LOOPBACK_HOSTS } = checkOptions<InspectorHandlerOptions>('createInspectorHandler', options, {
    allowedHosts: checkHosts,
  });
  const token = createToken();
  const sampler = new Sampler(scheduler);
  const pageHeaders = {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': contentSecurityPolicy(),
  };
  let isClosed = false;

  function answer({ headers, method, url = '' }: IncomingMessage): Answer {
    const query = new URLSearchParams(/\?(.*)/.exec(url)?.[1]);
    // Or a site could point its own name at this address, and read the answers.
    if (!allowedHosts.includes(hostName(headers.host) ?? '')) return [403, 'This Host is not allowed.'];
    if (!isToken(query.get('token'), token)) return [403, 'The token is missing or wrong.'];
    if (method !== 'GET' && method !== 'HEAD') return [405, 'The inspector is read-only.', { Allow: 'GET, HEAD' }];
    if (isClosed) return [410, 'The inspector is closed.'];
    if (!query.has('snapshot')) return [200, PAGE, pageHeaders];
    try {
      return [200, sampler.read(), { 'Content-Type': 'application/json' }];
    } catch (error) {
      // A custom group can throw, and looking at a process must not end it.
      return [500, `The scheduler could not be read: ${messageOf(error)}`];
    }
  }

  function handle(request: IncomingMessage, response: ServerResponse): void {
    const [status, body, headers] = answer(request);
    response.writeHead(status, { ...HEADERS, ...headers }).end(body);
  }

  function close(): void {
    isClosed = true;
    sampler.stop();
  }

  return Object.assign(handle, { token, close });
}
