import { type Deferred, defer } from '../../base/deferred.ts';
import type { ShutdownError } from '../../base/errors.ts';
import type { FyflowTask, Lineage } from '../../kernel/task.ts';

/** A task's node in the tree of spawns. A child stays `open` until it and all its own descendants have ended. */
class Family implements Lineage {
  readonly task: FyflowTask;
  #parent: Family | undefined;
  #open: Set<Family> | undefined;
  #waiter: Deferred<void> | undefined;
  /** Set if a shutdown cut a descendant off, so that the workflow did not really finish. */
  #shutdown: ShutdownError | undefined;
  /** Set once this node has left the tree: all that remains of it is that one and its descendants. */
  #heir: Family | undefined;

  constructor(task: FyflowTask) {
    this.task = task;
  }

  static of(task: FyflowTask): Family {
    const extras = task.ensureExtras();
    extras.lineage ??= new Family(task);
    return extras.lineage as Family;
  }

  adopt(child: Family): void {
    this.#open ??= new Set();
    this.#open.add(child);
    child.#parent = this;
  }

  /** Closes this node, and each ancestor that was only waiting for it. A loop, as chains can be very long. */
  onEnd(): void {
    for (let family: Family | undefined = this; family?.task.hasEnded; ) family = family.#close();
  }

  async whenDescendantsEnd(): Promise<void> {
    const root = this.#lastHeir();
    if (!root.task.hasEnded || root.#open?.size) {
      root.#waiter ??= defer();
      await root.#waiter.promise;
    }
    const shutdown = this.#shutdown ?? root.#shutdown ?? (root === this ? undefined : root.task.shutdown);
    if (shutdown) throw shutdown;
  }

  /** The tasks that are still in the tree from here down. */
  members(): FyflowTask[] {
    const found = new Set([this, this.#lastHeir()]);
    for (const member of found) for (const child of member.#open ?? []) found.add(child);
    return [...found].map(({ task }) => task);
  }

  /** Returns the parent, if it has lost this child. */
  #close(): Family | undefined {
    const parent = this.#parent;
    const open = this.#open;
    if (open?.size) {
      if (open.size > 1 || this.#waiter || !parent) return undefined;
      // An ended link with one child leaves the tree, or a task that respawns itself for ever would leak.
      [this.#heir] = open;
      this.#open = undefined;
      parent.adopt(this.#heir as Family);
    } else this.#waiter?.resolve();
    if (parent) {
      parent.#open?.delete(this);
      parent.#shutdown ??= this.#shutdown ?? this.task.shutdown;
      this.#parent = undefined;
    }
    return parent;
  }

  /** The node that stands for this one's descendants today. */
  #lastHeir(): Family {
    const passed: Family[] = [];
    let last: Family = this;
    for (; last.#heir; last = last.#heir) passed.push(last);
    for (const family of passed) family.#heir = last;
    return last;
  }
}

export function adopt(parent: FyflowTask, child: FyflowTask): void {
  Family.of(parent).adopt(Family.of(child));
}

export function withDescendants(task: FyflowTask): FyflowTask[] {
  return (task.extras?.lineage as Family | undefined)?.members() ?? [task];
}
