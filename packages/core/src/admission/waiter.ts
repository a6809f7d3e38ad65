import { CostNode } from '../base/structures/cost-tree.ts';
import { type Ranked, UNQUEUED } from '../base/structures/ranked.ts';

let turns = 0;

/** Later than every turn so far. One count serves all schedulers, so that waiters at a shared group can be compared. */
export function nextTurn(): number {
  turns += 2;
  return turns;
}

/** Between this turn and the next. */
export function justAfter(turn: number): number {
  return turn + 1;
}

/** Where waiters stand while nothing is known to refuse them. */
export interface Line {
  /** The line that a dispatcher reads: this one, or the one that it stands in. */
  readonly root: RootLine;
  push(waiter: Waiter): void;
  remove(waiter: Waiter): void;
}

export interface RootLine extends Line {
  hasOnly(waiter: Waiter): boolean;
}

/** Counts the waiters that are parked with it. */
export interface Tally {
  count: number;
}

/** A waiter's place at a gate. */
export class Spot extends CostNode {
  readonly waiter: Waiter;
  /** Undefined while the waiter is not parked. */
  list: { unpark(spot: Spot): void } | undefined;
  tally: Tally | undefined;

  constructor(waiter: Waiter) {
    super();
    this.waiter = waiter;
  }
}

/** A lane, or something that stands for lanes. It is in its line, or parked at a gate, or empty and nowhere. */
export abstract class Waiter implements Ranked {
  declare rank: number;
  declare order: number;
  declare position: number;
  declare spot: Spot | undefined;

  constructor() {
    this.rank = this.order = 0;
    this.position = UNQUEUED;
    this.spot = undefined;
  }

  abstract get line(): Line;

  /** The first lane that it stands for. */
  abstract get front(): Waiter;

  get isParked(): boolean {
    return this.spot?.list !== undefined;
  }

  leave(): void {
    if (this.position !== UNQUEUED) this.line.remove(this);
    else this.spot?.list?.unpark(this.spot);
  }

  /** Has it asked again. */
  wake(): void {
    this.leave();
    this.line.push(this);
  }
}
