import { Alarm, defer, ignore } from '@fyflow/core/support';

/** So much is read before anybody asks, so that a small body ends whether or not it is wanted. */
const READ_AHEAD_BYTES = 65_536;
/** A body that nobody has read for this long gives up its place. It can still be read. */
const UNREAD_MS = 1000;

/** `fetch` frees the connection of a response that is dropped unread, but not once its body has a reader. */
const dropped = /* @__PURE__ */ new FinalizationRegistry<HeldBody>((held) => held.cancel());

/** A response whose body says when it is over. */
export class HeldBody {
  /** Resolves once the body has ended, failed or been cancelled, or has lain unread. */
  readonly over: Promise<void>;
  readonly #over = defer<void>();
  /** Let go once it has lain unread, so that it can be collected. */
  #body: object | undefined;
  #reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  readonly #alarm = new Alarm(true);
  /** Read, and not yet asked for. */
  readonly #chunks: Uint8Array[] = [];
  #bytes = 0;
  #reading: Promise<void> | undefined;
  #ending: { error: unknown } | 'done' | undefined;

  constructor() {
    this.over = this.#over.promise;
  }

  /** Returns what to hand out in place of the original. */
  hold(original: Response): Response {
    // Chromium gives these an empty stream, which the constructor refuses.
    this.#reader = [204, 205, 304].includes(original.status) ? undefined : original.body?.getReader();
    if (this.#reader === undefined) {
      this.#end('done');
      return original;
    }
    const body = new ReadableStream<Uint8Array>(
      { pull: (controller) => this.#pull(controller), cancel: (reason) => this.cancel(reason) },
      { highWaterMark: 0 },
    );
    this.#body = body;
    this.#rest();
    // The constructor takes no status above 599, and no status text outside Latin-1.
    return dress(new Response(body, { status: Math.min(599, original.status), headers: original.headers }), original);
  }

  /** What has come and has not been read. */
  get text(): string {
    return this.#chunks.map((chunk) => new TextDecoder().decode(chunk)).join('');
  }

  async cancel(reason?: unknown): Promise<void> {
    this.#end('done');
    await this.#reader?.cancel(reason).catch(ignore);
  }

  async #pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    this.#alarm.clear();
    while (this.#chunks.length === 0 && this.#ending === undefined) await this.#read();
    const chunk = this.#chunks.shift();
    if (chunk) {
      this.#bytes -= chunk.byteLength;
      controller.enqueue(chunk);
      this.#rest();
    } else if (this.#ending === 'done') controller.close();
    else controller.error(this.#ending?.error);
  }

  /** Nobody is waiting for a chunk. */
  #rest(): void {
    if (this.#ending !== undefined) return;
    this.#alarm.setIn(UNREAD_MS, () => {
      if (this.#body) dropped.register(this.#body, this);
      this.#body = undefined;
      this.#over.resolve();
    });
    this.#readAhead();
  }

  #readAhead(): void {
    if (this.#ending === undefined && this.#bytes < READ_AHEAD_BYTES) this.#read();
  }

  #read(): Promise<void> {
    this.#reading ??= (this.#reader as ReadableStreamDefaultReader<Uint8Array>).read().then(
      ({ done, value }) => {
        this.#reading = undefined;
        if (done) return this.#end('done');
        this.#chunks.push(value);
        this.#bytes += value.byteLength;
        this.#readAhead();
      },
      (error) => this.#end({ error }),
    );
    return this.#reading;
  }

  #end(ending: { error: unknown } | 'done'): void {
    this.#ending ??= ending;
    this.#alarm.clear();
    this.#over.resolve();
  }
}

/** Gives a response, and its clones, what only `fetch` can set. */
function dress(response: Response, original: Response): Response {
  const { url, redirected, type, status, statusText } = original;
  return Object.defineProperties(response, {
    url: { value: url },
    redirected: { value: redirected },
    type: { value: type },
    status: { value: status },
    statusText: { value: statusText },
    clone: { value: () => dress(Response.prototype.clone.call(response), original) },
  });
}
