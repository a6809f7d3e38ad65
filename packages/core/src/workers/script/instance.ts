import type { TerminationOptions } from '../../base/errors.ts';
import type { WorkerClass, WorkerConfig, WorkerInterface } from './base-worker.ts';
import type { BaseWorkerContext, Grants } from './context.ts';

/** What one worker instance is built from, inline or in a thread. */
export interface WorkerSpec {
  poolName: string;
  workerId: string;
  config: WorkerConfig;
  grants: Grants;
  maxConcurrentTasks: number;
  /** Whether each result is an array, with one for each task. */
  isBatched?: boolean;
  /** Whether its file exports functions, and not a class. */
  isModule?: boolean;
}

export function createWorkerContext(
  { workerId, grants }: WorkerSpec,
  terminate: (error: unknown, metadata: TerminationOptions) => void,
): BaseWorkerContext {
  return {
    workerId,
    grants,
    terminateWithError(error, options) {
      const metadata: TerminationOptions = { canRestart: options?.canRestart !== false };
      if (Number.isFinite(options?.restartDelay)) metadata.restartDelay = options?.restartDelay;
      terminate(error, metadata);
    },
  };
}

export function construct(Worker: WorkerClass, spec: WorkerSpec, context: BaseWorkerContext): WorkerInterface {
  const instance = new Worker(spec.config as never, context);
  if (typeof instance.run !== 'function') throw new TypeError(`The worker class ${Worker.name} has no run() method`);
  return instance;
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}
