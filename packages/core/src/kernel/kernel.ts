import { Admission } from '../admission/admission.ts';
import type { Group } from '../admission/group.ts';
import { Groups } from '../admission/groups.ts';
import { type AsyncScope, captureScope } from '../base/async-scope.ts';
import { isAutoId } from '../base/auto-id.ts';
import { label } from '../base/check.ts';
import type { Emitter } from '../base/emitter.ts';
import type { ResourceGroup } from '../base/resource-group.ts';
import { Timers } from '../base/time/timers.ts';
import type { WorkerSet } from '../workers/pool/worker-set.ts';
import { Cancellation } from './cancellation.ts';
import { Dispatcher } from './dispatcher.ts';
import { Hooks } from './hooks.ts';
import { Idle } from './idle.ts';
import { Intake } from './intake.ts';
import { Ledger } from './ledger.ts';
import { Lifecycle } from './lifecycle.ts';
import { Locations } from './locations.ts';
import type { SchedulerEvents, Stall } from './scheduler-events.ts';
import { Signals } from './signals.ts';
import type { Target } from './target.ts';
import { FyflowTask, type Origin, type SchedulerStats } from './task.ts';
import { TaskQueue } from './task-queue.ts';
import type { TaskRun } from './task-run.ts';

/** The options of a scheduler. */
export interface FyflowSchedulerOptions {
  /** How many ended tasks stay in `scheduler.tasks`. Default: all. */
  maxCompletedTasks?: number;
  /** How often a custom group that cannot announce a release is asked again. Default 50. */
  periodicRetryIntervalMs?: number;
}

export function queueOf(task: FyflowTask): TaskQueue {
  return task.owner as TaskQueue;
}

/** Puts a scheduler's parts together, and is what features build on. No part can reach it. */
export class Kernel {
  readonly events: Emitter<SchedulerEvents>;
  readonly hooks = new Hooks();
  readonly lifecycle = new Lifecycle();
  readonly timers: Timers;
  readonly groups: Groups;
  readonly ledger: Ledger;
  readonly locations: Locations;
  readonly idle: Idle;
  /** One for each pool, though a pool may have several names. */
  readonly queues: readonly TaskQueue[];
  readonly queuesByName = new Map<string, TaskQueue>();
  readonly #scope = captureScope();
  readonly #admission: Admission;
  readonly #dispatcher: Dispatcher;
  readonly #cancellation: Cancellation;
  readonly #intake: Intake;
  readonly #hasInlinePool: boolean;

