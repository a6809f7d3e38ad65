import {
  type Ask,
  afterTurn,
  type Checks,
  captureScope,
  checkNumber,
  checkOptions,
  Deadlines,
  type Deferred,
  Deque,
  defer,
  type GrantorWatcher,
  now,
} from '@fyflow/core/support';
import { ShutdownError } from '@fyflow/core/worker';
import type { LimitStore, LocalLimit, SharedLimit } from '../sharing.ts';
import type { StoreAnswer, StoreBackend, StoreNews } from './backend.ts';
import { Exchange } from './exchange.ts';
import { Link } from './link.ts';
import { Member, type MemberHost, type OwnPause, type OwnShare } from './member.ts';

/** The options that every store takes. */
export interface StoreSettings {
  /** How long a silent process keeps what it holds. Keep it above the longest block of its event loop. Default 15,000. */
  leaseMs?: number;
  /** The part of each limit that a process may use while the store is out of reach. Default 0. */
  fallbackShare?: number;
}

/** The checks of `StoreSettings`, for a store whose options extend them. */
export const STORE_CHECKS: Checks<StoreSettings> = {
  leaseMs: checkNumber('a finite number of milliseconds, 500 or more', (n) => n >= 500 && n < Infinity),
  fallbackShare: checkNumber('a number from 0 to 1', (n) => n >= 0 && n <= 1),
};

/** A process asks for no more spare room than it has used in this long, since that is wasted if it dies. */
const PACE_MS = 100;
/** For fewer starts than this, a round trip each is nothing. */
const LEAST_PACE = 10;

/** Makes a store of a backend. */
export function createStore(backend: StoreBackend, settings?: StoreSettings): LimitStore {
  const { leaseMs = 15_000, fallbackShare = 0 } = checkOptions('createStore', settings, STORE_CHECKS);
  const store = new Store(backend, leaseMs, fallbackShare);
  return { join: (limit) => store.join(limit), close: () => store.close() };
}

/** Gathers what the groups of one process have to ask and to tell, and sends it in one request at a time. */
class Store implements MemberHost {
  readonly fallbackShare: number;
  refusal: Error | undefined;
  readonly #name: string;
  readonly #leaseMs: number;
  readonly #link: Link;
  readonly #scope = captureScope();
  readonly #deadlines = new Deadlines(this.#scope, false);
  readonly #byGroup = new WeakMap<object, Member>();
  /** Those that the backend may hold something of. */
  readonly #members = new Map<number, Member>();
  readonly #watchers = new Set<GrantorWatcher>();
  /** Those that know of the present outage. */
  #told = new WeakSet<GrantorWatcher>();
  readonly #asks = new Deque<[Ask, OwnShare[]]>();
  readonly #touched = new Deque<OwnShare>();
  readonly #pauses = new Deque<OwnPause>();
  readonly #stopListening: () => void;
  #exchange: Exchange | undefined;
  /** A request that may not have been applied. All of it goes into the next, or the backend would skip what it spent. */
  #unanswered: Exchange | undefined;
  /** Each is over once the backend has heard of that many touched shares. */
  readonly #handovers: { readonly count: number; readonly done: Deferred<void> }[] = [];
  #closing: Promise<void> | undefined;
  #joined = 0;
  #isListening = false;
  #isFlushDue = false;
  #hasListened = false;
  #mustCheckIn = false;
  /** How many touched shares it has ever looked at, and how many that will be at the end of a restore. */
  #seen = 0;
  #restoreEnd = 0;
  #paceSince = 0;
  #starts = 0;
  #earlierStarts = 0;

