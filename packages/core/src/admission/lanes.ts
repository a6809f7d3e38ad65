import type { Group, KeySource, Need } from './group.ts';
import { Lane, type LaneOwner } from './lane.ts';
import type { Route } from './route.ts';

/** Whether a string can be its own id in a map whose other ids are lists in JSON. */
export function isOwnId(id: unknown): id is string {
  return typeof id === 'string' && id[0] !== '[';
}

/** The lanes of one route, by their keys. */
export class Lanes implements LaneOwner {
  readonly route: Route;
  readonly #keyed: readonly Group[];
  readonly #wholes: readonly Need[];
  readonly #byId = new Map<string, Lane>();
  readonly #aside = new Set<Lane>();
  readonly #lastAside = new Map<string, Lane>();
  /** The one listed lane of a route with no keyed group. It is never forgotten. */
  readonly #sole: Lane | undefined;

  constructor(route: Route) {
    this.route = route;
    this.#keyed = route.groups.filter((group) => !group.whole);
    this.#wholes = route.groups.flatMap((group) => group.whole ?? []);
    if (this.#keyed.length === 0) this.#sole = this.#list(new Lane(this, '', this.#wholes));
  }

  all(): Lane[] {
    return [...this.#aside, ...this.#byId.values()];
  }

  forEach(visit: (lane: Lane) => void): void {
    this.#aside.forEach(visit);
    this.#byId.forEach(visit);
  }

  /** Runs `keyFrom`, and so may throw. A lane that then gets no entry has to be given to `onEmpty`. */
  find(source: KeySource): Lane {
    if (this.#sole) return this.#sole;
    const first = this.#keyed[0] as Group;
    const key = first.keysOf(source);
    // One key of one group is the usual case, and needs no list.
    if (this.#keyed.length === 1 && isOwnId(key))
      return this.#byId.get(key) ?? this.#open(key, [{ group: first, key }]);
    const keys = this.#keyed.map((group) => (group === first ? key : group.keysOf(source)));
    const id = JSON.stringify(keys);
    const needsOf = (group: Group, index: number): Need[] =>
      [keys[index] as string].flat().map((key) => ({ group, key }));
    return this.#byId.get(id) ?? this.#open(id, this.#keyed.flatMap(needsOf));
  }

  /** The listed lane with the keys of one that has the same groups. */
  like({ id, needs }: Lane): Lane {
    return this.#byId.get(id) ?? this.#list(new Lane(this, id, needs));
  }

  /** A lane for entries that leave theirs so as not to hold it up. */
  beside({ id, needs }: Lane): Lane {
    const lane = new Lane(this, id, needs);
    this.#aside.add(lane);
    this.#lastAside.set(id, lane);
    return lane;
  }

  lastBeside({ id }: Lane): Lane | undefined {
    return this.#lastAside.get(id);
  }

  onEmpty(lane: Lane): void {
    if (lane === this.#sole || lane.entries.size > 0) return;
    if (lane.isListed) this.#byId.delete(lane.id);
    else if (this.#aside.delete(lane) && this.lastBeside(lane) === lane) this.#lastAside.delete(lane.id);
    lane.isListed = false;
  }

  #list(lane: Lane): Lane {
    lane.isListed = true;
    this.#byId.set(lane.id, lane);
    return lane;
  }

  #open(id: string, keys: Need[]): Lane {
    return this.#list(new Lane(this, id, this.#wholes.length === 0 ? keys : keys.concat(this.#wholes)));
  }
}
