import { callback, label, record, syncCallback } from '../base/check.ts';
import type { Grantor, SharedNeed } from '../base/grantor.ts';
import type { Quota } from '../base/quota.ts';
import {
  byLimitKey,
  type KeyedTaskLike,
  type ResourceGroup,
  type ResourceGroupStats,
  type Setback,
  type Usage,
} from '../base/resource-group.ts';
import { type Borrower, SharedGroup } from './shared-group.ts';

export type Costs = Readonly<Record<string, number>> | undefined;

/** One thing that an entry must hold: a group, or one key of a keyed group. */
export interface Need {
  readonly group: Group;
  readonly key: string | undefined;
}

/** What keys are read from. */
export interface KeySource {
  readonly limitKey: string | undefined;
  ensureId(): KeyedTaskLike;
}

export interface GroupOwner {
  readonly pollMs: number;
  reportError(error: unknown, source: string): void;
  onSubscribe(group: Group): void;
}

/** A limit of 0 only holds: it is how a group is closed for a while. */
export function isOverLimit(cost: number, maxCost: number): boolean {
  return maxCost > 0 && cost > maxCost;
}

export function describeNeed({ group, key }: Need): string {
  return `group "${group.id}"${key === undefined ? '' : ` for key "${key}"`}`;
}

/** A user's group, as one scheduler uses it. Once a task is accepted, no throw of the group gets past this. */
export class Group {
  readonly id: string;
  /** `id`, and any other that the same object is registered under. */
  readonly ids: string[] = [];
  readonly shared: SharedGroup;
  /** The need for the group as a whole; undefined if it is keyed. */
  readonly whole: Need | undefined;
  readonly canPause: boolean;
  /** For a rate: whether a run that waits can stop weighing on it. */
  readonly canEndHold: boolean;
  readonly isAdaptive: boolean;
  /** Whether a start can be taken back. A quota that is charged in `onStart` and has no `setCost` would keep the charge. */
  readonly canRefund: boolean;
  /** Whether a permit may be taken before its run has a slot. */
  readonly canLend: boolean;
  readonly canPassOn: boolean;
  readonly hasUnits: boolean;
  /** Whether it wants to know when a run really began. */
  readonly isTimed: boolean;
  /** Whether it says how long a wait will be. */
  readonly isPredictable: boolean;
  /** Whether its limit can change unannounced. */
  readonly isLimitPolled: boolean;
  /** Only for a limit that is shared with other processes. */
  readonly grantor: Grantor | undefined;
  /** Set while the group throws instead of admitting. */
  fault: { error: unknown; count: number } | undefined;
  readonly #source: ResourceGroup;
  readonly #owner: GroupOwner;
  readonly #isPolled: boolean;
  readonly #isSpaced: boolean;
  /** Counted here for groups that keep no stats. */
  readonly #stats: ResourceGroupStats = { totalAcquired: 0, totalReleased: 0 };
  readonly #borrowers = new Set<Borrower>();
  #isSubscribed = false;

  constructor(id: string, source: ResourceGroup, owner: GroupOwner) {
    record(`Group "${id}"`, source);
    for (const method of ['canRun', 'onStart', 'onFinish', 'getMetrics'] as const) {
      (method === 'canRun' ? syncCallback : callback)(`${method} of group "${id}"`, source[method]);
    }
    this.id = id;
    this.shared = SharedGroup.join(source);
    this.whole = source.keysOf ? undefined : { group: this, key: undefined };
    this.canPause = Boolean(source.pause);
    this.canEndHold = this.canPause && Boolean(source.endHold);
    this.isAdaptive = source.isAdaptive === true;
    this.canRefund = Boolean(source.setCost);
    this.hasUnits = Boolean(source.grantsOf);
    this.isTimed = Boolean(source.setStartTime);
    this.isPredictable = Boolean(source.waitMs);
    this.#isPolled = !source.subscribe;
    this.#isSpaced = Boolean(source.minSpacingMs);
    this.isLimitPolled = this.#isPolled || Boolean(source.isLimitPolled);
    this.canLend =
      source.canLend === true && this.canRefund && !this.isLimitPolled && !this.#isSpaced && !this.hasUnits;
    this.canPassOn = this.canLend && Boolean(source.passOn);
    this.grantor = source.isGranted && source.grantor;
    this.#source = source;
    this.#owner = owner;
  }

