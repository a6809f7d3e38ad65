import type { Deadline } from '@fyflow/core/support';
import type { Bucket } from '../bucket.ts';
import { longestMs, ROUNDING } from '../sliding-log.ts';
import type { BucketReport } from './backend.ts';
import { Backlog, type Turn } from './backlog.ts';
import { type Sending, Spending } from './spending.ts';
import type { Starvation } from './starvation.ts';

/** JSON has no `Infinity`. */
const WIDEST_LIMIT = Number.MAX_SAFE_INTEGER;
/** Runs are stopped a little before others can be given their room. */
const USABLE_LEASE = 0.9;
const USABLE_GRANT = 0.6;
/** Sums of large costs drift by less than this part of themselves. */
const DRIFT = 1e-12;
const RENEWALS_PER_LEASE = 3;
/** Renewals fall on a grid of this part of a lease, so that many go in one request. */
const RENEWAL_GRID = 1 / 30;
/** A task that holds cheaper ones back has to ask again this often, which shows that it has not been cancelled. */
const LONGEST_HOLD_MS = 1000;
/** How often it says that it still wants a turn that has come. */
const PLACE_MS = 500;

/** The store's last "no". */
export interface Refusal {
  readonly cost: number;
  /** Whether room is being saved up for it, so that it goes for cheaper tasks too. */
  readonly isHolding: boolean;
  readonly madeAt: number;
  readonly until: number;
  readonly starvation: Starvation;
  retryAt: number;
}

/** What the store holds for this process in one bucket, and what this process has yet to tell it. */
export class Share<Owner = unknown> {
  readonly owner: Owner;
  readonly key: string | undefined;
  /** This process's own use. */
  bucket: Bucket;
  refusal: Refusal | undefined;
  /** How many more starts its grant is for. */
  starts = 0;
  /** How many it has had since its last grant. */
  used = 0;
  /** Set from a report until its answer: its index in that request. */
  index: number | undefined;
  /** How many asks that have yet to be sent need it. */
  asks = 0;
  /** Whether it is among those to look at before the next request. */
  isTouched = false;
  deadline: Deadline | undefined;
  readonly #spending: Spending | undefined;
  #backlog: Backlog | undefined;
  /** What the store counts for this process: runs, unsent spending, and what is left of a grant. */
  #claim = 0;
  #grantedUntil = 0;
  /** Until then it is kept for the sake of `used`. */
  #usedUntil = Infinity;
  /** Whether the grant may outlast the next request. */
  #isKept = false;
  /** A call may overtake the answer that it is about. */
  #wasCalled = false;
  #renewAt = Infinity;
  #leaseEnd = Infinity;
  /** Set while it keeps a place for a task that cannot ask yet. */
  #placeUntil = Infinity;
  // The rest of what the store believes.
  /** The task that it has a place in the line for. */
  #inLine: Starvation | undefined;
  #hasBacklog = false;
  #isOpening = false;
  #startedAt = 0;
  #isUnsure = false;

  constructor(owner: Owner, key: string | undefined, bucket: Bucket) {
    this.owner = owner;
    this.key = key;
    this.bucket = bucket;
    this.#spending = bucket.log && new Spending();
    this.#startedAt = bucket.spacing?.startedAt ?? 0;
    this.follow(bucket);
  }

  /** Whether nothing would be lost with it. */
  get isEmpty(): boolean {
    return (
      this.#claim === 0 &&
      this.starts === 0 &&
      this.#usedUntil === Infinity &&
      this.#backlog === undefined &&
      this.#inLine === undefined &&
      this.refusal === undefined &&
      !this.#hasNews
    );
  }

  /** When time alone gives it something to do. */
  get dueAt(): number {
    const grantEnd = this.starts > 0 ? this.#grantedUntil : Infinity;
    return Math.min(
      grantEnd,
      this.refusal?.retryAt ?? Infinity,
      this.#renewAt,
      this.#leaseEnd,
      this.#placeUntil,
      this.#usedUntil,
      this.#backlog?.until ?? Infinity,
    );
  }

  /** A keyed group makes a new bucket for a key that has lapsed. */
  follow(bucket: Bucket): void {
    this.bucket = bucket;
    if (bucket.log) bucket.log.observer = this.#spending;
  }

  forget(): void {
    this.deadline?.cancel();
    if (this.bucket.log) this.bucket.log.observer = undefined;
  }

