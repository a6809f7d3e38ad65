import type { Need } from '../admission/group.ts';
import type { SharedGroup } from '../admission/shared-group.ts';
import type { TaskRun } from './task-run.ts';

/** By group object, since a run of one scheduler can keep the tasks of another waiting. The numbers are what each holds. */
const byGroup = new WeakMap<SharedGroup, Map<string | undefined, Map<TaskRun, number>>>();

/** Notes that a run which nothing can stop holds its groups. Whatever waits for those is asked again. */
export function noteAbandoned(run: TaskRun): void {
  for (const { group, key } of run.permits?.needs ?? []) {
    const byKey = byGroup.get(group.shared) ?? new Map();
    byGroup.set(group.shared, byKey);
    byKey.set(key, (byKey.get(key) ?? new Map()).set(run, group.costOf(run.permits?.costs)));
    group.shared.findGate(key)?.wakeAll();
  }
}

export function forgetAbandoned(run: TaskRun): void {
  for (const { group, key } of run.permits?.needs ?? []) {
    const byKey = byGroup.get(group.shared);
    if (byKey?.get(key)?.delete(run) && byKey.get(key)?.size === 0) byKey.delete(key);
    if (byKey?.size === 0) byGroup.delete(group.shared);
  }
}

export function abandonedAt({ group, key }: Need): ReadonlyMap<TaskRun, number> | undefined {
  return byGroup.get(group.shared)?.get(key);
}
