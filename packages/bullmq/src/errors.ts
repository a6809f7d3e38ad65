/** Redis did not answer in `unreachableAfterMs`. `cause` is the connection's last error, if it had one. */
export class RedisUnreachableError extends Error {
  /** The name of the class. */
  override readonly name = 'RedisUnreachableError';
  /** The job that the call was about. It may be stored and may still run, so ask `cluster.result` later. */
  readonly jobId: string | undefined;

  /** The cluster makes these. */
  constructor(
    message: string,
    options: {
      /** The connection's last error. */
      cause?: unknown;
      /** The job that the call was about. */
      jobId?: string;
    } = {},
  ) {
    super(message, { cause: options.cause });
    this.jobId = options.jobId;
  }
}

/** Redis is at its `maxmemory`. A task that is refused with this was not stored, and will not run. */
export class RedisFullError extends Error {
  /** The name of the class. */
  override readonly name = 'RedisFullError';
}

/** Redis holds no such job: it was removed, pruned, or never stored. */
export class JobNotFoundError extends Error {
  /** The name of the class. */
  override readonly name = 'JobNotFoundError';
}

/** One failed command can stand for many jobs, and each caller wants to know its own. */
export function aboutJob(error: unknown, jobId: string): unknown {
  if (!(error instanceof RedisUnreachableError)) return error;
  return new RedisUnreachableError(error.message, { cause: error.cause, jobId });
}

export function redisFull(cause?: Error): RedisFullError {
  return new RedisFullError('Redis is full (maxmemory), and takes no new job', { cause });
}

/** Says what an error of Redis means, where that is known. */
export function explained(error: Error): Error {
  if (/(^|-)OOM /.test(error.message)) return redisFull(error);
  if (!error.message.startsWith('MOVED ')) return error;
  return new TypeError('This Redis is part of a Redis Cluster: give an ioredis Cluster as connection', {
    cause: error,
  });
}
