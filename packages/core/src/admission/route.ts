import type { Grantor } from '../base/grantor.ts';
import { RankedQueue } from '../base/structures/ranked-queue.ts';
import { type Destination, ONE_SLOT } from './destination.ts';
import type { Costs, Group, Need } from './group.ts';
import { type Line, nextTurn, type RootLine, Waiter } from './waiter.ts';

/**
 * The lanes that share a destination and a set of groups. What they all need refuses them as one, so 100,000 keys behind
 * a global limit cost one step to park and one to wake.
 */
export class Route extends Waiter implements Line {
  readonly root: RootLine;
  readonly destination: Destination;
  readonly groups: readonly Group[];
  readonly slots: number;
  readonly canRefund: boolean;
  readonly canLend: boolean;
  /** Set if any of its groups is shared with other processes. */
  readonly grantor: Grantor | undefined;
  /** Its lanes that no gate is known to refuse by themselves. */
  readonly lanes = new RankedQueue<Waiter>();
  /** Told whenever no lane is left in `lanes`. */
  onEmpty: ((route: Route) => void) | undefined;
  /** While it is parked: the need that refused it, or undefined for its destination. */
  #refusedBy: Need | undefined;
  /** Whether that refusal holds for any lane, and not only for its first. */
  #isRefusedWhole = false;
  /** For each group, a cost that no entry has been under. */
  readonly #leastCosts = new Map<Group, number>();
  #lastCosts: Costs | null = null;
  /** Lanes that each take a whole worker have their turns as one, or a newcomer would wait behind them all. */
  #earliestTurn = 0;

  constructor(root: RootLine, destination: Destination, groups: readonly Group[], slots: number) {
    super();
    this.root = root;
    this.destination = destination;
    this.groups = groups;
    this.slots = slots;
    this.canLend = groups.every((group) => group.canLend);
    this.canRefund = groups.every((group) => group.canRefund);
    const [shared, ...others] = groups.filter((group) => group.grantor);
    const stranger = others.find(({ grantor }) => grantor !== shared?.grantor);
    if (stranger)
      throw new TypeError(`Groups "${shared?.id}" and "${stranger.id}" must use one store, as a task needs both`);
    this.grantor = shared?.grantor;
  }

  get line(): Line {
    return this.root;
  }

  get front(): Waiter {
    return this.lanes.first?.front ?? this;
  }

  /** The group that it is parked at. */
  get heldBy(): Need | undefined {
    return this.isParked ? this.#refusedBy : undefined;
  }

  /** Whether it has an entry that no group is known to refuse. */
  get isDue(): boolean {
    return this.lanes.size > 0 && this.heldBy === undefined;
  }

  leastCost(group: Group): number {
    return this.#leastCosts.get(group) ?? Infinity;
  }

  noteCosts(costs: Costs): void {
    if (costs === this.#lastCosts) return;
    this.#lastCosts = costs;
    for (const group of this.groups) {
      const cost = group.costOf(costs);
      if (cost >= this.leastCost(group)) continue;
      this.#leastCosts.set(group, cost);
      if (this.heldBy?.group === group) this.wake();
    }
  }

  noteRefusal(need: Need | undefined, isWhole: boolean): void {
    this.#refusedBy = need;
    this.#isRefusedWhole = isWhole;
  }

  noteStart(): void {
    if (this.slots !== ONE_SLOT) this.#earliestTurn = nextTurn();
  }

  push(lane: Waiter): void {
    this.lanes.push(lane);
    if (this.lanes.first === lane || (this.isParked && !this.#isRefusedWhole)) this.wake();
  }

  remove(lane: Waiter): void {
    const wasFirst = this.lanes.first === lane;
    this.lanes.remove(lane);
    if (wasFirst) this.wake();
  }

  /** It stands where its first lane would. */
  override wake(): void {
    const { first } = this.lanes;
    const staysPut = first !== undefined && this.root.hasOnly(this);
    if (!staysPut) this.leave();
    if (first === undefined) {
      this.onEmpty?.(this);
      return;
    }
    this.rank = first.rank;
    this.order = this.slots === ONE_SLOT ? first.order : Math.max(first.order, this.#earliestTurn);
    if (!staysPut) this.root.push(this);
  }
}
