import { type Grantor, now } from '@fyflow/core/support';
import type { Bucket } from '../bucket.ts';
import type { LocalLimit, SharedLimit } from '../sharing.ts';
import { longestMs } from '../sliding-log.ts';
import type { LimitRef } from './backend.ts';
import { Share } from './share.ts';

export type OwnShare = Share<Member>;

export interface OwnPause {
  readonly member: Member;
  readonly key: string | undefined;
  /** Undefined for a resume. */
  readonly until: number | undefined;
  /** Of the first request that has carried it. */
  serial: number | undefined;
}

/** The store, as one of its groups sees it. */
export interface MemberHost extends Grantor {
  readonly fallbackShare: number;
  /** Has it looked at before the next request. */
  touch(share: OwnShare): void;
  sendPause(pause: OwnPause): void;
  noteStart(): void;
  /** Has it told of news, and restored after a loss, until it `isForgettable`. */
  remember(member: Member): void;
}

/** One group's part in a store: its shares, by key, and the pauses that it has begun. */
export class Member implements SharedLimit {
  readonly grantor: MemberHost;
  readonly local: LocalLimit;
  readonly ref: LimitRef;
  readonly shares = new Map<string | undefined, OwnShare>();
  /** Until then, something that it has spent or paused may count. */
  mattersUntil = 0;
  /** Whether it has been said that the store cannot read some of its state. */
  hasToldOfFault = false;
  readonly #pauses = new Map<string | undefined, number>();
  #pausesAtLastSweep = 0;

  constructor(host: MemberHost, local: LocalLimit, member: number) {
    this.grantor = host;
    this.local = local;
    this.ref = { name: JSON.stringify([local.kind, local.id]), member };
  }

  get isForgettable(): boolean {
    return this.shares.size === 0 && now() > this.mattersUntil;
  }

  waitMs(key: string | undefined, cost: number, bucket: Bucket): number {
    const { outage, refusal, fallbackShare } = this.grantor;
    // The scheduler rejects a task that reaches a closed store.
    if (refusal) return 0;
    if (outage) {
      // So that it hears when that is over.
      this.grantor.remember(this);
      return fallbackShare > 0 ? bucket.waitMs(cost, fallbackShare) : Infinity;
    }
    const share = this.shares.get(key);
    return share?.refusal === undefined ? 0 : share.waitMs(cost, now());
  }

  isGranted(key: string | undefined, cost: number): boolean {
    const { outage, fallbackShare } = this.grantor;
    return outage ? fallbackShare > 0 : this.shares.get(key)?.covers(cost, now()) === true;
  }

  willChange(key: string | undefined, bucket: Bucket, change: 'start' | 'release' | 'other'): void {
    const share = this.open(key, bucket);
    if (change === 'start') {
      if (share.starts > 0) share.starts--;
      share.used++;
      this.grantor.noteStart();
    } else if (change === 'release' && share.refusal?.until === Infinity) {
      // So that the next task is asked for in the request that tells of this.
      share.refusal = undefined;
    }
    this.grantor.touch(share);
  }

  notePause(key: string | undefined, ms: number | undefined): void {
    const until = ms === undefined ? undefined : Math.max(now() + ms, this.#pauses.get(key) ?? 0);
    if (until === undefined) this.#noteResume(key);
    else this.#keepPause(key, until);
    this.grantor.remember(this);
    this.grantor.sendPause({ member: this, key, until, serial: undefined });
  }

  noteNewLimit(key: string | undefined): void {
    this.reopen(key);
  }

  open(key: string | undefined, bucket: Bucket): OwnShare {
    let share = this.shares.get(key);
    if (share === undefined) {
      share = new Share<Member>(this, key, bucket);
      if (this.shares.size === 0) this.grantor.remember(this);
      this.shares.set(key, share);
    } else if (share.bucket !== bucket) share.follow(bucket);
    return share;
  }

  noteReport({ bucket }: OwnShare, time: number): void {
    const countsMs = Math.max(
      longestMs(bucket.log?.windows ?? []),
      bucket.spacing?.ms ?? 0,
      bucket.learnedWindow?.windowMs ?? 0,
    );
    this.mattersUntil = Math.max(this.mattersUntil, time + countsMs);
  }

  /** Drops what the store has granted or refused, for one key or for all. */
  reopen(key: string | undefined): void {
    for (const share of key === undefined ? this.shares.values() : [this.shares.get(key)]) {
      share?.noteCall();
      if (share) this.grantor.touch(share);
    }
  }

  followPause(key: string | undefined, ms: number | undefined): void {
    if (ms === undefined) this.#noteResume(key);
    // So that it hears of a resume.
    else this.mattersUntil = Math.max(this.mattersUntil, now() + ms);
    this.local.followPause(key, ms);
  }

  /** Tells a store that has lost its data all that this process holds, has spent and has paused. */
  restore(): void {
    const time = now();
    for (const [key, bucket] of this.local.buckets()) {
      const { unlogged, log, spacing } = bucket;
      const countsUntil = Math.max(log?.clearAt ?? 0, spacing ? spacing.startedAt + spacing.ms : 0);
      if (unlogged > 0 || countsUntil > time) this.open(key, bucket);
    }
    for (const share of this.shares.values()) {
      share.restore();
      this.grantor.touch(share);
    }
    for (const [key, until] of this.#pauses)
      if (until > time) this.grantor.sendPause({ member: this, key, until, serial: undefined });
  }

  #keepPause(key: string | undefined, until: number): void {
    this.#pauses.set(key, until);
    this.mattersUntil = Math.max(this.mattersUntil, until);
    if (this.#pauses.size <= 2 * this.#pausesAtLastSweep) return;
    const time = now();
    for (const [each, end] of this.#pauses) if (end <= time) this.#pauses.delete(each);
    this.#pausesAtLastSweep = this.#pauses.size;
  }

  #noteResume(key: string | undefined): void {
    if (key === undefined) this.#pauses.clear();
    else this.#pauses.delete(key);
    this.reopen(key);
  }
}
