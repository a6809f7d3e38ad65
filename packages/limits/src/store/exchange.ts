import type { Ask } from '@fyflow/core/support';
import type { BucketReport, LimitRef, PauseChange, StoreAnswer, StoreAsk, StoreRefusal } from './backend.ts';
import type { Turn } from './backlog.ts';
import type { RequestBody } from './link.ts';
import type { Member, OwnPause, OwnShare } from './member.ts';
import type { Sending } from './spending.ts';
import { Starvation } from './starvation.ts';

/** So that one request keeps the backend for no more than a few milliseconds. */
const MOST_ITEMS = 256;
/** Of one lane, for tasks whose costs all differ. */
const MOST_ASKS_PER_LANE = 64;
/** A busy process expects this many times as many starts of a grant as the last one had. */
const GROWTH = 4;
/** How often a refused task asks again while no news can reach this process. */
const POLL_MS = 250;

const starvations = new WeakMap<object, Starvation>();

type Waiter = Pick<Ask, 'waiter' | 'isWaiting'>;

/** For a task behind the first of its lane, which gets a record of its own once it asks. */
const unknownWaiter = (): Waiter => ({ waiter: {}, isWaiting: () => false });

export interface Terms extends Sending {
  /** How many starts to ask for beyond the tasks that have a slot. */
  readonly mostSpare: number;
}

/** What is asked of one share in one request. */
interface Item extends Turn {
  readonly share: OwnShare;
  /** Of the dearest of the first tasks. Undefined unless something is asked. */
  cost: number | undefined;
  /** Tasks that wait behind those that it asks for. */
  behind: number;
  starts: number;
  /** The task that its refusal would be about. */
  waiter: Waiter | undefined;
}

/** One request: it is filled, sent, and then given its answer. */
export class Exchange {
  /** To be answered when it is over. */
  readonly asks: Ask[] = [];
  readonly pauses: OwnPause[] = [];
  readonly #terms: Terms;
  readonly #items: Item[] = [];
  readonly #asks: StoreAsk[] = [];
  /** For each of those, the lane's. */
  readonly #waiters: Ask[] = [];

  constructor(terms: Terms) {
    this.#terms = terms;
  }

  get isEmpty(): boolean {
    return this.#items.length + this.pauses.length === 0;
  }

  get isFull(): boolean {
    return this.#items.length + this.pauses.length >= MOST_ITEMS;
  }

  get shares(): OwnShare[] {
    return this.#items.map(({ share }) => share);
  }

