import { type Group, REFUSED } from './group.ts';

/** One ticket of a concurrency group, for runs that follow one another. */
export class Baton {
  readonly ticket: unknown;
  readonly cost: number;
  /** The runs that hold it or are waiting for it. */
  runs = 1;
  readonly #batons: Map<string | undefined, Baton>;
  readonly #key: string | undefined;

  constructor(batons: Map<string | undefined, Baton>, key: string | undefined, ticket: unknown, cost: number) {
    this.#batons = batons;
    this.#key = key;
    this.ticket = ticket;
    this.cost = cost;
  }

  /** No later run gets it. */
  retire(): void {
    if (this.#batons.get(this.#key) === this) this.#batons.delete(this.#key);
  }
}

/** Runs that can only execute one after another need one ticket between them, so a limit does not bound how many can be lined up. */
export class Relay {
  readonly #byGroup = new Map<Group, Map<string | undefined, Baton>>();

  /** As `Group.take`, for a group that `canPassOn`. */
  take(group: Group, key: string | undefined, cost: number): unknown {
    let batons = this.#byGroup.get(group);
    if (batons === undefined) {
      batons = new Map();
      this.#byGroup.set(group, batons);
    }
    const held = batons.get(key);
    if (held?.cost === cost) {
      held.runs++;
      return held;
    }
    const ticket = group.take(key, cost);
    if (ticket === REFUSED || held !== undefined) return ticket;
    const baton = new Baton(batons, key, ticket, cost);
    batons.set(key, baton);
    return baton;
  }
}
