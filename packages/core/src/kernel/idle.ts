import { afterContinuations } from '../base/time/turns.ts';

/** Something that submits tasks by itself, such as a `map`. */
export interface Producer {
  /** The scheduler takes no more. */
  halt(error: unknown): void;
}

/** Tells waiters when no work is left, once promise continuations have had their chance to add more. */
export class Idle {
  /** Producers that may have more, though they wait for their consumers. */
  openProducers = 0;
  /** Goes up whenever a consumer asks a producer for a result. */
  reads = 0;
  /** Told when the last open producer has closed. */
  onProducersClosed: (() => void) | undefined;
  /** Producers that are about to submit more, as soon as their source or their pool lets them. */
  readonly #busy = new Set<Producer>();
  readonly #hasLiveTasks: () => boolean;
  readonly #waiters: (() => void)[] = [];
  #isChecking = false;

  constructor(hasLiveTasks: () => boolean) {
    this.#hasLiveTasks = hasLiveTasks;
  }

  get busyProducers(): Iterable<Producer> {
    return this.#busy;
  }

  noteOpened(): void {
    this.openProducers++;
  }

  noteClosed(): void {
    if (--this.openProducers === 0) this.onProducersClosed?.();
  }

  noteRead(): void {
    this.reads++;
  }

  setBusy(producer: Producer, isBusy: boolean): void {
    if (isBusy) this.#busy.add(producer);
    else if (this.#busy.delete(producer)) this.check();
  }

  wait(waiter: () => void): void {
    this.#waiters.push(waiter);
    this.check();
  }

  check(): void {
    if (this.#waiters.length === 0 || this.#isChecking || !this.#isIdle) return;
    this.#isChecking = true;
    afterContinuations(() => {
      this.#isChecking = false;
      if (this.#isIdle) for (const waiter of this.#waiters.splice(0)) waiter();
    });
  }

  get #isIdle(): boolean {
    return !this.#hasLiveTasks() && this.#busy.size === 0;
  }
}
