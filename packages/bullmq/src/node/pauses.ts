import type { FyflowScheduler, ResourceGroup, RetryAfterError } from '@fyflow/core';
import { Alarm } from '@fyflow/core/support';
import { nameForKey } from '../format/job.ts';
import type { Channel } from '../redis/channel.ts';
import { PAUSE, UNPAUSED } from '../redis/lua/node.ts';
import type { Visit } from './visit.ts';

type Pausable = ResourceGroup & { resume?(key?: string): void };

/** The pauses that this node has put on a pool of the cluster. The scheduler has paused its own groups too, and those end with them. */
export class Pauses {
  readonly #channel: Channel;
  readonly #scheduler: FyflowScheduler;
  /** By the name of the jobs that are held: the groups and keys that are paused here, and when to forget them. */
  readonly #local = new Map<string, { keys: Map<Pausable, Set<unknown>>; expiry: Alarm; longestMs: number }>();

  constructor(channel: Channel, scheduler: FyflowScheduler) {
    this.#channel = channel;
    this.#scheduler = scheduler;
  }

  /** Keeps every node from the task's key or, if it has none, from the pool. Returns the name of the key's jobs. */
  async begin(visit: Visit, error: RetryAfterError, ms: number): Promise<string | undefined> {
    const { limitKey, workerType } = visit.task;
    const name = limitKey === undefined ? undefined : nameForKey(workerType, limitKey);
    await this.#channel.link.bound(this.#channel.insist(PAUSE, [name ?? '', Math.ceil(ms)]));
    this.#remember(name ?? '', visit, error, ms);
    return name;
  }

  /** Call when a handle has lifted some pause. */
  async followResumes(): Promise<void> {
    if (this.#local.size === 0) return;
    for (const name of await this.#channel.insist<string[]>(UNPAUSED, [...this.#local.keys()])) {
      const pause = this.#local.get(name);
      this.#local.delete(name);
      pause?.expiry.clear();
      for (const [group, keys] of pause?.keys ?? []) for (const key of keys) group.resume?.(key as string | undefined);
    }
  }

  #remember(name: string, { task }: Visit, error: RetryAfterError, ms: number): void {
    const { groups, pools } = this.#scheduler;
    const ids = error.groups ?? [...pools[task.workerType].options.groups, ...task.workerGroups];
    const pausable: Pausable[] = ids.flatMap((id: string) => (groups[id]?.pause ? [groups[id]] : []));
    const keyed = error.groups ? [] : pausable.filter((group) => group.keysOf);
    if (pausable.length === 0) return;
    const pause = this.#local.get(name) ?? { keys: new Map(), expiry: new Alarm(false), longestMs: 0 };
    this.#local.set(name, pause);
    for (const group of keyed.length > 0 ? keyed : pausable) {
      const keys = pause.keys.get(group) ?? new Set();
      pause.keys.set(group, keys);
      for (const key of [group.keysOf?.(task)].flat()) keys.add(key);
    }
    pause.longestMs = Math.max(pause.longestMs, ms);
    pause.expiry.setIn(pause.longestMs, () => this.#local.delete(name));
  }
}
