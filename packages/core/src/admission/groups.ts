import { record, unknownName } from '../base/check.ts';
import type { Grantor, GrantorWatcher } from '../base/grantor.ts';
import type { ResourceGroup } from '../base/resource-group.ts';
import { Group, type GroupOwner, type Need } from './group.ts';

export interface GroupEvents extends Pick<GroupOwner, 'reportError'> {
  onLeaseLost(need: Need, error: Error): void;
}

/** A scheduler's groups, by id. */
export class Groups {
  readonly byId = new Map<string, Group>();
  readonly #subscribed = new Set<Group>();
  /** The function that ends each watch. */
  readonly #watched = new Map<Grantor, () => void>();
  readonly #watcher: GrantorWatcher;

  constructor(groups: Record<string, ResourceGroup>, pollMs: number, { reportError, onLeaseLost }: GroupEvents) {
    const owner: GroupOwner = { pollMs, reportError, onSubscribe: (group) => this.#onSubscribe(group) };
    const bySource = new Map<unknown, Group>();
    this.#watcher = {
      onError: (error) => reportError(error, 'store'),
      onLeaseLost({ group: source, key }, error) {
        const group = bySource.get(source);
        if (group) onLeaseLost({ group, key }, error);
      },
    };
    for (const [id, source] of Object.entries(record('resourceGroups', groups))) {
      // One for an object with two ids, or a task could be admitted to it twice on one answer.
      const group = bySource.get(source) ?? new Group(id, source as ResourceGroup, owner);
      group.ids.push(id);
      bySource.set(source, group);
      this.byId.set(id, group);
    }
  }

  get(id: string): Group {
    const group = this.byId.get(id);
    if (!group) throw unknownName('resource group', id, this.byId.keys());
    return group;
  }

  /** For a scheduler that has shut down. */
  leave(): void {
    for (const { shared } of new Set(this.byId.values())) shared.leave();
  }

  /** For a scheduler with nothing to do. A group is subscribed to again when it next refuses. */
  unsubscribe(): void {
    if (this.#subscribed.size === 0) return;
    const groups = [...this.#subscribed];
    this.#subscribed.clear();
    for (const group of groups) group.unsubscribe();
    for (const unwatch of this.#watched.values()) unwatch();
    this.#watched.clear();
  }

  #onSubscribe(group: Group): void {
    const { grantor } = group;
    this.#subscribed.add(group);
    if (grantor && !this.#watched.has(grantor)) this.#watched.set(grantor, grantor.watch(this.#watcher));
  }
}
