import { callback } from '../../base/check.ts';
import type { WorkerClass } from './base-worker.ts';

/** The class that a worker has exposed. The last one counts, so a file may extend a class whose own file exposes it. */
export class Exposure {
  #worker: WorkerClass | undefined;
  #isLoaded = false;

  /** Returns whether this is the first, which has to greet the pool. */
  offer(worker: unknown): boolean {
    const isFirst = this.#worker === undefined;
    if (this.#isLoaded)
      throw new TypeError('expose() was called again after the pool had built the class of an earlier call');
    this.#worker = callback<WorkerClass>('The class to expose', worker);
    return isFirst;
  }

  load(): WorkerClass {
    this.#isLoaded = true;
    return this.#worker as WorkerClass;
  }
}
