import type { FyflowTask } from './task.ts';

/** Watches abort signals with one listener each, however many tasks share a signal. */
export class Signals {
  readonly #tasks = new Map<AbortSignal, Set<FyflowTask>>();
  readonly #cancel: (tasks: Iterable<FyflowTask>, reason: unknown) => void;

  constructor(cancel: (tasks: Iterable<FyflowTask>, reason: unknown) => void) {
    this.#cancel = cancel;
  }

  watch(task: FyflowTask, signal: AbortSignal): void {
    const tasks = this.#tasks.get(signal);
    if (tasks) tasks.add(task);
    else {
      this.#tasks.set(signal, new Set([task]));
      signal.addEventListener('abort', this.#onAbort);
    }
  }

  forget(task: FyflowTask, signal: AbortSignal): void {
    const tasks = this.#tasks.get(signal);
    if (tasks?.delete(task) && tasks.size === 0) this.#drop(signal);
  }

  #drop(signal: AbortSignal): void {
    this.#tasks.delete(signal);
    signal.removeEventListener('abort', this.#onAbort);
  }

  readonly #onAbort = (event: Event): void => {
    const signal = event.target as AbortSignal;
    const tasks = this.#tasks.get(signal) ?? [];
    this.#drop(signal);
    this.#cancel(tasks, signal.reason);
  };
}
