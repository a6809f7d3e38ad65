import { record, unknownName } from '../base/check.ts';
import type { ResourceGroup } from '../base/resource-group.ts';
import { GroupLink, isOversized, type LinkOwner, type Need } from './group-link.ts';

/** A scheduler's groups, by id. */
export class Groups {
  readonly byId = new Map<string, GroupLink>();
  readonly #resident = new Set<GroupLink>();

  constructor(groups: Record<string, ResourceGroup>, owner: LinkOwner) {
    const byGroup = new Map<unknown, GroupLink>();
    for (const [id, group] of Object.entries(record('resourceGroups', groups))) {
      // One link for a group with two ids, or a task could be admitted to it twice on one answer.
      const link = byGroup.get(group) ?? new GroupLink(id, group as ResourceGroup, owner);
      link.ids.push(id);
      byGroup.set(group, link);
      this.byId.set(id, link);
    }
  }

  get(id: string): GroupLink {
    const link = this.byId.get(id);
    if (!link) throw unknownName('resource group', id, this.byId.keys());
    return link;
  }

  isResident(link: GroupLink): boolean {
    return this.#resident.has(link);
  }

  forTasks(id: string): GroupLink {
    const link = this.get(id);
    if (this.isResident(link)) throw new TypeError(`Group "${id}" is resident in a pool, so no task can hold it`);
    return link;
  }

  /** Call for every pool before `forTasks`. */
  forResidency(id: string): Need {
    const link = this.get(id);
    if (!link.whole) throw new TypeError(`Group "${id}" is keyed, so it cannot be resident: a worker has no key`);
    this.#resident.add(link);
    return link.whole;
  }
}

export function checkCostFits({ link, key }: Need, cost: number): void {
  const most = link.group.maxCost?.(key) ?? Infinity;
  const where = `group "${link.id}"${key === undefined ? '' : ` for key "${key}"`}`;
  if (isOversized(cost, most)) throw new RangeError(`A cost of ${cost} can never fit ${where}, whose limit is ${most}`);
  if (link.group.grantsOf && !Number.isInteger(cost)) {
    throw new RangeError(`A cost in ${where} must be a whole number of units, got ${cost}`);
  }
}
