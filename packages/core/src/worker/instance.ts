import type { TerminationOptions } from '../errors.ts';
import type { WorkerClass, WorkerConfig, WorkerInterface } from './base-worker.ts';
import type { BaseWorkerContext, Grants } from './context.ts';

/** What one worker instance is built from, inline or in a thread. */
export interface WorkerSpec {
  poolName: string;
  workerId: string;
  config: WorkerConfig;
  grants: Grants;
  maxConcurrentTasks: number;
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

export function isClass(value: unknown): value is WorkerClass {
  // A plain function has a prototype too, so one that is not written as a class has to show a `run`.
  return (
    typeof value === 'function' &&
    Boolean(value.prototype && (value.prototype.run || /^class\b|this\.run\b/.test(String(value))))
  );
}

export async function importWorker(url: string): Promise<WorkerClass> {
  const { default: exported } = await import(/* webpackIgnore: true */ /* @vite-ignore */ url).catch((error) => {
    if (error?.code === 'ERR_UNKNOWN_FILE_EXTENSION') {
      error.message += '. This runtime cannot load TypeScript: compile the worker, or use tsx or Node 22.18 and later';
    }
    if (error?.code === 'ERR_MODULE_NOT_FOUND') {
      // In a thread the importer is the bootstrap, whose URL is its whole source.
      for (const key of ['message', 'stack']) error[key] = error[key].replace(/ imported from data:\S+/, '');
    }
    // Browsers say little of why, and each in its own words.
    if (
      !error?.code &&
      error instanceof TypeError &&
      /specifier|dynamically imported|module (script|name)/i.test(error.message)
    ) {
      const advice = 'if it has any, use WorkerManager.fromWorker, or pass the class to run it inline';
      error.message = `${error.message.replace(/\.$/, '').replace(/(data:[^,]*,)\S{80,}/g, '$1…')}. Check that the file is served as JavaScript. Bundlers do not follow the imports of a worker that is given by URL: ${advice}`;
    }
    throw error;
  });
  // TypeScript compiled to CommonJS puts the class one level down.
  const found = exported?.__esModule ? exported.default : exported;
  if (!isClass(found))
    throw new TypeError(
      `Worker script ${url} must export a default class. For a file that calls expose(), use WorkerManager.fromWorker`,
    );
  return found;
}

export function construct(Worker: WorkerClass, spec: WorkerSpec, context: BaseWorkerContext): WorkerInterface {
  const instance = new Worker(spec.config as never, context);
  if (typeof instance.run !== 'function') throw new TypeError(`The worker class ${Worker.name} has no run() method`);
  return instance;
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}