  addShare(share: OwnShare): number {
    share.index ??=
      this.#items.push({
        share,
        cost: undefined,
        behind: 0,
        amount: 0,
        starts: 0,
        waiter: undefined,
        queued: 0,
        hasQueue: undefined,
        idlePart: 0,
        retryAt: undefined,
      }) - 1;
    return share.index;
  }

  /** `shares` are those of its needs. Returns false if the store has said enough since the ask was made. */
  addAsk(ask: Ask, shares: readonly OwnShare[]): boolean {
    const { time } = this.#terms;
    const first = ask.costs[0] as readonly number[];
    if (shares.some((share, need) => share.waitMs(first[need] as number, time) > 0)) return false;
    let starved = starvations.get(ask.waiter)?.termsAt(time);
    const lacking: number[] = [];
    for (const [need, share] of shares.entries()) {
      const isCovered =
        share.index === undefined && !share.needsReport(time) && share.covers(first[need] as number, time);
      if (!isCovered || starved?.starvedMs !== undefined) lacking.push(need);
    }
    if (lacking.length === 0) return false;
    const buckets = lacking.map((need) => this.addShare(shares[need] as OwnShare));
    for (const [at, need] of lacking.entries()) {
      const item = this.#items[buckets[at] as number] as Item;
      item.behind += ask.behind;
      item.idlePart = Math.max(item.idlePart, ask.idlePart);
      item.cost = Math.max(item.cost ?? 0, first[need] as number);
    }
    for (const { costs, count } of runsOf(ask.costs)) {
      this.#asks.push({
        buckets,
        costs: lacking.map((need) => costs[need] as number),
        count,
        isStarved: starved?.isStarved,
        starvedMs: starved?.starvedMs,
      });
      this.#waiters.push(ask);
      starved = undefined;
    }
    this.asks.push(ask);
    return true;
  }

  /** Call once it is filled. */
  body(isRestoring: boolean): RequestBody {
    const { serial, time } = this.#terms;
    const indices = new Map<Member, number>();
    const limits: LimitRef[] = [];
    const indexOf = (member: Member): number => {
      if (!indices.has(member)) indices.set(member, limits.push(member.ref) - 1);
      return indices.get(member) as number;
    };
    const pauses = this.pauses.map((pause): PauseChange => {
      const { member, key, until } = pause;
      pause.serial ??= serial;
      const ms = until === undefined ? undefined : Math.max(0, until - time);
      return { limit: indexOf(member), key: key === undefined ? '' : JSON.stringify(key), ms, serial: pause.serial };
    });
    const buckets = this.#items.map((item): BucketReport => {
      const { share, cost } = item;
      // Room for concurrency comes free again, so a little of it serves any number of later tasks.
      const starts = Math.min(this.#expected(item), share.bucket.log ? Infinity : 1);
      share.owner.noteReport(share, time);
      return share.report(indexOf(share.owner), this.#terms, cost && cost * starts);
    });
    return { isRestoring: isRestoring || undefined, limits, pauses, buckets, asks: this.#asks };
  }

  /** Nothing is kept for later while no news could call it back. */
  apply({ granted, spare, refusals }: StoreAnswer, time: number, leaseMs: number, isListening: boolean): void {
    const sentAt = this.#terms.time;
    for (const [index, { buckets, costs, count }] of this.#asks.entries()) {
      const starts = granted[index] as number;
      for (const [at, bucket] of buckets.entries()) {
        const item = this.#items[bucket] as Item;
        item.amount += starts * (costs[at] as number);
        item.starts += starts;
        // Once its first task has started, a lane's wait begins anew.
        if (starts < count && (starts > 0 || this.#waiters[index - 1] === this.#waiters[index]))
          item.waiter ??= unknownWaiter();
        else if (starts < count) item.waiter ??= this.#waiters[index];
      }
    }
    for (const [index, item] of this.#items.entries()) {
      const { share, amount, starts, behind } = item;
      const extra = spare[index] as number;
      const later = extra > 0 ? Math.max(behind, this.#expected(item)) : behind;
      if (starts > 0)
        share.grant(amount + Math.max(0, extra), starts, isListening && extra >= 0 ? later : undefined, time);
      share.noteAnswer(sentAt, leaseMs, this.#terms.mostSpare > 0);
    }
    for (const refusal of refusals) this.#refuse(refusal, time, isListening);
    this.#countQueued(granted);
    for (const item of this.#items) if (item.cost !== undefined) item.share.noteTurn(item, time, leaseMs);
  }

  /** By the last ask of each lane. One that is held up at a bucket wants nothing of the others. */
  #countQueued(granted: readonly number[]): void {
    for (const [index, { buckets, costs, count }] of this.#asks.entries()) {
      const lane = this.#waiters[index] as Ask;
      if (lane === this.#waiters[index + 1]) continue;
      const items = buckets.map((bucket) => this.#items[bucket] as Item);
      const refusers = granted[index] === count ? [] : items.filter(({ retryAt }) => retryAt !== undefined);
      for (const [at, item] of items.entries()) {
        if (lane.behind === 0 || refusers.some((refuser) => refuser !== item)) continue;
        item.queued += lane.behind * (costs[at] as number);
        item.hasQueue = lane.hasQueue;
      }
    }
  }

  /** The starts to come, beyond those that have a slot. */
  #expected({ share, behind }: Item): number {
    return Math.min(this.#terms.mostSpare, Math.max(behind, GROWTH * share.used));
  }

  #refuse(
    { ask, bucket, waitMs = Infinity, retryMs, isHolding }: StoreRefusal,
    time: number,
    isListening: boolean,
  ): void {
    const item = this.#items[bucket] as Item;
    const { share, waiter: { waiter, isWaiting } = unknownWaiter() } = item;
    const { buckets, costs } = this.#asks[ask] as StoreAsk;
    const cost = costs[buckets.indexOf(bucket)] as number;
    const starvation = starvations.get(waiter) ?? new Starvation(time, isWaiting);
    starvations.set(waiter, starvation);
    starvation.noteRefusal(`${share.owner.ref.member} ${share.key}`, isHolding, waitMs < Infinity);
    const retryAt = Math.min(time + Math.min(retryMs, isListening ? Infinity : POLL_MS), starvation.changesAt(time));
    item.retryAt = retryAt;
    share.refuse({ cost, isHolding, starvation, madeAt: time, until: time + waitMs, retryAt });
  }
}

/** Neighbours with the same costs go as one. */
function runsOf(all: Ask['costs']): { costs: readonly number[]; count: number }[] {
  const runs: { costs: readonly number[]; count: number }[] = [];
  for (const costs of all) {
    const last = runs.at(-1);
    if (last?.costs.every((cost, need) => cost === costs[need])) last.count++;
    else if (runs.length === MOST_ASKS_PER_LANE) break;
    else runs.push({ costs, count: 1 });
  }
  return runs;
}
