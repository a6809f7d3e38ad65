import type { Group } from '../../admission/group.ts';
import { SideTarget } from '../../kernel/side-target.ts';
import type { Target } from '../../kernel/target.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import type { Place } from '../../workers/pool/place.ts';
import type { WorkerInstance } from '../../workers/pool/worker-instance.ts';
import type { Run } from '../../workers/run.ts';
import { LentGroup } from './lent-group.ts';
import type { Lent, Parent } from './parent.ts';

/** Where the children of one parent wait that may use what their ancestors hold: a slot in their pool, or groups. */
export class FamilyTarget extends SideTarget {
  /** Where they would wait if they had no parent. */
  readonly home: Target;
  readonly lent: Lent | undefined;
  /** Undefined while it is spare. */
  parent: Parent | undefined;
  readonly #standIns: Map<Group, LentGroup> | undefined;

  constructor(queue: TaskQueue, home: Target, lent: Lent | undefined) {
    const standIns = lent && new Map<Group, LentGroup>();
    super(queue, queue.pool.settings.groups, (group) => {
      const loans = lent?.get(group);
      if (loans && !standIns?.has(group))
        standIns?.set(group, new LentGroup(group, loans, (error, source) => queue.reportError(error, source)));
      return standIns?.get(group) ?? group;
    });
    this.home = home;
    this.lent = lent;
    this.#standIns = standIns;
  }

  get place(): Place | undefined {
    return this.home.place;
  }

  get hasLender(): boolean {
    return this.findAncestor(({ run }) => run.isCurrent) !== undefined;
  }

  override get isStopped(): boolean {
    return this.queue.isPaused || (this.queue.pool.isHalted && !this.hasLender);
  }

  findLender(): Run | undefined {
    // A thread with a surplus has ended some run, and the host has yet to hear which.
    return this.findAncestor(({ isSlotIdle, run }) => isSlotIdle && run.host.surplus === 0)?.run;
  }

  /** Two workers that are being replaced may each have a parent whose child is pinned to the other. */
  mayUseRetiring({ place, slots }: WorkerInstance): boolean {
    const ancestor = this.parent?.nearestIn(this.queue)?.run;
    const own = ancestor?.isCurrent ? this.queue.pool.workerAt(ancestor.host.place) : undefined;
    return place === this.place && !slots.loans.isEmpty && own?.phase === 'retiring';
  }

  close(): void {
    this.parent = undefined;
    for (const group of this.#standIns?.values() ?? []) group.close();
  }

  /** The nearest that is accepted, of the ancestors whose slot would serve. */
  findAncestor(accepts: (lender: Parent) => boolean): Parent | undefined {
    const { place } = this;
    const nearest = this.parent?.nearestIn(this.queue);
    return nearest?.findLender(place ? (lender) => lender.run.host.place === place && accepts(lender) : accepts);
  }
}
