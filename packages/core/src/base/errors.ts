/** Shared by every copy of the library: a thread's bootstrap and its worker file each bring one. */
export const BRAND: unique symbol = Symbol.for('fyflow.error');

class FyflowError extends Error {
  protected static readonly kind: string;

  constructor(message?: string, options?: { cause?: unknown }) {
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
    if (Object.hasOwn(this, 'kind')) return (value as FyflowError | undefined)?.[BRAND] === this.kind;
    return Function.prototype[Symbol.hasInstance].call(this, value);
    // biome-ignore-end lint/complexity/noThisInStatic: as above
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

/** The worker died under the task. `cause` is what it died of. */
export class WorkerCrashError extends FyflowError {
  protected static override readonly kind = 'WorkerCrashError';
}

export interface TerminationOptions {
  /** `false` retires the worker's place in the pool until `restartWorker`. */
  canRestart?: boolean;
  /** Milliseconds before the place gets a new worker. */
  restartDelay?: number;
}

/** The worker called `terminateWithError` while the task was running. */
export class WorkerTerminationError extends FyflowError {
  protected static override readonly kind = 'WorkerTerminationError';
  readonly metadata: TerminationOptions;

  constructor(message?: string, metadata: TerminationOptions = {}, options?: { cause?: unknown }) {
    super(message, options);
    this.metadata = metadata;
  }
}

/** Thrown by a task to pause its rate groups and run again afterwards, without using a retry. */
export class RetryAfterError extends FyflowError {
  protected static override readonly kind = 'RetryAfterError';
  readonly retryAfterMs: number;
  readonly groups: string[] | undefined;

  /** @param wait Milliseconds, or a `Retry-After` header as it came. */
  constructor(wait?: number | string | null, options: { groups?: string[]; cause?: unknown } = {}) {
    const ms = Math.max(0, typeof wait === 'number' ? wait : headerToMs(wait));
    if (!Number.isFinite(ms)) throw new RangeError(`RetryAfterError needs milliseconds or a header, got ${wait}`);
    if (options.groups && !Array.isArray(options.groups)) {
      throw new TypeError(`groups must be an array of group ids, got ${options.groups}`);
    }
    super(`Asked to retry after ${ms} ms`, options);
    this.retryAfterMs = ms;
    this.groups = options.groups;
  }
}

/** A server's missing or garbled header is not the task's mistake, so it means one second. */
function headerToMs(header: string | null | undefined): number {
  const text = String(header ?? '').trim();
  if (/^-?\d+(\.\d+)?\s*(,|s?$)/.test(text)) return Number.parseFloat(text) * 1000;
  if (!/\d:\d\d/.test(text)) return 1000;
  // HTTP dates are in GMT, also the old form that ends in the year.
  const date = Date.parse(/ \d{4}$/.test(text) ? `${text} GMT` : text);
  return Number.isNaN(date) ? 1000 : date - Date.now();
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
  return thrown instanceof Error ? thrown : new Error(messageOf(thrown), { cause: thrown });
}
