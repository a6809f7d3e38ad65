import { setTimeout as sleep } from 'node:timers/promises';
import { ShutdownError } from '@fyflow/core';
import { ignore } from '@fyflow/core/support';
import { type ConnectionOptions, isNotConnectionError, isRedisInstance, type RedisQueueBackend } from 'bullmq';
import { explained, RedisUnreachableError } from '../errors.ts';
import { keepClosed } from './keep-closed.ts';
import type { LinkOptions } from './link-options.ts';

export const RETRY_MS = 200;
const LONGEST_TICK_MS = 250;
/** What Redis answers while it restarts or fails over. Before Redis 7, a script puts words of its own in front. */
const PASSING_REFUSAL = /(^|-)(LOADING|BUSY|NOSCRIPT|READONLY|MASTERDOWN|NOREPLICAS|TRYAGAIN|CLUSTERDOWN) /;
/** How a client drops a command: after its own retries, or as the rest of a pipeline that a lost connection cut short. */
const GIVEN_UP =
  /^(MaxRetriesPerRequest|Abort|ClusterAllFailed)Error|Command timed out|Too many Cluster redirections|Stream isn't writeable|Socket closed unexpectedly|ECONNRESET|EPIPE/;

function isOutage(error: Error): boolean {
  return (
    !isNotConnectionError(error) ||
    GIVEN_UP.test(`${error.name} ${error.message}`) ||
    PASSING_REFUSAL.test(error.message)
  );
}

/** The connections of one node or one cluster handle, and the waits on them. */
export class Link {
  readonly settings: Required<LinkOptions>;
  /** For BullMQ's constructors. */
  readonly options: { connection: ConnectionOptions; prefix: string };
  isClosed = false;
  readonly #onError: (error: Error) => void;
  readonly #backends = new Map<RedisQueueBackend, boolean>();
  #lastError: Error | undefined;

  constructor(settings: Required<LinkOptions>, onError: (error: Error) => void = ignore) {
    const { connection, prefix } = settings;
    this.settings = settings;
    // BullMQ's own would come to wait 20 s between tries, and so outlast an outage that is over.
    const retryStrategy = (tries: number): number => Math.min(50 * 2 ** tries, 1000);
    this.options = { connection: isRedisInstance(connection) ? connection : { retryStrategy, ...connection }, prefix };
    this.#onError = onError;
  }

  /** For what goes wrong with Redis itself. */
  readonly report = (error: Error): void => {
    this.#lastError = error;
    if (!this.isClosed) this.#onError(explained(error));
  };

  /** Closes a backend with the link. `isBlocking` says that its main connection is for blocking reads. */
  adopt(backend: RedisQueueBackend, isBlocking = false): RedisQueueBackend {
    this.#backends.set(backend.on('error', this.report), isBlocking);
    return backend;
  }

  checkOpen(): void {
    if (this.isClosed) throw new ShutdownError('The connection to the cluster has been closed');
  }

  /** Sends a command that is safe to send twice, until it is answered, no longer wanted, or the link is closed. */
  async persist<T>(command: () => Promise<T>, isWanted = (): boolean => true): Promise<T> {
    for (;;) {
      // A client of the user's own would go on answering.
      this.checkOpen();
      try {
        return await command();
      } catch (error) {
        if (!isOutage(error as Error)) throw error;
        this.#lastError ??= error as Error;
        if (PASSING_REFUSAL.test((error as Error).message)) this.report(error as Error);
        await sleep(RETRY_MS);
      }
      if (!isWanted()) throw this.#unreachable();
    }
  }

  /** As `persist`, until the time is up. Nothing is sent before `ready` has resolved, nor after that time. */
  reach<T>(ready: () => Promise<unknown>, command: () => Promise<T>): Promise<T> {
    let isWanted = true;
    const send = async (): Promise<T> => {
      await ready();
      if (!isWanted) throw this.#unreachable();
      return command();
    };
    return this.bound(this.persist(send, () => isWanted)).finally(() => {
      isWanted = false;
    });
  }

  /** Rejects with `RedisUnreachableError` if the answer takes longer than `unreachableAfterMs`. */
  bound<T>(answer: Promise<T>): Promise<T> {
    let leftMs = this.settings.unreachableAfterMs;
    const tickMs = Math.min(LONGEST_TICK_MS, Math.ceil(leftMs / 4));
    return new Promise((resolve, reject) => {
      // Time is counted in ticks, so that the time for which this process was stopped or blocked is not held against Redis.
      const timer = setInterval(() => {
        leftMs -= tickMs;
        if (leftMs > 0) return;
        clearInterval(timer);
        reject(this.#unreachable());
      }, tickMs);
      // The connection holds the process open for as long as an answer can come.
      timer.unref();
      answer
        .then((value) => {
          this.#lastError = undefined;
          resolve(value);
        }, reject)
        .finally(() => clearInterval(timer));
    });
  }

  /** Drops the connections. BullMQ's own `close()` would wait for ever on a Redis that is gone. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const [backend, isBlocking] of this.#backends)
      keepClosed(isBlocking ? backend.client : backend.blockingClient);
    await Promise.all([...this.#backends.keys()].map((backend) => backend.close(true)));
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
