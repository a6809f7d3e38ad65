import type { Run } from '../../run.ts';
import { CLAIM_WORDS } from '../claims.ts';

/** The runs that a thread may still speak of, by serial number. Nearly all are recent, and those need no hashing. */
export class RunTable {
  lastSerial = 0;
  readonly #recent: (Run | undefined)[] = [];
  readonly #old = new Map<number, Run>();

  /** Gives the run the next number. */
  add(run: Run): void {
    const index = this.lastSerial++ % CLAIM_WORDS;
    const overtaken = this.#recent[index];
    if (overtaken !== undefined) this.#old.set(overtaken.serial, overtaken);
    run.serial = this.lastSerial;
    this.#recent[index] = run;
  }

  get(serial: number): Run | undefined {
    return this.#isRecent(serial) ? this.#recent[(serial - 1) % CLAIM_WORDS] : this.#old.get(serial);
  }

  delete(serial: number): void {
    if (this.#isRecent(serial)) this.#recent[(serial - 1) % CLAIM_WORDS] = undefined;
    else this.#old.delete(serial);
  }

  list(): Run[] {
    return [...this.#old.values(), ...this.#recent.filter((run) => run !== undefined)].sort(
      (a, b) => a.serial - b.serial,
    );
  }

  #isRecent(serial: number): boolean {
    return serial > 0 && this.lastSerial - serial < CLAIM_WORDS;
  }
}