  covers(cost: number, time: number): boolean {
    const needed = this.bucket.unlogged + (this.#spending?.unsent ?? 0) + cost;
    return this.starts > 0 && time < this.#grantedUntil && needed <= this.#claim * (1 + DRIFT) + ROUNDING;
  }

  waitMs(cost: number, time: number): number {
    const { refusal } = this;
    if (refusal === undefined || time >= refusal.retryAt || (cost < refusal.cost && !refusal.isHolding)) return 0;
    // The refusal is for the tasks behind those that were granted.
    if (this.covers(cost, time)) return 0;
    if (cost >= refusal.cost) return Math.max(refusal.until, refusal.retryAt) - time;
    refusal.retryAt = Math.min(refusal.retryAt, refusal.madeAt + LONGEST_HOLD_MS);
    return Math.max(0, refusal.retryAt - time);
  }

  needsReport(time: number): boolean {
    if (this.#isKept && this.covers(0, time) && time < this.#renewAt && !this.#isUnsure) return false;
    this.starts = 0;
    return this.#hasNews || this.#hasBacklog !== this.#backlogAt(time) > 0;
  }

  /** Gives back what is left of its grant. `spare` is undefined unless an ask goes with it. */
  report(limit: number, sending: Sending, spare: number | undefined): BucketReport {
    const { time } = sending;
    const isAsking = spare !== undefined;
    const { unlogged, log, spacing, maxCost, learnedWindow } = this.bucket;
    const windows = log?.windows.concat(learnedWindow ?? []) ?? [{ limit: maxCost, windowMs: 0 }];
    const [spent, refunds] = this.#spending?.take(sending, longestMs(windows)) ?? [];
    this.starts = 0;
    this.#claim = unlogged;
    this.#isUnsure = this.#wasCalled = false;
    const isRefused = this.refusal !== undefined && time < this.refusal.retryAt;
    const isDue = !isRefused && !isAsking && this.#inLine?.missTurn(time) === true;
    if (!isRefused) this.refusal = undefined;
    if (!isRefused && !isDue) this.#inLine = undefined;
    this.#placeUntil = isDue ? time + PLACE_MS : Infinity;
    this.#isOpening = spacing?.isOpening === true;
    this.#startedAt = spacing?.startedAt ?? 0;
    const backlog = this.#backlogAt(time);
    this.#hasBacklog = backlog > 0;
    return {
      limit,
      key: this.key === undefined ? '' : JSON.stringify(this.key),
      windows: maxCost < WIDEST_LIMIT && windows.length === 1 ? windows : windows.map(finite),
      spacingMs: spacing?.ms,
      claim: unlogged,
      spent,
      refunds,
      startedMsAgo: this.#startedAt > 0 ? Math.max(0, time - this.#startedAt) : undefined,
      isOpening: this.#isOpening || undefined,
      isWaiting: this.#inLine && true,
      isDue: isDue || undefined,
      backlog: backlog || undefined,
      spare: spare || undefined,
    };
  }

  /** With `laterStarts` it is kept, for that many more. */
  grant(amount: number, starts: number, laterStarts: number | undefined, time: number): void {
    this.#claim += amount;
    this.#isOpening ||= this.bucket.spacing !== undefined;
    this.#isKept = laterStarts !== undefined && !this.#wasCalled && this.bucket.spacing === undefined;
    this.starts = starts + (this.#isKept ? (laterStarts as number) : 0);
    this.used = 0;
    // A task that a cheaper one has passed has lost its place in the line. It asks again, but not with that one's slot.
    if (this.refusal) this.refusal.retryAt = Math.min(this.refusal.retryAt, time + 1);
    this.#inLine = undefined;
  }

  refuse(refusal: Refusal): void {
    this.refusal = this.#wasCalled ? undefined : refusal;
    this.#inLine = refusal.starvation;
  }

  /** Call after any `grant`. All is measured from before the request, as the process may have been stopped since. */
  noteAnswer(sentAt: number, leaseMs: number, isBusy: boolean): void {
    const gridMs = RENEWAL_GRID * leaseMs;
    const renewAt = Math.floor((sentAt + leaseMs / RENEWALS_PER_LEASE) / gridMs) * gridMs;
    const isHeld = this.#claim > 0 || this.#isOpening;
    this.#spending?.noteAnswer();
    this.#renewAt = isHeld || this.#hasBacklog ? renewAt : Infinity;
    this.#grantedUntil = sentAt + USABLE_GRANT * leaseMs;
    if (isBusy && this.starts > 0) this.#usedUntil = renewAt + leaseMs / RENEWALS_PER_LEASE;
    this.#leaseEnd = isHeld && this.bucket.countsRuns ? sentAt + USABLE_LEASE * leaseMs : Infinity;
  }

  /** Where starts are spaced or room comes free again, a place in the line is enough. */
  noteTurn(turn: Turn, time: number, leaseMs: number): void {
    const { bucket } = this;
    if (turn.queued > 0 && bucket.log && !bucket.spacing) this.#backlog ??= new Backlog();
    this.#backlog?.noteTurn(turn, bucket, time, leaseMs);
  }

  dropBacklog(): void {
    this.#backlog = undefined;
  }

  noteNoAnswer(): void {
    this.#isUnsure = true;
  }

  /** Whatever it was told may no longer hold. */
  noteCall(): void {
    this.starts = 0;
    this.refusal = undefined;
    this.#placeUntil = Infinity;
    this.#wasCalled = true;
  }

  /** Returns whether its lease has ended. */
  expire(time: number): boolean {
    if (time >= this.#grantedUntil) this.starts = 0;
    if (this.refusal !== undefined && time >= this.refusal.retryAt) this.refusal = undefined;
    if (this.#backlog && time >= this.#backlog.until) this.dropBacklog();
    if (time >= this.#placeUntil) this.#placeUntil = Infinity;
    if (time >= this.#usedUntil) this.#usedUntil = Infinity;
    if (time >= this.#renewAt) {
      this.#renewAt = Infinity;
      this.#isUnsure = true;
    }
    if (time < this.#leaseEnd) return false;
    this.#leaseEnd = Infinity;
    return true;
  }

  /** For a store that has lost what it was told. */
  restore(): void {
    this.noteCall();
    this.#spending?.restore(this.bucket.log?.entries ?? []);
    this.#isUnsure = true;
  }

  #backlogAt(time: number): number {
    return this.#backlog?.amountAt(time, this.bucket) ?? 0;
  }

  get #hasNews(): boolean {
    const { unlogged, spacing } = this.bucket;
    if (this.#isUnsure || this.#spending?.isEmpty === false || Math.abs(unlogged - this.#claim) > ROUNDING) return true;
    if (this.#hasBacklog && this.#backlog === undefined) return true;
    if (this.#inLine && this.refusal === undefined && this.#placeUntil === Infinity) return true;
    return spacing !== undefined && (spacing.isOpening !== this.#isOpening || spacing.startedAt !== this.#startedAt);
  }
}

function finite<T extends { limit: number }>(window: T): T {
  return { ...window, limit: Math.min(window.limit, WIDEST_LIMIT) };
}
