// What users write today: a limiter in front of a pool of threads.
import type { Numbered } from '../work/jobs.ts';
import type { Driver } from './driver.ts';
import { threadPeers } from './thread-peers.ts';

type Limit = <Result>(work: () => Promise<Result>, payload: Numbered) => Promise<Result>;

/** The limiter keeps their queues short, so these tunings are the ones that matter. */
const tuned = threadPeers.filter(({ name }) =>
  /^(piscina, 32|tinypool, 256|poolifier, least used, fed 512)/.test(name),
);

function glued(limiter: string, createLimit: () => Promise<Limit>, keepsFeed: boolean): Driver[] {
  return tuned.map((driver) => ({
    name: `${driver.name.split(',')[0]} behind ${limiter}`,
    async open(job) {
      const [pool, limit] = await Promise.all([driver.open(job), createLimit()]);
      return {
        ...pool,
        feed: keepsFeed ? pool.feed : undefined,
        run: (payload) => limit(() => pool.run(payload), payload),
      };
    },
  }));
}

export const behindPLimit = (concurrency: number): Driver[] =>
  glued(
    'p-limit',
    async () => {
      const limit = (await import('p-limit')).default(concurrency);
      return (work) => limit(work);
    },
    false,
  );

export const behindPLimitPerKey = (keys: number, perKey: number, concurrency: number): Driver[] =>
  glued(
    'p-limit for each key',
    async () => {
      const { default: pLimit } = await import('p-limit');
      const all = pLimit(concurrency);
      const limits = Array.from({ length: keys }, () => pLimit(perKey));
      return (work, { n }) => (limits[n % keys] as typeof all)(() => all(work));
    },
    false,
  );

export const behindPQueue = ({ limit, windowMs }: { limit: number; windowMs: number }): Driver[] =>
  glued(
    'p-queue',
    async () => {
      const queue = new (await import('p-queue')).default({ intervalCap: limit, interval: windowMs });
      return (work) => queue.add(work);
    },
    true,
  );
