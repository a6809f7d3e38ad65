import { isOverLimit } from '../../admission/group.ts';
import { Lane } from '../../admission/lane.ts';
import { show } from '../../base/check.ts';
import { ignore } from '../../base/deferred.ts';
import { DEFAULT_SETTINGS, type TaskSettings } from '../../base/options/task-options.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import { FyflowTask, type Holder } from '../../kernel/task.ts';
import { attemptOf, type Carrier, type Outcome, type TaskRun } from '../../kernel/task-run.ts';
import { isError } from '../../workers/protocol/batch-codec.ts';
import { cloneError } from '../../workers/protocol/clone-error.ts';

const NO_OPTIONS = {};

/** Queues and runs for several tasks of one lane. It takes more until it starts, and each then keeps its place in the payload. */
export class Batch extends FyflowTask implements Holder, Carrier {
  declare payload: unknown[];
  declare priority: number;
  declare settings: TaskSettings;
  readonly lane: Lane;
  /** What it could be joined under. */
  readonly key: string;
  readonly #kernel: Kernel;
  readonly #onClose: (batch: Batch) => void;
  readonly #tasks = new Set<FyflowTask>();
  /** Set at its start: the task for each payload. */
  #sent: FyflowTask[] | undefined;
  #first: FyflowTask;
  /** For each need of its lane: the sum of its tasks' costs, and how many of them give one. */
  readonly #sums: number[];
  readonly #givers: number[];

  constructor(kernel: Kernel, lane: Lane, key: string, first: FyflowTask, onClose: (batch: Batch) => void) {
    super(NO_OPTIONS, { ...DEFAULT_SETTINGS, fn: first.settings.fn }, first.workerType, []);
    this.standFor(first);
    this.priority = -Infinity;
    this.lane = lane;
    this.key = key;
    this.#kernel = kernel;
    this.#onClose = onClose;
    this.#first = first;
    this.#sums = lane.needs.map(() => 0);
    this.#givers = lane.needs.map(() => 0);
  }

  get work(): FyflowTask {
    return this;
  }

  get size(): number {
    return this.#tasks.size;
  }

  override get passengers(): FyflowTask[] {
    return [...this.#tasks];
  }

  override get visible(): FyflowTask {
    return this.#first.visible;
  }

  override get recipients(): FyflowTask[] {
    return this.passengers.reverse().flatMap((task) => task.recipients);
  }

  /** Whether every group could still fit it, with this task. */
  fits({ costs }: FyflowTask): boolean {
    if (costs === undefined && this.costs === undefined) return true;
    return this.lane.needs.every(({ group, key }, at) => {
      const isCounted = this.#givers[at] !== 0 || group.ids.some((id) => costs?.[id] !== undefined);
      return !isCounted || !isOverLimit((this.#sums[at] as number) + group.costOf(costs), group.maxCost(key));
    });
  }

  add(task: FyflowTask): void {
    this.#tasks.add(task);
    this.#kernel.locations.move(task, this);
    this.#count(task, 1);
  }

  /** Call as it starts. It gets the longest time that any of its tasks has. */
  seal(usualTimeoutMs: number | undefined): void {
    const tasks = this.passengers;
    this.#sent = tasks;
    this.#onClose(this);
    this.payload = tasks.map(({ payload }) => payload);
    const most = (of: (task: FyflowTask) => number): number => tasks.reduce((n, task) => Math.max(n, of(task)), 0);
    const timeoutMs = most(({ settings }) => settings.timeoutMs ?? usualTimeoutMs ?? Infinity);
    const transfer = [...new Set(tasks.flatMap(({ settings }) => settings.transfer ?? []))];
    this.attempts = most(({ attempts }) => attempts);
    this.settings = {
      ...this.settings,
      retryPolicy: this.#first.settings.retryPolicy,
      timeoutMs,
      transfer: transfer.length > 0 ? transfer : undefined,
    };
  }

  remove(task: FyflowTask, reason: unknown): (() => void) | undefined {
    const { locations } = this.#kernel;
    this.#tasks.delete(task);
    if (this.#tasks.size === 0) {
      const abort = locations.withdraw(this, reason);
      task.executionTime ??= this.executionTime;
      this.#end();
      return abort;
    }
    if (task === this.#first) this.#first = this.#tasks.values().next().value as FyflowTask;
    if (this.#sent) return undefined;
    this.#count(task, -1);
    // It may fit now.
    if (this.location instanceof Lane && this.location.first === this && this.costs) this.location.wake();
    return undefined;
  }

  /** Ends it, and returns its tasks, which are then nowhere. */
  empty(): FyflowTask[] {
    const tasks = this.passengers;
    this.#tasks.clear();
    this.#end();
    for (const task of tasks) {
      task.order = this.order;
      task.executionTime = this.executionTime ?? task.executionTime;
      this.#kernel.locations.move(task, undefined);
    }
    return tasks;
  }

  unload(run: TaskRun, hasSucceeded: boolean, outcome: unknown): Outcome[] {
    const sent = this.#sent ?? [];
    const left = new Set(this.empty());
    const results = outcome as ArrayLike<unknown>;
    const length = Array.isArray(outcome) || ArrayBuffer.isView(outcome) ? results.length : undefined;
    const hasResults = hasSucceeded && length === sent.length;
    const error = hasSucceeded && !hasResults ? wrongResults(sent.length, length ?? show(outcome)) : outcome;
    const wasUnsent =
      !hasSucceeded && run.host.wrapper.isKillable && (error as Error | undefined)?.name === 'DataCloneError';
    const faults = wasUnsent ? sent.map(cloneFaultOf) : [];
    const hasCulprit = faults.some(Boolean);
    const outcomes: Outcome[] = [];
    for (const [at, task] of sent.entries()) {
      const own = hasResults ? finished(results[at]) : (faults[at] ?? error);
      const isOk = hasCulprit && !faults[at] ? undefined : hasResults && !isError(own);
      if (left.has(task)) outcomes.push([attemptOf(run, task), isOk, own]);
    }
    return outcomes;
  }

  /** The scheduler has failed it before it could start. */
  override deliver(): void {
    for (const task of this.empty()) this.#kernel.fail(task, this.cause);
  }

  #end(): void {
    if (!this.hasEnded) this.state = 'cancelled';
    this.scope = undefined;
    this.#onClose(this);
  }

  #count({ costs }: FyflowTask, sign: 1 | -1): void {
    const { needs } = this.lane;
    let cost: Record<string, number> | undefined;
    for (const [at, { group }] of needs.entries()) {
      this.#sums[at] = (this.#sums[at] as number) + sign * group.costOf(costs);
      if (costs && group.ids.some((id) => costs[id] !== undefined))
        this.#givers[at] = (this.#givers[at] as number) + sign;
      if (this.#givers[at] !== 0) cost = { ...cost, [group.id]: Math.max(0, this.#sums[at] as number) };
    }
    if (cost !== this.costs) this.settings = { ...this.settings, cost };
  }
}

function cloneFaultOf(task: FyflowTask): Error | undefined {
  try {
    structuredClone(task.payload);
    return undefined;
  } catch (error) {
    return cloneError(`payload of task "${task.visible.ensureId().id}"`, error);
  }
}

function wrongResults(payloads: number, got: number | string): TypeError {
  return new TypeError(`A batch of ${payloads} needs an array of as many results, got ${got}`);
}

/** The work behind a promise would go on after the batch has given its slot and permits back. */
function finished(result: unknown): unknown {
  if (!(result instanceof Promise)) return result;
  result.catch(ignore);
  return new TypeError('A result of a batch is a promise: return Promise.all of the results');
}
