import type { Admission } from '../admission/admission.ts';
import { Lane } from '../admission/lane.ts';
import { now } from '../base/time/clock.ts';
import type { Deadlines } from '../base/time/deadlines.ts';
import { Packs } from './packs.ts';
import { type FyflowTask, type Holder, type Location, Sleep, type TaskOwner } from './task.ts';
import { TaskRun } from './task-run.ts';

/** In a long queue, tasks that come this close together share one boxed time. Their waits are a hundred times longer. */
const LONG_QUEUE = 4096;
const QUEUED_AT_GRAIN_MS = 0.02;

export function holderOf({ location }: FyflowTask): Holder | undefined {
  return location !== undefined && 'work' in location ? location : undefined;
}

/** The task that does this one's work, which is itself unless a feature holds it. */
export function workOf(task: FyflowTask): FyflowTask {
  const holder = holderOf(task);
  return holder ? workOf(holder.work) : task;
}

/** The run that a task is in, unless it has only been sent ahead. */
export function runOf({ location }: FyflowTask): TaskRun | undefined {
  return location instanceof TaskRun && !location.isAhead ? location : undefined;
}

/** The lane that a task waits in, or will after its sleep. */
export function laneOf({ location }: FyflowTask): Lane | undefined {
  return location instanceof Sleep ? location.lane : location instanceof Lane ? location : undefined;
}

/** Takes the tasks of one pool as they come to wait, and queues something else for them. */
export interface Gatherer {
  /** Returns whether it has taken the task. */
  take(task: FyflowTask, lane: Lane, rank: number, keepsAge: boolean): boolean;
}

/** Oldest first. */
type Sleepers = Record<'delayed' | 'backoff', Set<FyflowTask>>;

/** Moves tasks from one location to the next. */
export class Locations {
  readonly gatherers = new Map<TaskOwner | undefined, Gatherer>();
  readonly #admission: Admission;
  readonly #deadlines: Deadlines;
  readonly #onWait: (task: FyflowTask) => void;
  readonly #sleepers = new Map<TaskOwner | undefined, Sleepers>();
  readonly #packs = new Packs();
  #lastQueuedAt: number | undefined;

  /** `onWait` is told of each task that joins a lane or falls asleep. */
  constructor(admission: Admission, deadlines: Deadlines, onWait: (task: FyflowTask) => void) {
    this.#admission = admission;
    this.#deadlines = deadlines;
    this.#onWait = onWait;
  }

  sleepersOf(owner: TaskOwner | undefined): Sleepers {
    if (!this.#sleepers.has(owner)) this.#sleepers.set(owner, { delayed: new Set(), backoff: new Set() });
    return this.#sleepers.get(owner) as Sleepers;
  }

  /** Queues a task behind all others of its rank. */
  enqueue(task: FyflowTask, lane: Lane, rank: number = task.priority): void {
    task.queuedAt = now();
    this.#join(task, lane, rank, false);
  }

  /** As `enqueue`, for a task that has just been accepted. With `mayPack`, only its promise may be left of it. */
  enqueueNew(task: FyflowTask, lane: Lane, time: number, mayPack: boolean): void {
    const isLong = (task.owner?.counts.queued as number) > LONG_QUEUE;
    if (!isLong || !(time - (this.#lastQueuedAt as number) < QUEUED_AT_GRAIN_MS)) this.#lastQueuedAt = time;
    task.queuedAt = this.#lastQueuedAt;
    if (
      mayPack &&
      this.#packs.isLong(lane) &&
      !this.gatherers.has(task.owner) &&
      task.isAnonymous &&
      this.#packs.add(task, lane)
    )
      return;
    this.#join(task, lane, task.priority, false);
  }

  /** Makes tasks again of the calls that are packed behind this one. */
  unpack(task: FyflowTask): void {
    if (!this.#packs.isEmpty) this.#packs.unpack(task, this.#rejoin);
  }

  /** Queues a task in the place that it had, which it lost through no fault of its own. */
  restore(task: FyflowTask, lane: Lane, rank: number = task.rank): void {
    // Its wait begins anew after a run.
    if (task.location === undefined) task.queuedAt = now();
    this.#join(task, lane, rank, true);
  }

  /** Queues a task that a thread was offered and has not claimed. */
  takeBack(task: FyflowTask, lane: Lane, wasLent: boolean): void {
    this.restore(task, lane);
    this.#admission.noteTakenBack(task, task.location as Lane, wasLent);
  }

  /** Gives a task that waits in its lane another rank. */
  rerank(task: FyflowTask, rank: number, keepsAge: boolean): void {
    const lane = task.location;
    if (!(lane instanceof Lane) || task.rank === rank) return;
    lane.remove(task);
    this.#join(task, lane, rank, keepsAge);
  }

  sleep(task: FyflowTask, lane: Lane, until: number): void {
    const among = this.sleepersOf(task.owner)[task.executionTime === undefined ? 'delayed' : 'backoff'];
    const end = this.#deadlines.add(until, () => this.enqueue(task, lane));
    this.move(task, new Sleep(lane, end, now(), among));
    among.add(task);
    this.#onWait(task);
  }

  /** Has a task that has not begun sleep until then, or wake if that has passed. */
  postpone(task: FyflowTask, until: number): void {
    const isDue = until <= now();
    if (!isDue) this.recall(task);
    const { location } = task;
    if (location instanceof Sleep && isDue) this.enqueue(task, location.lane);
    else if (location instanceof Sleep) this.sleep(task, location.lane, until);
    else if (location instanceof Lane && !isDue) {
      location.remove(task);
      this.sleep(task, location, until);
    }
  }

  /** The one place where a location is written. A task in a lane has to be taken out of that first. */
  move(task: FyflowTask, to: Location | undefined): void {
    const from = task.location;
    if (from instanceof Sleep) {
      from.end.cancel();
      from.among.delete(task);
    } else if (!this.#packs.isEmpty && from instanceof Lane) {
      if (to instanceof Lane) this.#packs.noteMove(task, from, to);
      else this.unpack(task);
    }
    task.location = to;
  }

  /** Makes a task that was sent ahead either waiting or running. Listeners may run. */
  recall(task: FyflowTask): void {
    if (task.location instanceof Lane) return;
    const holder = holderOf(task);
    // Work that others still wait for keeps its place.
    const { location } = holder?.size === 1 ? holder.work : task;
    if (location instanceof TaskRun) location.host.recallRun(location);
  }

  /**
   * Takes a task from wherever it is. User code may run, and end it. Returns what is left to do once the task has been
   * dealt with, such as telling its run to stop.
   */
  withdraw(task: FyflowTask, reason?: unknown): (() => void) | undefined {
    this.recall(task);
    const { location } = task;
    if (location === undefined) return undefined;
    this.move(task, undefined);
    if (location instanceof Lane) location.remove(task);
    else if (location instanceof TaskRun) {
      location.sink.onInterrupt(location);
      return () => {
        location.host.abort(location, reason);
        location.close({ reason });
      };
    } else if ('work' in location) return location.remove(task, reason);
    return undefined;
  }

  readonly #rejoin = (task: FyflowTask, head: FyflowTask): void => {
    this.#admission.addBehind(task, head, head.location as Lane);
    this.move(task, head.location);
    this.#onWait(task);
  };

  #join(task: FyflowTask, lane: Lane, rank: number, keepsAge: boolean): void {
    if (this.gatherers.size > 0 && this.gatherers.get(task.owner)?.take(task, lane, rank, keepsAge)) return;
    this.move(task, this.#admission.add(task, lane, rank, keepsAge));
    this.#onWait(task);
  }
}
