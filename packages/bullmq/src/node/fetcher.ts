import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Alarm, now } from '@fyflow/core/support';
import type { Channel } from '../redis/channel.ts';
import { TAKE } from '../redis/lua/take.ts';
import { readJobs, type TakenJob } from './job.ts';
import type { Lines } from './lines.ts';

/** The longest that a node goes without asking, since nothing announces a lifted limit, and the same while it holds jobs that could be cancelled. */
const IDLE_POLL_MS = 1000;
const BUSY_POLL_MS = 200;
/** Redis may have lost its count of lines in a failover. */
const RESCAN_LINES_MS = 60_000;

/** What Redis says beside the jobs. */
export interface News {
  /** These two go up with each cancel of a held job, and with each pause that is lifted. */
  cancels: number;
  resumes: number;
  isFull: boolean;
  /** It is so far past its limit that it gives out no job. */
  isOverfull?: boolean;
  hasPauses: boolean;
}

interface Answer extends News {
  /** The queue has no job that is due, or a limit lets none be taken. Time alone may change that after `waitMs`. */
  isEmpty?: boolean;
  isShut?: boolean;
  waitMs?: number;
  lastLine: number;
  newLines?: string[];
  emptied?: string[];
  paused?: [line: string, ms: number][];
}

export interface FetcherOwner {
  /** Has `fetch` called soon. */
  tendSoon(): void;
  onTaken(jobs: TakenJob[], news: News): void;
}

/** Takes jobs for one pool, with one request at a time. */
export class Fetcher {
  /** Settles when the request under way has been dealt with. */
  taking: Promise<void> | undefined;
  readonly #channel: Channel;
  readonly #lines: Lines;
  readonly #lockMs: number;
  readonly #owner: FetcherOwner;
  readonly #node = randomUUID();
  readonly #alarm = new Alarm(false);
  #serial = 0;
  #askedAt = -Infinity;
  #lastLine = 0;
  #scannedAt = now();
  #isEmpty = false;
  #isShut = false;
  /** Whether an answer that is on its way may be out of date. */
  #isWoken = false;
  #isListening = false;

  constructor(channel: Channel, lines: Lines, lockMs: number, owner: FetcherOwner) {
    this.#channel = channel;
    this.#lines = lines;
    this.#lockMs = lockMs;
    this.#owner = owner;
  }

  /** Asks for up to `room` jobs if there may be any, and for news if that is due. */
  fetch(room: number, holdsJobs: boolean): void {
    if (this.taking) return;
    const time = now();
    const isPollDue = time - this.#askedAt >= (holdsJobs ? BUSY_POLL_MS : IDLE_POLL_MS);
    const lines = this.#isShut && !isPollDue ? [] : this.#lines.wishes(room);
    if (isPollDue || lines.length > 0 || (room > 0 && !this.#isEmpty && !this.#isShut)) {
      this.#askedAt = time;
      this.taking = this.#take(room, lines).finally(() => {
        this.taking = undefined;
        this.#owner.tendSoon();
      });
    } else if (room > 0) this.#listen();
  }

  /** A job that this node has let go of may have been what the cluster's concurrency was waiting for. */
  noteSettled(): void {
    if (this.#isShut) this.#wake();
  }

  stop(): void {
    this.#alarm.clear();
  }

  async #take(count: number, lines: [string, number][]): Promise<void> {
    if (this.#askedAt - this.#scannedAt > RESCAN_LINES_MS) [this.#lastLine, this.#scannedAt] = [0, this.#askedAt];
    const token = `${this.#node}:${++this.#serial}`;
    // Lines and the queue take turns at going first, so that neither starves the other.
    const linesFirst = this.#serial % 2 === 0;
    const order = {
      node: this.#node,
      token,
      count,
      lines,
      linesFirst,
      lastLine: this.#lastLine,
      lockMs: this.#lockMs,
      now: Date.now(),
    };
    this.#isWoken = false;
    try {
      const reply = await this.#channel.insist<string[]>(TAKE, [JSON.stringify(order)]);
      const answer: Answer = JSON.parse(reply[0] as string);
      this.#heed(answer);
      this.#owner.onTaken(readJobs(reply, token), answer);
    } catch (error) {
      this.#channel.link.report(error as Error);
      await sleep(IDLE_POLL_MS, undefined, { ref: false });
    }
  }

  #heed({
    isEmpty = false,
    isShut = false,
    waitMs = Infinity,
    lastLine,
    newLines = [],
    emptied = [],
    paused = [],
  }: Answer): void {
    const lines = this.#lines;
    this.#isEmpty = isEmpty && !this.#isWoken;
    this.#isShut = isShut && !this.#isWoken;
    this.#lastLine = lastLine;
    this.#alarm.setIn(waitMs > IDLE_POLL_MS ? Infinity : waitMs, this.#wake);
    for (const id of emptied) lines.setStocked(id, false);
    for (const id of newLines) lines.setStocked(id, true);
    for (const [id, ms] of paused) lines.rest(lines.open(id), ms, true);
  }

  /** Waits for BullMQ's marker, which is set whenever a job is added or comes back. */
  async #listen(): Promise<void> {
    if (this.#isListening) return;
    this.#isListening = true;
    try {
      if (await this.#channel.backend.waitForJob(IDLE_POLL_MS / 1000)) this.#wake();
    } catch {
      // The next request meets the same trouble, and reports it.
      await sleep(BUSY_POLL_MS, undefined, { ref: false });
    }
    this.#isListening = false;
    this.#owner.tendSoon();
  }

  readonly #wake = (): void => {
    this.#isEmpty = this.#isShut = false;
    this.#isWoken = true;
    this.#owner.tendSoon();
  };
}
