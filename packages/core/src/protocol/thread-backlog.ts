import type { Run } from '../pools/run.ts';
import type { Backlog } from '../pools/wrapper.ts';
import { now } from '../time/clock.ts';
import { CLAIM_WORDS, type Claims } from './claims.ts';
import { AHEAD, type HostMessage, ON_CLAIM, RUN, type TaskName } from './messages.ts';
import { LONGEST_RECORD, PlainWriter } from './plain-codec.ts';
import type { RunTable } from './run-table.ts';

/** A thread starts on the first batch while the host writes the next. */
const LONGEST_BATCH = 256;
const BATCH_BYTES = 64 * 1024;

export interface BacklogHost {
  /** Gives the run the next serial number. */
  enrol(run: Run): TaskName;
  send(message: HostMessage): void;
  onStart(run: Run, time: number): void;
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
  // One structured clone of a whole batch would hand tasks that share an object the same copy of it.
  readonly #bytes = new ArrayBuffer(BATCH_BYTES);
  readonly #batch = new PlainWriter(this.#bytes);
  #batchStart = 0;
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
    const batch = this.#batch;
    if (batch.offset === 0) this.#batchStart = run.serial;
    if (!batch.writeAt(batch.offset, [name, run.task.payload, run.attempt])) this.#sendAlone(run, name);
    else if (run.serial - this.#batchStart >= LONGEST_BATCH || batch.offset > BATCH_BYTES - LONGEST_RECORD) this.post();
  }

  flush(): void {
    this.isFilling = false;
    this.post();
  }

  /** Call before any other run is sent, as a batch holds consecutive numbers. */
  post(): void {
    const { offset } = this.#batch;
    if (offset === 0) return;
    this.#batch.offset = 0;
    this.sendMs /= 2;
    this.#host.send([AHEAD, this.#batchStart, this.#bytes.slice(0, offset)]);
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
    this.#host.onStart(run, time);
  }

  #remove(run: Run): void {
    run.isAhead = false;
    if (--this.size > 0 && run.serial === this.#oldest) while (!this.#runs.get(++this.#oldest)?.isAhead);
  }

  #sendAlone(run: Run, name: TaskName): void {
    this.post();
    const start = now();
    try {
      this.#host.send([RUN, run.serial, name, run.task.payload, run.attempt, ON_CLAIM]);
      this.sendMs += (now() - start - this.sendMs) / 2;
    } catch (error) {
      this.#claims.claim(run.serial);
      this.#host.onUnsendable(run, error);
    }
  }
}
