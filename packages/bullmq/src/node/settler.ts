import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '@fyflow/core/support';
import { type StoredOutcome, storedFailure, storedResult } from '../format/outcome.ts';
import type { Channel } from '../redis/channel.ts';
import { RETRY_MS } from '../redis/link.ts';
import { SETTLE } from '../redis/lua/node.ts';
import type { TakenJob } from './job.ts';
import type { Verdict } from './verdict.ts';

/** For this long after Redis was full, completed jobs keep only their results, to make room. */
const THRIFT_MS = 600_000;
const BATCH_CHARACTERS = 8 * 2 ** 20;

/** What `SETTLE` takes for a job, after its id and token. */
type Entry = [state: string, data: string, value: string, outcome: string, awaited: string];

/** Tells Redis the verdicts, in batches. Each is repeated until Redis has answered it, so no error of Redis becomes an outcome. */
export class Settler {
  /** The verdicts that Redis has yet to answer. */
  size = 0;
  /** Whether an unsent one makes a job available again. */
  hasReturns = false;
  readonly #channel: Channel;
  readonly #maxResultBytes: number;
  readonly #onSettled: (job: TakenJob) => void;
  #jobs: TakenJob[] = [];
  #args: string[] = [];
  #characters = 0;
  #fullAt = -Infinity;

  constructor(channel: Channel, maxResultBytes: number, onSettled: (job: TakenJob) => void) {
    this.#channel = channel;
    this.#maxResultBytes = maxResultBytes;
    this.#onSettled = onSettled;
  }

  noteFull(): void {
    this.#fullAt = now();
  }

  /** It is sent by the next `flush` at the latest. */
  add(job: TakenJob, verdict: Verdict): void {
    if (verdict.kind === 'lost') {
      this.#onSettled(job);
      return;
    }
    const entry = this.#entryFor(job, verdict);
    this.size++;
    this.hasReturns ||= verdict.kind === 'returned';
    this.#jobs.push(job);
    this.#args.push(job.id, job.token, ...entry);
    this.#characters += entry[1].length + entry[2].length + entry[3].length;
    if (this.#characters > BATCH_CHARACTERS) this.flush();
  }

  flush(): void {
    if (this.#jobs.length === 0) return;
    this.#insist(this.#jobs, this.#args);
    [this.#jobs, this.#args, this.#characters, this.hasReturns] = [[], [], 0, false];
  }

  #entryFor(job: TakenJob, verdict: Exclude<Verdict, { kind: 'lost' }>): Entry {
    if (verdict.kind === 'done') return this.#ending(job, storedResult(verdict.result, job.data, this.#maxResultBytes));
    if (verdict.kind === 'failed')
      return this.#ending(job, storedFailure(verdict.error, job.data, this.#maxResultBytes));
    const data = verdict.counts ? JSON.stringify({ ...job.data, ...verdict.counts }) : '';
    return [verdict.kind, data, verdict.kind === 'delayed' ? String(verdict.until) : (verdict.line ?? ''), '', ''];
  }

  #ending({ data }: TakenJob, { state, text, field = '' }: StoredOutcome): Entry {
    return [state, '', text, field, data?.awaited ? '1' : ''];
  }

  async #insist(jobs: TakenJob[], args: string[]): Promise<void> {
    const { link } = this.#channel;
    while (!link.isClosed) {
      try {
        await this.#channel.send(SETTLE, [Date.now(), Number(now() - this.#fullAt < THRIFT_MS), ...args]);
        break;
      } catch (error) {
        link.report(error as Error);
        await sleep(RETRY_MS);
      }
    }
    this.size -= jobs.length;
    for (const job of jobs) this.#onSettled(job);
  }
}
