import type { AsyncScope } from '../async-scope.ts';
import { type Ranked, UNQUEUED } from '../structures/ranked.ts';
import { RankedQueue } from '../structures/ranked-queue.ts';
import { Alarm } from './alarm.ts';
import { now } from './clock.ts';

export class Deadline implements Ranked {
  rank: number;
  order: number;
  position = UNQUEUED;
  readonly expire: () => void;

  constructor(time: number, order: number, expire: () => void) {
    this.rank = -time;
    this.order = order;
    this.expire = expire;
  }

  get time(): number {
    return -this.rank;
  }
}

/** Every deadline of a scheduler's tasks and gates, behind one timer. */
export class Deadlines {
  readonly #queue = new RankedQueue<Deadline>();
  readonly #alarm = new Alarm(true);
  readonly #scope: AsyncScope;
  /** The alarm is set for this time, which is never after the first deadline. */
  #alarmTime = Infinity;
  #added = 0;

  constructor(scope: AsyncScope) {
    this.#scope = scope;
  }

  add(time: number, expire: () => void): Deadline {
    const deadline = new Deadline(time, this.#added++, expire);
    this.#queue.push(deadline);
    if (time < this.#alarmTime) this.#arm(time);
    return deadline;
  }

  cancel(deadline: Deadline | undefined): void {
    if (deadline === undefined || deadline.position === UNQUEUED) return;
    this.#queue.remove(deadline);
    if (this.#queue.size === 0) this.#arm(Infinity);
  }

  isDue(time: number): boolean {
    return time >= this.#alarmTime;
  }

  #arm(time: number): void {
    this.#alarmTime = time;
    this.#alarm.setAt(time, this.expireDue);
  }

  readonly expireDue = (): void => {
    const time = now();
    for (let due = this.#queue.first; due && due.time <= time; due = this.#queue.first) {
      this.#queue.remove(due);
      // The timer has the context of whichever caller happened to set it.
      this.#scope.runInAsyncScope(due.expire);
    }
    this.#arm(this.#queue.first?.time ?? Infinity);
  };
}