  get pollMs(): number {
    return this.#owner.pollMs;
  }

  /** Throws if there is no key, or if `keyFrom` does. */
  keysOf(task: KeySource): string | string[] {
    const source = this.#source;
    const found = source.keysOf === byLimitKey ? task.limitKey : source.keysOf?.(task.ensureId());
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

  costOf(costs: Costs): number {
    if (costs !== undefined) for (const id of this.ids) if (costs[id] !== undefined) return costs[id];
    return 1;
  }

  /** Throws if the cost can never fit. */
  checkCost(key: string | undefined, cost: number): void {
    const most = this.#source.maxCost?.(key) ?? Infinity;
    if (!isOverLimit(cost, most) && (!this.hasUnits || Number.isInteger(cost))) return;
    const where = describeNeed({ group: this, key });
    if (isOverLimit(cost, most))
      throw new RangeError(`A cost of ${cost} can never fit ${where}, whose limit is ${most}`);
    throw new RangeError(`A cost in ${where} must be a whole number of units, got ${cost}`);
  }

  /** 0 if the cost fits now. Otherwise how long until time alone makes it fit, or `Infinity`. */
  check(key: string | undefined, cost: number, isPartReserved = false): number {
    const source = this.#source;
    try {
      // The simplest custom groups ignore the cost, and would give away the room that is reserved.
      const isShort = isPartReserved && !this.isPredictable && cost > this.room(key);
      if (cost < Infinity && source.canRun(key, cost) && !isShort) return 0;
      const waitMs = cost < Infinity && source.waitMs ? source.waitMs(key, cost) : Infinity;
      if (!this.#isSubscribed) this.#subscribe();
      this.fault = undefined;
      return waitMs > 0 ? waitMs : 1;
    } catch (error) {
      this.#noteFault(error);
      return Infinity;
    }
  }

  /** As `check`, for a caller that will not wait: it subscribes to nothing, and a throw is no fault. */
  peek(key: string | undefined, cost: number): number {
    return this.#ask((source) => (source.canRun(key, cost) ? 0 : source.waitMs?.(key, cost))) ?? Infinity;
  }

  /** For a group with a grantor. It is subscribed to from here on, since a run may lose its lease. */
  isGranted(key: string | undefined, cost: number): boolean {
    if (!this.#isSubscribed) this.#subscribe();
    return this.#source.isGranted?.(key, cost) === true;
  }

  /** As its grantor knows it. */
  sharedNeed(key: string | undefined): SharedNeed {
    return { group: this.#source, key };
  }

  /** How long after a refusal to ask again, if no release comes first. */
  retryMs(waitMs: number): number {
    return this.#isPolled || this.fault ? Math.min(waitMs, this.pollMs) : waitMs;
  }

  /** Call once `check` has agreed. Returns the ticket, or `REFUSED` if the group throws. */
  take(key: string | undefined, cost: number): unknown {
    try {
      const ticket = this.#source.onStart(key, cost);
      this.fault = undefined;
      this.#stats.totalAcquired++;
      return ticket;
    } catch (error) {
      this.#noteFault(error);
      return REFUSED;
    }
  }

  /** `heldMs` is undefined for a run that never began. */
  release(key: string | undefined, ticket: unknown, heldMs: number | undefined): void {
    const { shared } = this;
    if (heldMs === undefined) this.#stats.totalAcquired--;
    else {
      this.#stats.totalReleased++;
      shared.noteRun(key, heldMs);
    }
    try {
      if (heldMs === undefined) this.#source.onFinish(key, ticket, true);
      else this.#source.onFinish(key, ticket);
      if (!this.#isPolled) return;
    } catch (error) {
      this.#report(error);
    }
    shared.onChange(key);
  }

  /** Ends a run, and keeps its ticket for the next. */
  passOn(key: string | undefined, ticket: unknown, heldMs: number): void {
    this.#stats.totalReleased++;
    this.#stats.totalAcquired++;
    this.shared.noteRun(key, heldMs);
    try {
      this.#source.passOn?.(key, ticket);
    } catch (error) {
      this.#report(error);
    }
  }

  /** Call before taking a permit that has no slot yet. A new limit or a pause then has the borrower give it back. */
  lendTo(borrower: Borrower): void {
    if (!this.#isSubscribed) this.#subscribe();
    if (this.shared.borrowers.has(borrower)) return;
    this.shared.borrowers.add(borrower);
    this.#borrowers.add(borrower);
  }

  /** The cost that could start right now. */
  room(key: string | undefined): number {
    return this.#ask((source) => source.room?.(key) ?? source.getMetrics().available) ?? 0;
  }

  usage(key: string | undefined): Usage | undefined {
    return this.#ask((source) => {
      if (source.usage) return source.usage(key);
      const { limit, available } = source.getMetrics();
      return key === undefined ? { limit, used: limit - available || 0 } : undefined;
    });
  }

  /** The largest cost that could ever start under today's limit. A group that does not say may take any, unless it is shut. */
  maxCost(key: string | undefined): number {
    return this.#ask((source) => source.maxCost?.(key) ?? (source.getMetrics().limit === 0 ? 0 : Infinity)) ?? Infinity;
  }

  /** As `maxCost`, but a group that does not say is taken at its metrics. */
  limit(key: string | undefined): number {
    return this.#ask((source) => source.maxCost?.(key) ?? source.getMetrics().limit) ?? Infinity;
  }

  /** What has to be kept from others so that this cost fits. Any start shuts a group that spaces them. */
  amountToReserve(cost: number): number {
    return this.#isSpaced ? Infinity : cost;
  }

  setCost(key: string | undefined, ticket: unknown, cost: number): void {
    this.#ask((source) => source.setCost?.(key, ticket, cost));
  }

  /** Returns whether the group has to hear of the start as soon as it happens. */
  awaitStart(key: string | undefined, ticket: unknown): boolean {
    try {
      return this.#source.awaitStart?.(key, ticket) === true;
    } catch (error) {
      this.#report(error);
      return false;
    }
  }

  setStartTime(key: string | undefined, ticket: unknown, time: number): void {
    try {
      this.#source.setStartTime?.(key, ticket, time);
    } catch (error) {
      this.#report(error);
    }
  }

  endHold(key: string | undefined, ticket: unknown): void {
    this.#ask((source) => source.endHold?.(key, ticket));
  }

  backOff(key: string | undefined, ticket: unknown, setback: Setback): void {
    this.#ask((source) => {
      if (source.backOff) source.backOff(key, ticket, setback);
      else if (setback.kind === 'refusal') source.pause?.(setback.waitMs, key);
    });
  }

  reportQuota(key: string | undefined, ticket: unknown, quota: Quota): void {
    this.#ask((source) => {
      if (!source.reportQuota) throw new TypeError('reportQuota needs a rate group');
      source.reportQuota(key, ticket, quota);
    });
  }

