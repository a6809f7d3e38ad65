import { now } from './clock.ts';

const STRIDE = 16;
/** Arrivals are a burst while a stride of them takes less than this. */
const BURST_MS = 0.05;

/** Tells when tasks are queued. Within a burst, 16 share one reading, which is a tenth of what an instant task costs. */
export class ArrivalClock {
  /** Declared wider than it is, so that the tasks of a stride share one boxed number. */
  #time: number | undefined;
  #strideStart = 0;
  #arrivals = 0;
  #isBurst = false;

  read(): number {
    const isStrideStart = this.#arrivals++ % STRIDE === 0;
    if (this.#isBurst && !isStrideStart) return this.#time as number;
    const time = now();
    this.#time = time;
    if (isStrideStart) {
      this.#isBurst = this.#arrivals > STRIDE && time - this.#strideStart < BURST_MS;
      this.#strideStart = time;
    }
    return this.#time;
  }

  /** Call once the step that tasks arrived in is over. */
  endBurst(): void {
    this.#arrivals = 0;
  }
}