  constructor(backend: StoreBackend, leaseMs: number, fallbackShare: number) {
    this.#name = backend.name;
    this.#leaseMs = leaseMs;
    this.fallbackShare = fallbackShare;
    this.#link = new Link(backend, leaseMs, {
      onAnswer: (answer) => this.#finish(answer),
      onNoAnswer: () => this.#finish(undefined),
      onDataLost: () => this.#restore(),
      onOutage: () => this.#onOutage(),
      onRecovery: () => this.#reopenAll(),
      onFree: () => this.#flushSoon(),
    });
    this.#stopListening = backend.listen(this.#link.sender, {
      onNews: (news) => this.#onNews(news),
      onListening: (isListening) => this.#onListening(isListening),
    });
  }

  get outage(): Error | undefined {
    return this.#link.outage;
  }

  join(local: LocalLimit): SharedLimit {
    if (this.refusal) throw new TypeError('The store has been closed');
    const member = new Member(this, local, ++this.#joined);
    this.#byGroup.set(local.group, member);
    return member;
  }

  close(): Promise<void> {
    if (this.#closing === undefined) {
      this.refusal = new ShutdownError('The task can never start: the store of its groups has been closed');
      this.#stopListening();
      this.#isListening = false;
      this.#answerAsks();
      this.#closing = this.handOver();
    }
    return this.#closing;
  }

  handOver(): Promise<void> {
    for (const { shares } of this.#members.values()) for (const share of shares.values()) share.dropBacklog();
    this.#reopenAll();
    const done = defer<void>();
    this.#handovers.push({ count: this.#seen + this.#touched.size, done });
    if (this.outage) this.#endHandovers();
    else this.#flushSoon();
    return done.promise;
  }

  ask(ask: Ask): void {
    const shares = ask.needs.map(({ group, key }) => {
      const member = this.#byGroup.get(group) as Member;
      return member.open(key, member.local.bucketOf(key));
    });
    for (const share of shares) share.asks++;
    this.#asks.push([ask, shares]);
    this.#flushSoon();
  }

  watch(watcher: GrantorWatcher): () => void {
    this.#watchers.add(watcher);
    if (this.outage) afterTurn(() => this.#tellOfOutage());
    return () => void this.#watchers.delete(watcher);
  }

  touch(share: OwnShare): void {
    if (share.isTouched) return;
    share.isTouched = true;
    this.#touched.push(share);
    this.#flushSoon();
  }

  sendPause(pause: OwnPause): void {
    this.#pauses.push(pause);
    this.#flushSoon();
  }

  noteStart(): void {
    this.#starts++;
  }

  remember(member: Member): void {
    if (this.#members.has(member.ref.member)) return;
    if (!this.outage)
      for (const [number, other] of this.#members) if (other.isForgettable) this.#members.delete(number);
    this.#members.set(member.ref.member, member);
  }

  /** On a later turn, so that one request carries all that this one brings. */
  #flushSoon(): void {
    if (this.#isFlushDue || this.#link.isBusy) return;
    this.#isFlushDue = true;
    afterTurn(() => this.#scope.runInAsyncScope(this.#flush, this));
  }

  #flush(): void {
    const link = this.#link;
    this.#isFlushDue = false;
    if (link.isBusy || (this.refusal && link.outage)) return;
    const time = now();
    const { serial, clockOffset } = link;
    const exchange = new Exchange({ serial, time, clockOffset, mostSpare: this.#paceAt(time) });
    const isRestoring = this.#seen < this.#restoreEnd;
    const answered = this.#fill(exchange, time);
    if (!exchange.isEmpty || link.outage || (this.#mustCheckIn && link.isKnown)) {
      const body = exchange.body(isRestoring);
      let mattersUntil = time;
      for (const member of this.#members.values()) mattersUntil = Math.max(mattersUntil, member.mattersUntil);
      this.#exchange = exchange;
      link.send(body, mattersUntil - time);
    } else this.#endHandovers();
    this.#mustCheckIn = false;
    for (const ask of answered) ask.onAnswer();
  }

  /** Returns the asks that need no request. */
  #fill(exchange: Exchange, time: number): Ask[] {
    const answered: Ask[] = [];
    for (const share of this.#unanswered?.shares ?? []) exchange.addShare(share);
    exchange.pauses.push(...(this.#unanswered?.pauses ?? []));
    this.#unanswered = undefined;
    while (this.#pauses.size > 0 && !exchange.isFull) exchange.pauses.push(this.#pauses.shift() as OwnPause);
    // They take turns, so that neither a flood of asks holds renewals up, nor a flood of reports the asks.
    while (this.#asks.size + this.#touched.size > 0 && !exchange.isFull) {
      const [ask, shares = []] = this.#asks.shift() ?? [];
      if (ask && !exchange.addAsk(ask, shares)) answered.push(ask);
      this.#dropAsk(shares);
      const share = this.#touched.shift();
      if (share === undefined) continue;
      share.isTouched = false;
      this.#seen++;
      if (share.index !== undefined) continue;
      if (share.needsReport(time)) exchange.addShare(share);
      else this.#review(share);
    }
    return answered;
  }

  #dropAsk(shares: readonly OwnShare[]): void {
    for (const share of shares) if (--share.asks === 0 && share.index === undefined) this.touch(share);
  }

  #finish(answer: StoreAnswer | undefined): void {
    const exchange = this.#exchange as Exchange;
    this.#exchange = undefined;
    const refused = exchange.shares.filter(({ refusal }) => refusal);
    if (answer) exchange.apply(answer, now(), this.#leaseMs, this.#isListening);
    else this.#unanswered = exchange;
    for (const share of exchange.shares) {
      share.index = undefined;
      if (!answer) share.noteNoAnswer();
      this.touch(share);
      this.#review(share);
    }
    for (const ask of exchange.asks) ask.onAnswer();
    for (const { owner, key, refusal } of refused) if (refusal === undefined) this.#notifyOf(owner, key);
    for (const { bucket, message } of answer?.faults ?? [])
      this.#tellOfFault(exchange.shares[bucket] as OwnShare, message);
    if (answer || this.outage) this.#endHandovers();
  }

  #endHandovers(): void {
    const seen = this.#pauses.size === 0 && this.#seen >= this.#restoreEnd ? this.#seen : -1;
    while (this.#handovers[0] && (this.outage || this.#handovers[0].count <= seen))
      this.#handovers.shift()?.done.resolve();
  }

  /** Forgets the share, or sees to it that it is looked at in time. */
  #review(share: OwnShare): void {
    const { dueAt, deadline, owner, key } = share;
    if (share.isEmpty && share.asks === 0 && !share.isTouched) {
      share.forget();
      owner.shares.delete(key);
    } else if (!(deadline?.isPending && deadline.time <= dueAt)) {
      deadline?.cancel();
      share.deadline = dueAt < Infinity ? this.#deadlines.add(dueAt, () => this.#onDue(share)) : undefined;
    }
  }

  #onDue(share: OwnShare): void {
    const { owner, key, refusal } = share;
    const hasLostLease = share.expire(now());
    this.touch(share);
    this.#review(share);
    if (share.refusal !== refusal) this.#notifyOf(owner, key);
    if (!hasLostLease) return;
    const error = new Error(
      `This process has lost its lease on group "${owner.local.id}", so others may take its room`,
    );
    for (const watcher of [...this.#watchers]) watcher.onLeaseLost({ group: owner.local.group, key }, error);
  }

  #onNews(news: StoreNews): void {
    if (news.type === 'lost') this.#checkIn();
    else if (news.type === 'call') {
      const member = this.#members.get(news.member);
      const key = keyOf(news.key);
      member?.reopen(key);
      if (member) this.#notifyOf(member, key);
    } else {
      for (const member of this.#members.values()) {
        const isOwn = news.sender === this.#link.sender && news.member === member.ref.member;
        if (member.ref.name === news.name && !isOwn) this.#guard(() => member.followPause(keyOf(news.key), news.ms));
      }
    }
  }

  #onListening(isListening: boolean): void {
    if (this.refusal || (!isListening && !this.#isListening)) return;
    this.#isListening = isListening;
    this.#reopenAll();
    if (!isListening) return;
    // A resume may have been missed. The store still refuses whatever is paused.
    for (const { local } of this.#hasListened ? this.#members.values() : [])
      this.#guard(() => local.followPause(undefined, undefined));
    this.#hasListened = true;
    this.#checkIn();
  }

  #checkIn(): void {
    this.#mustCheckIn = true;
    this.#flushSoon();
  }

  #onOutage(): void {
    this.#told = new WeakSet();
    this.#answerAsks();
    this.#reopenAll();
    this.#tellOfOutage();
  }

  #tellOfOutage(): void {
    for (const watcher of [...this.#watchers]) {
      if (this.outage === undefined || this.#told.has(watcher)) continue;
      this.#told.add(watcher);
      watcher.onError(this.outage);
    }
  }

  #restore(): void {
    for (const member of this.#members.values()) member.restore();
    this.#reopenAll();
    this.#restoreEnd = this.#seen + this.#touched.size;
    const error = new Error(
      `${this.#name} has lost the shared limits. Nothing starts for ${this.#leaseMs} ms, while every process restores its part`,
    );
    this.#tell(error);
  }

  #tellOfFault({ owner }: OwnShare, message: string): void {
    if (owner.hasToldOfFault) return;
    owner.hasToldOfFault = true;
    this.#tell(new Error(`${this.#name} grants nothing of group "${owner.local.id}", or of a key of it: ${message}`));
  }

  #tell(error: Error): void {
    for (const watcher of [...this.#watchers]) watcher.onError(error);
  }

  #answerAsks(): void {
    for (let next = this.#asks.shift(); next !== undefined; next = this.#asks.shift()) {
      this.#dropAsk(next[1]);
      next[0].onAnswer();
    }
  }

  #reopenAll(): void {
    for (const member of [...this.#members.values()]) {
      member.reopen(undefined);
      this.#notifyOf(member, undefined);
    }
  }

  #notifyOf({ local }: Member, key: string | undefined): void {
    this.#guard(() => local.notify(key));
  }

  /** A group's listeners and callbacks are user code. */
  #guard(act: () => void): void {
    try {
      act();
    } catch (error) {
      this.#tell(error as Error);
    }
  }

  #paceAt(time: number): number {
    const ms = time - this.#paceSince;
    if (ms >= PACE_MS) {
      this.#earlierStarts = Math.floor((this.#starts * PACE_MS) / ms);
      this.#starts = 0;
      this.#paceSince = time;
    }
    const pace = Math.max(this.#starts, this.#earlierStarts);
    return pace < LEAST_PACE ? 0 : pace;
  }
}

function keyOf(text: string): string | undefined {
  return text === '' ? undefined : JSON.parse(text);
}
