import { Deque } from '../base/structures/deque.ts';
import type { FyflowTask } from './task.ts';

/** `scheduler.tasks`: the tasks that can be found by id, and the cap on those that have ended. */
export class TaskIndex {
  readonly #byId = new Map<string, FyflowTask>();
  readonly #maxCompleted: number;
  /** Added tasks in the order that they ended, if there is a cap on them. */
  readonly #completed = new Deque<FyflowTask>();
  /** Hashing its id costs a fifth of a task, so until the map is first needed tasks only gather here. */
  #unindexed: FyflowTask[] | undefined = [];

  constructor(maxCompleted: number) {
    this.#maxCompleted = maxCompleted;
  }

  get byId(): Map<string, FyflowTask> {
    if (this.#unindexed) for (const task of this.#unindexed) this.#byId.set(task.id, task);
    this.#unindexed = undefined;
    return this.#byId;
  }

  add(task: FyflowTask): void {
    task.ensureId();
    if (this.#unindexed && task.origin === 'added' && this.#maxCompleted === Infinity) this.#unindexed.push(task);
    else this.byId.set(task.id, task);
  }

  onEnd(task: FyflowTask): void {
    if (task.origin !== 'added') this.#delete(task);
    else if (this.#maxCompleted !== Infinity) {
      this.#completed.push(task);
      if (this.#completed.size > this.#maxCompleted) this.#delete(this.#completed.shift() as FyflowTask);
    }
  }

  #delete(task: FyflowTask): void {
    // A newer task may have taken the id.
    if (this.#byId.size > 0 && task.id !== '' && this.#byId.get(task.id) === task) this.#byId.delete(task.id);
  }
}
