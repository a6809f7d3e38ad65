import { now } from '@fyflow/core/support';
import type { Channel } from '../redis/channel.ts';
import { RECOVER, RENEW } from '../redis/lua/node.ts';
import type { TakenJob } from './job.ts';

export interface LockSettings {
  lockMs: number;
  maxStalls: number;
}

export interface LockOwner {
  onLost(job: TakenJob): void;
  onCancelled(job: TakenJob): void;
}

/** Keeps the locks of the jobs that a node holds, and has Redis take over those of silent nodes. */
export class Locks {
  readonly #channel: Channel;
  readonly #lockMs: number;
  readonly #owner: LockOwner;
  /** When each was taken or last renewed, on the monotonic clock. */
  readonly #renewedAt = new Map<TakenJob, number>();
  readonly #timers: NodeJS.Timeout[];
  #isRenewing = false;
  #isRenewalWanted = false;
  #isSearching = false;

  constructor(channel: Channel, lockMs: number, owner: LockOwner) {
    this.#channel = channel;
    this.#lockMs = lockMs;
    this.#owner = owner;
    this.#timers = [
      setInterval(() => this.renew(), lockMs / 4).unref(),
      setInterval(() => this.#findStalled(), lockMs / 4).unref(),
    ];
    this.#findStalled();
  }

  get size(): number {
    return this.#renewedAt.size;
  }

  has(job: TakenJob): boolean {
    return this.#renewedAt.has(job);
  }

  add(job: TakenJob): void {
    this.#renewedAt.set(job, now());
  }

  delete(job: TakenJob): void {
    this.#renewedAt.delete(job);
  }

  /** A renewal that cannot reach Redis does not fail, and another node may have the job by now. */
  dropLapsed(): void {
    const lapsed = now() - this.#lockMs;
    for (const [job, time] of this.#renewedAt) if (time < lapsed) this.#lose(job);
  }

  /** It also finds the jobs whose callers have left. */
  async renew(): Promise<void> {
    this.#isRenewalWanted = true;
    if (this.#isRenewing) return;
    this.#isRenewing = true;
    while (this.#isRenewalWanted && this.size > 0) {
      this.#isRenewalWanted = false;
      await this.#renewAll().catch(this.#channel.link.report);
    }
    this.#isRenewing = false;
  }

  stop(): void {
    for (const timer of this.#timers) clearInterval(timer);
  }

  async #renewAll(): Promise<void> {
    const jobs = [...this.#renewedAt.keys()];
    const states = await this.#channel.insist<string[]>(RENEW, [
      this.#lockMs,
      ...jobs.flatMap(({ id, token }) => [id, token]),
    ]);
    const time = now();
    for (const [index, job] of jobs.entries()) {
      if (!this.has(job)) continue;
      if (states[index] === 'lost') this.#lose(job);
      else this.#renewedAt.set(job, time);
      if (states[index] === 'cancelled') this.#owner.onCancelled(job);
    }
  }

  #lose(job: TakenJob): void {
    this.delete(job);
    this.#owner.onLost(job);
  }

  async #findStalled(): Promise<void> {
    if (this.#isSearching) return;
    this.#isSearching = true;
    await this.#channel.send(RECOVER, [Math.ceil(this.#lockMs / 5)]).catch(this.#channel.link.report);
    this.#isSearching = false;
  }
}
