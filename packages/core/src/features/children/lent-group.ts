import { Group, type Need, REFUSED } from '../../admission/group.ts';
import type {
  GroupListener,
  KeyedTaskLike,
  ResourceGroup,
  ResourceGroupMetrics,
  Setback,
  Usage,
} from '../../base/resource-group.ts';
import { now } from '../../base/time/clock.ts';
import type { FyflowTask } from '../../kernel/task.ts';
import type { TaskRun } from '../../kernel/task-run.ts';

/** What a waiting parent holds of one group, or of one key, for its descendants to use. */
export class Loan {
  readonly amount: number;
  readonly listeners = new Set<GroupListener>();
  free: number;
  /** The named units that are free. */
  readonly units: string[] | undefined;
  /** Undefined once the parent has ended and nothing is borrowed, or each loan of a chain would keep all before it. */
  lender: { readonly run: TaskRun; readonly source: LentTicket | undefined } | undefined;
  /** The first in its line of loans. */
  readonly #origin: Loan;
  #outlivesOrigin = false;
  #borrowers = 0;

  constructor(run: TaskRun, need: Need) {
    const { group } = need;
    const source = group instanceof LentGroup ? (run.permits?.ticketFor(need) as LentTicket) : undefined;
    this.lender = { run, source };
    this.#origin = source?.loan ? source.loan.#origin : this;
    this.amount = this.free = group.costOf(run.permits?.costs);
    this.units = run.grants?.[group.id]?.slice();
  }

  /** Whether its parent is still running. */
  get isLive(): boolean {
    return this.lender?.run.isCurrent === true;
  }

  /** A thread with a surplus has ended the run, and passed its permits on. */
  get isOpen(): boolean {
    return this.isLive && this.lender?.run.host.surplus === 0 && !this.isWithheld;
  }

  /** Once the first lender has ended, or tasks that each start the next and return would keep the group for ever. */
  get isWithheld(): boolean {
    return this.isLive && !this.#origin.isLive && !this.#origin.#outlivesOrigin;
  }

  /** For a parent that really waits. */
  stopWithholding(): void {
    this.#origin.#outlivesOrigin = true;
    for (const listener of this.listeners) listener();
  }

  take(amount: number): string[] | undefined {
    this.free -= amount;
    this.#borrowers++;
    this.lender?.run.permits?.share();
    return this.units?.splice(0, amount);
  }

  giveBack(key: string | undefined, { lent, units = [] }: LentTicket, heldMs: number): void {
    this.free += lent;
    this.#borrowers--;
    this.units?.push(...units);
    this.lender?.run.permits?.release(heldMs);
    this.forgetIfOver();
    for (const listener of this.listeners) listener(key);
  }

  forgetIfOver(): void {
    if (this.#borrowers === 0 && !this.isLive) this.lender = undefined;
  }
}

/** One start: a part from the loan, and the rest from the group. */
export interface LentTicket {
  readonly loan: Loan | undefined;
  readonly lent: number;
  readonly units: string[] | undefined;
  own: number;
  /** The group's own, if it has been told of the start. */
  readonly real: { ticket: unknown } | undefined;
  readonly takenAt: number;
}

export type Loans = ReadonlyMap<string | undefined, Loan>;

/** A group as the descendants of its lenders have it. */
class LentSource implements ResourceGroup<LentTicket> {
  readonly keysOf?: (task: KeyedTaskLike) => unknown;
  readonly grantsOf?: (ticket: LentTicket) => string[];
  readonly setCost?: (key: string | undefined, ticket: LentTicket, cost: number) => void;
  readonly isAdaptive: boolean;
  readonly #real: Group;
  readonly #loans: Loans;

  constructor(real: Group, loans: Loans) {
    this.#real = real;
    this.#loans = loans;
    if (!real.whole) this.keysOf = (task) => real.keysOf(task as FyflowTask);
    if (real.hasUnits)
      this.grantsOf = (held) => (held.units ?? []).concat((held.real && real.unitsOf(held.real.ticket)) ?? []);
    if (real.canRefund) this.setCost = this.#setCost;
    this.isAdaptive = real.isAdaptive;
  }

