import { Alarm } from '@fyflow/core/support';

/**
 * Jobs that wait for one key or group are parked in a line in Redis, where they hold up no others and cost nothing.
 * This is one node's view of a line. Groups are the node's own, so each node finds out for itself when it has room.
 */
export class Line {
  readonly id: string;
  /** The visits that came from it or belong to it, and have not started. */
  waiters = 0;
  /** How many waiters the node wants. It grows while they start at once. */
  depth = 1;
  /** The rests in a row that ended with no start. */
  rests = 0;
  /** Whether Redis is thought to have jobs in it. */
  isStocked = false;
  /** Set while the node takes nothing from it. Only time ends a rest that `isTimed`. */
  rest: { alarm: Alarm; isTimed: boolean } | undefined;

  constructor(id: string) {
    this.id = id;
  }
}

/** How many jobs of a line the node could start, where something other than its groups decides that. */
export type RoomOf = (line: string) => number | undefined;

/** The lines of one pool, and which of them to take jobs from. */
export class Lines {
  readonly #byId = new Map<string, Line>();
  /** In the order of their turns. */
  readonly #due = new Set<Line>();
  readonly #roomOf: RoomOf;
  readonly #onDue: () => void;

  constructor(roomOf: RoomOf, onDue: () => void) {
    this.#roomOf = roomOf;
    this.#onDue = onDue;
  }

  find(id: string): Line | undefined {
    return this.#byId.size === 0 ? undefined : this.#byId.get(id);
  }

  /** A line that is left with no stock, waiter or rest is forgotten by `review`. */
  open(id: string): Line {
    const line = this.#byId.get(id) ?? new Line(id);
    this.#byId.set(id, line);
    return line;
  }

  setStocked(id: string, isStocked: boolean): void {
    const line = this.open(id);
    line.isStocked = isStocked;
    this.review(line);
  }

  /** Call when a line may have become due, or unused. */
  review(line: Line | undefined): void {
    if (line === undefined) return;
    if (line.isStocked && !line.rest) this.#due.add(line);
    else this.#due.delete(line);
    if (!line.isStocked && !line.rest && line.waiters === 0 && this.#byId.get(line.id) === line)
      this.#byId.delete(line.id);
  }

  rest(line: Line, ms: number, isTimed: boolean): void {
    const alarm = line.rest?.alarm ?? new Alarm(false);
    line.rest = { alarm, isTimed };
    alarm.setIn(ms, () => this.wake(line));
    this.review(line);
  }

  wake(line: Line): void {
    line.rest?.alarm.clear();
    line.rest = undefined;
    this.review(line);
    this.#onDue();
  }

  wakeAll(): void {
    for (const line of this.#byId.values()) if (line.rest) this.wake(line);
  }

  /** How many jobs to ask of which lines, up to `room` in all. Those go to the back. */
  wishes(room: number): [line: string, count: number][] {
    const wishes: [string, number][] = [];
    let left = room;
    for (const line of this.#due) {
      if (left <= 0) break;
      const count = Math.min(left, this.#roomOf(line.id) ?? Math.floor(line.depth) - line.waiters);
      this.#due.delete(line);
      if (count <= 0) continue;
      wishes.push([line.id, count]);
      left -= count;
    }
    for (const [id] of wishes) this.#due.add(this.open(id));
    return wishes;
  }
}
