import type { Deadlines } from '../base/time/deadlines.ts';
import { priorityOf } from '../tasks/dedupe.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { Lines } from './lines.ts';

/** Tasks in a delay or a back-off. Each joins the back of its lane when its time has come. */
export class Sleepers {
  readonly tasks = new Set<FyflowTask>();
  readonly #deadlines: Deadlines;
  readonly #lines: Lines;

  constructor(deadlines: Deadlines, lines: Lines) {
    this.#deadlines = deadlines;
    this.#lines = lines;
  }

  add(task: FyflowTask, until: number): void {
    this.tasks.add(task);
    task.ensureExtras().wake = this.#deadlines.add(until, () => {
      this.remove(task);
      this.#lines.append(task, priorityOf(task));
    });
  }

  /** Returns whether the task was asleep. */
  remove(task: FyflowTask): boolean {
    if (task.extras?.wake === undefined) return false;
    this.#deadlines.cancel(task.extras.wake);
    task.extras.wake = undefined;
    return this.tasks.delete(task);
  }
}
