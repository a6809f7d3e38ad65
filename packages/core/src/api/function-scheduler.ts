import type { ResourceGroup } from '../base/resource-group.ts';
import { TaskStream } from '../features/map/task-stream.ts';
import { InlineWrapper } from '../workers/inline-wrapper.ts';
import { checkPoolOptions, type WorkerManagerOptions } from '../workers/pool/pool-options.ts';
import type { TaskWorkerContext } from '../workers/script/context.ts';
import { FyflowScheduler } from './scheduler.ts';
import { WorkerPool } from './worker-pool.ts';

export interface FunctionScheduler {
  /** Its pool, `limit`, takes functions as payloads and calls each with its context. */
  readonly scheduler: FyflowScheduler<{ limit: WorkerPool }>;
  /** As the scheduler's, with one function for all the payloads. */
  map(
    payloads: unknown,
    call: (payload: never, context: TaskWorkerContext) => unknown,
    options: unknown,
  ): AsyncIterableIterator<unknown>;
}

/** What a limiter stands on. It leaves `WorkerManager` out of a bundle, and an aborted task rejects with its signal's own reason. */
export function functionScheduler(
  options: WorkerManagerOptions,
  groups: Record<string, ResourceGroup>,
): FunctionScheduler {
  class Caller {
    run(fn: (context: TaskWorkerContext) => unknown, context: TaskWorkerContext): unknown {
      return fn(context);
    }
  }
  const settings = checkPoolOptions({ ...options, maxThreads: 1, idleTimeout: 0, inline: true }, {});
  const pool = new WorkerPool(settings, (spec, events) => new InlineWrapper(() => Caller, spec, events));
  const scheduler = new FyflowScheduler({ limit: pool }, groups);
  scheduler.kernel.keepAbortReasons();
  return {
    scheduler,
    map: (payloads, call, given) => new TaskStream(scheduler.kernel, 'limit', payloads, given, call),
  };
}
