import { afterContinuations, afterTurn, areTurnsFaked } from './turns.ts';

const CHECKPOINT_MS = 1;
/** Counting as well keeps the event loop alive under a clock that stands still. */
const CHECKPOINT_STEPS = 4096;

/**
 * Tells a loop when to give way to timers and I/O. At each checkpoint it leaves a marker on the event loop;
 * the slice is spent when the marker of the last checkpoint has still not run.
 */
export class Slice {
  readonly #resume: () => void;
  #checkpoint = -Infinity;
  #steps = 0;
  #isMarked = false;
  #isSpent = false;
  #unmark: (() => void) | undefined;

  constructor(resume: () => void) {
    this.#resume = resume;
  }

  /** Counts a step. After a `true` the loop must stop, and `resume` will be called. */
  isSpent(time: number): boolean {
    if (this.#isSpent) return true;
    if (++this.#steps < CHECKPOINT_STEPS && time - this.#checkpoint < CHECKPOINT_MS) return false;
    this.#isSpent = this.#isMarked;
    this.#isMarked = true;
    const mayBeFaked = time === this.#checkpoint || areTurnsFaked();
    this.#checkpoint = time;
    this.#steps = 0;
    // A fresh marker even if one is pending, since that one is lost when fake timers are removed.
    this.#unmark?.();
    this.#unmark = afterTurn(this.#onTurn);
    // Fake timers may never run the marker, and they leave messages alone.
    if (this.#isSpent && mayBeFaked) afterContinuations(this.#onMessage);
    return this.#isSpent;
  }

  /** Leaves nothing on the event loop. */
  stop(): void {
    this.#unmark?.();
    this.#unmark = undefined;
    this.#isMarked = this.#isSpent = false;
  }

  readonly #onMessage = (): void => {
    if (this.#isSpent) this.#onTurn();
  };

  readonly #onTurn = (): void => {
    const wasSpent = this.#isSpent;
    this.stop();
    if (wasSpent) this.#resume();
  };
}
