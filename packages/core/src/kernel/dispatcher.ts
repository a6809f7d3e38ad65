import type { Admission } from '../admission/admission.ts';
import type { AsyncScope } from '../base/async-scope.ts';
import { now } from '../base/time/clock.ts';
import type { Deadlines } from '../base/time/deadlines.ts';
import { Slice } from '../base/time/slice.ts';
import { afterThisStep } from '../base/time/turns.ts';
import type { Hooks } from './hooks.ts';
import type { FyflowTask } from './task.ts';
import type { TaskQueue } from './task-queue.ts';

/** After a throw that no task can be blamed for, dispatch goes on this much later, so that it cannot spin. */
const RETRY_MS = 50;

export interface DispatcherParts {
  readonly admission: Admission;
  readonly deadlines: Deadlines;
  readonly scope: AsyncScope;
  readonly hooks: Hooks;
  fail(task: FyflowTask, error: unknown): void;
  reportError(error: unknown, source: string): void;
}

/** Hands what admission lets through to its pool. It runs on a microtask, so never inside a caller's step, or its own. */
export class Dispatcher {
  readonly #parts: DispatcherParts;
  readonly #slice = new Slice(() => this.request());
  #untended: TaskQueue[] = [];
  #isRequested = false;

  constructor(parts: DispatcherParts) {
    this.#parts = parts;
  }

  request(): void {
    if (this.#isRequested) return;
    this.#isRequested = true;
    afterThisStep(this.#flushInScope);
  }

  tendLater(queue: TaskQueue): void {
    this.#untended.push(queue);
    this.request();
  }

  stop(): void {
    this.#slice.stop();
  }

  // Or listeners and `setup()` would run in the context of whichever caller asked first.
  readonly #flushInScope = (): void => this.#parts.scope.runInAsyncScope(this.#flush, this);

  #flush(): void {
    try {
      this.#dispatch();
    } catch (error) {
      this.#retryAfter(error, () => this.request());
    }
    this.#isRequested = false;
    const touched = this.#untended;
    if (touched.length > 0) this.#untended = [];
    for (const { watchers } of touched) for (const watcher of watchers) watcher.beforeTending?.();
    for (const queue of touched) this.#tend(queue);
    for (const listener of this.#parts.hooks.afterDispatch) listener();
  }

  #dispatch(): void {
    const { admission, deadlines } = this.#parts;
    deadlines.recover();
    while (admission.hasReady) {
      const time = now();
      if (this.#slice.isSpent(time)) return;
      // A gate whose timer is late must get its turn before a newcomer takes the room.
      const lane = deadlines.isDue(time) ? deadlines.expireDue() : admission.next();
      if (lane === undefined) continue;
      const task = lane.first as FyflowTask;
      const queue = task.owner as TaskQueue;
      try {
        queue.touch();
        const refusal = lane.route.grantor?.refusal;
        if (refusal === undefined) queue.placer.place(lane, time);
        else this.#parts.fail(task, refusal);
      } catch (error) {
        this.#parts.reportError(error, 'dispatch');
        this.#parts.fail(task, error);
      }
    }
  }

  #tend(queue: TaskQueue): void {
    try {
      queue.tend();
    } catch (error) {
      this.#retryAfter(error, () => queue.touch());
    }
  }

  /** One throw must not stop every pool for good. */
  #retryAfter(error: unknown, retry: () => void): void {
    this.#parts.reportError(error, 'dispatch');
    this.#parts.deadlines.add(now() + RETRY_MS, retry);
  }
}
