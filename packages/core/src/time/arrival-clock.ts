import { now } from './clock.ts';
import { afterThisStep } from './turns.ts';

const STRIDE = 16;
/** Arrivals are a burst while a stride of them takes less than this. */
const BURST_MS = 0.05;

/** Tells when tasks are queued. Within a burst 16 share one reading, as each is a tenth of what an instant task costs. */
export class ArrivalClock {
  /** Starts undefined, so that the tasks of a stride share one boxed number. */
  #time: number | undefined;
  #strideStart = -Infinity;
  #arrivals = 0;
  #isBurst = false;

  read(): number {
    const isStrideStart = this.#arrivals === 0;
    this.#arrivals = (this.#arrivals + 1) % STRIDE;
    if (isStrideStart || !this.#isBurst) this.#time = now();
    if (isStrideStart) this.#startStride(this.#time as number);
    return this.#time as number;
  }

  #startStride(time: number): void {
    const isBurst = time - this.#strideStart < BURST_MS;
    if (isBurst && !this.#isBurst) afterThisStep(this.#endBurst);
    this.#isBurst = isBurst;
    this.#strideStart = time;
  }

  readonly #endBurst = (): void => {
    this.#isBurst = false;
  };
}
