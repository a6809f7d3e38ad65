// What users write today: a limiter in front of a pool of threads.
import type { Driver } from './driver.ts';
import { threadPeers } from './thread-peers.ts';

type Limit = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** The limiter keeps their queues short, so these tunings are the ones that matter. */
const tuned = threadPeers.filter(({ name }) =>
  /^(piscina, 32|tinypool, 256|poolifier, least used, fed 512)/.test(name),
);

function glued(limiter: string, createLimit: () => Promise<Limit>, keepsFeed: boolean): Driver[] {
  return tuned.map((driver) => ({
    name: `${driver.name.split(',')[0]} behind ${limiter}`,
    async open(job) {
      const [pool, limit] = await Promise.all([driver.open(job), createLimit()]);
      return { ...pool, feed: keepsFeed ? pool.feed : undefined, run: (payload) => limit(() => pool.run(payload)) };
    },
  }));
}

export const behindPLimit = (concurrency: number): Driver[] =>
  glued('p-limit', async () => (await import('p-limit')).default(concurrency), false);

export const behindPQueue = ({ limit, windowMs }: { limit: number; windowMs: number }): Driver[] =>
  glued(
    'p-queue',
    async () => {
      const queue = new (await import('p-queue')).default({ intervalCap: limit, interval: windowMs });
      return (work) => queue.add(work);
    },
    true,
  );
