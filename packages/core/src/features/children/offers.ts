import { ONE_SLOT } from '../../admission/destination.ts';
import type { Target } from '../../kernel/target.ts';
import type { QueueWatcher, TaskQueue } from '../../kernel/task-queue.ts';
import { FamilyTarget } from './family-target.ts';
import type { Parent } from './parent.ts';

/** Offers the slots of one pool that come free to the families that wait there. There may be thousands, so it wakes one at a time. */
export class Offers implements QueueWatcher {
  readonly #queue: TaskQueue;
  /** Parents whose slot may be idle. */
  readonly #lenders = new Set<Parent>();
  /** Those that have been woken since a slot last came free. */
  readonly #woken = new Set<Target>();

  constructor(queue: TaskQueue) {
    this.#queue = queue;
    queue.watchers.push(this);
    queue.onRoom = () => {
      if (this.#woken.size > 0) this.#woken.clear();
      // At once, or the pool's other tasks would always be first.
      if (this.#mayHaveSlot) this.#wakeOne();
    };
  }

  /** Its own children come first, so that a recursion goes depth first. */
  noteLender(parent: Parent): void {
    for (const { destination } of parent.targets) destination.gate.open();
    this.#lenders.add(parent);
    if (this.#woken.size > 0) this.#woken.clear();
    this.#queue.touch();
  }

  afterTending(): void {
    const lenders = this.#lenders;
    for (const lender of lenders) if (!lender.isSlotIdle) lenders.delete(lender);
    if ((lenders.size > 0 || this.#mayHaveSlot) && this.#wakeOne()) return;
    for (const lender of lenders) if (lender.run.host.surplus === 0) lenders.delete(lender);
  }

  get #mayHaveSlot(): boolean {
    const { workers, ready } = this.#queue.pool;
    return workers.size > ready.length || this.#queue.hasRoom(ONE_SLOT);
  }

  #wakeOne(): boolean {
    for (const target of this.#queue.targets.parked()) {
      if (!(target instanceof FamilyTarget) || this.#woken.has(target) || !target.hasRoom(ONE_SLOT)) continue;
      this.#woken.add(target);
      target.destination.gate.open();
      this.#queue.touch();
      return true;
    }
    return false;
  }
}
