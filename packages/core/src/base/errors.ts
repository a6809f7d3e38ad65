import { readRefusal } from './read-refusal.ts';
import { readRetryAfter } from './retry-after.ts';

/** Shared by every copy of the library: a thread's bootstrap and its worker file each bring one. */
export const BRAND: unique symbol = Symbol.for('fyflow.error');

interface CauseOptions {
  /** Becomes the error's `cause`. */
  cause?: unknown;
}

interface RetryAfterOptions extends CauseOptions {
  /** The ids of the groups to pause. Default: the keyed rate groups of the task or, with none, its plain ones. */
  groups?: string[];
}

class FyflowError extends Error {
  protected static readonly kind: string;

  /** Takes a message and a `cause`, as `Error` does. */
  constructor(message?: string, options?: CauseOptions) {
    super(message, options);
    Object.defineProperty(this, 'name', { value: new.target.kind, writable: true, configurable: true });
  }

  /** @internal */
  get [BRAND](): string {
    return (this.constructor as typeof FyflowError).kind;
  }

  /** @internal */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore-start lint/complexity/noThisInStatic: `this` is the subclass on the right of `instanceof`
    if (Object.hasOwn(this, 'kind')) return brandOf(value) === this.kind;
    return Function.prototype[Symbol.hasInstance].call(this, value);
    // biome-ignore-end lint/complexity/noThisInStatic: as above
  }
}

/** A task may throw anything, such as a proxy that refuses unknown keys. */
function brandOf(value: unknown): string | undefined {
  try {
    return (value as FyflowError | undefined)?.[BRAND];
  } catch {
    return undefined;
  }
}

/** The task was cancelled. `cause` is the reason. */
export class CancelledError extends FyflowError {
  protected static override readonly kind = 'CancelledError';
}

/** An attempt passed `timeoutMs`, or a wait passed `queueTimeoutMs`, or a hook passed its time limit. */
export class TimeoutError extends FyflowError {
  protected static override readonly kind = 'TimeoutError';
}

/** The scheduler or the pool has shut down, or can never run the task. */
export class ShutdownError extends FyflowError {
  protected static override readonly kind = 'ShutdownError';
}

/** The pool already holds `maxQueued` waiting tasks. */
export class QueueFullError extends FyflowError {
  protected static override readonly kind = 'QueueFullError';
}

/** A child of `context.run` could only start on room that waiting parents hold. */
export class DeadlockError extends FyflowError {
  protected static override readonly kind = 'DeadlockError';
}

/** The worker died under the task. `cause` is what it died of. */
export class WorkerCrashError extends FyflowError {
  protected static override readonly kind = 'WorkerCrashError';
}

/** The options of `terminateWithError`. */
export interface TerminationOptions {
  /** `false` retires the worker's place in the pool until `restartWorker`. */
  canRestart?: boolean;
  /** Milliseconds before the place gets a new worker. */
  restartDelay?: number;
}

/** The worker called `terminateWithError` while the task was running. */
export class WorkerTerminationError extends FyflowError {
  protected static override readonly kind = 'WorkerTerminationError';
  /** Whether and when the worker may be restarted. */
  readonly metadata: TerminationOptions;

  /** The pool makes these. A worker calls `terminateWithError`. */
  constructor(message?: string, metadata: TerminationOptions = {}, options?: CauseOptions) {
    super(message, options);
    this.metadata = metadata;
  }
}

/** A server's missing or garbled header is not the task's mistake. */
const GUESSED_WAIT_MS = 1000;

/** Thrown by a task to pause its rate groups and run again afterwards, without using a retry. */
export class RetryAfterError extends FyflowError {
  protected static override readonly kind = 'RetryAfterError';
  /** The wait that was asked for. `Infinity` where waiting cannot help. */
  readonly retryAfterMs: number;
  /** The ids of the groups to pause, if any were named. */
  readonly groups: string[] | undefined;
  /** @internal Whether the server named no wait, so that `retryAfterMs` is a guess. */
  declare readonly isGuess?: true;

  /**
   * `wait` is milliseconds, or a `Retry-After` header as it came.
   *
   * @example
   * throw new RetryAfterError(response.headers.get('retry-after'));
   */
  constructor(wait?: number | string | null, options: RetryAfterOptions = {}) {
    const named = readRetryAfter(wait);
    const ms = Math.max(0, named ?? GUESSED_WAIT_MS);
    if (!Number.isFinite(ms)) throw new RangeError(`RetryAfterError needs milliseconds or a header, got ${wait}`);
    if (options.groups && !Array.isArray(options.groups)) {
      throw new TypeError(`groups must be an array of group ids, got ${options.groups}`);
    }
    super(`Asked to retry after ${ms} ms`, options);
    this.retryAfterMs = ms;
    this.groups = options.groups;
    if (named === undefined) Object.defineProperty(this, 'isGuess', { value: true });
  }

  /**
   * Takes the most exact wait from a `Response`, its `Headers` or an SDK's error. Where waiting cannot help, as with no credit
   * left, `retryAfterMs` is `Infinity` and the task fails at once.
   *
   * @example
   * if (response.status === 429) throw RetryAfterError.from(response);
   */
  static from(refusal: unknown, options?: RetryAfterOptions): RetryAfterError {
    const ms = readRefusal(refusal);
    const all = { ...(refusal instanceof Error && { cause: refusal }), ...options };
    if (ms !== Infinity) return new RetryAfterError(ms === undefined ? ms : `${Math.max(0, ms).toFixed(3)}ms`, all);
    const message = `Waiting cannot help${all.cause ? `: ${messageOf(all.cause)}` : ''}`;
    return Object.assign(new RetryAfterError(0, all), { retryAfterMs: ms, message });
  }
}

export function messageOf(thrown: unknown): string {
  try {
    const message = (thrown as Error | undefined)?.message;
    return typeof message === 'string' ? message : String(thrown);
  } catch {
    return 'A value with no text was thrown';
  }
}

export function toError(thrown: unknown): Error {
  try {
    if (thrown instanceof Error) return thrown;
  } catch {
    // A revoked proxy has no prototype to ask for.
  }
  return new Error(messageOf(thrown), { cause: thrown });
}
