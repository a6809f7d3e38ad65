import { now } from '../../../base/time/clock.ts';
import type { Run } from '../../run.ts';
import type { Backlog } from '../../wrapper.ts';
import { CLAIM_WORDS, type Claims } from '../claims.ts';
import { type Admission, type HostMessage, ON_CLAIM } from '../messages.ts';
import type { Outbox } from '../outbox.ts';
import type { RunTable } from './run-table.ts';

/** The work to keep in a backlog: enough to bridge the host's pauses. */
const AHEAD_MS = 4;
/** Longer runs get a few more, so that their thread need not wake the host for each either. */
const FEW_RUNS = 16;
const FEW_RUNS_MS = 16;
const DEEPEST = CLAIM_WORDS / 2;
/** With fewer runs in its backlog, a thread would be out of work before the host came to look. */
const LEAST_STREAMING = 4;
/** A thread starts on the first batch while the host writes the next. */
const LONGEST_BATCH = 256;

export interface BacklogHost {
  /** Gives the run the next serial number, and returns the message that hands it over. */
  register(run: Run, admission: Admission): HostMessage;
  onClaim(run: Run, time: number): void;
  onUnsendable(run: Run, error: unknown): void;
}

/** The host's side of sending ahead: the runs on offer to one thread. */
export class ThreadBacklog implements Backlog {
  size = 0;
  readonly #claims: Claims;
  readonly #runs: RunTable;
  readonly #host: BacklogHost;
  readonly #outbox: Outbox<HostMessage>;
  /** The lowest serial number in the backlog, unless that is empty. */
  #oldest = 0;
  /** From an `add` to the next `flush`. */
  #isFilling = false;
  /** What posting a payload has lately cost the host. */
  #sendMs = 0;
  #runMs = 0;

  constructor(claims: Claims, runs: RunTable, outbox: Outbox<HostMessage>, host: BacklogHost) {
    this.#outbox = outbox;
    this.#runs = runs;
    this.#claims = claims;
    this.#host = host;
  }

  /** How long the host may leave the thread's results unread. */
  get slackMs(): number {
    return this.size < LEAST_STREAMING ? 0 : this.size * this.#runMs < AHEAD_MS ? 1 : 2;
  }

  get isFull(): boolean {
    return this.size > 0 && this.#runs.lastSerial + 1 - this.#oldest >= CLAIM_WORDS;
  }

  wantsMore(runMs: number, deepest: number): boolean {
    this.#runMs = runMs;
    if (this.isFull) return false;
    const paceMs = Math.max(runMs, this.#sendMs);
    const depth = Math.min(Math.max(AHEAD_MS / paceMs, Math.min(FEW_RUNS, FEW_RUNS_MS / paceMs)), DEEPEST, deepest);
    // It is topped up from half empty, so that tasks go in batches.
    return this.size < (this.#isFilling ? depth : depth / 2);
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
    const message = this.#host.register(run, ON_CLAIM);
    this.#claims.offer(run.serial);
    if (this.size++ === 0) this.#oldest = run.serial;
    run.isAhead = true;
    this.#isFilling = true;
    if (!this.#outbox.stage(message)) this.#post(run, message);
    else {
      this.#sendMs /= 2;
      if (run.serial % LONGEST_BATCH === 0) this.#outbox.flush();
    }
  }

  flush(): void {
    this.#isFilling = false;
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
    this.#host.onClaim(run, time);
  }

  confirmUpTo(run: Run): void {
    while (run.isAhead) this.confirm(this.#runs.get(this.#oldest) as Run);
  }

  #remove(run: Run): void {
    run.isAhead = false;
    if (--this.size > 0 && run.serial === this.#oldest) while (!this.#runs.get(++this.#oldest)?.isAhead);
  }

  #post(run: Run, message: HostMessage): void {
    const start = now();
    try {
      this.#outbox.post(message);
      this.#sendMs += (now() - start - this.#sendMs) / 2;
    } catch (error) {
      this.#claims.claim(run.serial);
      this.#host.onUnsendable(run, error);
    }
  }
}
