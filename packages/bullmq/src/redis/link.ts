import { setTimeout as sleep } from 'node:timers/promises';
import { ShutdownError } from '@fyflow/core';
import { type Checks, checkNumber, checkOptions, ignore, label, refuse, size } from '@fyflow/core/support';
import { type ConnectionOptions, isNotConnectionError, Queue, QueueEvents } from 'bullmq';
import { RedisUnreachableError } from '../errors.ts';
import { keepClosed } from './keep-closed.ts';

export interface LinkOptions {
  /** Handed to BullMQ as it is: options, or a client of yours, which is left open. */
  connection: ConnectionOptions;
  /** What the Redis keys start with. Default `fyflow`. */
  prefix?: string;
  /** The largest payload, as stored. Default 1,048,576. */
  maxPayloadBytes?: number;
  /** How long Redis may be silent before a call fails with `RedisUnreachableError`. Default 15,000. */
  unreachableAfterMs?: number;
}

export const timerMs = checkNumber(
  'a whole number of milliseconds from 1 to 2147483647',
  (n) => Number.isInteger(n) && n >= 1 && n < 2 ** 31,
);

const CHECKS: Checks<LinkOptions> = {
  // The value stays out of the message, as a URL may hold a password.
  connection: (_, value) => {
    if (typeof value === 'object') return value as ConnectionOptions;
    throw new TypeError('connection must be an object, such as { host, port } or { url }, or a Redis client');
  },
  prefix: label,
  maxPayloadBytes: size,
  unreachableAfterMs: timerMs,
};
const DEFAULTS = { prefix: 'fyflow', maxPayloadBytes: 2 ** 20, unreachableAfterMs: 15_000 };
const RETRY_MS = 200;
/** What Redis answers while it restarts or fails over. */
const PASSING_REFUSAL = /^(LOADING|BUSY|NOSCRIPT|READONLY|MASTERDOWN|TRYAGAIN|CLUSTERDOWN) /;
/** How ioredis drops a command: after its own retries, or as the rest of a pipeline that a lost connection cut short. */
const GIVEN_UP = ['MaxRetriesPerRequestError', 'AbortError'];

export function checkLinkOptions<Own>(
  what: string,
  options: unknown,
  checks: Checks<Own>,
): Required<LinkOptions> & Partial<Own> {
  type All = LinkOptions & Own;
  const given = checkOptions<All>(what, options, { ...CHECKS, ...checks } as Checks<All>);
  // Or BullMQ would fall back on whatever listens on this machine.
  if (!given.connection) refuse('connection', undefined, 'the options of a Redis connection, or a client');
  return { ...DEFAULTS, ...given } as Required<LinkOptions> & Partial<Own>;
}

function isOutage(error: Error): boolean {
  return !isNotConnectionError(error) || GIVEN_UP.includes(error.name) || PASSING_REFUSAL.test(error.message);
}

/** The connections of one node or one cluster handle. No wait on them is without a bound. */
export class Link {
  readonly settings: Required<LinkOptions>;
  /** For BullMQ's constructors. */
  readonly options: { connection: ConnectionOptions; prefix: string };
  isClosed = false;
  readonly #onError: (error: Error) => void;
  readonly #queues = new Map<string, Queue>();
  readonly #readers: QueueEvents[] = [];
  #lastError: Error | undefined;

  constructor(settings: Required<LinkOptions>, onError: (error: Error) => void = ignore) {
    this.settings = settings;
    this.options = { connection: settings.connection, prefix: settings.prefix };
    this.#onError = onError;
  }

  readonly report = (error: Error): void => {
    this.#lastError = error;
    if (!this.isClosed) this.#onError(error);
  };

  queue(name: string): Queue {
    let queue = this.#queues.get(name);
    if (queue) return queue;
    this.#checkOpen();
    queue = new Queue(name, this.options).on('error', this.report);
    this.#queues.set(name, queue);
    return queue;
  }

  /** Reads the events of a queue that come after the one with this id. */
  events(name: string, lastEventId: string): QueueEvents {
    this.#checkOpen();
    const reader = new QueueEvents(name, { ...this.options, lastEventId }).on('error', this.report);
    this.#readers.push(reader);
    return reader;
  }

  /** Sends a command that is safe to send twice, until it is answered or the time is up. */
  reach<T>(queue: Queue, command: () => Promise<T>): Promise<T> {
    let isWanted = true;
    const persist = async (): Promise<T> => {
      for (;;) {
        // A client of the user's own would go on answering.
        this.#checkOpen();
        try {
          await queue.waitUntilReady();
          if (isWanted) return await command();
        } catch (error) {
          if (!isOutage(error as Error)) throw error;
          this.#lastError ??= error as Error;
          await sleep(RETRY_MS);
        }
        if (!isWanted) throw this.#unreachable();
      }
    };
    return this.bound(persist()).finally(() => {
      isWanted = false;
    });
  }

  /** Rejects with `RedisUnreachableError` if the answer takes longer than `unreachableAfterMs`. */
  bound<T>(answer: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      // The connection holds the process open for as long as an answer can come.
      const timer = setTimeout(() => reject(this.#unreachable()), this.settings.unreachableAfterMs).unref();
      answer
        .then((value) => {
          this.#lastError = undefined;
          resolve(value);
        }, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  /** Drops the connections. BullMQ's own `close()` would wait for ever on a Redis that is gone. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const reader of this.#readers) {
      keepClosed(reader.getBackend().client);
      reader.close().catch(ignore);
    }
    await Promise.all([...this.#queues.values(), ...this.#readers].map((user) => user.getBackend().close(true)));
  }

  #checkOpen(): void {
    if (this.isClosed) throw new ShutdownError('The connection to the cluster has been closed');
  }

  #unreachable(): RedisUnreachableError {
    const cause = this.#lastError;
    const why = cause ? `: ${cause.message || (cause as NodeJS.ErrnoException).code}` : '';
    const { unreachableAfterMs } = this.settings;
    return new RedisUnreachableError(`Redis did not answer in ${unreachableAfterMs} ms (unreachableAfterMs)${why}`, {
      cause,
    });
  }
}
