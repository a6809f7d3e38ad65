import { ignore } from '@fyflow/core/support';
import { aboutJob } from '../errors.ts';
import type { NewJob, StoredReport } from '../format/job.ts';
import type { JobQueue } from '../redis/job-queue.ts';
import type { Link } from '../redis/link.ts';
import { cancelOf, postNotice } from '../redis/notices.ts';
import type { Call } from './calls.ts';
import { Outcomes } from './outcomes.ts';

const CANCEL_NOTICE_MS = 600_000;

/** Calls to one pool of the cluster. */
export class RemotePool {
  readonly #link: Link;
  readonly #queue: JobQueue;
  readonly #outcomes: Outcomes;
  readonly #withdrawals = new Set<Promise<void>>();
  #isClosed = false;

  constructor(link: Link, queue: JobQueue, onReport: (report: StoredReport) => void) {
    this.#link = link;
    this.#queue = queue;
    this.#outcomes = new Outcomes(link, queue, onReport);
  }

  /** Stores a job and waits for its outcome. A cancel takes the job back. */
  async run(job: NewJob, call: Call): Promise<unknown> {
    const outcomes = this.#outcomes;
    const { jobId } = job.opts;
    await outcomes.listen();
    if (call.isCancelled) return;
    // Before it is stored, as its end can overtake the answer to that.
    let watch = outcomes.watch(jobId);
    watch.promise.catch(ignore);
    const stored = this.#queue.store(job);
    call.onCancel = () => {
      outcomes.forget(watch);
      // Callers elsewhere may share a deduplicated job, and nothing counts them.
      if (!job.opts.deduplication && !this.#isClosed) this.#withdraw(stored);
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
    this.#outcomes.close();
    await Promise.all(this.#withdrawals);
  }

  #withdraw(stored: Promise<string>): void {
    const withdrawal = stored
      .then(async (id) => {
        // BullMQ removes no job that a node holds, so then the nodes are told.
        if (await this.#queue.ask((queue) => queue.remove(id))) return;
        await postNotice(this.#link, cancelOf(id), Date.now() + CANCEL_NOTICE_MS);
      })
      // The caller has its CancelledError already, and a cancel is not promised to reach a Redis that is down.
      .catch(ignore)
      .finally(() => this.#withdrawals.delete(withdrawal));
    this.#withdrawals.add(withdrawal);
  }
}
