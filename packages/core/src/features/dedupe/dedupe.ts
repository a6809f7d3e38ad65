import type { Sharing } from '../../kernel/hooks.ts';
import { type Kernel, queueOf } from '../../kernel/kernel.ts';
import type { FyflowTask, TaskOwner } from '../../kernel/task.ts';
import { SharedTask, type Shares } from './shared-task.ts';

/** Gives the tasks of a pool that have the same `dedupeKey` and `fn` one hidden task, which does their work. */
export class Dedupe implements Sharing {
  readonly #kernel: Kernel;
  readonly #byQueue = new Map<TaskOwner, Map<string | undefined, Shares>>();

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  wouldJoin({ workerType, settings }: FyflowTask): boolean {
    return this.#sharesOf(this.#kernel.queueFor(workerType), settings.fn).byKey.has(settings.dedupeKey as string);
  }

  hold(task: FyflowTask): FyflowTask | undefined {
    const shares = this.#sharesOf(queueOf(task), task.settings.fn);
    const shared = shares.byKey.get(task.settings.dedupeKey as string);
    if (shared === undefined) return new SharedTask(shares, task);
    shared.subscribe(task);
    return undefined;
  }

  #sharesOf(queue: TaskOwner, fn: string | undefined): Shares {
    let shares = this.#byQueue.get(queue)?.get(fn);
    if (shares === undefined) {
      shares = { kernel: this.#kernel, byKey: new Map() };
      this.#byQueue.set(queue, (this.#byQueue.get(queue) ?? new Map()).set(fn, shares));
    }
    return shares;
  }
}
