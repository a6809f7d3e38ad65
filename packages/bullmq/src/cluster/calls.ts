import { FyflowScheduler, type MapOptions, type TaskOptions, WorkerManager } from '@fyflow/core';

/** One wait on Redis. It stands in for an `AbortSignal`, which would cost as much as the rest of the call. */
export class Call {
  readonly start: (call: Call) => Promise<unknown>;
  /** Set once there is something to undo. */
  onCancel: (() => void) | undefined;
  isCancelled = false;

  constructor(start: (call: Call) => Promise<unknown>) {
    this.start = start;
  }

  cancel(): void {
    this.isCancelled = true;
    this.onCancel?.();
  }
}

/** A handle's open calls. Each is a task of a scheduler, which brings signals, `map` and events as they are on one machine. */
export class Calls {
  readonly scheduler = new FyflowScheduler<any>({
    calls: WorkerManager.inline((_: unknown, context) => this.#start(context.taskId), {
      maxConcurrentTasks: Infinity,
      // A RetryAfterError that comes from a node is final.
      retryPolicy: { maxDeferrals: 0 },
    }),
  });
  /** How many there have ever been. */
  total = 0;
  readonly #byTaskId = new Map<string, Call>();

  constructor() {
    this.scheduler.addEventListener('task.cancelled', ({ detail: { id } }) => {
      this.#byTaskId.get(id)?.cancel();
      this.#byTaskId.delete(id);
    });
  }

  /** Returns the options of the task that will make this call: give them to `run`, or return them from `each`. */
  plan(start: Call['start'], signal: AbortSignal | undefined): TaskOptions {
    const id = `call-${++this.total}`;
    this.#byTaskId.set(id, new Call(start));
    return { id, signal };
  }

  run(planned: TaskOptions): Promise<any> {
    return this.scheduler.run('calls', undefined, planned);
  }

  map(payloads: Iterable<unknown> | AsyncIterable<unknown>, options: MapOptions): AsyncIterableIterator<unknown> {
    return this.scheduler.map('calls', payloads, options);
  }

  async #start(id: string): Promise<unknown> {
    const call = this.#byTaskId.get(id) as Call;
    try {
      return await call.start(call);
    } finally {
      this.#byTaskId.delete(id);
    }
  }
}
