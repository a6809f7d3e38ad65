import type { TaskSettings } from '../../base/options/task-options.ts';
import { now } from '../../base/time/clock.ts';
import { type Kernel, queueOf } from '../../kernel/kernel.ts';
import { runOf, workOf } from '../../kernel/locations.ts';
import { FyflowTask, type Holder } from '../../kernel/task.ts';

/** The shared tasks of one pool. */
export interface Shares {
  readonly kernel: Kernel;
  readonly byKey: Map<string, SharedTask>;
}

/** The subscribers after the first. */
class Later {
  readonly tasks = new Set<FyflowTask>();
  /** When their delays end, in case one comes to be the first. */
  dueTimes: WeakMap<FyflowTask, number> | undefined;
  /** Kept, as a fresh iterator would step over every subscriber that has left. */
  #successors: Iterator<FyflowTask> | undefined;

  shift(): FyflowTask {
    this.#successors ??= this.tasks.values();
    const task = this.#successors.next().value;
    this.tasks.delete(task);
    return task;
  }
}

const NO_OPTIONS = {};

/** Queues and runs for all the tasks with one `dedupeKey`. Users see it as the oldest of those that is left. */
export class SharedTask extends FyflowTask implements Holder {
  /** The highest that any subscriber has asked for. */
  declare priority: number;
  declare settings: TaskSettings;
  readonly #shares: Shares;
  #first: FyflowTask;
  /** Undefined until a second task joins, as most keys never see one. */
  #later: Later | undefined;

  constructor(shares: Shares, first: FyflowTask) {
    super(NO_OPTIONS, first.settings, first.workerType, first.payload);
    this.standFor(first);
    this.priority = first.priority;
    this.#shares = shares;
    this.#first = first;
    shares.byKey.set(first.settings.dedupeKey as string, this);
    shares.kernel.locations.move(first, this);
  }

  get work(): FyflowTask {
    return this;
  }

  get size(): number {
    return 1 + (this.#later?.tasks.size ?? 0);
  }

  override get visible(): FyflowTask {
    return this.#first;
  }

  override get recipients(): FyflowTask[] {
    return [this.#first, ...(this.#later?.tasks ?? [])].reverse();
  }

  subscribe(task: FyflowTask): void {
    const { locations } = this.#shares.kernel;
    this.#later ??= new Later();
    this.#later.tasks.add(task);
    queueOf(this).noteFollowers(1);
    locations.move(task, this);
    if (task.settings.delayMs > 0) {
      this.#later.dueTimes ??= new WeakMap();
      this.#later.dueTimes.set(task, now() + task.settings.delayMs);
    }
    if (task.priority <= this.priority) return;
    // One that has been put behind all others stays there.
    const isDemoted = this.rank < this.priority;
    this.priority = task.priority;
    if (isDemoted) return;
    if (runOf(workOf(this)) === undefined) queueOf(this).placer.recallAll();
    locations.rerank(this, this.priority, true);
  }

  remove(task: FyflowTask, reason: unknown): (() => void) | undefined {
    const { ledger, locations } = this.#shares.kernel;
    const later = this.#later;
    if (!later?.tasks.size) {
      const abort = locations.withdraw(this, reason);
      task.executionTime = this.executionTime;
      // The task has left, so this has nobody to tell.
      if (!this.hasEnded) ledger.end(this, 'cancelled', reason);
      return abort;
    }
    queueOf(this).noteFollowers(-1);
    if (later.tasks.delete(task)) return undefined;
    this.#first = later.shift();
    this.#first.attempts = this.attempts;
    // The payload stays, with the groups and costs that go with it.
    const { retryPolicy, timeoutMs } = this.#first.settings;
    this.settings = { ...this.settings, retryPolicy, timeoutMs };
    return () => {
      // A delay belongs to the caller who asked for it, and a back-off to the shared work.
      if (this.executionTime === undefined) locations.postpone(this, later.dueTimes?.get(this.#first) ?? -Infinity);
      if (runOf(workOf(this))) ledger.start(this);
    };
  }

  override deliver(): void {
    const shares = this.#shares;
    const first = this.#first;
    const later = this.#later;
    const { locations } = shares.kernel;
    const isFirstLeft = first.location === this;
    shares.byKey.delete(this.settings.dedupeKey as string);
    this.#later = undefined;
    if (isFirstLeft) locations.move(first, undefined);
    if (later !== undefined) {
      queueOf(this).noteFollowers(-later.tasks.size);
      for (const task of later.tasks) locations.move(task, undefined);
    }
    if (isFirstLeft) this.#deliverTo(first);
    if (later !== undefined) for (const task of later.tasks) this.#deliverTo(task);
  }

  #deliverTo(task: FyflowTask): void {
    const { ledger } = this.#shares.kernel;
    const { state } = this;
    if (task.hasEnded) return;
    task.executionTime = this.executionTime;
    if (state === 'done') ledger.end(task, state, this.result);
    else if (state === 'cancelled') ledger.end(task, state, this.cause);
    else ledger.fail(task, this.cause);
  }
}
