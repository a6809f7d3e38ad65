import type { Need } from '../../admission/group.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import { Resident } from './resident.ts';

/** For a pool whose workers hold groups for life. Throws for a group that cannot be resident. */
export function addResidency(kernel: Kernel, queue: TaskQueue): void {
  const needs = Object.entries(queue.pool.settings.residentGroups).map(([id, cost]): Need => {
    const group = kernel.groups.get(id);
    if (!group.whole) throw new TypeError(`Group "${id}" is keyed, so it cannot be resident: a worker has no key`);
    if (group.grantor)
      throw new TypeError(`Group "${id}" has a store, so it cannot be resident: only tasks ask for room there`);
    group.checkCost(undefined, cost);
    return group.whole;
  });
  if (needs.length > 0) queue.residency = new Resident(kernel, queue, needs);
}
