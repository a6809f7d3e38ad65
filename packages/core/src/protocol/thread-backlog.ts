import type { Run } from '../pools/run.ts';
import type { Backlog } from '../pools/wrapper.ts';
import { now } from '../time/clock.ts';
import { CLAIM_WORDS, type Claims } from './claims.ts';
import { AHEAD, type HostMessage, type TaskName } from './messages.ts';
import type { RunTable } from './run-table.ts';
import { NOT_SMALL, SmallCopier } from './small-copy.ts';

/** A thread starts on the first batch while the host writes the next. */
const LONGEST_BATCH = 3 * 256;

export interface BacklogHost {
  /** Gives the run the next serial number. */
  enrol(run: Run): TaskName;
  send(message: HostMessage): void;
  onStart(run: Run): void;
  onUnsendable(run: Run, error: unknown): void;
}

/** The host's side of sending ahead: the runs on offer to one thread, and the batch that is being written. */
export class ThreadBacklog implements Backlog {
  size = 0;
  isFilling = false;
  sendMs = 0;
  readonly #claims: Claims;
  readonly #runs: RunTable;
  readonly #host: BacklogHost;
  readonly #copier = new SmallCopier();
  #batch: [typeof AHEAD, number, ...unknown[]] | undefined;
  /** The lowest serial number in the backlog, unless that is empty. */
  #oldest = 0;

  constructor(claims: Claims, runs: RunTable, host: BacklogHost) {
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
    const name = this.#host.enrol(run);
    this.#claims.offer(run.serial);
    if (this.size++ === 0) this.#oldest = run.serial;
    run.isAhead = true;
    this.isFilling = true;
    const payload = this.#copier.copy(run.task.payload);
    if (payload === NOT_SMALL) this.#sendAlone(run, name);
    else {
      this.#batch ??= [AHEAD, run.serial];
      if (this.#batch.push(name, payload, run.attempt) > LONGEST_BATCH) this.post();
    }
  }

  flush(): void {
    this.isFilling = false;
    this.post();
  }

  /** Call before any other run is sent, as a batch holds consecutive numbers. */
  post(): void {
    const batch = this.#batch;
    if (batch === undefined) return;
    this.#batch = undefined;
    this.sendMs /= 2;
    this.#host.send(batch);
  }

  takeBack(run: Run): boolean {
    if (!this.#claims.claim(run.serial)) return false;
    this.#remove(run);
    this.#runs.delete(run.serial);
    return true;
  }

  confirm(run: Run): void {
    if (!run.isAhead) return;
    this.#remove(run);
    this.#host.onStart(run);
  }

  #remove(run: Run): void {
    run.isAhead = false;
    if (--this.size > 0 && run.serial === this.#oldest) while (!this.#runs.get(++this.#oldest)?.isAhead);
  }

  #sendAlone(run: Run, name: TaskName): void {
    this.post();
    const start = now();
    try {
      this.#host.send([AHEAD, run.serial, name, run.task.payload, run.attempt]);
      this.sendMs += (now() - start - this.sendMs) / 2;
    } catch (error) {
      this.#claims.claim(run.serial);
      this.#host.onUnsendable(run, error);
    }
  }
}
