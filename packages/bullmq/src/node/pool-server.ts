import { CancelledError, type FyflowScheduler, type FyflowTask, type WorkerPool } from '@fyflow/core';
import { ignore, inContext, now } from '@fyflow/core/support';
import { RedisFullError, redisFull } from '../errors.ts';
import { stalledTooOften } from '../format/failure.ts';
import { decodeJob, isFromLaterVersion, nameForKey } from '../format/job.ts';
import type { Channel } from '../redis/channel.ts';
import { Crashes } from './crashes.ts';
import { Fetcher, type News } from './fetcher.ts';
import { HOLD_MS, Holds } from './holds.ts';
import type { TakenJob } from './job.ts';
import { type JudgeParts, judgeFailure } from './judge.ts';
import { Lines } from './lines.ts';
import { type LockSettings, Locks } from './locks.ts';
import { Pauses } from './pauses.ts';
import { LAST_CHANCES, type Quarantine, SUSPECTS } from './quarantine.ts';
import { Reporter } from './reporter.ts';
import { Settler } from './settler.ts';
import { delayedBy, LOST, parkedIn, RETURNED, type Verdict } from './verdict.ts';
import { type Destination, destinationOf, Visit } from './visit.ts';

export interface NodeParts extends LockSettings {
  scheduler: FyflowScheduler;
  quarantine: Quarantine;
  maxResultBytes: number;
  /** For errors that are not troubles with Redis. */
  report(error: Error): void;
}

const MOST_JOBS = 4096;
/** Beyond its slots, a node holds no more than this many jobs, or twice as many again: those that wait aside, and those whose verdict is on its way. */
const LEAST_SPARE = 128;
const TEND_EVERY_MS = 100;
const LATER_VERSION_DELAY_MS = 5000;
const OVERFULL =
  'Results have filled Redis, so no job runs until some are pruned: raise maxmemory, or lower keepFinishedMs';
const CALLER_CANCELLED = 'Its caller cancelled it';

/** Feeds one local pool from its queue: each job becomes a visit, and each visit ends in a verdict. */
export class PoolServer {
  readonly visits = new Map<FyflowTask, Visit>();
  readonly reporter: Reporter;
  readonly #parts: NodeParts;
  readonly #channel: Channel;
  readonly #pool: WorkerPool;
  readonly #capacity: number;
  readonly #destination: Destination;
  readonly #judgeParts: JudgeParts;
  readonly #lines: Lines;
  readonly #holds: Holds;
  readonly #locks: Locks;
  readonly #settler: Settler;
  readonly #fetcher: Fetcher;
  readonly #crashes = new Crashes();
  readonly #byJob = new Map<TakenJob, Visit>();
  readonly #timer = setInterval(() => this.#tend(true), TEND_EVERY_MS).unref();
  readonly #listening = new AbortController();
  /** A visit that waits for the node to empty. */
  #unstarted: Visit | undefined;
  #news: News | undefined;
  #isTendDue = false;
  #isClosing = false;
  #onTended = ignore;

