import { ignore } from '@fyflow/core/support';
import { type JobJson, Queue } from 'bullmq';
import { aboutJob, RedisUnreachableError } from '../errors.ts';
import type { NewJob } from '../format/job.ts';
import type { StoredState } from '../format/outcome.ts';
import { PLAIN_PRIORITY } from '../format/task-options.ts';
import { Batcher } from './batcher.ts';
import { Channel, queueNameOf } from './channel.ts';
import type { Link } from './link.ts';
import { JOIN, LOOK_UP } from './lua/caller.ts';

const JOBS_AT_ONCE = 128;
export const IDS_AT_ONCE = 512;
/** Starts the fields of a queue's metadata that name the pools into which its tasks have spawned. */
const SPAWNS_INTO = 'spawns-into:';

/** The BullMQ queue of one pool, for those who store jobs in it. */
export class JobQueue {
  readonly pool: string;
  readonly channel: Channel;
  readonly #queue: Queue;
  readonly #adds = new Batcher(JOBS_AT_ONCE, (jobs: NewJob[]) => this.#add(jobs));
  readonly #joins = new Batcher(IDS_AT_ONCE, (joins: (string | number)[][]) =>
    this.channel.run<number[]>(JOIN, joins.flat()),
  );
  readonly #lookUps = new Batcher(IDS_AT_ONCE, (ids: string[]) => this.channel.run<StoredState[]>(LOOK_UP, ids));
  readonly #sharing = new Set<Promise<unknown>>();
  readonly #spawnTargets = new Set<string>();

  constructor(link: Link, pool: string) {
    link.checkOpen();
    this.pool = pool;
    this.#queue = new Queue(queueNameOf(pool), link.options).on('error', ignore);
    this.channel = new Channel(link, link.adopt(this.#queue.getBackend()));
  }

  ask<T>(command: (queue: Queue) => Promise<T>): Promise<T> {
    return this.channel.ask(() => command(this.#queue));
  }

  /** Resolves to the job's id or, with a `dedupeKey`, that of the unfinished job which stands for it. */
  store(job: NewJob): Promise<string> {
    if (!job.opts.deduplication) return this.#store(job);
    const shared = this.#share(job);
    const forget = (): boolean => this.#sharing.delete(tracked);
    const tracked = shared.then(forget, forget);
    this.#sharing.add(tracked);
    return shared;
  }

  lookUp(id: string): Promise<StoredState> {
    return this.#lookUps.add(id);
  }

  /** Resolves once no job is on its way to Redis. */
  async flush(): Promise<void> {
    await Promise.all([this.#adds.flush(), ...this.#sharing]);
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

  #store(job: NewJob): Promise<string> {
    return this.#adds.add(job).then(
      (answer) => (typeof answer === 'string' ? answer : Promise.reject(answer)),
      (error) => Promise.reject(aboutJob(error, job.opts.jobId)),
    );
  }

  /** Counts the caller among those of a job that is there already. If all of those leave first, it stores its own. */
  async #share(job: NewJob): Promise<string> {
    const { jobId, priority = PLAIN_PRIORITY } = job.opts;
    for (;;) {
      const id = await this.#store(job);
      if (id === jobId) return id;
      if (await this.#joins.add([id, jobId, priority]).catch((error) => Promise.reject(aboutJob(error, id)))) return id;
    }
  }

  /** Each job gets its own answer, since Redis may take some of a batch and refuse the rest. */
  async #add(jobs: NewJob[]): Promise<(string | Error)[]> {
    const ids: string[] = [];
    const entries = jobs.map((job) => ({ job: jsonOf(job), jobId: job.opts.jobId }));
    try {
      return await this.channel.ask(() => this.channel.backend.addJobs(entries, (index, id) => (ids[index] = id)));
    } catch (error) {
      if (error instanceof RedisUnreachableError) throw error;
      // The batch's error is that of one job, or on some clients names none.
      return Promise.all(entries.map(({ job, jobId }, index) => ids[index] ?? this.#addAlone(job, jobId)));
    }
  }

  async #addAlone(job: JobJson, jobId: string): Promise<string | Error> {
    try {
      return await this.channel.ask(() => this.channel.backend.addJob(job, jobId));
    } catch (error) {
      if (error instanceof RedisUnreachableError) return aboutJob(error, jobId) as Error;
      // An earlier try may have stored it, and lost its answer.
      return (await this.lookUp(jobId))[0] === 'missing' ? (error as Error) : jobId;
    }
  }
}

function jsonOf({ name, data, opts }: NewJob): JobJson {
  const { jobId: id, deduplication } = opts;
  return {
    id,
    name,
    data: JSON.stringify(data),
    opts,
    timestamp: Date.now(),
    deduplicationId: deduplication?.id,
  } as JobJson;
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
