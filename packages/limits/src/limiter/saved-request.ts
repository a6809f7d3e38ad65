type Input = Parameters<typeof fetch>[0];

const page = globalThis as { document?: { baseURI: string }; location?: { href: string } };

/** The arguments of one `fetch`, as they were at the call, to be sent later and perhaps again. */
export class SavedRequest {
  readonly origin: string;
  readonly signal: AbortSignal | undefined;
  /** A stream can only be sent once. */
  readonly canReplay: boolean;
  /** Whether sending it twice does no harm. */
  readonly isSafe: boolean;
  /** The body, if that is text. */
  readonly text: string;
  /** On Node, a request's signal follows the one that it was given only for as long as the request is kept. */
  readonly original: Input;
  readonly #input: string | Request;
  readonly #init: RequestInit;

  constructor(input: Input, given: RequestInit | null | undefined) {
    const init: RequestInit = {};
    // `fetch` reads inherited members too, which is all that a `Request` has when it is given as the options.
    for (const name in given) init[name as 'method'] = given[name as 'method'] as string;
    const { body } = init;
    const isStream = typeof body === 'object' && body !== null && ('getReader' in body || Symbol.asyncIterator in body);
    if (init.headers) init.headers = new Headers(init.headers);
    const request = input instanceof Request ? input : undefined;
    const url = new URL(request?.url ?? (input as string), page.document?.baseURI ?? page.location?.href);
    this.#input = url.href;
    // A `Request` copies any other body. Most calls need none.
    if (request || (body && typeof body !== 'string' && !isStream)) {
      this.#input = new Request(input, init);
      init.body = init.headers = undefined;
    }
    this.#init = init;
    this.original = input;
    this.origin = url.origin;
    this.signal = (init.signal === undefined ? request?.signal : init.signal) ?? undefined;
    this.canReplay = !isStream;
    this.isSafe = !isStream && /^(GET|HEAD|OPTIONS)$/i.test(init.method ?? request?.method ?? 'GET');
    this.text = typeof body === 'string' ? body : '';
  }

  send(send: typeof fetch, signal: AbortSignal | null = null): Promise<Response> {
    const input = this.#input;
    if (typeof input === 'string') return send(input, { ...this.#init, signal });
    // Any options at all would reset these two.
    const { referrer, referrerPolicy } = input;
    return send(this.canReplay ? input.clone() : input, { referrer, referrerPolicy, ...this.#init, signal });
  }
}