  constructor(parts: NodeParts, name: string, channel: Channel) {
    const { scheduler, quarantine, lockMs, maxResultBytes, report } = parts;
    const pool: WorkerPool = scheduler.pools[name];
    const tendSoon = (): void => this.#tendSoon();
    this.#parts = parts;
    this.#channel = channel;
    this.#pool = pool;
    this.#capacity = Math.min(pool.capacity, MOST_JOBS);
    this.#destination = destinationOf(name, pool);
    this.#judgeParts = { pool, pauses: new Pauses(channel, scheduler), report };
    this.reporter = new Reporter(channel, maxResultBytes);
    this.#lines = new Lines((line) => quarantine.roomFor(line, this.#capacity), tendSoon);
    this.#holds = new Holds(scheduler, pool, this.#lines, this.#crashes);
    this.#settler = new Settler(channel, maxResultBytes, (job) => this.#onSettled(job));
    this.#fetcher = new Fetcher(channel, this.#lines, lockMs, {
      tendSoon,
      onTaken: (jobs, news) => this.#onTaken(jobs, news),
    });
    this.#locks = new Locks(channel, lockMs, {
      onLost: (job) => this.#byJob.get(job)?.end(LOST, `The node lost its lock on job ${job.id}`),
      onCancelled: (job) =>
        this.#byJob.get(job)?.end({ kind: 'failed', error: new CancelledError(CALLER_CANCELLED) }, CALLER_CANCELLED),
    });
    pool.addEventListener('task.requeue_required', ({ task }) => this.#markSuspect(task as FyflowTask), {
      signal: this.#listening.signal,
    });
    this.#tend(true);
  }

  /** Cancels tasks here, and gives their jobs to the other nodes. */
  handBack(which: 'waiting' | 'all'): void {
    for (const visit of this.visits.values()) {
      if (which === 'all' || visit.task.state === 'pending') visit.end(RETURNED, 'The node is closing');
    }
  }

  /** Whether the verdict on a job still counts. */
  isHeld({ job }: Visit): boolean {
    return !this.#isClosing && this.#locks.has(job);
  }

  /** Resolves once every job is acknowledged or handed back, or Redis is found to be gone. */
  async close(): Promise<void> {
    const { link } = this.#channel;
    this.#isClosing = true;
    this.handBack('waiting');
    await this.#until(() => this.visits.size === 0);
    await link.bound(this.#until(() => this.#settler.size === 0 && !this.#fetcher.taking)).catch(link.report);
    clearInterval(this.#timer);
    this.#listening.abort();
    this.#locks.stop();
    this.#fetcher.stop();
  }

  #until(isOver: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      this.#onTended = () => isOver() && resolve();
      this.#tendSoon();
    });
  }

  #onTaken(jobs: TakenJob[], news: News): void {
    const { link } = this.#channel;
    const last = this.#news ?? news;
    this.#news = news;
    if (news.isFull) {
      this.#settler.noteFull();
      link.report(redisFull());
    }
    if (news.isOverfull) link.report(new RedisFullError(OVERFULL));
    if (news.cancels !== last.cancels) this.#locks.renew();
    if (news.resumes !== last.resumes)
      this.#judgeParts.pauses.followResumes().then(() => this.#lines.wakeAll(), link.report);
    for (const job of jobs) {
      this.#locks.add(job);
      try {
        const verdict = this.#refusalOf(job) ?? this.#admit(job, news);
        if (verdict) this.#settler.add(job, verdict);
      } catch (error) {
        this.#settler.add(job, { kind: 'failed', error });
      }
    }
  }

  /** The verdict on a job that is not to run here now. */
  #refusalOf(job: TakenJob): Verdict | undefined {
    const { quarantine, maxStalls } = this.#parts;
    if (this.#isClosing) return RETURNED;
    if (isFromLaterVersion(job.data)) {
      this.#channel.link.report(
        new Error(`A job has format ${job.data?.v}, which needs a later @fyflow/bullmq than this node's`),
      );
      return delayedBy(LATER_VERSION_DELAY_MS);
    }
    if (job.stalls > maxStalls) return { kind: 'failed', error: stalledTooOften() };
    const line = quarantine.lineFor(job);
    if (line !== undefined)
      return (quarantine.roomFor(line, this.#capacity) as number) > 0 ? undefined : parkedIn(line);
    return quarantine.isClosed ? RETURNED : this.#crashes.refusalOf(job, () => this.#pool.freeCapacity === 0);
  }

  #admit(job: TakenJob, { hasPauses }: News): Verdict | undefined {
    const { scheduler, quarantine } = this.#parts;
    const visit = new Visit(scheduler, this.#destination, job, decodeJob(job.data));
    // The name of a job of format 1 does not show its key, so Redis has not checked that for a pause.
    if (hasPauses && visit.task.limitKey !== undefined && job.line === '') {
      const name = nameForKey(visit.task.workerType, visit.task.limitKey);
      if (name !== job.name) return parkedIn(name);
    }
    this.visits.set(visit.task, visit);
    this.#byJob.set(job, visit);
    quarantine.add(job);
    if (quarantine.mayStart(job)) this.#start(visit);
    else this.#unstarted = visit;
    return undefined;
  }

  #start(visit: Visit): void {
    this.#holds.add(visit);
    inContext(visit.job.data?.carrier, () => this.#parts.scheduler.runTask(visit.task)).then(
      (result) => this.#conclude(visit, { kind: 'done', result }),
      async (error) => this.#conclude(visit, visit.verdict ?? (await this.#judge(visit, error))),
    );
  }

  #judge(visit: Visit, error: unknown): Verdict | Promise<Verdict> {
    if (!visit.isRefusal(error, this.#pool)) return judgeFailure(this.#judgeParts, visit, error);
    this.#holds.throttledUntil = now() + HOLD_MS;
    return RETURNED;
  }

  #conclude(visit: Visit, verdict: Verdict): void {
    if (verdict.kind === 'done') this.#crashes.noteCompletion();
    this.#holds.delete(visit);
    this.#tendSoon();
    if (visit.spawns.length === 0) this.#dismiss(visit, verdict);
    // Only another run can bring back a task that was spawned and not stored.
    else
      Promise.all(visit.spawns).then((stored) =>
        this.#dismiss(visit, stored.every(Boolean) || verdict === LOST ? verdict : delayedBy(HOLD_MS)),
      );
  }

  #dismiss({ task, job }: Visit, verdict: Verdict): void {
    this.visits.delete(task);
    this.#byJob.delete(job);
    this.#settler.add(job, verdict);
    this.#tendSoon();
  }

  #onSettled(job: TakenJob): void {
    this.#locks.delete(job);
    this.#parts.quarantine.delete(job);
    this.#fetcher.noteSettled();
    this.#tendSoon();
  }

  #markSuspect(task: FyflowTask): void {
    const visit = this.visits.get(task);
    if (visit) this.#holds.addSuspect(visit);
    this.#tendSoon();
  }

  /** Once the scheduler has started what it can. */
  #tendSoon(): void {
    if (this.#isTendDue) return;
    this.#isTendDue = true;
    setImmediate(() => {
      this.#isTendDue = false;
      this.#tend(false);
    });
  }

  /** Ends the visits that have lost their lock or would wait too long, sends the verdicts, and asks for more jobs. */
  #tend(isThorough: boolean): void {
    if (this.#channel.link.isClosed) return;
    if (isThorough) this.#locks.dropLapsed();
    if (this.#isClosing) this.handBack('waiting');
    else this.#holds.tend(isThorough);
    this.#tendUnstarted();
    if (this.#settler.hasReturns) this.#settler.flush();
    for (const line of [SUSPECTS, LAST_CHANCES]) this.#lines.review(this.#lines.find(line));
    if (!this.#isClosing || this.visits.size > 0) this.#fetcher.fetch(this.#room(), this.visits.size > 0);
    // After the request, so that Redis deals with the outcomes while the node runs the next jobs.
    this.#settler.flush();
    this.#onTended();
  }

  #tendUnstarted(): void {
    const visit = this.#unstarted;
    if (visit === undefined || !(visit.verdict || this.#parts.quarantine.mayStart(visit.job))) return;
    this.#unstarted = undefined;
    if (visit.verdict) this.#dismiss(visit, visit.verdict);
    else this.#start(visit);
  }

  /** How many more jobs the pool could start at once. */
  #room(): number {
    const { scheduler, quarantine } = this.#parts;
    if (this.#isClosing || quarantine.isClosed || now() < this.#holds.throttledUntil) return 0;
    if (this.#crashes.wantsProbe && this.visits.size === 0) return 1;
    const { asideCount } = this.#holds;
    let free = this.#pool.freeCapacity;
    // That figure stops at 0, however many more tasks wait.
    if (free === 0 && asideCount > 0) {
      const { running = 0, queued = 0 } = scheduler.getMetrics()[this.#destination.workerType] ?? {};
      free = this.#pool.capacity - running - queued;
    }
    const spare = Math.max(LEAST_SPARE, 2 * this.#capacity);
    return Math.max(
      0,
      Math.min(free + asideCount, MOST_JOBS + asideCount - this.visits.size, this.#capacity + spare - this.#locks.size),
    );
  }
}
