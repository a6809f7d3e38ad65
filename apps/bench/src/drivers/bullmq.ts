import { randomUUID } from 'node:crypto';

export type Library = 'fyflow' | 'bullmq';

export interface Connection {
  host: string;
  port: number;
}

/** Stores a job for each number, and resolves to the results in order. */
export type Producer = (connection: Connection) => Promise<(numbers: number[]) => Promise<number[]>>;

const POOL = 'work';

export async function startNode(
  library: Library,
  connection: Connection,
  slots: number,
  work: (n: number) => Promise<number>,
): Promise<void> {
  if (library === 'bullmq') {
    const { Worker } = await import('bullmq');
    await new Worker(POOL, (job) => work(job.data), { connection, concurrency: slots }).waitUntilReady();
    return;
  }
  const { serve } = await import('@fyflow/bullmq');
  const { FyflowScheduler, WorkerManager } = await import('fyflow-scheduler');
  await serve(new FyflowScheduler({ [POOL]: WorkerManager.inline(work, { maxConcurrentTasks: slots }) }), {
    connection,
  });
}

async function cluster(connection: Connection) {
  return (await import('@fyflow/bullmq')).connect({ connection });
}

async function bare(connection: Connection) {
  const { Queue, QueueEvents } = await import('bullmq');
  const queue = new Queue(POOL, { connection });
  // `waitUntilFinished` adds a listener for each call.
  queue.setMaxListeners(0);
  return { queue, events: new QueueEvents(POOL, { connection, lastEventId: '0' }) };
}

export const clusterRun: Producer = async (connection) => {
  const handle = await cluster(connection);
  return (numbers) => Promise.all(numbers.map((n) => handle.run(POOL, n)));
};

export const clusterMap =
  (priority?: number): Producer =>
  async (connection) => {
    const handle = await cluster(connection);
    return async (numbers) => {
      const results: number[] = [];
      for await (const result of handle.map(POOL, numbers, { priority })) results.push(result);
      return results;
    };
  };

/**
 * BullMQ at its best: jobs in batches, and one listener for all results.
 * `likeOurs` gives each job a priority and an id of its own.
 */
export const addBulk =
  (likeOurs: boolean): Producer =>
  async (connection) => {
    const jobOf = (data: number) => ({ name: POOL, data, opts: likeOurs ? { priority: 1, jobId: randomUUID() } : {} });
    const { queue, events } = await bare(connection);
    return async (numbers) => {
      const results = new Map<string | undefined, number>();
      const allEnded = new Promise<void>((resolve) => {
        events.on('completed', ({ jobId, returnvalue }) => {
          if (results.set(jobId, returnvalue).size === numbers.length) resolve();
        });
      });
      const ids: (string | undefined)[] = [];
      for (let start = 0; start < numbers.length; start += 500) {
        const jobs = await queue.addBulk(numbers.slice(start, start + 500).map(jobOf));
        ids.push(...jobs.map(({ id }) => id));
      }
      await allEnded;
      return ids.map((id) => results.get(id) as number);
    };
  };

/** `overlap` says whether the loop goes on to the next job before the last one has finished. */
export const addAndWait =
  (overlap: boolean): Producer =>
  async (connection) => {
    const { queue, events } = await bare(connection);
    return async (numbers) => {
      const results: Promise<number>[] = [];
      for (const n of numbers) {
        results.push((await queue.add(POOL, n)).waitUntilFinished(events));
        if (!overlap) await results.at(-1);
      }
      return Promise.all(results);
    };
  };
