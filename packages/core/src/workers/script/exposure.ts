import { callback, record } from '../../base/check.ts';
import type { WorkerClass } from './base-worker.ts';
import { moduleWorker } from './module-worker.ts';

/** The class or the functions that a worker has exposed. The last one counts, so a file may extend a class whose own file exposes it. */
export class Exposure {
  #worker: object | undefined;
  #isLoaded = false;

  /** Returns whether this is the first, which has to greet the pool. */
  offer(worker: unknown): boolean {
    const isFirst = this.#worker === undefined;
    if (this.#isLoaded)
      throw new TypeError('expose() was called again after the pool had built the class of an earlier call');
    this.#worker = (typeof worker === 'object' && worker !== null ? record : callback<object>)(
      'What to expose',
      worker,
    );
    return isFirst;
  }

  load(): WorkerClass | Promise<WorkerClass> {
    this.#isLoaded = true;
    const worker = this.#worker as object;
    return typeof worker === 'function' ? (worker as WorkerClass) : moduleWorker(worker, 'What was exposed');
  }
}
