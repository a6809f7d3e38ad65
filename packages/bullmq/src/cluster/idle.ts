import { setTimeout as sleep } from 'node:timers/promises';
import type { JobQueues } from '../redis/job-queue.ts';

const POLL_MS = 100;

/** Resolves when the opened pools, and those that their tasks spawn into, hold no unfinished job. */
export async function whenQueuesEmpty(queues: JobQueues): Promise<void> {
  // Queues are read one after another, and work can hop between them. It cannot do so without some job ending.
  let previous: string | undefined;
  for (;;) {
    const lastEnded = await readIfEmpty(queues);
    if (lastEnded === undefined) await sleep(POLL_MS);
    else if (lastEnded === previous) return;
    previous = lastEnded;
  }
}

/** The latest jobs that ended in each queue, or undefined if any job is unfinished. */
async function readIfEmpty(queues: JobQueues): Promise<string | undefined> {
  const lastEnded: string[][] = [];
  // The loop also reaches the queues that it opens.
  for (const pool of queues.opened.values()) {
    await pool.flush();
    if ((await pool.ask((queue) => queue.getJobCountByTypes('waiting', 'prioritized', 'delayed', 'active'))) > 0)
      return;
    lastEnded.push(await pool.ask((queue) => queue.getRanges(['completed', 'failed'], 0, 0)));
    for (const target of await pool.spawnTargets()) queues.of(target);
  }
  return JSON.stringify(lastEnded);
}
