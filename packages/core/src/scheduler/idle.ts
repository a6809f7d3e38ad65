import { afterContinuations } from '../base/time/turns.ts';
import type { Feeder } from '../features/map/feeder.ts';
import type { Engine } from './engine.ts';

/** Tells waiters when no work is left, once promise continuations have had their chance to add more. */
export class Idle {
  /** Maps that are about to submit more, as soon as their source or their pool lets them. */
  readonly feeders = new Set<Feeder>();
  /** Maps whose source may hold more, though they wait for their consumers. */
  openMaps = 0;
  /** Goes up whenever a consumer asks a map for a result. */
  mapReads = 0;
  readonly #engine: Engine;
  readonly #waiters: (() => void)[] = [];
  #isChecking = false;

  constructor(engine: Engine) {
    this.#engine = engine;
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
    return this.#engine.ledger.live === 0 && this.feeders.size === 0;
  }
}
