import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { FyflowScheduler, WorkerManager } from 'fyflow-scheduler';
import { describe, onTestFinished, vi } from 'vitest';

export const LIBRARY_URL = pathToFileURL(createRequire(import.meta.url).resolve('fyflow-scheduler')).href;

/** Runs a suite once inline and once on real threads. */
export function inBothModes(name: string, suite: (mode: { inline: boolean }) => void) {
  describe(`${name}, inline`, () => suite({ inline: true }));
  describe(`${name}, on threads`, () => suite({ inline: false }));
}

let modules = 0;

/**
 * The URL of a fresh module whose default export is this class, or a class whose `run` is this function.
 * The code travels as text, so it can use nothing of the test. It has `fyflow` (the library), `opened(latch)`,
 * `block(latch)` and `bump(counter)`.
 */
export function workerUrl(code: unknown): string {
  const text = String(code);
  const source = `// ${modules++}
    ${text.includes('fyflow.') ? `import * as fyflow from ${JSON.stringify(LIBRARY_URL)};` : ''}
    const opened = async (latch) => { await Atomics.waitAsync(latch, 0, 0).value; };
    const block = (latch) => { Atomics.wait(latch, 0, 0); };
    const bump = (counter) => Atomics.add(counter, 0, 1) + 1;
    export default ${text.startsWith('class') ? text : `class { run = ${text} }`}`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

/** A number that a test and its workers share. Read it as `counter[0]`. */
export function counter(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4));
}

/** Holds the workers that wait on it until `open`, or until the test ends. */
export function latch(): Int32Array {
  const word = counter();
  onTestFinished(() => open(word));
  return word;
}

export function open(word: Int32Array) {
  Atomics.store(word, 0, 1);
  Atomics.notify(word, 0);
}

/** A scheduler that is shut down when the test ends. */
export function schedulerOf(pools, groups?, options?) {
  const scheduler = new FyflowScheduler<any>(pools, groups, options);
  onTestFinished(async () => {
    const closed = scheduler.shutdown({ drain: false });
    if (vi.isFakeTimers()) {
      let isClosed = false;
      closed.then(() => {
        isClosed = true;
      });
      while (!isClosed) await vi.advanceTimersByTimeAsync(100);
    }
    await closed;
  });
  return scheduler;
}

/** A scheduler with one pool, named `work`, of this class or function. */
export function start(code: unknown, poolOptions = {}, groups?, options?) {
  const pool = new WorkerManager(workerUrl(code), poolOptions);
  return { pool, scheduler: schedulerOf({ work: pool }, groups, options) };
}

/** Fakes the clock until the test ends. Call it before making a scheduler. */
export function fakeClock() {
  vi.useFakeTimers();
  onTestFinished(() => {
    vi.useRealTimers();
  });
}

/** The details of these events, as they come. */
export function record(target: EventTarget, type: string): any[] {
  const details = [];
  target.addEventListener(type, (event: any) => details.push(event.detail));
  return details;
}

/** The detail of the next event that matches. */
export function nextEvent(target: EventTarget, type: string, matches = (_detail: any) => true): Promise<any> {
  return new Promise((resolve) => {
    target.addEventListener(type, function listener(event: any) {
      if (!matches(event.detail)) return;
      target.removeEventListener(type, listener);
      resolve(event.detail);
    });
  });
}

/** What a promise rejects with. */
export function rejection(promise: Promise<unknown>): Promise<any> {
  return promise.then(
    (value) => Promise.reject(new Error(`Expected a rejection, got ${String(value)}`)),
    (reason) => reason,
  );
}
