import type { Sharing } from '../../kernel/hooks.ts';
import { type Kernel, queueOf } from '../../kernel/kernel.ts';
import type { FyflowTask, TaskOwner } from '../../kernel/task.ts';
import { SharedTask, type Shares } from './shared-task.ts';

/** Gives the tasks of a pool that have the same `dedupeKey` one hidden task, which does their work. */
export class Dedupe implements Sharing {
  readonly #kernel: Kernel;
  readonly #byQueue = new Map<TaskOwner, Shares>();

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  wouldJoin({ workerType, settings }: FyflowTask): boolean {
    return this.#byQueue.get(this.#kernel.queueFor(workerType))?.byKey.has(settings.dedupeKey as string) === true;
  }

  hold(task: FyflowTask): FyflowTask | undefined {
    const queue = queueOf(task);
    let shares = this.#byQueue.get(queue);
    if (shares === undefined) {
      shares = { kernel: this.#kernel, byKey: new Map() };
      this.#byQueue.set(queue, shares);
    }
    const shared = shares.byKey.get(task.settings.dedupeKey as string);
    if (shared === undefined) return new SharedTask(shares, task);
    shared.subscribe(task);
    return undefined;
  }
}
