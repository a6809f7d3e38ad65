import { randomUUID } from 'node:crypto';
import { type Deferred, defer, ignore, messageOf } from '@fyflow/core/support';
import { aboutJob, JobNotFoundError, RedisUnreachableError } from '../errors.ts';
import type { StoredReport } from '../format/job.ts';
import { type FinalState, isInField, readOutcome } from '../format/outcome.ts';
import { Batcher } from '../redis/batcher.ts';
import { IDS_AT_ONCE, type JobQueue } from '../redis/job-queue.ts';
import { NOTE_WAITERS, READ_REPORT } from '../redis/lua/caller.ts';
import { readEvents } from './events.ts';

const CHECK_EVERY_MS = 1000;

/** One caller's wait for one job. */
export interface Watch extends Deferred<unknown> {
  readonly id: string;
  /** Its name in Redis. That is empty for the caller who stored the job, whom the job's data stands for. */
  readonly waiter: string;
  /** Until then, Redis not knowing the job means nothing. */
  isStored: boolean;
}

/**
 * Learns how the jobs of one pool end, with one reader for all of them. Redis trims events that a slow reader has
 * not seen, so the jobs are also asked after in turn, and that is how a lost Redis is noticed too.
 */
export class Outcomes {
  readonly #queue: JobQueue;
  readonly #onReport: (report: StoredReport) => void;
  /** By job id, the longest unchecked first. */
  readonly #watches = new Map<string, Set<Watch>>();
  readonly #timer = setInterval(() => this.#checkInTurn(), CHECK_EVERY_MS).unref();
  readonly #notes = new Batcher(IDS_AT_ONCE, async (notes: [id: string, waiter: string, waits: 0 | 1][]) => {
    // Without it, a job is only pruned sooner or later than it should be.
    await this.#queue.channel.run(NOTE_WAITERS, notes.flat()).catch(ignore);
    return notes;
  });
  #listening: Promise<void> | undefined;
  #isChecking = false;
  #mayHaveMissed = false;

  constructor(queue: JobQueue, onReport: (report: StoredReport) => void) {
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

  watch(id: string, waiter = ''): Watch {
    const { promise, resolve, reject } = defer<unknown>();
    const watch = { id, waiter, isStored: false, promise, resolve, reject };
    this.#watches.set(id, (this.#watches.get(id) ?? new Set<Watch>()).add(watch));
    return watch;
  }

  /** For a job that is in Redis already, and may have ended. */
  watchStored(id: string): Watch {
    const watch = this.watch(id, randomUUID());
    this.#notes.add([id, watch.waiter, 1]);
    watch.isStored = true;
    this.#fetch(id);
    return watch;
  }

  /** Ends a wait whose outcome nobody wants any more. */
  forget(watch: Watch): void {
    watch.resolve(undefined);
    const watches = this.#watches.get(watch.id);
    if (!watches?.delete(watch)) return;
    if (watches.size === 0) this.#watches.delete(watch.id);
    if (watch.waiter !== '') this.#notes.add([watch.id, watch.waiter, 0]);
  }

  /** Resolves once Redis has been told of the waits that have ended. */
  close(): Promise<void> {
    clearInterval(this.#timer);
    return this.#notes.flush();
  }

  #startReading(): Promise<void> {
    return readEvents(this.#queue, {
      onEnd: (id, state, text) => {
        if (!this.#watches.has(id)) return;
        if (isInField(state, text)) this.#fetch(id);
        else this.#settle(id, state, text);
      },
      onRemoved: (id) => this.#miss(id),
      onProgress: (id, text) => (this.#watches.has(id) ? this.#relay(JSON.parse(text)) : undefined),
      onGap: () => (this.#mayHaveMissed = true),
    });
  }

  async #relay({ type, detail, aside }: StoredReport): Promise<void> {
    const text =
      aside === undefined
        ? detail
        : await this.#queue.channel.run<string | undefined>(READ_REPORT, [aside]).catch(ignore);
    if (text) this.#onReport({ type, detail: text });
  }

  #fetch(id: string): void {
    this.#check(id).catch((error) => this.#end(id, () => Promise.reject(unanswered(error, id))));
  }

  async #checkInTurn(): Promise<void> {
    if (this.#isChecking) return;
    this.#isChecking = true;
    let most = this.#mayHaveMissed ? Infinity : IDS_AT_ONCE;
    this.#mayHaveMissed = false;
    try {
      // One job that ended unseen means that there may be more.
      while ((await Promise.all(this.#nextToCheck(most).map((id) => this.#check(id)))).includes(true))
        most = IDS_AT_ONCE;
    } catch (error) {
      for (const id of this.#watches.keys()) this.#end(id, () => Promise.reject(unanswered(error, id)));
    }
    this.#isChecking = false;
  }

  #nextToCheck(most: number): string[] {
    const next: [string, Set<Watch>][] = [];
    for (const entry of this.#watches) {
      if ([...entry[1]].some((watch) => watch.isStored) && next.push(entry) === most) break;
    }
    for (const [id, watches] of next) {
      this.#watches.delete(id);
      this.#watches.set(id, watches);
    }
    return next.map(([id]) => id);
  }

  /** Returns whether that ended a wait. */
  async #check(id: string): Promise<boolean> {
    const [state, text, field] = await this.#queue.lookUp(id);
    if (state === 'open' || !this.#watches.has(id)) return false;
    if (state === 'missing') this.#miss(id);
    else this.#settle(id, state, text, field);
    return true;
  }

  #settle(id: string, state: FinalState, text: string, field?: string): void {
    this.#end(id, () => readOutcome(state, text, field));
  }

  #miss(id: string): void {
    this.#end(id, () => {
      throw new JobNotFoundError(
        `Pool "${this.#queue.pool}" has no job ${id}: it was removed, or pruned after keepFinishedMs`,
      );
    });
  }

  /** `read` is called for each wait, so that no two callers share an object. */
  #end(id: string, read: () => unknown): void {
    const watches = this.#watches.get(id);
    if (!watches) return;
    this.#watches.delete(id);
    for (const watch of watches) {
      this.#notes.add([id, watch.waiter, 0]);
      try {
        watch.resolve(read());
      } catch (error) {
        watch.reject(error);
      }
    }
  }
}

/** A caller must be able to tell a failure to ask after its job from the job's own. */
function unanswered(error: unknown, jobId: string): unknown {
  if (error instanceof RedisUnreachableError) return aboutJob(error, jobId);
  return new RedisUnreachableError(`Redis would not say how job ${jobId} stands: ${messageOf(error)}`, {
    cause: error,
    jobId,
  });
}
