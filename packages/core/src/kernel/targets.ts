import { demandAt } from '../admission/demand.ts';
import type { Lane } from '../admission/lane.ts';
import type { Route } from '../admission/route.ts';
import type { Place } from '../workers/pool/place.ts';
import type { Target } from './target.ts';

/** The targets of one pool. */
export class Targets {
  /** The one for all of its slots. */
  readonly whole: Target;
  /** The few that each stand for a place, and are opened whenever that changes. */
  readonly pins: Target[] = [];
  readonly #sides = new Set<Target>();
  readonly #parked = new Set<Target>();

  constructor(whole: Target) {
    this.whole = whole;
  }

  get all(): Target[] {
    return [this.whole, ...this.#sides];
  }

  add(target: Target, isPin: boolean): void {
    this.#sides.add(target);
    if (isPin) this.pins.push(target);
  }

  /** For one that is no pin. */
  delete(target: Target): void {
    this.#sides.delete(target);
    this.#parked.delete(target);
  }

  noteParked(target: Target): void {
    this.#parked.add(target);
  }

  /** The side targets whose tasks wait for a slot, those that have done so longest first. */
  *parked(): Generator<Target> {
    for (const target of this.#parked) {
      if (target.destination.gate.hasWaiters) yield target;
      else this.#parked.delete(target);
    }
  }

  /** Call when there may be room at this place, or anywhere. */
  open(place: Place | undefined): void {
    this.whole.destination.gate.open();
    const { pins } = this;
    for (let index = 0; index < pins.length; index++) {
      const pin = pins[index] as Target;
      if (place === undefined || pin.place === place) pin.destination.gate.open();
    }
  }

  /** How many tasks could start if the pool had the slots. Those that want a certain place add it to `places`. */
  demand(most: number, places: Place[]): number {
    let slots = this.whole.isStopped ? 0 : demandAt(this.whole.destination, most);
    if (this.#parked.size === 0) return slots;
    for (const target of this.parked()) {
      if (target.isStopped) continue;
      if (target.place) places.push(target.place);
      else if (slots < most) slots += demandAt(target.destination, most);
    }
    return slots;
  }

  lanes(): Lane[] {
    return this.all.flatMap(({ routes }) => [...routes.lanes()]);
  }

  /** A route that has a task which no group is known to refuse. */
  firstDue(): Route | undefined {
    let route = this.whole.routes.firstDue();
    if (route === undefined) for (const { routes } of this.#sides) route ??= routes.firstDue();
    return route;
  }
}
