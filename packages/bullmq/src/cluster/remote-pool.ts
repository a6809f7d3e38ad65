import { ignore } from '@fyflow/core/support';
import { aboutJob, RedisUnreachableError } from '../errors.ts';
import type { NewJob, StoredReport } from '../format/job.ts';
import { Batcher } from '../redis/batcher.ts';
import { IDS_AT_ONCE, type JobQueue } from '../redis/job-queue.ts';
import { WITHDRAW } from '../redis/lua/caller.ts';
import type { Call } from './calls.ts';
import { Outcomes } from './outcomes.ts';

/** Calls to one pool of the cluster. */
export class RemotePool {
  readonly #queue: JobQueue;
  readonly #outcomes: Outcomes;
  /** Sent for as long as the handle is open, to outlive an outage. Newest first, or waiting jobs would take the slots that come free. */
  readonly #withdrawals = new Batcher(
    IDS_AT_ONCE,
    async (leavers: [id: string, caller: string][]) => {
      await this.#queue.channel.insist(WITHDRAW, leavers.flat());
      return leavers;
    },
    true,
  );
  readonly #leaving = new Set<Promise<void>>();
  #isClosed = false;

  constructor(queue: JobQueue, onReport: (report: StoredReport) => void) {
    this.#queue = queue;
    this.#outcomes = new Outcomes(queue, onReport);
  }

  /** Stores a job and waits for its outcome. A cancel takes the job back, unless other callers share it. */
  async run(job: NewJob, call: Call): Promise<unknown> {
    const outcomes = this.#outcomes;
    const { jobId } = job.opts;
    await outcomes.listen();
    if (call.isCancelled) return;
    // Before it is stored, as its end can overtake the answer to that.
    let watch = outcomes.watch(jobId);
    watch.promise.catch(ignore);
    job.data.awaited = true;
    const stored = this.#queue.store(job);
    call.onCancel = () => {
      outcomes.forget(watch);
      if (!this.#isClosed) this.#withdraw(stored, jobId);
    };
    try {
      const id = await stored;
      watch.isStored = true;
      if (id !== jobId && !call.isCancelled) {
        outcomes.forget(watch);
        watch = outcomes.watchStored(id);
      }
    } catch (error) {
      outcomes.forget(watch);
      throw error;
    }
    return watch.promise;
  }

  /** Waits for a job that is stored already. A cancel ends the wait alone. */
  async result(id: string, call: Call): Promise<unknown> {
    await this.#outcomes.listen().catch((error) => Promise.reject(aboutJob(error, id)));
    if (call.isCancelled) return;
    const watch = this.#outcomes.watchStored(id);
    call.onCancel = () => this.#outcomes.forget(watch);
    return watch.promise;
  }

  /** From now on, a cancel leaves its job where it is. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#queue.channel.link.bound(Promise.all([this.#outcomes.close(), ...this.#leaving])).catch(ignore);
  }

  #withdraw(stored: Promise<string>, caller: string): void {
    const leaving = stored
      // A job that got no answer may be stored all the same.
      .catch((error) => (error instanceof RedisUnreachableError ? (error.jobId as string) : Promise.reject(error)))
      .then((id) => this.#withdrawals.add([id, caller]))
      // The caller has its CancelledError already.
      .then(ignore, ignore)
      .finally(() => this.#leaving.delete(leaving));
    this.#leaving.add(leaving);
  }
}
