import { ONE_SLOT } from '../admission/destination.ts';
import type { Need } from '../admission/group.ts';
import type { Groups } from '../admission/groups.ts';
import type { Lane } from '../admission/lane.ts';
import { messageOf, RetryAfterError, WorkerCrashError } from '../base/errors.ts';
import { backoffMs, deferralMs, mayDefer, type RetryPolicy } from '../base/options/retry-policy.ts';
import { now } from '../base/time/clock.ts';
import type { PoolSettings } from '../workers/pool/pool-options.ts';
import type { Loss } from '../workers/run.ts';
import type { Cancellation } from './cancellation.ts';
import type { Ledger } from './ledger.ts';
import type { Lifecycle } from './lifecycle.ts';
import type { Locations } from './locations.ts';
import { mustRunAlone, type Suspects } from './suspects.ts';
import { targetOf } from './target.ts';
import type { FyflowTask } from './task.ts';
import type { Attempt } from './task-run.ts';

export interface RecoveryParts {
  readonly ledger: Ledger;
  readonly locations: Locations;
  readonly cancellation: Cancellation;
  readonly lifecycle: Lifecycle;
  readonly groups: Groups;
  reportError(error: unknown, source: string): void;
}

/** Decides what becomes of a task whose attempt did not succeed: it ends, is retried, is put off or is requeued. */
export class Recovery {
  readonly #parts: RecoveryParts;
  readonly #settings: PoolSettings;
  readonly #suspects: Suspects;

  constructor(parts: RecoveryParts, settings: PoolSettings, suspects: Suspects) {
    this.#parts = parts;
    this.#settings = settings;
    this.#suspects = suspects;
  }

