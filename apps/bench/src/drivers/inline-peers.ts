import type { Numbered } from '../work/jobs.ts';
import { AT_ONCE, collect, type Driver } from './driver.ts';

export const pQueue: Driver = {
  name: 'p-queue',
  async open(job) {
    const { default: PQueue } = await import('p-queue');
    const queue = new PQueue({ concurrency: AT_ONCE });
    return { run: (payload) => queue.add(() => job(payload)) };
  },
};

/** The usual glue for a limit on each key under a global one. */
export const pQueuePerKey = (keys: number, perKey: number): Driver => ({
  name: `p-queue for each of ${keys.toLocaleString('en-US')} keys`,
  async open(job) {
    const { default: PQueue } = await import('p-queue');
    const all = new PQueue({ concurrency: AT_ONCE });
    const queues = new Map<string, typeof all>();
    return {
      run(payload) {
        const key = `key-${payload.n % keys}`;
        const queue = queues.get(key) ?? new PQueue({ concurrency: perKey });
        queues.set(key, queue);
        return queue.add(() => all.add(() => job(payload)));
      },
    };
  },
});

export const pLimit: Driver = {
  name: 'p-limit',
  async open(job) {
    const limit = (await import('p-limit')).default(AT_ONCE);
    return { run: (payload) => limit(job, payload) };
  },
};

export const fastq: Driver = {
  name: 'fastq, promises',
  async open(job) {
    const queue = (await import('fastq')).default.promise(job as (payload: Numbered) => Promise<Numbered>, AT_ONCE);
    return { run: (payload) => queue.push(payload) };
  },
};

export const henrygdQueue: Driver = {
  name: '@henrygd/queue',
  async open(job) {
    const queue = (await import('@henrygd/queue')).newQueue(AT_ONCE);
    return { run: (payload) => queue.add(() => job(payload) as Promise<Numbered>) };
  },
};

export const pMap: Driver = {
  name: 'p-map, to an array',
  async open(job) {
    const { default: map } = await import('p-map');
    return { run: async (payload) => job(payload), runAll: (payloads) => map(payloads, job, { concurrency: AT_ONCE }) };
  },
};

export const pMapIterable = (preserveOrder: boolean, backpressure = AT_ONCE): Driver => ({
  name: `p-map, ${preserveOrder ? 'ordered' : 'unordered'} stream, ${backpressure} ahead`,
  async open(job) {
    const { pMapIterable: map } = await import('p-map');
    const stream = (payloads: Iterable<Numbered>) =>
      map(payloads, job, { concurrency: AT_ONCE, backpressure, preserveOrder });
    return {
      run: async (payload) => job(payload),
      runAll: (payloads) => collect(stream(payloads), payloads.length),
      stream,
      isUnordered: !preserveOrder,
    };
  },
});
