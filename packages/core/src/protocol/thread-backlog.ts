import type { Run } from '../pools/run.ts';
import type { Backlog } from '../pools/wrapper.ts';
import { now } from '../time/clock.ts';
import { CLAIM_WORDS, type Claims } from './claims.ts';
import { AHEAD, type HostMessage, type TaskName } from './messages.ts';
import { NOT_SMALL, SmallCopier } from './small-copy.ts';

/** A thread starts on the first batch while the host writes the next. */
const LONGEST_BATCH = 3 * 256;

export interface BacklogHost {
  lastSerial(): number;
  /** Gives the run the next serial number. */
  enrol(run: Run): TaskName;
  forget(run: Run): void;
  send(message: HostMessage): void;
  onStart(run: Run): void;
  onUnsendable(run: Run, error: unknown): void;
}

/** The host's side of sending ahead: the runs on offer to one thread, and the batch that is being written. */
export class ThreadBacklog implements Backlog {
  readonly runs = new Set<Run>();
  isFilling = false;
  sendMs = 0;
  readonly #claims: Claims;
  readonly #host: BacklogHost;
  readonly #copier = new SmallCopier();
  #batch: [typeof AHEAD, number, ...unknown[]] | undefined;
  /** No run in `runs` has a lower serial number. */
  #oldest = 0;

  constructor(claims: Claims, host: BacklogHost) {
    this.#claims = claims;
    this.#host = host;
  }

  get hasRoom(): boolean {
    const next = this.#host.lastSerial() + 1;
    if (next - this.#oldest >= CLAIM_WORDS) this.#oldest = this.runs.values().next().value?.serial ?? next;
    return next - this.#oldest < CLAIM_WORDS;
  }

  add(run: Run): void {
    const name = this.#host.enrol(run);
    this.#claims.offer(run.serial);
    this.runs.add(run);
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
    this.runs.delete(run);
    this.#host.forget(run);
    return true;
  }

  confirm(run: Run): void {
    if (this.runs.delete(run)) this.#host.onStart(run);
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