  /**
   * Pauses the groups that a `RetryAfterError` is about, even if the task no longer cares. Returns how long the task
   * itself has to sleep, which is 0 if a paused group holds it back anyway. Undefined for any other failure.
   */
  honourRetryAfter({ permits, task }: Attempt, thrown: unknown): number | undefined {
    if (!(thrown instanceof RetryAfterError)) return undefined;
    try {
      const patient = task.passengers?.find((each) => this.#deferralMs(each, thrown) !== undefined);
      const waitMs = this.#deferralMs(patient ?? task, thrown);
      if (waitMs === undefined) return undefined;
      const held = (permits?.needs ?? []).filter(({ group }) => group.canPause || group.isAdaptive);
      const told = thrown.groups?.flatMap((id) => this.#namedNeeds(id, held)) ?? blamed(held);
      const isGuess = thrown.isGuess === true || thrown.retryAfterMs === 0;
      for (const need of told)
        need.group.backOff(need.key, permits?.ticketFor(need), { kind: 'refusal', waitMs, isGuess });
      return told.some((need) => need.group.canPause && held.includes(need)) ? 0 : waitMs;
    } catch (error) {
      // Its fields are the task's to set.
      this.#parts.reportError(error, 'RetryAfterError');
      return undefined;
    }
  }

  noteTimeout({ permits }: Attempt): void {
    for (const need of blamed(permits?.needs.filter(({ group }) => group.isAdaptive) ?? []))
      need.group.backOff(need.key, permits?.ticketFor(need), { kind: 'timeout' });
  }

  afterThrow(run: Attempt, thrown: unknown, sleepMs: number | undefined): void {
    const { task } = run;
    const { locations, ledger } = this.#parts;
    // In a batch, the wait may be one that only its neighbours accept.
    const isPutOff = sleepMs !== undefined && this.#deferralMs(task, thrown as RetryAfterError) !== undefined;
    if (!isPutOff || run.hasYielded || !mayDefer(this.#policy(task), task.ensureExtras().deferrals)) {
      this.afterFailure(run, thrown);
    } else if (this.#mayRunAgain(run, thrown, false)) {
      ledger.reopen(task);
      task.ensureExtras().deferrals++;
      if (sleepMs > 0) locations.sleep(task, this.#laneFor(run), now() + sleepMs);
      else locations.restore(task, this.#laneFor(run), task.priority);
      ledger.announceRetry(task, thrown);
    }
  }

  /** Applies the retry policy. */
  afterFailure(run: Attempt, error: unknown): void {
    const { task } = run;
    const { ledger, locations } = this.#parts;
    const policy = this.#policy(task);
    const wantsRetry = !run.hasYielded && task.attempts < (policy.maxRetries ?? 0) && this.#isRetriable(policy, error);
    // `retryIf` may have cancelled it.
    if (task.hasEnded) return;
    if (!wantsRetry) ledger.fail(task, error);
    else if (this.#mayRunAgain(run, error, false)) {
      const waitMs = backoffMs(policy, task.attempts++);
      ledger.reopen(task);
      if (waitMs > 0) locations.sleep(task, this.#laneFor(run), now() + waitMs);
      else locations.enqueue(task, this.#laneFor(run));
      ledger.announceRetry(task, error);
    }
  }

  /** Returns whether the task waits again, with its attempt not counted. */
  afterLoss(run: Attempt, loss: Loss, error: Error): boolean {
    const { task } = run;
    const { ledger, locations } = this.#parts;
    const hasCrashed = loss === 'crashed' || loss === 'crashed alone';
    const isKiller = hasCrashed && this.#suspects.noteDeath(task, loss === 'crashed alone');
    if (loss === 'terminated') this.afterFailure(run, error);
    else if (run.hasYielded) ledger.fail(task, hasCrashed ? crashError(run, error) : error);
    else if (hasCrashed && !this.#settings.requeueFailedTasks) this.afterFailure(run, crashError(run, error));
    else if (isKiller) ledger.fail(task, crashError(run, error));
    else if (this.#mayRunAgain(run, error, loss === 'displaced')) {
      ledger.reopen(task);
      if (hasCrashed) locations.enqueue(task, this.#laneFor(run), this.#suspects.rankOf(task));
      else locations.restore(task, run.lane);
      return true;
    }
    return false;
  }

  /** Ends the task if it may not. */
  #mayRunAgain(run: Attempt, error: unknown, isDisplaced: boolean): boolean {
    const { task } = run;
    const { ledger, lifecycle, cancellation } = this.#parts;
    // A shutdown that finishes what has started also finishes its children, and what was stopped for a neighbour's sake.
    if (lifecycle.refusal && !isDisplaced && !task.recipients.some(({ isChild }) => isChild))
      ledger.end(task, 'cancelled', cancellation.errorFor(lifecycle.refusal));
    else if (run.hasMovedBuffers) {
      const message = `Task "${run.taskId}" cannot run again, as its buffers were transferred: ${messageOf(error)}`;
      ledger.fail(task, new Error(message, { cause: error }));
    }
    return !task.hasEnded;
  }

  #laneFor({ task, lane }: Attempt): Lane {
    const isAlone = this.#settings.maxConcurrentTasks > 1 && mustRunAlone(task);
    return isAlone === (lane.route.slots !== ONE_SLOT) ? lane : targetOf(lane).routes.variantOf(lane, isAlone);
  }

  #policy(task: FyflowTask): RetryPolicy {
    return task.settings.retryPolicy ?? this.#settings.retryPolicy ?? {};
  }

  #deferralMs(task: FyflowTask, refusal: RetryAfterError): number | undefined {
    return deferralMs(this.#policy(task), refusal, task.extras?.deferrals ?? 0);
  }

  #isRetriable(policy: RetryPolicy, error: unknown): boolean {
    try {
      return policy.retryIf ? Boolean(policy.retryIf(error)) : true;
    } catch (thrown) {
      this.#parts.reportError(thrown, 'retryIf');
      return false;
    }
  }

  #namedNeeds(id: string, held: Need[]): Need[] {
    const group = this.#parts.groups.byId.get(id);
    const own = held.filter((need) => need.group.id === group?.id);
    if (own.length > 0) return own;
    if (group?.canPause && group.whole) return [group.whole];
    this.#parts.reportError(new TypeError(`"${id}" is not a rate group that this task can pause`), 'RetryAfterError');
    return [];
  }
}

/** What happens under one key says nothing of the others. A plain rate group is only spared if a keyed one can pause instead. */
function blamed(needs: Need[]): Need[] {
  const keyed = needs.filter(({ key }) => key !== undefined);
  if (keyed.length === 0) return needs;
  const isPaused = keyed.some(({ group }) => group.canPause);
  return needs.filter(({ group, key }) => key !== undefined || (group.canPause && !isPaused));
}

function crashError({ taskId }: Attempt, cause: Error): WorkerCrashError {
  return new WorkerCrashError(`The worker died while it ran task "${taskId}": ${cause.message}`, { cause });
}