  canRun(key?: string, cost = 1): boolean {
    const real = this.#real;
    const own = cost - this.#free(key);
    if (real.maxCost(key) === 0) return false;
    if (own <= 0) return true;
    // Only the group's own lanes ask a store for room, or have it reserved.
    if (real.grantor || real.shared.findGate(key)?.book?.isHeld) return false;
    return real.check(key, own) === 0 || (real.shared.recallLoans() && real.check(key, own) === 0);
  }

  onStart(key?: string, cost = 1): LentTicket {
    const lent = Math.min(cost, this.#free(key));
    const own = cost - lent;
    const group = this.#real;
    // A group that knows costs can be told of a start that takes nothing yet, and so of what becomes of it.
    const real =
      own > 0 || (group.canRefund && !group.grantor && !group.hasUnits) ? { ticket: group.take(key, own) } : undefined;
    if (real?.ticket === REFUSED) throw group.fault?.error;
    const loan = lent > 0 ? this.#loans.get(key) : undefined;
    return { loan, lent, units: loan?.take(lent), own, real, takenAt: now() };
  }

  onFinish(key?: string, ticket?: LentTicket, isRefund?: boolean): void {
    const held = ticket as LentTicket;
    const heldMs = now() - held.takenAt;
    if (held.real) this.#real.release(key, held.real.ticket, isRefund ? undefined : heldMs);
    held.loan?.giveBack(key, held, heldMs);
  }

  backOff(key: string | undefined, held: LentTicket | undefined, setback: Setback): void {
    this.#real.backOff(key, held?.real?.ticket, setback);
  }

  endHold(key: string | undefined, { real }: LentTicket): void {
    if (real) this.#real.endHold(key, real.ticket);
  }

  maxCost(key?: string): number {
    return this.#real.maxCost(key);
  }

  room(key?: string): number {
    return this.#free(key) + (this.#real.grantor ? 0 : this.#real.room(key));
  }

  usage(key?: string): Usage {
    return this.#real.usage(key) ?? { limit: this.maxCost(key), used: 0 };
  }

  getMetrics(): ResourceGroupMetrics {
    return this.#real.metrics();
  }

  subscribe(listener: GroupListener): () => void {
    const lists = [this.#real.shared.followers, ...[...this.#loans.values()].map(({ listeners }) => listeners)];
    for (const list of lists) list.add(listener);
    return () => {
      for (const list of lists) list.delete(listener);
    };
  }

  #setCost(key: string | undefined, held: LentTicket, cost: number): void {
    if (held.real === undefined) return;
    held.own = Math.max(0, cost - held.lent);
    this.#real.setCost(key, held.real.ticket, held.own);
  }

  #free(key: string | undefined): number {
    const loan = this.#loans.get(key);
    return loan?.isOpen ? loan.free : 0;
  }
}

/** Stands in for a group in the lanes of one parent's children. */
export class LentGroup extends Group {
  readonly real: Group;
  readonly loans: Loans;
  readonly #subscribed: Set<Group>;

  constructor(real: Group, loans: Loans, reportError: (error: unknown, source: string) => void) {
    const subscribed = new Set<Group>();
    const source = new LentSource(real, loans) as ResourceGroup;
    super(real.id, source, { pollMs: real.pollMs, reportError, onSubscribe: (group) => subscribed.add(group) });
    this.ids.push(...real.ids);
    this.real = real;
    this.loans = loans;
    this.#subscribed = subscribed;
  }

  /** A reservation ends, and some limits rise, with no word to followers. */
  override retryMs(): number {
    return this.pollMs;
  }

  close(): void {
    if (this.#subscribed.delete(this)) this.unsubscribe();
  }
}

export function realOf(group: Group): Group {
  return group instanceof LentGroup ? group.real : group;
}
