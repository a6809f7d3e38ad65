import { Alarm, refuse } from '@fyflow/core/support';

declare const BOOTSTRAP: string;

/** How a pool comes by its Web Workers, and what it can say of one that never speaks. */
export interface WorkerSource {
  create(): Worker;
  /** For an `error` event with no text, which is all that a browser gives when a worker's script does not load. */
  readonly loadAdvice: string;
  /** Calls `fail` if the worker stays silent for too long. Returns what to call when it speaks or is killed. */
  watch?(fail: (error: Error) => void): (hasSpoken: boolean) => void;
}

let bootstrapUrl: string | undefined;

/** Workers that start from our bootstrap and `import()` the user's file, which gives the real error if that fails. */
export const BOOTSTRAPPED: WorkerSource = {
  create() {
    bootstrapUrl ??= URL.createObjectURL(new Blob([BOOTSTRAP], { type: 'text/javascript' }));
    return new Worker(bootstrapUrl, { type: 'module', name: 'fyflow' });
  },
  loadAdvice:
    'A worker that is given by URL starts from a blob: URL. If the page has a Content-Security-Policy, allow blob: in its worker-src, or use WorkerManager.fromWorker',
};

/** The workers of `fromWorker`. */
export class FactorySource implements WorkerSource {
  readonly loadAdvice =
    "The browser does not say why. Check that its file and all that it imports are served as JavaScript from this origin and have no syntax error, that its bare imports are bundled, that it is made with { type: 'module' }, that the Content-Security-Policy allows it, and that on an isolated page it is served with Cross-Origin-Embedder-Policy";
  readonly #factory: () => unknown;
  readonly #timeoutMs: number;
  /** Once one worker has called `expose`, the silence of another is a slow start, which `setupTimeoutMs` bounds. */
  #hasExposed = false;
  #hasWarned = false;

  constructor(factory: () => unknown, timeoutMs = 10_000) {
    this.#factory = factory;
    this.#timeoutMs = timeoutMs;
  }

  create(): Worker {
    const worker = this.#factory() as Worker | undefined;
    if (typeof worker?.terminate !== 'function' || typeof worker.addEventListener !== 'function') {
      refuse('What the worker factory returns', worker, 'a new Web Worker');
    }
    return worker;
  }

  watch(fail: (error: Error) => void): (hasSpoken: boolean) => void {
    const overdue = new Alarm(true);
    overdue.setIn(this.#timeoutMs, () => this.#hasExposed || fail(this.#silence()));
    return (hasSpoken) => {
      this.#hasExposed ||= hasSpoken;
      overdue.clear();
    };
  }

  #silence(): Error {
    const message = `The worker has not called expose() after ${this.#timeoutMs} ms. Its file must call expose(WorkerClass) from 'fyflow-scheduler/worker'. If it is only slow to load, raise exposeTimeoutMs`;
    // The pool waits as long again for each restart before it gives up and says why.
    if (!this.#hasWarned) console.warn(`fyflow: ${message}`);
    this.#hasWarned = true;
    return new Error(message);
  }
}
