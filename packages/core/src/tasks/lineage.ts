import { type Deferred, defer } from '../base/deferred.ts';
import { type CancelledError, ShutdownError } from '../base/errors.ts';
import type { FyflowTask } from './task.ts';

/** What a task has spawned. A child stays `open` until it and all its own descendants have ended. */
export class Family {
  readonly open = new Set<FyflowTask>();
  waiter: Deferred<void> | undefined;
  /** Set if a shutdown cut a descendant off, so that the workflow did not really finish. */
  shutdown: ShutdownError | undefined;
  /** Set once this family has left the tree: all that remains of it is this task and its descendants. */
  heir: FyflowTask | undefined;
}

function familyOf(task: FyflowTask): Family {
  const extras = task.ensureExtras();
  extras.family ??= new Family();
  return extras.family;
}

export function adopt(parent: FyflowTask, child: FyflowTask): void {
  familyOf(parent).open.add(child);
  child.ensureExtras().parent = parent;
}

/** The shutdown that ended this task, if one did. */
export function shutdownOf({ state, cause }: FyflowTask): ShutdownError | undefined {
  const reason = state === 'cancelled' ? (cause as CancelledError).cause : cause;
  return reason instanceof ShutdownError ? reason : undefined;
}

/** Closes an ended task, and each ancestor that was only waiting for it. A loop, as chains can be very long. */
export function closeLineage(ended: FyflowTask): void {
  for (let task: FyflowTask | undefined = ended; task?.extras && task.hasEnded; ) {
    const { family, parent }: { family?: Family; parent?: FyflowTask } = task.extras;
    if (family && family.open.size > 0) {
      if (family.open.size > 1 || family.waiter || !parent) return;
      // An ended link with one child leaves the tree, or a task that respawns itself for ever would leak.
      [family.heir] = family.open;
      family.open.clear();
      adopt(parent, family.heir as FyflowTask);
    } else if (family?.shutdown) family.waiter?.reject(family.shutdown);
    else family?.waiter?.resolve();

    if (parent) {
      const above = familyOf(parent);
      above.open.delete(task);
      above.shutdown ??= family?.shutdown ?? shutdownOf(task);
      task.extras.parent = undefined;
    }
    task = parent;
  }
}

/** The task that stands for this one's descendants today: itself, or its last heir. */
function lastHeir(task: FyflowTask): FyflowTask {
  const passed: Family[] = [];
  for (let family = task.extras?.family; family?.heir; family = task.extras?.family) {
    passed.push(family);
    task = family.heir;
  }
  for (const family of passed) family.heir = task;
  return task;
}

export function whenDescendantsEnd(task: FyflowTask): Promise<void> {
  const root = lastHeir(task);
  if (root.hasEnded && !root.extras?.family?.open.size) {
    const shutdown = root.extras?.family?.shutdown;
    return shutdown ? Promise.reject(shutdown) : Promise.resolve();
  }
  const family = familyOf(root);
  family.waiter ??= defer();
  return family.waiter.promise;
}

/** The task and every descendant that is still in the tree. */
export function withDescendants(task: FyflowTask): Set<FyflowTask> {
  const found = new Set([task, lastHeir(task)]);
  for (const member of found) for (const child of member.extras?.family?.open ?? []) found.add(child);
  return found;
}
