import type { Grants } from '../workers/script/context.ts';
import type { Need } from './group-link.ts';

type Costs = Readonly<Record<string, number>> | undefined;

/** The groups that one run, or one resident worker, holds. Taken in one step and returned once. */
export class Permits {
  readonly needs: readonly Need[];
  readonly costs: Costs;
  /** Whether any of its groups cares when the run really started. */
  isTimed = false;
  #isGranting = false;
  /** One for each need while they are held. */
  #tickets: unknown[] | undefined;

  constructor(needs: readonly Need[], costs: Costs) {
    this.needs = needs;
    this.costs = costs;
  }

  /** Call once every group has agreed. If one throws, returns its need, and holds nothing. */
  take(): Need | undefined {
    const { needs } = this;
    const tickets = new Array<unknown>(needs.length);
    for (let index = 0; index < needs.length; index++) {
      const { link, key } = needs[index] as Need;
      try {
        tickets[index] = link.group.onStart(key, link.costOf(this.costs));
      } catch (error) {
        this.#tickets = tickets.slice(0, index);
        this.refund();
        link.noteFault(error);
        return needs[index];
      }
      link.fault = undefined;
      link.stats.totalAcquired++;
      link.setBid(key, undefined);
      if (link.group.setStartTime) this.isTimed = true;
      if (link.group.grantsOf) this.#isGranting = true;
    }
    this.#tickets = tickets;
    return undefined;
  }

  release(): void {
    const tickets = this.#tickets;
    if (tickets === undefined) return;
    this.#tickets = undefined;
    for (let index = 0; index < tickets.length; index++) {
      const { link, key } = this.needs[index] as Need;
      link.release(key, tickets[index]);
    }
  }

  /** Returns the permits of a run that never began, so that it spends no quota. */
  refund(): void {
    for (const id of this.groupIds()) this.setCost(id, 0);
    this.release();
  }

  /** Returns whether the group is one of these. */
  setCost(groupId: string, cost: number): boolean {
    this.#each(
      ({ link, key }, ticket) => link.ids.includes(groupId) && link.ask((group) => group.setCost?.(key, ticket, cost)),
    );
    return this.needs.some(({ link }) => link.ids.includes(groupId));
  }

  setStartTime(time: number): void {
    const tickets = this.#tickets ?? [];
    for (let index = 0; index < tickets.length; index++) {
      const { link, key } = this.needs[index] as Need;
      link.setStartTime(key, tickets[index], time);
    }
  }

  grants(): Grants | undefined {
    if (!this.#isGranting) return undefined;
    let grants: Grants | undefined;
    this.#each(({ link }, ticket) => {
      const units = link.group.grantsOf && link.ask((group) => group.grantsOf?.(ticket));
      if (units) for (const id of link.ids) grants = { ...grants, [id]: units };
    });
    return grants;
  }

  groupIds(): string[] {
    return this.needs.map(({ link }) => link.id);
  }

  #each(visit: (need: Need, ticket: unknown) => unknown): void {
    const tickets = this.#tickets ?? [];
    for (let index = 0; index < tickets.length; index++) visit(this.needs[index] as Need, tickets[index]);
  }
}
