import type { Meta } from '../../base/options/meta.ts';
import type { Usage } from '../../base/resource-group.ts';
import type { SchedulerStats } from '../../kernel/task.ts';
import type { WaitReason } from '../../kernel/wait-reason.ts';

/** What holds what, since when, and who waits for it. It is plain JSON, and has no payload or result. */
export interface Inspection {
  /** When it was taken, in epoch milliseconds. */
  time: number;
  /** As `scheduler.stats`. */
  stats: SchedulerStats;
  /** The 100 oldest runs, oldest first. */
  running: RunningTask[];
  /** Every waiting task is counted in one of these. The largest come first. */
  waiting: WaitingTasks[];
  /** Each of the scheduler's groups. */
  groups: GroupState[];
}

/** One run that has not ended. */
export interface RunningTask {
  /** Its task's id, which is made up if it was given none. */
  id: string;
  /** The name of its pool. */
  workerType: string;
  /** The function of a module that it calls. */
  fn?: string;
  /** Its `limitKey`, or else the first key that it holds. */
  key?: string;
  /** The worker that runs it. */
  workerId: string;
  /** 1 on a first run. */
  attempt: number;
  /** How long this attempt has run. */
  ageMs: number;
  /** Whether it has been told to stop, and goes on. */
  isAbandoned: boolean;
  /** Its task's `meta`. */
  meta?: Meta;
}

/** Some tasks that wait. */
export interface Backlog {
  /** How many. */
  count: number;
  /** How long the oldest has waited. */
  oldestAgeMs: number;
  /** The id of the oldest. */
  oldestId?: string;
}

/** The waiting tasks of one key. */
export interface KeyBacklog extends Backlog {
  /** The key. */
  key: string;
}

/** The tasks of one pool that wait for one reason. */
export interface WaitingTasks extends Backlog {
  /** The name of the pool. */
  workerType: string;
  /** As in `explain`. */
  reason: WaitReason;
  /** The group that they wait for. */
  group?: string;
  /** The 10 keys with most of them: of that group if it is keyed, and else of each task's first keyed group. */
  keys?: KeyBacklog[];
}

/** A run that holds a group. */
export interface Holder extends Pick<RunningTask, 'id' | 'ageMs' | 'isAbandoned'> {
  /** The key that it holds. */
  key?: string;
  /** How much it took. */
  cost: number;
}

/** A limit that has no bound is left out, as JSON has no `Infinity`. */
export interface LimitState extends Partial<Usage> {
  /** How many of this scheduler's runs hold it. */
  running: number;
  /** How many of this scheduler's tasks wait for it. */
  waiting: number;
  /** The oldest runs that hold it. */
  holders: Holder[];
}

/** One key of a group. */
export interface KeyState extends LimitState {
  /** The key. */
  key: string;
  /** How many of its tasks are in a queue, whether they wait for it, for another group or for a slot. */
  queued: number;
}

/** One group. A keyed one has its limits in `keys`. */
export interface GroupState extends LimitState {
  /** Its id in the scheduler. */
  id: string;
  /** Whether its limit finds itself. */
  isAdaptive: boolean;
  /** Whether other processes share it. Its figures are this process's. */
  isShared: boolean;
  /** For a keyed group: the 10 keys with most tasks queued or running. */
  keys?: KeyState[];
  /** For a resident group: the ids of the workers that hold it. */
  workers?: string[];
}