  unitsOf(ticket: unknown): string[] | undefined {
    return this.#ask((source) => source.grantsOf?.(ticket));
  }

  metrics(): ReturnType<ResourceGroup['getMetrics']> {
    return this.#source.getMetrics();
  }

  stats(): ResourceGroupStats {
    return this.#source.getStats?.() ?? { ...this.#stats };
  }

  unsubscribe(): void {
    this.#isSubscribed = false;
    for (const borrower of this.#borrowers) this.shared.borrowers.delete(borrower);
    this.#ask(() => this.shared.unsubscribe());
  }

  #subscribe(): void {
    this.shared.subscribe();
    this.#isSubscribed = true;
    this.#owner.onSubscribe(this);
  }

  /** For the optional members: a throw is reported, and counts as no answer. */
  #ask<T>(question: (source: ResourceGroup) => T): T | undefined {
    try {
      return question(this.#source);
    } catch (error) {
      if (!this.fault) this.#report(error);
      return undefined;
    }
  }

  /** Reports only the first of a run of throws, since the group is asked again at every poll. */
  #noteFault(error: unknown): void {
    this.fault = { error, count: (this.fault?.count ?? 0) + 1 };
    if (this.fault.count === 1) this.#report(error);
  }

  #report(error: unknown): void {
    this.#owner.reportError(error, `group "${this.id}"`);
  }
}

export const REFUSED: unique symbol = Symbol();
