import type { StoreAsk } from './backend.ts';

/** A task that has been overtaken for this long has room saved up for it, for a second at first. */
const STARVED_AFTER_MS = 250;
const FIRST_TRY_MS = 1000;
/** Later tries begin each time that its wait has doubled, and take this part of that wait. */
const TRY_SHARE = 1 / 5;

/**
 * What the store has done to one waiting task. Others can pass it for ever if it needs more than they leave free, two
 * buckets that are never free together, or a slot that is taken when its turn comes. Saving room up stops them, but they may be what the runs that hold it await.
 */
export class Starvation {
  readonly #since: number;
  readonly #isWaiting: () => boolean;
  #refuser: string | undefined;
  #isOvertaken = false;
  #hasSeveralRefusers = false;
  /** Whether its last wait was known. Saving room up then cannot be in vain. */
  #isTimed = false;

  constructor(time: number, isWaiting: () => boolean) {
    this.#since = time;
    this.#isWaiting = isWaiting;
  }

  noteRefusal(refuser: string, isHolding: boolean, isTimed: boolean): void {
    this.#hasSeveralRefusers ||= (this.#refuser ?? refuser) !== refuser;
    this.#isOvertaken ||= !isHolding || this.#hasSeveralRefusers;
    this.#refuser = refuser;
    this.#isTimed = isTimed;
  }

  /** Undefined unless room is to be saved up for it now. */
  termsAt(time: number): Pick<StoreAsk, 'isStarved' | 'starvedMs'> | undefined {
    const ms = time - this.#since;
    if (!this.#isOvertaken || ms < STARVED_AFTER_MS || !(this.#isTimed || ms < endOfTry(ms))) return undefined;
    return { isStarved: true, starvedMs: this.#hasSeveralRefusers ? ms : undefined };
  }

  /** Call when its turn has come and it has not asked. Returns whether the room is to wait for it. */
  missTurn(time: number): boolean {
    const ms = time - this.#since;
    this.#isOvertaken = true;
    return ms >= STARVED_AFTER_MS && ms < endOfTry(ms) && this.#isWaiting();
  }

  /** When `termsAt` next changes. */
  changesAt(time: number): number {
    const ms = time - this.#since;
    if (!this.#isOvertaken || this.#isTimed) return Infinity;
    if (ms < STARVED_AFTER_MS) return this.#since + STARVED_AFTER_MS;
    return this.#since + (ms < endOfTry(ms) ? endOfTry(ms) : 2 * startOfTry(ms));
  }
}

function startOfTry(ms: number): number {
  return FIRST_TRY_MS * 2 ** Math.floor(Math.log2(Math.max(1, ms / FIRST_TRY_MS)));
}

function endOfTry(ms: number): number {
  return (1 + TRY_SHARE) * startOfTry(ms);
}
