import type { Explanation, FyflowScheduler, WorkerPool } from '@fyflow/core';
import { delayedBy, RETURNED } from './verdict.ts';
import type { Visit } from './visit.ts';

/** How long a local limit may keep a job on this node. */
export const HOLD_MS = 1000;
/** The first in line at a plain group stays longer, or a costly task would leave before room was saved up for it. */
const FIRST_HOLD_MS = 10_000;
/** The part of a pool's slots that may wait for one key. */
const KEY_SHARE = 1 / 4;
const LEAST_DELAY_MS = 50;
const WIDEST_SPREAD_MS = 30_000;
const LONGEST_THROTTLE_MS = 5000;

/**
 * Hands back the jobs that would wait here for long. `visits` come oldest first.
 * Returns the epoch time until which further jobs would be handed back too, or 0.
 */
export function releaseHeld(scheduler: FyflowScheduler, pool: WorkerPool, visits: Iterable<Visit>): number {
  const now = Date.now();
  /** How many visits stay to wait at each group, or key of one. */
  const lines = new Map<string, number>();
  let throttleUntil = 0;
  let awaitingResidency = 0;
  for (const visit of visits) {
    if (visit.task.state !== 'pending') continue;
    const { reason, message, group, key, until } = scheduler.explain(visit.task) as Explanation;
    if (reason === 'paused' || reason === 'pool-gave-up') {
      // A suspect goes to the back, or it would be the first thing that a revived pool runs.
      visit.end(visit.isSuspect ? delayedBy(HOLD_MS) : RETURNED, message);
    }
    const isOverdue = now - visit.since > HOLD_MS;
    if (reason === 'pool-full' && visit.isSurplus && isOverdue) visit.end(RETURNED, message);
    // The first stays, as a pool with no task would lose its turn at the group.
    if (reason === 'resident-group' && awaitingResidency++ > 0 && isOverdue) {
      throttleUntil = now + HOLD_MS;
      visit.end(RETURNED, message);
    }
    if (reason !== 'group' && reason !== 'over-limit') continue;

    const line = JSON.stringify([group, key]);
    const ahead = lines.get(line) ?? 0;
    const waitMs = (until ?? now) - now;
    const patienceMs = key === undefined && ahead === 0 ? FIRST_HOLD_MS : HOLD_MS;
    const isCrowding = key !== undefined && ahead >= pool.capacity * KEY_SHARE;
    const mayStay = waitMs <= HOLD_MS && now - visit.since <= patienceMs && !isCrowding;
    if (mayStay) lines.set(line, ahead + 1);
    else if (reason === 'group' && key === undefined && pool.options.groups.includes(group as string)) {
      // The group holds the whole pool here, so the job is better off on another node at once.
      throttleUntil = now + Math.min(Math.max(waitMs, HOLD_MS), LONGEST_THROTTLE_MS);
      visit.end(RETURNED, message);
    } else visit.end(delayedBy(Math.max(waitMs, LEAST_DELAY_MS) + spread(visit, now)), message);
  }
  return throttleUntil;
}

/** Grows with each return and with the job's age, so that one key's backlog does not all come back at once. */
function spread({ job }: Visit, now: number): number {
  const ageMs = Math.max(0, now - job.timestamp);
  return Math.random() * Math.min(LEAST_DELAY_MS * 2 ** job.attemptsStarted, ageMs / 4, WIDEST_SPREAD_MS);
}
