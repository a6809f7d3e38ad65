import { defer, ignore } from '@fyflow/core/support';
import type { Queue } from 'bullmq';
import { aboutJob, RedisUnreachableError } from '../errors.ts';
import type { NewJob } from '../format/job.ts';
import type { Link } from './link.ts';

const BATCH = 128;
/** Starts the fields of a queue's metadata that name the pools into which its tasks have spawned. */
const SPAWNS_INTO = 'spawns-into:';

/** The BullMQ queue of one pool. */
export class JobQueue {
  readonly pool: string;
  readonly queue: Queue;
  readonly #link: Link;
  readonly #unsent: { job: NewJob; stored: ReturnType<typeof defer<string>> }[] = [];
  readonly #spawnTargets = new Set<string>();
  #sending: Promise<void> | undefined;

  constructor(link: Link, pool: string) {
    this.#link = link;
    this.pool = pool;
    // A queue's name may hold no colon.
    this.queue = link.queue(encodeURIComponent(pool));
  }

  /** The command is sent again through an outage, so it must be safe to repeat. */
  ask<T>(command: (queue: Queue) => Promise<T>): Promise<T> {
    return this.#link.reach(this.queue, () => command(this.queue));
  }

  /** Resolves to the job's id or, with a `dedupeKey`, that of the unfinished job which stands for it. */
  store(job: NewJob): Promise<string> {
    const stored = defer<string>();
    this.#unsent.push({ job, stored });
    this.#sending ??= Promise.resolve().then(() => this.#send());
    return job.opts.deduplication ? stored.promise.then((id) => this.#hurry(id, job)) : stored.promise;
  }

  /** Resolves once no job is on its way to Redis. */
  async flush(): Promise<void> {
    await this.#sending;
  }

  async noteSpawnInto(pool: string): Promise<void> {
    if (pool === this.pool || this.#spawnTargets.has(pool)) return;
    await this.ask((queue) => queue.getBackend().setQueueMeta({ [SPAWNS_INTO + pool]: 1 }));
    this.#spawnTargets.add(pool);
  }

  async spawnTargets(): Promise<string[]> {
    const fields = Object.keys(await this.ask((queue) => queue.getMeta()));
    return fields.filter((field) => field.startsWith(SPAWNS_INTO)).map((field) => field.slice(SPAWNS_INTO.length));
  }

  /** One batch at a time, so that jobs keep their order and each batch has the whole of its time limit. */
  async #send(): Promise<void> {
    while (this.#unsent.length > 0) {
      const waiting = this.#unsent.splice(0);
      for (let start = 0; start < waiting.length; start += BATCH) {
        const batch = waiting.slice(start, start + BATCH);
        try {
          const added = await this.ask((queue) => queue.addBulk(batch.map(({ job }) => job)));
          for (const [index, { stored }] of batch.entries()) stored.resolve(added[index]?.id as string);
        } catch (error) {
          const isGone = error instanceof RedisUnreachableError;
          const refused = isGone ? [...waiting.splice(start), ...this.#unsent.splice(0)] : batch;
          for (const { job, stored } of refused) stored.reject(aboutJob(error, job.opts.jobId));
        }
      }
    }
    this.#sending = undefined;
  }

  /** A shared job has the priority of its most urgent caller. */
  async #hurry(id: string, { opts: { jobId, priority } }: NewJob): Promise<string> {
    if (id === jobId) return id;
    // A failure is ignored: the task is stored either way, and the job may have ended meanwhile.
    await this.ask(async (queue) => {
      const shared = await queue.getJob(id);
      if (shared && shared.priority > priority) await shared.changePriority({ priority });
    }).catch(ignore);
    return id;
  }
}

/** Opens the queue of each pool when it is first needed. */
export class JobQueues {
  readonly opened = new Map<string, JobQueue>();
  readonly #link: Link;

  constructor(link: Link) {
    this.#link = link;
  }

  of(pool: string): JobQueue {
    const queue = this.opened.get(pool) ?? new JobQueue(this.#link, pool);
    this.opened.set(pool, queue);
    return queue;
  }
}
