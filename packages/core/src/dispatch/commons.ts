import type { ResourceGroup } from '../base/resource-group.ts';
import type { GroupLink } from './group-link.ts';
import type { Resident } from './resident.ts';

/** What the schedulers that share one group know of each other, so that they take turns. */
export class Commons {
  /** How many schedulers have ever had the group. */
  links = 0;
  /** For each key, the schedulers that it has refused and what each wanted, longest waiting first. */
  readonly bids = new Map<string | undefined, Map<GroupLink, number>>();
  /** Pools whose workers may hold the group. */
  readonly holders = new Set<Resident>();
  /** Pools that need it and have work but no worker, longest waiting first. */
  readonly starved = new Set<Resident>();

  /** What schedulers that have waited longer than this one want of a key. */
  bidBefore(link: GroupLink, key: string | undefined): number {
    let total = 0;
    for (const [other, cost] of this.bids.get(key) ?? []) {
      if (other === link) break;
      total += cost;
    }
    return total;
  }

  bid(link: GroupLink, key: string | undefined, cost: number): void {
    this.bids.set(key, (this.bids.get(key) ?? new Map()).set(link, cost));
  }

  withdraw(link: GroupLink, key: string | undefined): void {
    const bids = this.bids.get(key);
    if (!bids?.delete(link)) return;
    if (bids.size === 0) this.bids.delete(key);
    for (const other of bids.keys()) other.onChange(key);
  }
}

const commonsByGroup = new WeakMap<ResourceGroup, Commons>();

export function joinCommons(group: ResourceGroup): Commons {
  const commons = commonsByGroup.get(group) ?? new Commons();
  commonsByGroup.set(group, commons);
  commons.links++;
  return commons;
}
