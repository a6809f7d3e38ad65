import { UNQUEUED } from '../base/structures/ranked.ts';
import { RankedQueue } from '../base/structures/ranked-queue.ts';
import type { FyflowTask } from '../tasks/task.ts';
import type { Waiter, WaitList } from './gate.ts';
import type { GroupLink, Need } from './group-link.ts';
import { Lane } from './lane.ts';
import type { PoolQueue } from './pool-queue.ts';

/** Whether a string can be its own id in a map whose other ids are lists in JSON. */
export function isOwnId(id: unknown): id is string {
  return typeof id === 'string' && id[0] !== '[';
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
    const first = this.#keyed[0] as GroupLink;
    const key = first.keysOf(task);
    // One key of one group is the usual case, and needs no list.
    if (this.#keyed.length === 1 && isOwnId(key)) return this.#byId.get(key) ?? this.#open(key, [{ link: first, key }]);
    const keys = this.#keyed.map((link) => (link === first ? key : link.keysOf(task)));
    const id = JSON.stringify(keys);
    return (
      this.#byId.get(id) ??
      this.#open(
        id,
        this.#keyed.flatMap((link, index) => [keys[index] as string].flat().map((key) => ({ link, key }))),
      )
    );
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

  #open(id: string, keys: Need[]): Lane {
    return this.#list(new Lane(this, id, this.#wholes.length === 0 ? keys : keys.concat(this.#wholes)));
  }
}
