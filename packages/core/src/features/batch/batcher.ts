import { isOverLimit, type Need } from '../../admission/group.ts';
import { Lane } from '../../admission/lane.ts';
import type { Route } from '../../admission/route.ts';
import { TimeoutError } from '../../base/errors.ts';
import { now } from '../../base/time/clock.ts';
import type { Deadline } from '../../base/time/deadlines.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import { type Gatherer, holderOf } from '../../kernel/locations.ts';
import { mustRunAlone } from '../../kernel/suspects.ts';
import { targetOf } from '../../kernel/target.ts';
import { type FyflowTask, Sleep } from '../../kernel/task.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import { attemptOf, type RunObserver, type TaskRun } from '../../kernel/task-run.ts';
import type { BatchOptions } from '../../workers/pool/pool-options.ts';
import { Batch } from './batch.ts';

/** Puts the tasks of one pool into batches, as they come to wait. */
export class Batcher implements Gatherer, RunObserver {
  readonly #kernel: Kernel;
  readonly #queue: TaskQueue;
  readonly #options: Required<BatchOptions>;
  /** The batches that may still be joined. */
  readonly #open = new Map<Route, Map<string, Batch>>();
  /** The time limits of tasks that have less than their running batch. */
  readonly #timeouts = new Map<TaskRun, Deadline[]>();

  constructor(kernel: Kernel, queue: TaskQueue, options: BatchOptions) {
    this.#kernel = kernel;
    this.#queue = queue;
    this.#options = options as Required<BatchOptions>;
    kernel.locations.gatherers.set(queue, this);
    kernel.hooks.onRefusal.push((task, need, limit) => this.#splitIfOver(task, need, limit));
    queue.runner.observe(this);
  }

  take(task: FyflowTask, lane: Lane, rank: number, keepsAge: boolean): boolean {
    if (task instanceof Batch) return false;
    const { locations } = this.#kernel;
    const { maxSize, maxWaitMs } = this.#options;
    // Those that had their turn keep it.
    const key = `${keepsAge} ${JSON.stringify(task.settings.fn)} ${lane.id}`;
    const isAlone = mustRunAlone(task) || targetOf(lane).isControl === true;
    const open = this.#open.get(lane.route) ?? new Map<string, Batch>();
    let batch = isAlone ? undefined : open.get(key);
    if (batch && !batch.fits(task)) {
      this.#send(batch);
      batch = undefined;
    }
    const isNew = batch === undefined;
    batch ??= new Batch(this.#kernel, lane, key, task, this.#close);
    batch.add(task);
    task.rank = rank;
    task.queuedAt ??= now();
    if (rank > batch.priority) {
      batch.priority = rank;
      locations.rerank(batch, rank, true);
    }
    if (isNew) {
      if (!isAlone) this.#open.set(lane.route, open.set(key, batch));
      batch.order = task.order;
      if (keepsAge) locations.restore(batch, lane, rank);
      else if (maxWaitMs > 0 && !isAlone) locations.sleep(batch, lane, now() + maxWaitMs);
      else locations.enqueue(batch, lane, rank);
    } else this.#queue.onWait(batch);
    if (batch.size === maxSize) this.#send(batch);
    return true;
  }

  onStart(run: TaskRun, time: number): void {
    const usualMs = this.#queue.pool.settings.timeoutMs;
    const timeouts: Deadline[] = [];
    for (const task of run.task.passengers ?? []) {
      const ms = task.settings.timeoutMs ?? usualMs ?? Infinity;
      if (ms < (run.timeoutMs as number))
        timeouts.push(this.#kernel.timers.foreground.add(time + ms, () => this.#timeOut(run, task, ms)));
    }
    if (timeouts.length > 0) this.#timeouts.set(run, timeouts);
  }

  onEnd(run: TaskRun): void {
    for (const deadline of this.#timeouts.get(run) ?? []) deadline.cancel();
    this.#timeouts.delete(run);
  }

  #timeOut(run: TaskRun, task: FyflowTask, ms: number): void {
    if (holderOf(task)?.work !== run.task) return;
    const attempt = attemptOf(run, task);
    const error = new TimeoutError(`Task "${attempt.taskId}" did not end in ${ms} ms (timeoutMs)`);
    task.executionTime = ms;
    this.#queue.runner.failAttempt(attempt, error);
  }

  /** It can take no more, so it has nothing to wait for. */
  #send(batch: Batch): void {
    this.#close(batch);
    if (batch.location instanceof Sleep) this.#kernel.locations.postpone(batch, -Infinity);
  }

  readonly #close = (batch: Batch): void => {
    const open = this.#open.get(batch.lane.route);
    if (open?.get(batch.key) === batch) open.delete(batch.key);
  };

  /** A limit has been lowered under it. */
  #splitIfOver(batch: FyflowTask, { group }: Need, limit: number): void {
    if (!(batch instanceof Batch && batch.owner === this.#queue && batch.location instanceof Lane)) return;
    if (batch.size === 1 || !isOverLimit(group.costOf(batch.costs), limit)) return;
    const { locations } = this.#kernel;
    locations.withdraw(batch);
    for (const task of batch.empty()) locations.restore(task, batch.lane);
  }
}