  constructor(
    events: Emitter<SchedulerEvents>,
    pools: [name: string, pool: WorkerSet][],
    resourceGroups: Record<string, ResourceGroup>,
    { maxCompletedTasks = Infinity, periodicRetryIntervalMs = 50 }: FyflowSchedulerOptions,
  ) {
    const { hooks, lifecycle, reportError } = this;
    const scope = this.#scope;
    const timers = new Timers(scope);
    const deadlines = timers.foreground;
    const groups = new Groups(resourceGroups, periodicRetryIntervalMs, {
      reportError,
      onLeaseLost: (need, error) => {
        for (const queue of this.queues) queue.stopRunsThatHold(need, error);
      },
    });
    const admission: Admission = new Admission(timers, {
      onReady: () => dispatcher.request(),
      onMove: (task, lane) => locations.move(task as FyflowTask, lane),
      onRefusal(lane, need, limit) {
        const task = lane.first as FyflowTask;
        queueOf(task).touch();
        for (const listener of hooks.onRefusal) if (!task.hasEnded) listener(task, need, limit);
      },
    });
    const locations = new Locations(admission, deadlines, (task) => queueOf(task).onWait(task));
    const onEnd = (task: FyflowTask): void => signals.forget(task, task.settings.signal as AbortSignal);
    const ledger = new Ledger(events, { onEnd, onDrained: () => this.#onDrained() }, maxCompletedTasks);
    const cancellation = new Cancellation(ledger, locations, (task) => queueOf(task).touch());
    const signals: Signals = new Signals((tasks, reason) => cancellation.cancel(tasks, reason, true));
    const fail = cancellation.fail.bind(cancellation);
    const dispatcher = new Dispatcher({ admission, deadlines, scope, hooks, fail, reportError });
    const shared = { ledger, locations, cancellation, lifecycle, groups, deadlines, hooks };
    const queueParts = {
      ...shared,
      admission,
      events,
      reportError,
      groupForTasks: groupsForTasks(groups, pools),
      tendLater: (queue: TaskQueue) => dispatcher.tendLater(queue),
    };
    const byPool = new Map<WorkerSet, TaskQueue>();
    for (const [name, pool] of pools) {
      if (!byPool.has(pool)) byPool.set(pool, new TaskQueue(queueParts, pool));
      this.queuesByName.set(name, byPool.get(pool) as TaskQueue);
    }
    this.events = events;
    this.timers = timers;
    this.groups = groups;
    this.ledger = ledger;
    this.locations = locations;
    this.idle = new Idle(() => ledger.live > 0);
    this.queues = [...byPool.values()];
    this.#admission = admission;
    this.#dispatcher = dispatcher;
    this.#cancellation = cancellation;
    this.#intake = new Intake({ ...shared, signals, queueFor: (name) => this.queueFor(name) });
    this.#hasInlinePool = pools.some(([, pool]) => pool.kind === 'inline');
  }

  get stats(): SchedulerStats {
    const sum = { queued: 0, running: 0, done: 0, failed: 0 };
    for (const { counts } of this.queues) {
      sum.queued += counts.queued;
      sum.running += counts.running;
      sum.done += counts.done;
      sum.failed += counts.failed;
    }
    return sum;
  }

  /** Takes the pools over. It comes last, so that a constructor which throws leaves them free for another try. */
  start(): void {
    for (const [name, queue] of this.queuesByName) if (queue.pool.client !== queue) queue.pool.attach(name, queue);
  }

  stop(): void {
    this.#dispatcher.stop();
    this.#admission.stop();
    this.groups.leave();
    for (const { pool } of this.queues) pool.detach();
  }

  queueFor(workerType: string): TaskQueue {
    const queue = this.queuesByName.get(workerType);
    if (queue === undefined) throw new TypeError(`Unknown worker type: ${workerType}`);
    return queue;
  }

  /** Undefined for a task that this scheduler has not accepted, or has forgotten. */
  find(task: string | FyflowTask): FyflowTask | undefined {
    if (task instanceof FyflowTask)
      return task.owner !== undefined && task.owner === this.queuesByName.get(task.workerType) ? task : undefined;
    const id = label('The task id', task);
    const listed = this.ledger.index.byId.get(id);
    // An id that the scheduler made up, as seen in an event, is in no index.
    if (listed || !isAutoId(id)) return listed;
    const serial = Number(id.slice(id.lastIndexOf('#') + 1));
    const isIt = (live: FyflowTask): boolean => live.serial === serial && live.ensureId().id === id;
    // To unpack a long queue takes time and memory, so that comes last.
    for (const where of ['placed', 'queued', 'waiting'] as const) {
      const found = recipientsOf(this.queues, where).find(isIt);
      if (found) return found;
    }
    return undefined;
  }

  /** The context for a task that is being submitted. Where nothing runs inline or listens, nothing could read it. */
  callerScope(): AsyncScope {
    const isRead =
      this.#hasInlinePool ||
      this.events.hasListeners ||
      this.hooks.observing !== undefined ||
      this.queues.some(isListenedTo);
    return isRead ? this.captureScope() : this.#scope;
  }

  captureScope(): AsyncScope {
    const { observing } = this.hooks;
    return observing === undefined ? captureScope() : observing.captureScope();
  }

  /** The context for a task that a running one submits. */
  scopeBelow(run: TaskRun): AsyncScope {
    if (queueOf(run.task).pool.kind === 'inline') return this.captureScope();
    return run.observed ? run.scope.runInAsyncScope(this.captureScope, this) : run.scope;
  }

  submit(task: FyflowTask, origin: Origin, scope: AsyncScope, target?: Target): void {
    this.#intake.submit(task, origin, scope, target);
  }

  addAll(tasks: readonly FyflowTask[], scope: AsyncScope): void {
    this.#intake.addAll(tasks, scope);
  }

  /** Returns how many of the tasks had not ended. */
  cancel(tasks: Iterable<FyflowTask>, reason: unknown): number {
    return this.#cancellation.cancel(tasks, reason);
  }

  cancelAll(reason: unknown): number {
    for (const { placer } of this.queues) placer.recallAll();
    return this.cancel(this.liveTasks(), reason);
  }

  fail(task: FyflowTask, error: unknown): void {
    this.#cancellation.fail(task, error);
  }

  keepAbortReasons(): void {
    this.#cancellation.keepsAbortReasons = true;
  }

  abortError(reason: unknown): unknown {
    return this.#cancellation.abortError(reason);
  }

  /** Every task that has not ended, running ones first. */
  liveTasks(): FyflowTask[] {
    return recipientsOf(this.queues, 'placed').concat(recipientsOf(this.queues, 'waiting'));
  }

  /** The tasks that have not begun. All that were sent ahead are taken back, to be sure of that. */
  waitingTasks(queues: readonly TaskQueue[] = this.queues): FyflowTask[] {
    for (const { placer } of queues) placer.recallAll();
    return recipientsOf(queues, 'waiting');
  }

  /** A scheduler that is shutting down cannot be paused. */
  setPaused(workerType: string | undefined, isPaused: boolean): void {
    for (const queue of workerType === undefined ? this.queues : [this.queueFor(workerType)])
      queue.setPaused(isPaused && !this.lifecycle.isShuttingDown);
  }

  announceStall(stall: Stall): void {
    if (!this.events.emit('scheduler.stalled', stall)) console.error(`fyflow: ${stall.message}.`);
  }

  readonly reportError = (error: unknown, source: string): void => {
    if (source === 'scheduler.error' || !this.events.emit('scheduler.error', { error, source })) {
      console.error(`fyflow: an error in ${source}.`, error);
    }
  };

  #onDrained(): void {
    if (this.events.wants('scheduler.completed')) this.events.emit('scheduler.completed', this.stats);
    this.idle.check();
  }
}

function recipientsOf(queues: readonly TaskQueue[], where: 'placed' | 'queued' | 'waiting'): FyflowTask[] {
  const tasks: FyflowTask[] = [];
  for (const queue of queues) {
    for (const work of queue[where]()) {
      if (work.visible === work) tasks.push(work);
      else for (const task of work.recipients) tasks.push(task);
    }
  }
  return tasks;
}

/** A group that workers hold for life could keep their own tasks from ever starting. */
function groupsForTasks(groups: Groups, pools: [string, WorkerSet][]): (id: string) => Group {
  const resident = new Set(
    pools.flatMap(([, { settings }]) => Object.keys(settings.residentGroups).map((id) => groups.get(id))),
  );
  return (id) => {
    const group = groups.get(id);
    if (resident.has(group)) throw new TypeError(`Group "${id}" is resident in a pool, so no task can hold it`);
    return group;
  };
}

function isListenedTo({ pool }: TaskQueue): boolean {
  return pool.events.hasTaskListeners;
}
