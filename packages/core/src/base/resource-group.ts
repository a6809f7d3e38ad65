import type { Grantor } from './grantor.ts';
import type { Quota } from './quota.ts';

/** A snapshot of a group. A rate group describes the window with the least room. */
export interface ResourceGroupMetrics {
  /** The present limit. */
  limit: number;
  /** The cost that running tasks hold. */
  running: number;
  /** The room that is left. In a rate group, what finished tasks spent counts against it. */
  available: number;
  /** From 0 to 1. */
  utilization: number;
  /** For an adaptive group: the most that `limit` can rise to. */
  ceiling?: number;
}

/** A group's totals, over its life. */
export interface ResourceGroupStats {
  /** How often it has been taken. */
  totalAcquired: number;
  /** How often it has been given back. */
  totalReleased: number;
}

/** How much of a limit is really used. */
export interface Usage {
  /** The present limit. For a rate, that of its fullest window. */
  limit: number;
  /** What is held or has been spent of it, whether or not it is paused. */
  used: number;
  /** For an adaptive group: the most that `limit` can rise to. */
  ceiling?: number;
  /** For a rate: the window that `limit` is for. */
  windowMs?: number;
  /** While it is paused: for how much longer. */
  pausedMs?: number;
}

/** What a keyed group may read of a task. */
export interface KeyedTaskLike<Payload = any> {
  /** The id of the task. */
  readonly id: string;
  /** The name of the pool. */
  readonly workerType: string;
  /** What the worker is given. */
  readonly payload: Payload;
  /** Its key for keyed groups that have no `keyFrom`. */
  readonly limitKey?: string | undefined;
}

/**
 * Called when a refusal may no longer hold: for one key or, with none, for all. `isResize` says that a limit changed.
 */
export type GroupListener = (key?: string, isResize?: boolean) => void;

/** A sign that a limit is too high. With `isGuess`, the server named no wait. */
export type Setback =
  | {
      /** The task threw `RetryAfterError`. */
      kind: 'refusal';
      /** How long to wait, in milliseconds. */
      waitMs: number;
      /** Whether the server named no wait. */
      isGuess: boolean;
    }
  | {
      /** The attempt timed out. */
      kind: 'timeout';
    };

/** A limit that tasks share. The first four members are enough; a group without `subscribe` is polled. */
export interface ResourceGroup<Ticket = unknown> {
  /** Whether this cost would fit now, under this key if the group is keyed. */
  canRun(key?: string, cost?: number): boolean;
  /** Called in the same step as a `canRun` that agreed. What it returns comes back as the ticket. */
  onStart(key?: string, cost?: number): Ticket;
  /** `isRefund` says that the run did not begin after all. */
  onFinish(key?: string, ticket?: Ticket, isRefund?: boolean): void;
  /** Its limit, and how much of that is in use now. */
  getMetrics(): ResourceGroupMetrics;

  /** Its own name. Tasks name it by its key among the scheduler's groups. */
  readonly id?: string | undefined;
  /** How long any start shuts the group for. Such a group is reserved whole. */
  readonly minSpacingMs?: number;
  /** Whether `maxCost` can rise with no word to the listeners. It is then polled while it is too low for a task. */
  readonly isLimitPolled?: boolean;
  /** Whether a thread's next tasks may take their permits early. Each new limit and each pause must then be announced with `isResize`. */
  readonly canLend?: boolean;
  /** For a group that lends, and only counts what is held: one run has ended, and the next of its thread keeps the ticket. */
  passOn?(key: string | undefined, ticket: Ticket): void;
  /** Its totals, over its life. */
  getStats?(): ResourceGroupStats;
  /** Makes the group keyed: the key or keys that this task draws on. */
  keysOf?(task: KeyedTaskLike): unknown;
  /** Milliseconds until time alone lets `canRun` agree, or `Infinity` if it takes a release. */
  waitMs?(key?: string, cost?: number): number;
  /** Returns the function that ends the subscription. */
  subscribe?(listener: GroupListener): () => void;
  /** The largest cost that fits when nothing else is held. */
  maxCost?(key?: string): number;
  /** For `inspect` and `explain`: of the group, or of one key. */
  usage?(key?: string): Usage;
  /** The cost that could start right now. */
  room?(key?: string): number;
  /** Replaces the cost that a ticket was taken for. */
  setCost?(key: string | undefined, ticket: Ticket, cost: number): void;
  /** Says that a thread has yet to begin the run. Return true to get `setStartTime` as soon as it has. */
  awaitStart?(key: string | undefined, ticket: Ticket): boolean;
  /** Corrects the start of a run to this later `performance.now()`. */
  setStartTime?(key: string | undefined, ticket: Ticket, time: number): void;
  /** The run waits for a child. In a rate it should now only count for its window, and in an adaptive concurrency only towards the ceiling. */
  endHold?(key: string | undefined, ticket: Ticket): void;
  /** Makes the group one that `RetryAfterError` pauses. */
  pause?(ms: number, key?: string): void;
  /** Whether its limit follows setbacks. It then hears of timeouts, and of refusals even if it cannot pause. */
  readonly isAdaptive?: boolean;
  /** Called in place of `pause`, before the run's `onFinish`. There is no ticket if the run does not hold the group. */
  backOff?(key: string | undefined, ticket: Ticket | undefined, setback: Setback): void;
  /** Receives `context.reportQuota`. */
  reportQuota?(key: string | undefined, ticket: Ticket, quota: Quota): void;
  /** The named units that a ticket holds. */
  grantsOf?(ticket: Ticket): string[];
  /** For a limit that is shared with other processes: who to ask for room. */
  readonly grantor?: Grantor | undefined;
  /** Whether the grantor has given room for this start. */
  isGranted?(key: string | undefined, cost: number): boolean;
}

/** The `keysOf` of a group with no `keyFrom`. The scheduler knows it, and so makes up no id for it to read. */
export function byLimitKey(task: KeyedTaskLike): string | undefined {
  return task.limitKey;
}
