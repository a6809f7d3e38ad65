import { type Costs, type Group, type Need, REFUSED } from './group.ts';
import { Baton, type Relay } from './relay.ts';

/** The groups that one run, or one worker, holds. They are taken in one step and returned once. */
export class Permits {
  readonly needs: readonly Need[];
  readonly costs: Costs;
  /** Whether any of its groups cares when the run really began. */
  isTimed = false;
  /** Whether they have been told. */
  hasStartTime = false;
  #hasUnits = false;
  /** One for each need while they are held. */
  #tickets: unknown[] | undefined;
  /** The calls of `release` to come before the one that counts. */
  #sharers = 0;

  constructor(needs: readonly Need[], costs: Costs) {
    this.needs = needs;
    this.costs = costs;
  }

  /** Call once every group has agreed. If one throws, returns its need, and holds nothing. */
  take(relay?: Relay): Need | undefined {
    const { needs } = this;
    const tickets = new Array<unknown>(needs.length);
    for (let index = 0; index < needs.length; index++) {
      const { group, key } = needs[index] as Need;
      const cost = group.costOf(this.costs);
      tickets[index] = relay !== undefined && group.canPassOn ? relay.take(group, key, cost) : group.take(key, cost);
      if (tickets[index] === REFUSED) {
        this.#tickets = tickets.slice(0, index);
        this.refund();
        return needs[index];
      }
      if (group.isTimed) this.isTimed = true;
      if (group.hasUnits) this.#hasUnits = true;
    }
    this.#tickets = tickets;
    return undefined;
  }

  /** Keeps them for one more holder, who calls `release` too. */
  share(): void {
    this.#sharers++;
    this.#each((_, held) => held instanceof Baton && held.retire());
  }

  release(heldMs: number | undefined): void {
    const tickets = this.#tickets;
    if (tickets === undefined || this.#sharers-- > 0) return;
    this.#tickets = undefined;
    for (let index = 0; index < tickets.length; index++) {
      const { group, key } = this.needs[index] as Need;
      const held = tickets[index];
      if (!(held instanceof Baton)) group.release(key, held, heldMs);
      else if (--held.runs === 0) {
        held.retire();
        group.release(key, held.ticket, heldMs);
      } else if (heldMs !== undefined) group.passOn(key, held.ticket, heldMs);
    }
  }

  /** Returns the permits of a run that never began, so that it spends no quota. */
  refund(): void {
    this.#each(({ group, key }, ticket) => ticket instanceof Baton || group.setCost(key, ticket, 0));
    this.release(undefined);
  }

  /** Lets a run change what one of its groups allows. Returns whether the group is one of these. */
  amend(groupId: string, change: (need: Need, ticket: unknown) => void): boolean {
    const isNamed = (group: Group): boolean => group.ids.includes(groupId);
    this.#each((need, held) => {
      if (!isNamed(need.group)) return;
      // What was sent ahead counted on the old terms.
      need.group.shared.recallLoans();
      if (held instanceof Baton) held.retire();
      change(need, held instanceof Baton ? held.ticket : held);
    });
    return this.needs.some(({ group }) => isNamed(group));
  }

  /** Undefined once they have been returned. A group that passes its tickets on has no use for one here. */
  ticketFor(need: Need): unknown {
    return this.#tickets?.[this.needs.indexOf(need)];
  }

  /** Tells the groups that the run has yet to begin. Returns whether any has to hear of its start at once. */
  awaitStart(): boolean {
    const tickets = this.#tickets ?? [];
    let isAwaited = false;
    for (let index = 0; index < tickets.length; index++) {
      const { group, key } = this.needs[index] as Need;
      if (group.awaitStart(key, tickets[index])) isAwaited = true;
    }
    return isAwaited;
  }

  setStartTime(time: number): void {
    this.hasStartTime = true;
    const tickets = this.#tickets ?? [];
    for (let index = 0; index < tickets.length; index++) {
      const { group, key } = this.needs[index] as Need;
      group.setStartTime(key, tickets[index], time);
    }
  }

  /** The named units that it holds, by group id. */
  grants(): Record<string, string[]> | undefined {
    if (!this.#hasUnits) return undefined;
    let grants: Record<string, string[]> | undefined;
    this.#each(({ group }, ticket) => {
      const units = group.unitsOf(ticket);
      if (units) for (const id of group.ids) grants = { ...grants, [id]: units };
    });
    return grants;
  }

  groupIds(): string[] {
    return this.needs.map(({ group }) => group.id);
  }

  #each(visit: (need: Need, ticket: unknown) => unknown): void {
    const tickets = this.#tickets ?? [];
    for (let index = 0; index < tickets.length; index++) visit(this.needs[index] as Need, tickets[index]);
  }
}
