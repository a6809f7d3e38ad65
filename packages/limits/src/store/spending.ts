import { ROUNDING } from '../sliding-log.ts';

/** Past this many entries, older ones are merged. */
const MOST_EXACT = 256;
/** An entry then moves to a later time by at most this part of its age. */
const GRAIN = 1 / 32;
const MOST_UNANSWERED = 1024;
/** How many of the latest entries a record may join. */
const NEAR = 4;
/** For the drift between two clocks since the last answer. */
const CLOCK_SLACK_MS = 2;

/** When and how a report is made. */
export interface Sending {
  readonly serial: number;
  readonly time: number;
  /** Add it to a time of this process for one on the backend's clock that is no later. */
  readonly clockOffset: number | undefined;
}

/** What one bucket has logged, from then until the backend is known to have it. */
export class Spending {
  /** The cost that has yet to be sent, refunds aside. */
  unsent = 0;
  /** Pairs of a millisecond, rounded up, and a cost. A refund that follows at once cancels out here. */
  #entries: number[] = [];
  /** Triples of serial number, time and cost. */
  #unanswered: number[] = [];

  get isEmpty(): boolean {
    return this.#entries.length + this.#unanswered.length === 0;
  }

  onRecord(time: number, cost: number): void {
    const entries = this.#entries;
    const ms = Math.ceil(time);
    const furthest = Math.max(0, entries.length - 2 * NEAR);
    let at = entries.length - 2;
    while (at >= furthest && entries[at] !== ms) at -= 2;
    if (at < furthest) at = entries.push(ms, 0) - 2;
    const before = entries[at + 1] as number;
    entries[at + 1] = before + cost;
    this.unsent += Math.max(0, before + cost) - Math.max(0, before);
  }

  /** Starts again from a whole log, as pairs of time and cost. */
  restore(entries: readonly number[]): void {
    this.#entries = [];
    this.#unanswered = [];
    this.unsent = 0;
    for (let at = 0; at < entries.length; at += 2)
      this.onRecord(entries[at] as number, Math.max(0, entries[at + 1] as number));
  }

  /** For a report. A refund is sent once: to lose it wastes room, and to repeat it would pass the limit. */
  take({ serial, time, clockOffset }: Sending, longestMs: number): [spent?: number[], refunds?: number[]] {
    if (this.isEmpty) return [];
    // In a long outage they would pile up. Sent anew they are merged, and at worst count twice.
    if (this.#unanswered.length > 3 * MOST_UNANSWERED)
      this.#entries = this.#unanswered
        .splice(0)
        .filter((_, at) => at % 3 > 0)
        .concat(this.#entries);
    const entries = this.#entries;
    const unanswered = this.#unanswered;
    let refunds: number[] | undefined;
    for (let at = 0; at < entries.length; at += 2) {
      const cost = entries[at + 1] as number;
      const ms = entries[at] as number;
      // What has left this process's windows only matters to one with a longer window, and goes as one entry.
      const later = Math.max(entries.length > 2 * MOST_EXACT ? coarsen(ms, time) : ms, time - longestMs - 1);
      if (cost < -ROUNDING && clockOffset !== undefined) {
        refunds ??= [];
        refunds.push(ms + clockOffset - CLOCK_SLACK_MS, -cost);
      } else if (cost <= ROUNDING) continue;
      else if (unanswered.at(-2) === later && unanswered.at(-3) === serial)
        unanswered.push((unanswered.pop() as number) + cost);
      else unanswered.push(serial, later, cost);
    }
    this.#entries = [];
    this.unsent = 0;
    return [unanswered.map((value, at) => (at % 3 === 1 ? Math.max(0, Math.floor(time - value)) : value)), refunds];
  }

  noteAnswer(): void {
    this.#unanswered.length = 0;
  }
}

function coarsen(ms: number, time: number): number {
  const grain = 2 ** Math.floor(Math.log2(Math.max(1, (time - ms) * GRAIN)));
  return Math.ceil(ms / grain) * grain;
}
