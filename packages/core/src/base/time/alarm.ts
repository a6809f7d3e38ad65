import { now } from './clock.ts';

/** `setTimeout` fires at once for anything longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** One timer that can be moved, and that never rings early however long the wait. */
export class Alarm {
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** The `setTimeout` that made the timer. */
  #setBy: unknown;
  readonly #holdsProcess: boolean;

  constructor(holdsProcess: boolean) {
    this.#holdsProcess = holdsProcess;
  }

  /** False also for a timer that a test's fake clock took with it. */
  get isSet(): boolean {
    return this.#timer !== undefined && this.#setBy === setTimeout;
  }

  setAt(time: number, ring: () => void): void {
    this.clear();
    if (time === Infinity) return;
    this.#setBy = setTimeout;
    const timer = setTimeout(
      () => {
        // A real timer cannot be cleared while the clock is faked.
        if (this.#timer !== timer) return;
        this.#timer = undefined;
        if (now() < time) this.setAt(time, ring);
        else ring();
      },
      Math.min(LONGEST_TIMER_MS, Math.max(0, Math.ceil(time - now()))),
    );
    this.#timer = timer;
    if (!this.#holdsProcess) timer.unref?.();
  }

  setIn(ms: number, ring: () => void): void {
    this.setAt(now() + ms, ring);
  }

  clear(): void {
    if (this.#timer !== undefined) clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
