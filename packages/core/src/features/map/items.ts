import { Deque } from '../../base/structures/deque.ts';
import type { MapTask } from './map-task.ts';

function place(task: MapTask, ticket: number): void {
  task.ticket = ticket;
}

/** The tasks of a `map` that have not been yielded, in the order that they will be. */
export class Items {
  readonly #promoted = new Deque<MapTask>();
  /** In the order of the input. */
  readonly #rest = new Deque<MapTask>(place);

  get size(): number {
    return this.#promoted.size + this.#rest.size;
  }

  get first(): MapTask | undefined {
    return this.#promoted.size > 0 ? this.#promoted.first : this.#rest.first;
  }

  push(task: MapTask): void {
    place(task, this.#rest.push(task));
  }

  shift(): void {
    if (this.#promoted.shift() === undefined) this.#rest.shift();
  }

  /** For a task that has not been promoted. */
  remove(task: MapTask): void {
    this.#rest.remove(task.ticket);
  }

  /** Moves a task in front of all that have not been promoted. */
  promote(task: MapTask): void {
    this.remove(task);
    this.#promoted.push(task);
  }

  /** Removes and returns every task after this one, or all of them. */
  cutAfter(kept: MapTask | undefined): MapTask[] {
    const cut: MapTask[] = [];
    for (const tasks of [this.#rest, this.#promoted]) {
      while (tasks.size > 0 && tasks.last !== kept) cut.push(tasks.pop() as MapTask);
      if (tasks.size > 0) break;
    }
    return cut.reverse();
  }
}
