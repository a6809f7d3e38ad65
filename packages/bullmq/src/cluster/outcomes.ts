import { defer } from '@fyflow/core/support';
import { aboutJob, JobNotFoundError } from '../errors.ts';
import { decodeFailure } from '../format/failure.ts';
import type { StoredReport } from '../format/job.ts';
import { decodeValue } from '../format/values.ts';
import type { JobQueue } from '../redis/job-queue.ts';
import type { Link } from '../redis/link.ts';

const CHECK_EVERY_MS = 1000;
const CHECKS_AT_ONCE = 128;
/** BullMQ's own bound on a queue's events. */
const KEPT_EVENTS = 10_000;
const [MISSING, COMPLETED, FAILED] = [-1, 1, 2];

/** One caller's wait for one job. */
export interface Watch extends ReturnType<typeof defer<unknown>> {
  readonly id: string;
  /** Until then, Redis not knowing the job means nothing. */
  isStored: boolean;
}

/**
 * Learns how the jobs of one pool end, with one reader for all of them. Redis trims events that a slow reader has
 * not seen, so the jobs are also asked after in turn, and that is how a lost Redis is noticed too.
 */
export class Outcomes {
  readonly #link: Link;
  readonly #queue: JobQueue;
  readonly #onReport: (report: StoredReport) => void;
  /** By job id, the longest unchecked first. */
  readonly #watches = new Map<string, Set<Watch>>();
  readonly #timer = setInterval(() => this.#checkInTurn(), CHECK_EVERY_MS).unref();
  #listening: Promise<void> | undefined;
  #isChecking = false;

  constructor(link: Link, queue: JobQueue, onReport: (report: StoredReport) => void) {
    this.#link = link;
    this.#queue = queue;
    this.#onReport = onReport;
  }

  /** Resolves once no later event can be missed for having come too early. */
  listen(): Promise<void> {
    this.#listening ??= this.#startReading().catch((error) => {
      this.#listening = undefined;
      throw error;
    });
    return this.#listening;
  }

  watch(id: string): Watch {
    const { promise, resolve, reject } = defer<unknown>();
    const watch = { id, isStored: false, promise, resolve, reject };
    this.#watches.set(id, (this.#watches.get(id) ?? new Set<Watch>()).add(watch));
    return watch;
  }

  /** For a job that is in Redis already, and may have ended. */
  watchStored(id: string): Watch {
    const watch = this.watch(id);
    watch.isStored = true;
    this.#check(id).catch((error) => this.#fail(id, () => aboutJob(error, id)));
    return watch;
  }

  /** Ends a wait whose outcome nobody wants any more. */
  forget(watch: Watch): void {
    watch.resolve(undefined);
    const watches = this.#watches.get(watch.id);
    if (watches?.delete(watch) && watches.size === 0) this.#watches.delete(watch.id);
  }

  close(): void {
    clearInterval(this.#timer);
  }

  async #startReading(): Promise<void> {
    const start = await this.#queue.ask((queue) => queue.getBackend().publishEvent({ event: 'watched' }, KEPT_EVENTS));
    this.#link
      .events(this.#queue.queue.name, start)
      .on('completed', ({ jobId, returnvalue }) => this.#complete(jobId, returnvalue))
      .on('failed', ({ jobId, failedReason }) => this.#fail(jobId, () => decodeFailure(failedReason)))
      .on('removed', ({ jobId }) => this.#miss(jobId))
      .on('progress', ({ jobId, data }) => {
        if (this.#watches.has(jobId)) this.#onReport(data as StoredReport);
      });
  }

  async #checkInTurn(): Promise<void> {
    if (this.#isChecking) return;
    this.#isChecking = true;
    try {
      // One job that ended unseen means that there are more.
      while ((await Promise.all(this.#nextToCheck().map((id) => this.#check(id)))).includes(true));
    } catch (error) {
      this.#failAll(error);
    }
    this.#isChecking = false;
  }

  #nextToCheck(): string[] {
    const next: [string, Set<Watch>][] = [];
    for (const entry of this.#watches) {
      if ([...entry[1]].some((watch) => watch.isStored) && next.push(entry) === CHECKS_AT_ONCE) break;
    }
    for (const [id, watches] of next) {
      this.#watches.delete(id);
      this.#watches.set(id, watches);
    }
    return next.map(([id]) => id);
  }

  /** Returns whether that ended a wait. */
  async #check(id: string): Promise<boolean> {
    const answer = await this.#queue.ask((queue) => queue.getBackend().isFinished(id, true));
    const [state, text] = answer as [number, string];
    if (!this.#watches.has(id)) return false;
    if (state === COMPLETED) this.#complete(id, JSON.parse(text));
    else if (state === FAILED) this.#fail(id, () => decodeFailure(text));
    else if (state === MISSING) this.#miss(id);
    return !this.#watches.has(id);
  }

  #complete(id: string, result: string): void {
    this.#end(id, (watch) => watch.resolve(decodeValue(result)));
  }

  #fail(id: string, reason: () => unknown): void {
    this.#end(id, (watch) => watch.reject(reason()));
  }

  #miss(id: string): void {
    const message = `Pool "${this.#queue.pool}" has no job ${id}: it was removed, or pruned after keepFinishedMs`;
    this.#fail(id, () => new JobNotFoundError(message));
  }

  #failAll(error: unknown): void {
    for (const id of this.#watches.keys()) this.#fail(id, () => aboutJob(error, id));
  }

  #end(id: string, settle: (watch: Watch) => void): void {
    const watches = this.#watches.get(id);
    if (!watches) return;
    this.#watches.delete(id);
    for (const watch of watches) {
      try {
        settle(watch);
      } catch (unreadable) {
        watch.reject(unreadable);
      }
    }
  }
}
