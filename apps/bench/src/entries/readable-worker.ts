import { parentPort } from 'node:worker_threads';
import { count } from './jobs-worker.ts';

parentPort?.on('message', (to: number) => {
  const values = (ReadableStream as typeof import('node:stream/web').ReadableStream).from(count(to));
  parentPort?.postMessage(values, [values as never]);
});
