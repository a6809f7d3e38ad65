import { ROUNDING } from '../sliding-log.ts';

/** Past this many entries, older ones are merged. */
const MOST_EXACT = 256;
/** An entry then moves to a later time by at most this part of its age. */
const GRAIN = 1 / 32;
/** For the drift between two clocks since the last answer. */
const CLOCK_SLACK_MS = 2;

/** What one bucket has logged, from then until the backend is known to have it. */
export class Spending {
  /** The cost that has yet to be sent, refunds aside. */
  unsent = 0;
  /** By the millisecond, rounded up. A refund that follows at once cancels out here. */
  readonly #byTime = new Map<number, number>();
  /** Triples of serial number, time and cost. */
  #unanswered: number[] = [];

  get isEmpty(): boolean {
    return this.#byTime.size + this.#unanswered.length === 0;
  }

  onRecord(time: number, cost: number): void {
    const at = Math.ceil(time);
    const before = this.#byTime.get(at) ?? 0;
    const after = before + cost;
    if (Math.abs(after) > ROUNDING) this.#byTime.set(at, after);
    else this.#byTime.delete(at);
    this.unsent += Math.max(0, after) - Math.max(0, before);
  }

  /** Starts again from a whole log, as pairs of time and cost. */
  restore(entries: readonly number[]): void {
    this.#byTime.clear();
    this.#unanswered = [];
    this.unsent = 0;
    for (let at = 0; at < entries.length; at += 2)
      this.onRecord(entries[at] as number, Math.max(0, entries[at + 1] as number));
  }

  /** For a report. A refund is sent once: to lose it wastes room, and to repeat it would pass the limit. */
  take(serial: number, time: number, clockOffset: number | undefined): [spent?: number[], refunds?: number[]] {
    if (this.isEmpty) return [];
    const isMany = this.#byTime.size > MOST_EXACT;
    const unanswered = this.#unanswered;
    let refunds: number[] | undefined;
    for (const [at, cost] of isMany ? [...this.#byTime].sort(([a], [b]) => a - b) : this.#byTime) {
      const later = isMany ? coarsen(at, time) : at;
      if (cost < 0) {
        refunds ??= [];
        if (clockOffset !== undefined) refunds.push(at + clockOffset - CLOCK_SLACK_MS, -cost);
      } else if (unanswered.at(-2) === later && unanswered.at(-3) === serial)
        unanswered.push((unanswered.pop() as number) + cost);
      else unanswered.push(serial, later, cost);
    }
    this.#byTime.clear();
    this.unsent = 0;
    return [unanswered.map((value, at) => (at % 3 === 1 ? Math.max(0, Math.floor(time - value)) : value)), refunds];
  }

  noteAnswer(): void {
    this.#unanswered.length = 0;
  }
}

function coarsen(at: number, time: number): number {
  const grain = 2 ** Math.floor(Math.log2(Math.max(1, (time - at) * GRAIN)));
  return Math.ceil(at / grain) * grain;
}
