import type { Lane } from '../admission/lane.ts';
import type { Permits } from '../admission/permits.ts';
import type { AsyncScope } from '../base/async-scope.ts';
import type { Meta } from '../base/options/meta.ts';
import { type Carrier as ContextCarrier, injectContext } from '../base/propagation.ts';
import type { RunSlots } from '../workers/pool/run-slots.ts';
import { Run, type RunSink } from '../workers/run.ts';
import type { Grants } from '../workers/script/context.ts';
import { targetOf } from './target.ts';
import type { FyflowTask } from './task.ts';

/** What one task has had of a run. */
export type Attempt = Pick<
  TaskRun,
  'task' | 'lane' | 'permits' | 'host' | 'taskId' | 'hasMovedBuffers' | 'hasYielded' | 'observed'
>;

/** `hasSucceeded` is undefined for a passenger that has not run, through another's fault. */
export type Outcome = [attempt: Attempt, hasSucceeded: boolean | undefined, outcome: unknown];

/** A task that has `passengers`. */
export interface Carrier {
  /** Call before a run is made of it. */
  seal(usualTimeoutMs: number | undefined): void;
  /** Ends it, and lets them go, each with its part of the outcome. */
  unload(run: TaskRun, hasSucceeded: boolean, outcome: unknown): Outcome[];
}

export function carrierOf(task: FyflowTask): Carrier | undefined {
  return 'unload' in task ? (task as FyflowTask & Carrier) : undefined;
}

export function attemptOf(run: TaskRun, task: FyflowTask): Attempt {
  const { lane, permits, host, hasMovedBuffers } = run;
  return {
    task,
    lane,
    permits,
    host,
    observed: run.observed,
    ...(hasMovedBuffers && task.settings.transfer && { hasMovedBuffers }),
    get taskId() {
      return task.visible.ensureId().id;
    },
  };
}

export function attemptsOf(run: TaskRun): Attempt[] {
  return run.task.passengers?.map((task) => attemptOf(run, task)) ?? [run];
}

/** For a run that has no outcome of its own. */
export function failuresOf(run: TaskRun, error: Error): Outcome[] {
  return carrierOf(run.task)?.unload(run, false, error) ?? [[run, false, error]];
}

/** The children that a run awaits. */
export interface Children {
  onSlotBack(): void;
  /** The attempt is over. With a `failure`, they are no longer wanted. */
  close(failure?: { reason: unknown }): void;
}

/** What an observer has made of a run. */
export interface Observed {
  /** The context to run it in. */
  readonly scope: AsyncScope;
  /** For one task. The run may have others. */
  end(task: FyflowTask, hasSucceeded: boolean, outcome: unknown): void;
  /** For the tasks that are left. */
  interrupt(reason: unknown): void;
}

export interface TaskRunSink extends RunSink {
  /** Its task has been taken from it while it runs. */
  onInterrupt(run: TaskRun): void;
}

/** Told of each attempt in one pool. */
export interface RunObserver {
  onStart?(run: TaskRun, time: number): void;
  /** `time` is its end. */
  onEnd?(run: TaskRun, outcome: 'done' | 'failed' | 'interrupted', ms: number, time: number): void;
}

/**
 * One attempt at a task. It can outlive its claim on the task: a cancelled run keeps its slot until its grace ends, and
 * its permits until it has really stopped.
 */
export class TaskRun extends Run {
  declare readonly sink: TaskRunSink;
  declare readonly host: RunSlots;
  declare readonly task: FyflowTask;
  /** Where its task would wait again. */
  declare readonly lane: Lane;
  declare readonly permits: Permits | undefined;
  declare readonly attempt: number;
  declare readonly timeoutMs: number | undefined;
  /** Set by the feature that runs them. */
  declare children?: Children;
  /** The placer writes the first, and the feature that observes it the second. */
  declare isObserved?: true;
  declare observed?: Observed;
  /** Whether its consumer has had a value. The runner writes it. */
  declare hasYielded?: true;

  constructor(
    sink: TaskRunSink,
    host: RunSlots,
    task: FyflowTask,
    lane: Lane,
    permits: Permits | undefined,
    usualTimeoutMs: number | undefined,
  ) {
    super(sink, host);
    this.task = task;
    this.lane = lane;
    this.permits = permits;
    this.attempt = task.attempts + 1;
    this.timeoutMs = task.settings.timeoutMs ?? usualTimeoutMs;
  }

  get isCurrent(): boolean {
    return this.task.location === this;
  }

  get isTimed(): boolean {
    return this.permits?.isTimed === true;
  }

  get payload(): unknown {
    return this.task.payload;
  }

  get fn(): string | undefined {
    return this.task.settings.fn;
  }

  get meta(): Meta | undefined {
    return this.task.visible.settings.meta;
  }

  get carrier(): ContextCarrier | undefined {
    return this.observed?.scope.runInAsyncScope(injectContext);
  }

  get isStream(): boolean {
    return this.task.extras?.consumer !== undefined;
  }

  get isUnread(): boolean {
    return this.task.extras?.consumer?.isAway === true;
  }

  get isPinned(): boolean {
    return targetOf(this.lane).place !== undefined;
  }

  get call(): Run['call'] {
    return this.task.settings.call;
  }

  get transfer(): readonly object[] | undefined {
    return this.task.settings.transfer;
  }

  get isRecallable(): boolean {
    return isRecallable(this.lane, this.task) && !this.isObserved;
  }

  get scope(): AsyncScope {
    return this.observed?.scope ?? (this.task.scope as AsyncScope);
  }

  get taskId(): string {
    return this.task.visible.ensureId().id;
  }

  get grants(): Grants | undefined {
    return this.permits?.grants();
  }

  get groupIds(): string[] {
    return this.permits?.groupIds() ?? [];
  }

  /** Call once its task has been dealt with. With no `failure`, it has returned. */
  close(failure?: { reason: unknown }): void {
    this.observed?.interrupt(failure?.reason);
    this.children?.close(failure);
  }

  nameIn(poolName: string): string | number {
    const task = this.task.visible;
    return task.id === '' && task.workerType === poolName ? task.serial : task.ensureId().id;
  }
}

export function isRecallable({ route }: Lane, task: FyflowTask): boolean {
  return route.canRefund && mayGoAhead(task);
}

/** Moved buffers could not be had back, and a carrier takes passengers until it starts. */
export function mayGoAhead(task: FyflowTask): boolean {
  return task.settings.transfer === undefined && carrierOf(task) === undefined;
}
