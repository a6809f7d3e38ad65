import type { ResourceGroup } from '../resource-group.ts';
import type { GroupLink } from './group-link.ts';
import type { Resident } from './resident.ts';

/** What the schedulers that share one group know of each other, so that they take turns. */
export class Commons {
  /** How many schedulers have ever had the group. */
  links = 0;
  /** For each key, the schedulers that it has refused and what each wanted, longest waiting first. */
  readonly claims = new Map<string | undefined, Map<GroupLink, number>>();
  /** Pools whose workers may hold the group. */
  readonly holders = new Set<Resident>();
  /** Pools that need it and have work but no worker, longest waiting first. */
  readonly starved = new Set<Resident>();

  /** What schedulers that have waited longer than this one want of a key. */
  claimedBefore(link: GroupLink, key: string | undefined): number {
    let claimed = 0;
    for (const [other, cost] of this.claims.get(key) ?? []) {
      if (other === link) break;
      claimed += cost;
    }
    return claimed;
  }

  claim(link: GroupLink, key: string | undefined, cost: number): void {
    this.claims.set(key, (this.claims.get(key) ?? new Map()).set(link, cost));
  }

  withdraw(link: GroupLink, key: string | undefined): void {
    const claims = this.claims.get(key);
    if (!claims?.delete(link)) return;
    if (claims.size === 0) this.claims.delete(key);
    for (const other of claims.keys()) other.onChange(key);
  }
}

const commonsByGroup = new WeakMap<ResourceGroup, Commons>();

export function joinCommons(group: ResourceGroup): Commons {
  const commons = commonsByGroup.get(group) ?? new Commons();
  commonsByGroup.set(group, commons);
  commons.links++;
  return commons;
}
