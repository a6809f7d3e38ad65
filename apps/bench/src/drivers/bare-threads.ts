import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { compiled } from '../harness/compiled.ts';
import type { Numbered } from '../work/jobs.ts';
import { type Driver, THREADS } from './driver.ts';

/** The ceiling: each thread gets the whole batch, claims tasks from a shared counter, and answers once at the end. */
export const bareThreads: Driver = {
  name: 'two bare threads',
  async open() {
    const threads = Array.from({ length: THREADS }, () => new Worker(compiled('bare-worker.js')));
    async function runAll(payloads: Numbered[]): Promise<Numbered[]> {
      const next = new Int32Array(new SharedArrayBuffer(4));
      for (const thread of threads) thread.postMessage({ payloads, next });
      return (await Promise.all(threads.map((thread) => once(thread, 'message')))).flat(2);
    }
    return {
      run: async (payload) => (await runAll([payload]))[0] as Numbered,
      runAll,
      isUnordered: true,
      close: () => Promise.all(threads.map((thread) => thread.terminate())),
    };
  },
};
