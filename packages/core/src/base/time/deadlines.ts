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
  readonly owner: Deadlines;

  constructor(owner: Deadlines, time: number, order: number, expire: () => void) {
    this.rank = -time;
    this.order = order;
    this.expire = expire;
    this.owner = owner;
  }

  get time(): number {
    return -this.rank;
  }

  get isPending(): boolean {
    return this.position !== UNQUEUED;
  }

  cancel(): void {
    if (this.isPending) this.owner.remove(this);
  }
}

/** Any number of deadlines behind one timer. */
export class Deadlines {
  readonly #queue = new RankedQueue<Deadline>();
  readonly #alarm: Alarm;
  readonly #scope: AsyncScope;
  /** The alarm is set for this time, which is never after the first deadline. */
  #alarmTime = Infinity;
  #added = 0;

  constructor(scope: AsyncScope, holdsProcess: boolean) {
    this.#scope = scope;
    this.#alarm = new Alarm(holdsProcess);
  }

  add(time: number, expire: () => void): Deadline {
    const deadline = new Deadline(this, time, this.#added++, expire);
    this.#queue.push(deadline);
    if (time < this.#alarmTime || !this.#alarm.isSet) this.#arm();
    return deadline;
  }

  remove(deadline: Deadline): void {
    this.#queue.remove(deadline);
    if (this.#queue.size === 0) this.#arm();
  }

  /** Sets the timer anew if a test's fake clock has taken it away. */
  recover(): void {
    if (this.#alarmTime < Infinity && !this.#alarm.isSet) this.#arm();
  }

  isDue(time: number): boolean {
    return time >= this.#alarmTime;
  }

  #arm(): void {
    this.#alarmTime = this.#queue.first?.time ?? Infinity;
    this.#alarm.setAt(this.#alarmTime, this.expireDue);
  }

  readonly expireDue = (): undefined => {
    const time = now();
    try {
      for (let due = this.#queue.first; due && due.time <= time; due = this.#queue.first) {
        this.#queue.remove(due);
        // The timer has the context of whichever caller happened to set it.
        this.#scope.runInAsyncScope(due.expire);
      }
    } finally {
      this.#arm();
    }
  };
}
