import type { Explanation, FyflowScheduler, WorkerPool } from '@fyflow/core';
import { now } from '@fyflow/core/support';
import { nameForKey } from '../format/job.ts';
import type { Crashes } from './crashes.ts';
import type { Line, Lines } from './lines.ts';
import { parkedIn, RETURNED } from './verdict.ts';
import type { Visit } from './visit.ts';

/** How long a local limit may keep a job on this node. */
export const HOLD_MS = 1000;
/** The first in line at a plain group stays longer, or a costly task would leave before room was saved up for it. */
const FIRST_HOLD_MS = 10_000;
/** Other nodes have had their chances at a job that was handed back this often, so it stays. */
const MOST_HAND_BACKS = 2;
const LAST_HOLD_MS = 300_000;
/** The part of a pool's slots that may wait for one key, unless its jobs are quick. */
const KEY_SHARE = 1 / 4;
/** A start within this long says that the line could have had more waiters. A known wait is cut short by twice as much. */
const QUICK_MS = 100;
const LONGEST_REST_MS = 30_000;
const LONGEST_THROTTLE_MS = 5000;

/** The visits of one pool that have not started. It hands back those that would wait here for long. */
export class Holds {
  /** Until then, on the monotonic clock, a limit holds the whole pool and further jobs would be handed back too. */
  throttledUntil = 0;
  readonly #scheduler: FyflowScheduler;
  readonly #pool: WorkerPool;
  readonly #lines: Lines;
  readonly #crashes: Crashes;
  /** Oldest first. */
  readonly #waiting = new Set<Visit>();
  /** Those of them that wait for a key, or for a group that not all of the pool's tasks need. */
  readonly #blocked = new Set<Visit>();
  readonly #suspects = new Set<Visit>();
  /** For each group of the whole pool, and for its resident groups: how many visits stay to wait there. */
  readonly #stayers = new Map<string | undefined, number>();

  constructor(scheduler: FyflowScheduler, pool: WorkerPool, lines: Lines, crashes: Crashes) {
    this.#scheduler = scheduler;
    this.#pool = pool;
    this.#lines = lines;
    this.#crashes = crashes;
  }

