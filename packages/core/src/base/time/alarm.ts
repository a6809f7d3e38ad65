import { now } from './clock.ts';

/** `setTimeout` fires at once for anything longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** One timer that can be moved, and that never rings early however long the wait. */
export class Alarm {
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #holdsProcess: boolean;

  constructor(holdsProcess: boolean) {
    this.#holdsProcess = holdsProcess;
  }

  get isSet(): boolean {
    return this.#timer !== undefined;
  }

  setAt(time: number, ring: () => void): void {
    this.clear();
    if (time === Infinity) return;
    this.#timer = setTimeout(
      () => {
        this.#timer = undefined;
        if (now() < time) this.setAt(time, ring);
        else ring();
      },
      Math.min(LONGEST_TIMER_MS, Math.max(0, Math.ceil(time - now()))),
    );
    if (!this.#holdsProcess) this.#timer.unref?.();
  }

  setIn(ms: number, ring: () => void): void {
    this.setAt(now() + ms, ring);
  }

  clear(): void {
    if (this.#timer !== undefined) clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
