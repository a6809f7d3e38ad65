import { UNQUEUED } from '../structures/ranked.ts';
import { RankedQueue } from '../structures/ranked-queue.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { Waiter, WaitList } from './gate.ts';
import type { GroupLink, Need } from './group-link.ts';
import { Lane } from './lane.ts';
import type { PoolQueue } from './pool-queue.ts';

/** One string for a list. A lone string stands for itself, which spares the usual case any work. */
export function listId(items: readonly (string | string[])[]): string {
  const [only] = items;
  return items.length === 1 && typeof only === 'string' && only[0] !== '[' ? only : JSON.stringify(items);
}

/**
 * The lanes that share a pool and a set of groups. What they all need refuses them as one,
 * so 100,000 keys behind a global limit cost one step to park and one to wake.
 */
export class Route implements Waiter<Route> {
  readonly queue: PoolQueue;
  readonly links: readonly GroupLink[];
  /** The lanes in line: those that no key is known to refuse. */
  readonly lanes = new RankedQueue<Lane>();
  /** Those of its first lane. */
  rank = 0;
  order = 0;
  previous: Route | undefined;
  next: Route | undefined;
  position: number = UNQUEUED;
  parkedIn: WaitList<Route> | undefined;
  offeredBy: WaitList<Route> | undefined;
  readonly #keyed: readonly GroupLink[];
  readonly #wholes: readonly Need[];
  readonly #byId = new Map<string, Lane>();
  /** The only lane of a route with no keyed group. */
  readonly #sole: Lane | undefined;

  constructor(queue: PoolQueue, links: readonly GroupLink[]) {
    this.queue = queue;
    // Groups that can be paused come first, so that a lane which waits out a pause has reserved nothing else.
    this.links = [...links].sort((a, b) => Number(!a.group.pause) - Number(!b.group.pause));
    this.#keyed = this.links.filter((link) => !link.whole);
    this.#wholes = this.links.flatMap((link) => link.whole ?? []);
    if (this.#keyed.length === 0) this.#sole = new Lane(this, undefined, this.#wholes);
  }

  /** Whether it has a task that no group is known to refuse. */
  get isDue(): boolean {
    return this.position !== UNQUEUED && this.parkedIn?.gate === undefined;
  }

  get isHeldByGroup(): boolean {
    return this.parkedIn?.gate !== undefined || this.#byId.size > this.lanes.size;
  }

  allLanes(): Lane[] {
    return this.#sole ? [this.#sole] : [...this.#byId.values()];
  }

  /** Runs `keyFrom`, and so may throw. A lane that then gets no task has to be given to `forgetIfEmpty`. */
  laneFor(task: FyflowTask): Lane {
    if (this.#sole) return this.#sole;
    const keys = this.#keyed.map((link) => link.keysOf(task));
    const id = listId(keys);
    return this.#byId.get(id) ?? this.#list(new Lane(this, id, this.#needsOf(keys)));
  }

  /** The lane that stands today for one that may have been forgotten. */
  current(lane: Lane): Lane {
    return lane.isListed ? lane : (this.#byId.get(lane.id as string) ?? this.#list(lane));
  }

  forgetIfEmpty(lane: Lane): void {
    if (lane.id === undefined || lane.tasks.size > 0 || !lane.isListed) return;
    lane.isListed = false;
    this.#byId.delete(lane.id);
  }

  #list(lane: Lane): Lane {
    lane.isListed = true;
    this.#byId.set(lane.id as string, lane);
    return lane;
  }

  #needsOf(keys: (string | string[])[]): Need[] {
    const needs: Need[] = [];
    for (const [index, link] of this.#keyed.entries()) {
      const own = keys[index] as string | string[];
      if (typeof own === 'string') needs.push({ link, key: own });
      else for (const key of own) needs.push({ link, key });
    }
    // Also trims the array, which every key keeps while it waits.
    return needs.concat(this.#wholes);
  }
}