  /** How many visits should not keep the node from taking others. A worker has died under a suspect, and only another job's success can show who is to blame. */
  get asideCount(): number {
    let count = this.#blocked.size;
    for (const visit of this.#suspects) if (visit.task.state === 'pending' && !this.#blocked.has(visit)) count++;
    return count;
  }

  add(visit: Visit): void {
    this.#waiting.add(visit);
    if (visit.job.line !== '') this.#join(visit, this.#lines.open(visit.job.line));
  }

  addSuspect(visit: Visit): void {
    visit.isSuspect = true;
    this.#suspects.add(visit);
    this.#waiting.add(visit);
  }

  delete(visit: Visit): void {
    const hasRun = visit.task.executionTime !== undefined;
    this.#leave(visit, hasRun);
    if (visit.isSuspect) this.#suspects.delete(visit);
    // What it held is free now.
    const line = hasRun ? this.#lines.find(visit.line?.id ?? visit.job.name) : undefined;
    if (line?.rest?.isTimed === false) this.#lines.wake(line);
  }

  /** Looks at the visits that are new or, with `isThorough`, at all. */
  tend(isThorough: boolean): void {
    if (isThorough) this.#stayers.clear();
    for (const visit of this.#waiting) {
      if (visit.task.state !== 'pending') this.#leave(visit, true);
      else if (isThorough || !visit.wasExplained)
        this.#judge(visit, this.#scheduler.explain(visit.task) as Explanation);
    }
  }

  #judge(visit: Visit, why: Explanation): void {
    const { reason, message, group, key } = why;
    const isNew = !visit.wasExplained;
    const isOverdue = now() - visit.since > HOLD_MS;
    // The store's answer decides what it waits for.
    visit.wasExplained = reason !== 'store';
    this.#blocked.delete(visit);
    if (reason === 'paused' || reason === 'pool-gave-up') {
      visit.end(visit.isSuspect && reason === 'pool-gave-up' ? this.#crashes.judge(visit.job) : RETURNED, message);
    } else if (reason === 'pool-full') {
      if (isOverdue && this.#suspects.size === 0) visit.end(RETURNED, message);
    } else if (reason === 'resident-group') {
      // The first stays, as a pool with no task would lose its turn at the group.
      if (this.#stay(undefined) > 0 && isOverdue) this.#throttle(visit, HOLD_MS, message);
    } else if (reason === 'group' && key === undefined && this.#isPoolWide(group)) this.#judgeAtGroup(visit, why);
    else if (reason === 'group' || reason === 'over-limit') this.#judgeInLine(visit, why, isNew);
  }

  /** Cheaper jobs pass one that goes back, and would do so for ever. */
  #judgeAtGroup(visit: Visit, why: Explanation): void {
    // A shared limit is no wider on another node.
    if (this.#scheduler.groups[why.group as string]?.grantor) return;
    const isFirst = this.#stay(why.group) === 0;
    const isCostly = (visit.stored.options.cost?.[why.group as string] ?? 1) > 1;
    if (isFirst && isCostly && visit.handBacks >= MOST_HAND_BACKS) return;
    const waitMs = waitOf(why) ?? 0;
    if (waitMs > HOLD_MS || now() - visit.since > (isFirst ? FIRST_HOLD_MS : HOLD_MS))
      this.#throttle(visit, waitMs, why.message);
  }

  #judgeInLine(visit: Visit, why: Explanation, isNew: boolean): void {
    const line = this.#lines.open(this.#lineFor(visit, why));
    const waitMs = waitOf(why);
    const { capacity } = this.#pool;
    this.#join(visit, line);
    const isAlone = line.waiters === 1;
    const isCrowding =
      isNew && (line.waiters > Math.max(line.depth, capacity * KEY_SHARE, 1) || this.#blocked.size >= capacity);
    const isSoonDue = isAlone && waitMs !== undefined && waitMs <= HOLD_MS;
    const patienceMs =
      visit.handBacks >= MOST_HAND_BACKS
        ? LAST_HOLD_MS
        : isSoonDue || (isAlone && why.key === undefined)
          ? FIRST_HOLD_MS
          : HOLD_MS;
    const isTooLong = (waitMs ?? 0) > HOLD_MS || now() - visit.since > patienceMs;
    if (!isCrowding && !isTooLong) {
      this.#blocked.add(visit);
      return;
    }
    // Or the line would ask for the same job again at once.
    line.depth = isTooLong ? 1 : Math.max(1, Math.min(line.depth, line.waiters - 1));
    // With a waiter left, its start is what says that there is room again.
    if (isAlone && waitMs !== undefined)
      this.#lines.rest(line, waitMs > HOLD_MS ? waitMs - 2 * QUICK_MS : waitMs, true);
    else if (isAlone) this.#lines.rest(line, Math.min(LONGEST_REST_MS, HOLD_MS * 2 ** line.rests++), false);
    this.#leave(visit, false);
    visit.end(parkedIn(line.id), why.message);
  }

  /** Redis can put the jobs of a name in that name's line by itself. Others have to come to a node first. */
  #lineFor({ task }: Visit, { group, key }: Explanation): string {
    const isByName = key !== undefined && key === task.limitKey && this.#isPoolWide(group);
    return isByName ? nameForKey(task.workerType, key) : JSON.stringify([group, key]);
  }

  #isPoolWide(group: string | undefined): boolean {
    return this.#pool.options.groups.includes(group as string);
  }

  /** Returns how many stay before this one. */
  #stay(group: string | undefined): number {
    const ahead = this.#stayers.get(group) ?? 0;
    this.#stayers.set(group, ahead + 1);
    return ahead;
  }

  /** What holds the whole pool here does not hold it on another node. */
  #throttle(visit: Visit, waitMs: number, message: string): void {
    this.throttledUntil = now() + Math.min(Math.max(waitMs, HOLD_MS), LONGEST_THROTTLE_MS);
    visit.end(RETURNED, message);
  }

  #join(visit: Visit, line: Line): void {
    if (visit.isInLine && visit.line === line) return;
    line.waiters++;
    this.#leaveLine(visit);
    visit.line = line;
    visit.isInLine = true;
  }

  #leave(visit: Visit, hasStarted: boolean): void {
    const { line } = visit;
    this.#waiting.delete(visit);
    if (line === undefined) return;
    this.#blocked.delete(visit);
    if (visit.isInLine && hasStarted && visit.verdict === undefined) {
      line.rests = 0;
      if (now() - visit.since < QUICK_MS) line.depth = Math.min(this.#pool.capacity, line.depth + 0.5);
    }
    this.#leaveLine(visit);
  }

  #leaveLine(visit: Visit): void {
    if (!visit.isInLine || visit.line === undefined) return;
    visit.isInLine = false;
    visit.line.waiters--;
    this.#lines.review(visit.line);
  }
}

function waitOf({ until }: Explanation): number | undefined {
  return until === undefined ? undefined : until - Date.now();
}
