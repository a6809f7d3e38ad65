import type { Backlog } from '../../pools/wrapper.ts';
import type { Run } from '../../runs/run.ts';
import { now } from '../../time/clock.ts';
import { CLAIM_WORDS, type Claims } from '../claims.ts';
import { type Admission, type HostMessage, ON_CLAIM } from '../messages.ts';
import type { Outbox } from '../outbox.ts';
import type { RunTable } from './run-table.ts';

/** A thread starts on the first batch while the host writes the next. */
const LONGEST_BATCH = 256;

export interface BacklogHost {
  /** Gives the run the next serial number, and returns the message that hands it over. */
  enrol(run: Run, admission: Admission): HostMessage;
  onUnsendable(run: Run, error: unknown): void;
}

/** The host's side of sending ahead: the runs on offer to one thread. */
export class ThreadBacklog implements Backlog {
  size = 0;
  isFilling = false;
  sendMs = 0;
  readonly #claims: Claims;
  readonly #runs: RunTable;
  readonly #host: BacklogHost;
  readonly #outbox: Outbox<HostMessage>;
  /** The lowest serial number in the backlog, unless that is empty. */
  #oldest = 0;

  constructor(claims: Claims, runs: RunTable, outbox: Outbox<HostMessage>, host: BacklogHost) {
    this.#outbox = outbox;
    this.#runs = runs;
    this.#claims = claims;
    this.#host = host;
  }

  get hasRoom(): boolean {
    return this.size === 0 || this.#runs.lastSerial + 1 - this.#oldest < CLAIM_WORDS;
  }

  list(): Run[] {
    const runs: Run[] = [];
    for (let serial = this.#oldest; runs.length < this.size; serial++) {
      const run = this.#runs.get(serial);
      if (run?.isAhead) runs.push(run);
    }
    return runs;
  }

  add(run: Run): void {
    const message = this.#host.enrol(run, ON_CLAIM);
    this.#claims.offer(run.serial);
    if (this.size++ === 0) this.#oldest = run.serial;
    run.isAhead = true;
    this.isFilling = true;
    if (!this.#outbox.stage(message)) this.#post(run, message);
    else {
      this.sendMs /= 2;
      if (run.serial % LONGEST_BATCH === 0) this.#outbox.flush();
    }
  }

  flush(): void {
    this.isFilling = false;
    this.#outbox.flush();
  }

  takeBack(run: Run): boolean {
    if (!this.#claims.claim(run.serial)) return false;
    this.#remove(run);
    this.#runs.delete(run.serial);
    return true;
  }

  confirm(run: Run, time: number = now()): void {
    if (!run.isAhead) return;
    this.#remove(run);
    run.runner.begin(run, time);
  }

  #remove(run: Run): void {
    run.isAhead = false;
    if (--this.size > 0 && run.serial === this.#oldest) while (!this.#runs.get(++this.#oldest)?.isAhead);
  }

  #post(run: Run, message: HostMessage): void {
    const start = now();
    try {
      this.#outbox.post(message);
      this.sendMs += (now() - start - this.sendMs) / 2;
    } catch (error) {
      this.#claims.claim(run.serial);
      this.#host.onUnsendable(run, error);
    }
  }
}
