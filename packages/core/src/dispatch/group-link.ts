import { callback, label, record, syncCallback } from '../base/check.ts';
import { byLimitKey, type GroupListener, type ResourceGroup, type ResourceGroupStats } from '../base/resource-group.ts';
import type { FyflowTask } from '../tasks/task.ts';
import { type Commons, joinCommons } from './commons.ts';
import type { Gate } from './gate.ts';

/** One thing that a task must hold: a group, or one key of a keyed group. */
export interface Need {
  readonly link: GroupLink;
  readonly key: string | undefined;
}

/** A limit of 0 only holds: it is how a group is closed for a while. */
export function isOversized(cost: number, maxCost: number): boolean {
  return maxCost > 0 && cost > maxCost;
}

export interface LinkOwner {
  readonly pollMs: number;
  /** Links whose bids the dispatcher has to look over once it has nothing left to admit. */
  readonly unsettledLinks: Set<GroupLink>;
  reportError(error: unknown, source: string): void;
  onGroupChange(link: GroupLink, key: string | undefined, isResize: boolean): void;
}

/** One scheduler's tie to a group. A group is user code, so no throw of it gets past here. */
export class GroupLink {
  readonly id: string;
  /** `id`, and any other that the same group is registered under. */
  readonly ids: string[] = [];
  readonly group: ResourceGroup;
  readonly commons: Commons;
  /** The need for the group as a whole; undefined if it is keyed. */
  readonly whole: Need | undefined;
  /** Only keys that something waits on or has reserved have a gate. */
  readonly gates = new Map<string | undefined, Gate>();
  /** Tasks that cost more than a lowered limit. They wait here, out of everybody's way. */
  readonly oversized = new Set<FyflowTask>();
  /** Counted here for groups that keep no stats. */
  readonly stats: ResourceGroupStats = { totalAcquired: 0, totalReleased: 0 };
  /** Set while the group throws instead of admitting. */
  fault: { error: unknown; count: number } | undefined;
  readonly #owner: LinkOwner;
  /** Keys that it has bid for, and whose waiters have since been let back in line. */
  readonly #unwaited = new Set<string | undefined>();
  #unsubscribe: (() => void) | undefined;

  constructor(id: string, group: ResourceGroup, owner: LinkOwner) {
    record(`Group "${id}"`, group);
    for (const method of ['canRun', 'onStart', 'onFinish', 'getMetrics'] as const) {
      (method === 'canRun' ? syncCallback : callback)(`${method} of group "${id}"`, group[method]);
    }
    this.id = id;
    this.group = group;
    this.commons = joinCommons(group);
    this.whole = group.keysOf ? undefined : { link: this, key: undefined };
    this.#owner = owner;
  }

  get pollMs(): number {
    return this.#owner.pollMs;
  }

  /** Throws if the task has no key, or if `keyFrom` does. */
  keysOf(task: FyflowTask): string | string[] {
    const found = this.group.keysOf === byLimitKey ? task.limitKey : this.group.keysOf?.(task.ensureId());
    if (typeof found === 'string' && found !== '') return found;
    const keys = Array.isArray(found) ? found : [found];
    if (keys.length === 0 || keys.some((key) => key == null || key === '')) {
      throw new TypeError(
        `Missing limit key for group "${this.id}": give task "${task.ensureId().id}" a limitKey, or a key by keyFrom`,
      );
    }
    const distinct = [...new Set(keys.map((key) => label(`The key for group "${this.id}"`, key)))].sort();
    return distinct.length === 1 ? (distinct[0] as string) : distinct;
  }

  costOf(costs: Readonly<Record<string, number>> | undefined): number {
    if (costs !== undefined) for (const id of this.ids) if (costs[id] !== undefined) return costs[id];
    return 1;
  }

  /** 0 if the cost fits now, or else how long until it is worth asking again without a release. */
  waitMs(key: string | undefined, cost: number): number {
    const { group } = this;
    try {
      if (group.canRun(key, cost)) return 0;
      const exact = group.waitMs ? group.waitMs(key, cost) || 1 : Infinity;
      this.fault = undefined;
      if (!group.subscribe) return Math.min(exact, this.pollMs);
      this.#unsubscribe ??= group.subscribe(this.onChange);
      return exact;
    } catch (error) {
      this.noteFault(error);
      return this.pollMs;
    }
  }

  /** The cost that could start right now. */
  room(key: string | undefined): number {
    return this.ask((group) => group.room?.(key) ?? group.getMetrics().available) ?? 0;
  }

  bidByOthers(key: string | undefined): number {
    return this.commons.bids.size === 0 ? 0 : this.commons.bidBefore(this, key);
  }

  /** Takes, or with no cost gives up, this scheduler's place among those that wait for a key. */
  setBid(key: string | undefined, cost: number | undefined): void {
    if (this.commons.links === 1) return;
    if (cost === undefined) this.commons.withdraw(this, key);
    else this.commons.bid(this, key, cost);
  }

  /** A bid outlasts its gate's waiters until they have had their try. Returns whether there is such a bid. */
  noteUnwaited(key: string | undefined): boolean {
    if (this.commons.bids.size === 0 || !this.commons.bids.get(key)?.has(this)) return false;
    this.#unwaited.add(key);
    this.#owner.unsettledLinks.add(this);
    return true;
  }

  dropStaleBids(): void {
    this.#owner.unsettledLinks.delete(this);
    for (const key of this.#unwaited) if (!this.gates.get(key)?.hasWaiters) this.setBid(key, undefined);
    this.#unwaited.clear();
  }

  /** Reports only the first of a run of throws, since the group is asked again at every poll. */
  noteFault(error: unknown): void {
    this.fault = { error, count: (this.fault?.count ?? 0) + 1 };
    if (this.fault.count === 1) this.#report(error);
  }

  release(key: string | undefined, ticket: unknown): void {
    this.stats.totalReleased++;
    try {
      this.group.onFinish(key, ticket);
    } catch (error) {
      this.#report(error);
    }
    if (!this.group.subscribe) this.onChange(key);
  }

  setStartTime(key: string | undefined, ticket: unknown, time: number): void {
    try {
      this.group.setStartTime?.(key, ticket, time);
    } catch (error) {
      this.#report(error);
    }
  }

  /** For the optional members: a throw is reported, and counts as no answer. */
  ask<T>(question: (group: ResourceGroup) => T): T | undefined {
    try {
      return question(this.group);
    } catch (error) {
      if (!this.fault) this.#report(error);
      return undefined;
    }
  }

  /** The largest cost that could ever start under today's limit. A group that does not say may take any, unless it is shut. */
  maxCost(key: string | undefined): number {
    return this.ask((group) => group.maxCost?.(key) ?? (group.getMetrics().limit === 0 ? 0 : Infinity)) ?? Infinity;
  }

  /** Lets go of the group, so that it does not keep an unused scheduler alive. */
  rest(): void {
    const unsubscribe = this.#unsubscribe;
    this.#unsubscribe = undefined;
    if (unsubscribe) this.ask(unsubscribe);
  }

  #report(error: unknown): void {
    this.#owner.reportError(error, `group "${this.id}"`);
  }

  readonly onChange: GroupListener = (key, isResize = false) => this.#owner.onGroupChange(this, key, isResize);
}
