import { now } from '@fyflow/core/support';
import type { TakenJob } from './job.ts';
import type { LockSettings } from './locks.ts';

/** The lines in which such jobs wait for their turn. */
export const SUSPECTS = '["suspects"]';
export const LAST_CHANCES = '["last chances"]';
/** One death says little against a job, since every kill of a node gives that to all of its jobs. */
const STALLS_OF_A_SUSPECT = 2;

/**
 * Keeps a job that kills its whole node from failing its neighbours. Jobs that have seen two nodes die run a few at a
 * time, and one that the next death would fail has the node to itself. Other jobs are only held up by that for so long.
 */
export class Quarantine {
  readonly #settings: LockSettings;
  readonly #suspects = new Set<TakenJob>();
  /** The jobs of all of the node's pools. */
  readonly #jobs = new Set<TakenJob>();
  #last: { job: TakenJob; since: number } | undefined;

  constructor(settings: LockSettings) {
    this.#settings = settings;
  }

  /** Whether the node is to take no other job. */
  get isClosed(): boolean {
    return this.#last !== undefined && now() - this.#last.since < 3 * this.#settings.lockMs;
  }

  lineFor({ stalls }: TakenJob): string | undefined {
    if (stalls > 0 && stalls >= this.#settings.maxStalls) return LAST_CHANCES;
    return stalls >= STALLS_OF_A_SUSPECT ? SUSPECTS : undefined;
  }

  /** Undefined for a line that is not one of these. */
  roomFor(line: string, capacity: number): number | undefined {
    if (line === LAST_CHANCES) return this.#last || this.#suspects.size > 0 ? 0 : 1;
    if (line === SUSPECTS) return this.#last ? 0 : Math.ceil(Math.sqrt(capacity)) - this.#suspects.size;
    return undefined;
  }

  add(job: TakenJob): void {
    const line = this.lineFor(job);
    this.#jobs.add(job);
    if (line === SUSPECTS) this.#suspects.add(job);
    else if (line === LAST_CHANCES) this.#last = { job, since: now() };
  }

  mayStart(job: TakenJob): boolean {
    return this.#last?.job !== job || this.#jobs.size === 1 || now() - this.#last.since > this.#settings.lockMs;
  }

  /** Call once Redis has the verdict, as a death before that would count against the job. */
  delete(job: TakenJob): void {
    this.#jobs.delete(job);
    this.#suspects.delete(job);
    if (this.#last?.job === job) this.#last = undefined;
  }
}
