import type { Need } from '../../admission/group.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import { Resident } from './resident.ts';

/** One scheduler's pools whose workers hold groups for life. */
export class Residency {
  readonly #byQueue = new Map<TaskQueue, Resident>();

  /** Throws for a group that cannot be resident. */
  constructor(kernel: Kernel) {
    for (const queue of kernel.queues) {
      const needs = Object.entries(queue.pool.settings.residentGroups).map(([id, cost]): Need => {
        const group = kernel.groups.get(id);
        if (!group.whole) throw new TypeError(`Group "${id}" is keyed, so it cannot be resident: a worker has no key`);
        if (group.grantor)
          throw new TypeError(`Group "${id}" has a store, so it cannot be resident: only tasks ask for room there`);
        group.checkCost(undefined, cost);
        return group.whole;
      });
      if (needs.length > 0) this.#byQueue.set(queue, new Resident(kernel, queue, needs));
    }
  }

  /** The id of the group that keeps a pool from building a worker. */
  awaitedBy(queue: TaskQueue): string | undefined {
    return this.#byQueue.get(queue)?.awaitedGroup()?.id;
  }

  stop(): void {
    for (const resident of this.#byQueue.values()) resident.stop();
  }
}
