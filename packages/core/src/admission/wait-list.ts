import { CostTree, type TreeKey } from '../base/structures/cost-tree.ts';
import type { Ranked } from '../base/structures/ranked.ts';
import { justAfter, type Line, Spot, type Tally, Waiter } from './waiter.ts';

/** The cost at which a waiter is parked that no release can help. Only a new limit wakes it. */
export const OVER_LIMIT = Infinity;

/** Taking the reserved amount off again must not round a cost that was refused into one that is worth asking about. */
const JUST_BELOW = 1 - 1e-12;

/** What a gate knows of its room. */
export interface Room {
  /** Goes up whenever there may be more. */
  readonly openings: number;
  /** This much has been refused since the last opening. */
  readonly tooMuch: number;
  reservedAgainst(lane: Ranked): number;
}

/**
 * Waiters that one gate has refused. Once there may be room, the list wakes the oldest that could fit, and stands in
 * line right behind it to wake the next. So each waiter is asked before the next is woken, and a refusal ends the round
 * for all that cost as much.
 */
export abstract class WaitList extends Waiter {
  protected readonly spots = new CostTree<Spot>();
  /** The last that was woken in this opening. */
  #woken: TreeKey | undefined;
  #opening = 0;

  protected abstract get room(): Room;

  /** Takes its place behind the waiter that it has just woken, whose line is given, or closes if it need not. */
  protected abstract follow(line: Line, cost: number): void;

  /** It has nobody left to wake. */
  protected abstract close(): void;

  protected abstract onChange(): void;

  get front(): Waiter {
    return this.spots.first?.waiter.front ?? this;
  }

  get leastCost(): number {
    return this.spots.leastCost;
  }

  /** Oldest first. The list must not change meanwhile. */
  *waiters(): Generator<Waiter> {
    for (const { waiter } of this.spots) yield waiter;
  }

  park(waiter: Waiter, cost: number, tally?: Tally): void {
    waiter.leave();
    waiter.spot ??= new Spot(waiter);
    const { spot } = waiter;
    spot.rank = cost === OVER_LIMIT ? -Infinity : waiter.rank;
    spot.order = waiter.order;
    spot.cost = cost;
    spot.list = this;
    spot.tally = tally;
    if (tally !== undefined) tally.count++;
    this.spots.add(spot);
    this.onChange();
  }

  unpark(spot: Spot): void {
    this.#remove(spot);
    this.onChange();
  }

  wakeNext(): void {
    const { room, spots } = this;
    this.leave();
    if (this.#opening !== room.openings) this.#woken = undefined;
    this.#opening = room.openings;
    let spot = spots.firstBelow(room.tooMuch, this.#woken);
    const reserved = spot === undefined ? 0 : room.reservedAgainst(spot.waiter.front);
    if (reserved > 0) spot = spots.firstBelow(JUST_BELOW * room.tooMuch - reserved, this.#woken);
    if (spot === undefined) {
      this.close();
      return;
    }
    const { waiter, rank, order, serial, cost } = spot;
    this.#remove(spot);
    this.#woken = { rank, order, serial };
    this.rank = rank;
    this.order = justAfter(order);
    this.follow(waiter.line, cost);
    waiter.wake();
  }

  #remove(spot: Spot): void {
    this.spots.remove(spot);
    spot.list = undefined;
    if (spot.tally !== undefined) spot.tally.count--;
  }
}
