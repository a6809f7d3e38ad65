import { parentPort } from 'node:worker_threads';
import { chosenJob, type Numbered } from '../work/jobs.ts';

const job = chosenJob();

parentPort?.on('message', ({ payloads, next }: { payloads: Numbered[]; next: Int32Array }) => {
  const results = [];
  for (let n = Atomics.add(next, 0, 1); n < payloads.length; n = Atomics.add(next, 0, 1)) {
    results.push(job(payloads[n]));
  }
  parentPort?.postMessage(results);
});
