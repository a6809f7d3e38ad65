import { ignore } from '../base/deferred.ts';
import { Gate } from './gate.ts';
import { RunLengths } from './run-lengths.ts';
import type { Tally } from './waiter.ts';

/** What an entry takes of its destination. A whole worker costs more than any number of single slots that are reserved. */
export const ONE_SLOT = 1;
export const WHOLE_WORKER = 2 ** 20;

/** What admission may ask of the slots that its entries go to. */
export interface SlotSource {
  /** While it is set, entries wait here and their groups are not asked. */
  readonly isStopped: boolean;
  /** Whether more slots are on their way, which can take any time. */
  readonly isGrowing: boolean;
  hasRoom(slots: number): boolean;
  /** An entry has begun to wait for a slot. */
  onDemand(): void;
}

/** The last gate of an entry. */
export class Destination {
  readonly source: SlotSource;
  readonly gate: Gate = new Gate({ isShared: false, onUnused: ignore });
  readonly runLengths: RunLengths;
  /** The lanes and routes that a group holds back from it. */
  readonly heldByGroups: Tally;
  readonly #whole: Destination | undefined;

  /** One that has only some of another's slots keeps its figures with that. */
  constructor(source: SlotSource, whole?: Destination) {
    this.source = source;
    this.#whole = whole;
    this.runLengths = whole?.runLengths ?? new RunLengths();
    this.heldByGroups = whole?.heldByGroups ?? { count: 0 };
  }

  noteRun(ms: number): void {
    this.runLengths.note(ms);
    this.gate.book?.noteRun(ms);
    this.#whole?.gate.book?.noteRun(ms);
  }
}
