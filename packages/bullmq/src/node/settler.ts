import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '@fyflow/core/support';
import type { IRedisTransaction } from 'bullmq';
import { MOST_IN_EVENT, type StoredOutcome, storedFailure, storedResult } from '../format/outcome.ts';
import { encodeValue } from '../format/values.ts';
import { RETRY_MS } from '../redis/link.ts';
import { HAND_BACK } from '../redis/lua/node.ts';
import type { NodeChannel } from './backend.ts';
import type { TakenJob } from './job.ts';
import type { Counts, Verdict } from './verdict.ts';

/** For this long after Redis was full, completed jobs give up their payloads to make room. */
const THRIFT_MS = 600_000;
const NO_PAYLOAD = encodeValue('payload', undefined);

interface Ending {
  readonly job: TakenJob;
  readonly write: (pipeline: IRedisTransaction) => void;
}

interface Return {
  readonly job: TakenJob;
  readonly args: string[];
}

/** Tells Redis the verdicts, in batches. Each is repeated until Redis has answered it, so no error of Redis becomes an outcome. */
export class Settler {
  /** The verdicts that Redis has yet to answer. */
  size = 0;
  readonly #channel: NodeChannel;
  readonly #maxResultBytes: number;
  readonly #onSettled: (job: TakenJob) => void;
  #endings: Ending[] = [];
  #returns: Return[] = [];
  #fullAt = -Infinity;

  constructor(channel: NodeChannel, maxResultBytes: number, onSettled: (job: TakenJob) => void) {
    this.#channel = channel;
    this.#maxResultBytes = maxResultBytes;
    this.#onSettled = onSettled;
  }

  noteFull(): void {
    this.#fullAt = now();
  }

  /** It is sent by the next `flush`. */
  add(job: TakenJob, verdict: Verdict): void {
    const { backend } = this.#channel;
    this.size++;
    if (verdict.kind === 'lost') this.#finish(job);
    else if (verdict.kind === 'done') this.#end(job, storedResult(verdict.result, job.data, this.#maxResultBytes));
    else if (verdict.kind === 'failed') this.#end(job, storedFailure(verdict.error, job.data, this.#maxResultBytes));
    else {
      const data = dataWith(job, verdict.counts);
      if (verdict.kind === 'returned') this.#returns.push({ job, args: [job.id, job.token, verdict.line ?? '', data] });
      else
        this.#endings.push({
          job,
          write: (pipeline) => backend.delay(pipeline, job, verdict.until, data ? { data } : undefined),
        });
    }
  }

  flush(): void {
    if (this.#endings.length > 0) this.#insist(this.#endings.splice(0), (endings) => this.#sendEndings(endings));
    if (this.#returns.length > 0) this.#insist(this.#returns.splice(0), (returns) => this.#sendReturns(returns));
  }

  #end(job: TakenJob, outcome: StoredOutcome): void {
    const { data } = job;
    let fields: Record<string, string | number> | undefined;
    if (outcome.field !== undefined)
      fields = data?.awaited ? { outcome: outcome.field, awaited: 1 } : { outcome: outcome.field };
    const isSpare = outcome.state === 'completed' && data !== null && data.payload.length > MOST_IN_EVENT;
    if (isSpare && now() - this.#fullAt < THRIFT_MS)
      fields = { ...fields, data: JSON.stringify({ ...data, payload: NO_PAYLOAD }) };
    this.#endings.push({ job, write: (pipeline) => this.#channel.backend.finish(pipeline, job, outcome, fields) });
  }

  /** Any answer will do: one that the lock is gone means that an earlier try worked, or that the job is another node's. */
  async #sendEndings(endings: Ending[]): Promise<(Error | null | undefined)[]> {
    const pipeline = this.#channel.client.pipeline();
    for (const { write } of endings) write(pipeline);
    const answers = (await pipeline.exec()) ?? [];
    return endings.map((_, index) => (answers[index] ? answers[index][0] : new Error('Redis gave no answer')));
  }

  async #sendReturns(returns: Return[]): Promise<never[]> {
    await this.#channel.send(
      HAND_BACK,
      returns.flatMap(({ args }) => args),
    );
    return [];
  }

  async #insist<Item extends { job: TakenJob }>(
    all: Item[],
    send: (items: Item[]) => Promise<(Error | null | undefined)[]>,
  ): Promise<void> {
    const { link } = this.#channel;
    for (let items = all; items.length > 0 && !link.isClosed; ) {
      const sent = items;
      const errors = await send(sent).catch((error: Error) => sent.map(() => error));
      items = sent.filter((_, index) => errors[index]);
      for (const [index, { job }] of sent.entries()) if (!errors[index]) this.#finish(job);
      if (items.length === 0) return;
      link.report(errors.find(Boolean) as Error);
      await sleep(RETRY_MS);
    }
  }

  #finish(job: TakenJob): void {
    this.size--;
    this.#onSettled(job);
  }
}

function dataWith({ data }: TakenJob, counts: Counts | undefined): string {
  return counts ? JSON.stringify({ ...data, ...counts }) : '';
}
