import { ONE_SLOT } from '../../admission/destination.ts';
import { describeNeed, type Group, type Need } from '../../admission/group.ts';
import type { Groups } from '../../admission/groups.ts';
import type { Lane } from '../../admission/lane.ts';
import type { Permits } from '../../admission/permits.ts';
import { queueOf } from '../../kernel/kernel.ts';
import { mayUse, targetOf } from '../../kernel/target.ts';
import type { FyflowTask } from '../../kernel/task.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import type { TaskRun } from '../../kernel/task-run.ts';
import { FamilyTarget } from './family-target.ts';
import { LentGroup, type LentTicket, type Loan, realOf } from './lent-group.ts';
import type { Parent } from './parent.ts';

/** For sums of fractional costs. */
const ROUNDING = 1e-9;

/** Room that a task needs, and the parents that have it. */
export interface Blocker {
  /** As in `group "db"`. */
  readonly what: string;
  readonly holders: Iterable<Parent>;
  readonly need?: Need;
  /** A loan that would let it start. */
  readonly withheld?: Loan | undefined;
}

class Held {
  readonly by = new Map<Parent, number>();
  sum = 0;
}

const NOTHING = new Held();

/** What some waiting parents hold between them, and so whether a task could start while none of them ends. */
export class Holdings {
  /** By the group and key, the loan, or the place whose slots they are. */
  readonly #held = new Map<object, Map<string | undefined, Held>>();
  readonly #byParent = new Map<Parent, Held[]>();

  has(parent: Parent): boolean {
    return this.#byParent.has(parent);
  }

  add(parent: Parent): void {
    const { permits, host } = parent.run;
    this.#byParent.set(parent, []);
    if (host.hasSlotToLend(parent.run)) this.#note(parent, host.place, undefined, 1);
    for (const need of permits?.needs ?? []) {
      const { group, key } = need;
      if (group instanceof LentGroup)
        this.#noteLent(parent, group.real, key, (permits as Permits).ticketFor(need) as LentTicket);
      else if (!parent.endedHolds?.has(need)) this.#note(parent, group.shared, key, group.costOf(permits?.costs));
    }
  }

  delete(parent: Parent): void {
    for (const held of this.#byParent.get(parent) ?? []) {
      held.sum -= held.by.get(parent) as number;
      held.by.delete(parent);
    }
    this.#byParent.delete(parent);
  }

  findGroup({ costs }: FyflowTask, { needs }: Lane): Blocker | undefined {
    for (const need of needs) {
      const { group, key } = need;
      const real = realOf(group);
      const loan = group instanceof LentGroup ? group.loans.get(key) : undefined;
      const [held, borrowed] = [this.#at(real.shared, key), loan ? this.#at(loan) : NOTHING];
      if (held.by.size + borrowed.by.size === 0) continue;
      const cost = group.costOf(costs);
      const limit = real.limit(key);
      const own = loan && real.grantor ? 0 : Math.max(0, limit - held.sum);
      const room = own + (loan?.isOpen ? loan.amount - borrowed.sum : 0);
      // A limit that is too low by itself is no fault of theirs.
      if (cost > room + ROUNDING && cost <= limit)
        return {
          what: describeNeed(need),
          holders: { [Symbol.iterator]: () => (borrowed.by.size > 0 ? borrowed : held).by.keys() },
          need,
          withheld: loan?.isWithheld ? loan : undefined,
        };
    }
    return undefined;
  }

  /** `groups` are those of the task's scheduler. */
  findSlot(task: FyflowTask, lane: Lane, groups: Groups): Blocker | undefined {
    const queue = queueOf(task);
    const { pool } = queue;
    const target = targetOf(lane);
    if (target instanceof FamilyTarget && target.findAncestor(({ run }) => !this.#keepsFrom(run))) return undefined;
    const places = target.place ? [target.place] : pool.places.filter((place) => !place.isOutOfService);
    const holders: Parent[] = [];
    let hasVacancy = !target.place && pool.places.length < pool.settings.maxThreads;
    for (const place of places) {
      const worker = pool.workerAt(place);
      const { by } = this.#at(place);
      const needsAll = lane.route.slots !== ONE_SLOT || !(worker && mayUse(target, worker)) || worker.slots.isExclusive;
      if (worker === undefined) hasVacancy = true;
      else if (by.size < (needsAll ? 1 : pool.settings.maxConcurrentTasks)) return undefined;
      else holders.push(by.keys().next().value as Parent);
    }
    if (hasVacancy) return this.#findResident(queue, groups);
    return holders.length > 0 ? { what: `a slot of pool "${pool.name}"`, holders } : undefined;
  }

  /** Whether another of these parents is in an ancestor's slot. */
  #keepsFrom(run: TaskRun): boolean {
    const top = run.host.loans.stackOf(run)?.at(-1) as TaskRun | undefined;
    return top === undefined || (top !== run && this.has(top.children as Parent));
  }

  /** The resident group that no new worker can get, since workers with these parents in them cannot leave. */
  #findResident({ pool }: TaskQueue, groups: Groups): Blocker | undefined {
    if (!pool.hasResidency) return undefined;
    const byLease = new Map(
      [...this.#byParent.keys()].map((parent) => [parent.queue.pool.workerAt(parent.run.host.place)?.lease, parent]),
    );
    for (const [id, cost] of Object.entries(pool.settings.residentGroups)) {
      const group = groups.get(id);
      const holders: Parent[] = [];
      let held = 0;
      for (const [lease, parent] of byLease) {
        const need = (lease as Permits | undefined)?.needs.find((other) => other.group.shared === group.shared);
        if (need === undefined) continue;
        held += need.group.costOf((lease as Permits).costs);
        holders.push(parent);
      }
      const limit = group.limit(undefined);
      if (cost + held > limit + ROUNDING && cost <= limit) return { what: `resident group "${id}"`, holders };
    }
    return undefined;
  }

  /** What a lender held who has ended is kept by its borrowers, each for its part. */
  #noteLent(parent: Parent, real: Group, key: string | undefined, ticket: LentTicket): void {
    let part = 1;
    for (let held: Pick<LentTicket, 'loan' | 'lent' | 'own'> = ticket; ; ) {
      const { loan, lent, own } = held;
      this.#note(parent, real.shared, key, part * own);
      if (loan === undefined) return;
      if (loan.isLive) {
        this.#note(parent, loan, undefined, part * lent);
        return;
      }
      part *= lent / (loan.amount - loan.free);
      held = loan.lender?.source ?? { loan: undefined, lent: 0, own: loan.amount };
    }
  }

  #note(parent: Parent, what: object, key: string | undefined, amount: number): void {
    if (amount === 0) return;
    const byKey = this.#held.get(what) ?? new Map<string | undefined, Held>();
    const held = byKey.get(key) ?? new Held();
    this.#held.set(what, byKey.set(key, held));
    if (!held.by.has(parent)) this.#byParent.get(parent)?.push(held);
    held.by.set(parent, (held.by.get(parent) ?? 0) + amount);
    held.sum += amount;
  }

  #at(what: object, key?: string): Held {
    return this.#held.get(what)?.get(key) ?? NOTHING;
  }
}
