import { type Destination, ONE_SLOT, WHOLE_WORKER } from './destination.ts';
import type { Group } from './group.ts';
import type { Lane } from './lane.ts';
import { isOwnId, Lanes } from './lanes.ts';
import { Route } from './route.ts';
import type { RootLine } from './waiter.ts';

/** The routes to one destination, by the groups that an entry adds to the destination's own. */
export class Routes {
  readonly #ready: RootLine;
  readonly #destination: Destination;
  readonly #ownIds: readonly string[];
  readonly #groupOf: (id: string) => Group;
  /** By the ids as they were given, which spares most entries the sorting. */
  readonly #byIds = new Map<string, Lanes>();
  readonly #byGroups = new Map<string, Lanes>();
  readonly #usual: Lanes;

  constructor(ready: RootLine, destination: Destination, ownIds: readonly string[], groupOf: (id: string) => Group) {
    this.#ready = ready;
    this.#destination = destination;
    this.#ownIds = ownIds;
    this.#groupOf = groupOf;
    this.#usual = this.#with([]);
  }

  /** Throws for an id that `groupOf` refuses. */
  find(addedIds: readonly string[]): Lanes {
    if (addedIds.length === 0) return this.#usual;
    const id = addedIds.length === 1 && isOwnId(addedIds[0]) ? addedIds[0] : JSON.stringify(addedIds);
    let lanes = this.#byIds.get(id);
    if (lanes === undefined) {
      lanes = this.#with(addedIds);
      this.#byIds.set(id, lanes);
    }
    return lanes;
  }

  /** The lane for entries with the same needs that take one slot, or a whole worker. */
  variantOf(lane: Lane, isWholeWorker: boolean): Lane {
    const lanes = this.#of(lane.route.groups, isWholeWorker ? WHOLE_WORKER : ONE_SLOT);
    const variant = lanes.like(lane);
    lanes.onEmpty(variant);
    return variant;
  }

  /** A route that has an entry which no group is known to refuse. */
  firstDue(): Route | undefined {
    for (const { route } of this.#byGroups.values()) if (route.isDue) return route;
    return undefined;
  }

  all(): Iterable<Lanes> {
    return this.#byGroups.values();
  }

  *lanes(): Generator<Lane> {
    for (const lanes of this.#byGroups.values()) yield* lanes.all();
  }

  #with(addedIds: readonly string[]): Lanes {
    const groups = new Set([...this.#ownIds, ...addedIds].map(this.#groupOf));
    return this.#of([...groups], ONE_SLOT);
  }

  #of(groups: readonly Group[], slots: number): Lanes {
    const id = JSON.stringify([slots, groups.map(({ id }) => id).sort()]);
    const lanes = this.#byGroups.get(id) ?? new Lanes(new Route(this.#ready, this.#destination, groups, slots));
    this.#byGroups.set(id, lanes);
    return lanes;
  }
}
