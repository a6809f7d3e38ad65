// A backend in memory, on the arithmetic of the local groups. It serves the simulation, and the scripts are compared with it.
import { ROUNDING, SlidingLog } from '../../src/sliding-log.ts';
import type { StoreNews, StoreReply, StoreRequest } from '../../src/store/backend.ts';

const PING_MS = 1000;
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

const placeOf = (member, members) => ({
  served: member.served,
  starvedAt: member.wait?.starvedAt,
  index: members.indexOf(member),
});

function compare(a, b): number {
  const isStarved = a.starvedAt !== undefined || b.starvedAt !== undefined;
  return (isStarved ? (a.starvedAt ?? Infinity) - (b.starvedAt ?? Infinity) : a.served - b.served) || a.index - b.index;
}

export interface Outcome {
  reply: StoreReply;
  /** `to` is undefined for all processes. */
  news: { to?: string; news: StoreNews }[];
}

class Bucket {
  keepMs = 0;
  keepUntil = 0;
  startedAt = 0;
  log: [time: number, cost: number][] = [];
  members = [];

  get claimed(): number {
    return sum(this.members.map(({ claim }) => claim));
  }

  get endsAt(): number {
    const ends = this.members.flatMap(({ leaseEnd, wait, backlog }) => [
      leaseEnd + this.keepMs || 0,
      wait?.leavesAt ?? 0,
      backlog?.end ?? 0,
    ]);
    return Math.max(Math.max(this.log.at(-1)?.[0] ?? 0, this.startedAt) + this.keepMs, ...ends);
  }

  record(time: number, cost: number) {
    this.log.splice(this.log.findLastIndex(([at]) => at <= time) + 1, 0, [time, cost]);
  }

  expire(now: number) {
    for (const member of this.members) {
      if (member.leaseEnd <= now) {
        if (this.keepMs > 0 && member.claim > 0) this.record(member.leaseEnd, member.claim);
        if (member.isOpening) this.startedAt = Math.max(this.startedAt, member.leaseEnd);
        Object.assign(member, { claim: 0, leaseEnd: undefined, isOpening: false, hasSpare: false });
      }
      if (member.wait?.leavesAt <= now) member.wait = undefined;
      if (member.backlog?.end <= now) member.backlog = undefined;
    }
    this.members = this.members.filter(
      ({ leaseEnd, wait, backlog, forgetAt }) => leaseEnd || wait || backlog || forgetAt > now,
    );
  }
}

export class MemoryBackend {
  readonly buckets = new Map<string, Bucket>();
  readonly senders = new Map<string, { serial: number; until: number }>();
  readonly pauses = new Map<string, { whole: number; ends: Map<string, number>; resumed: Set<string> }>();
  recoveryEnd = 0;

  /** Whether anything of it would still be there at this time. */
  isEmptyAt(now: number): boolean {
    const pauseEnds = [...this.pauses.values()].flatMap(({ whole, ends }) => [whole, ...ends.values()]);
    const ends = [...this.buckets.values()].map(({ endsAt }) => endsAt).concat(pauseEnds);
    return ends.concat([...this.senders.values()].map(({ until }) => until)).every((end) => end <= now);
  }

  apply(request: StoreRequest, now: number): Outcome {
    const known = this.senders.get(request.sender);
    const applied = known?.until > now ? known.serial : 0;
    const isBehind = request.acknowledged > applied;
    if (request.serial <= applied || (isBehind && now >= request.acknowledgedUntil))
      return { reply: { outcome: 'late', time: now }, news: [] };
    if (isBehind) {
      if (this.recoveryEnd > now) return { reply: { outcome: 'lost', time: now }, news: [] };
      this.recoveryEnd = now + request.leaseMs;
      return { reply: { outcome: 'lost', time: now }, news: [{ news: { type: 'lost' } }] };
    }
    if (request.isRestoring) this.recoveryEnd = Math.max(this.recoveryEnd, now + request.leaseMs / 2);
    this.senders.set(request.sender, { serial: request.serial, until: now + request.keepMs });
    return new Step(this, request, now, applied).run();
  }
}

/** One request. A view is a bucket as the sender's own limits judge it. */
class Step {
  readonly news: Outcome['news'] = [];
  readonly refusals = [];
  views = [];

  constructor(
    readonly backend: MemoryBackend,
    readonly request: StoreRequest,
    readonly now: number,
    readonly applied: number,
  ) {}

  run(): Outcome {
    const { request, now, news, refusals } = this;
    for (const change of request.pauses) if (change.serial > this.applied) this.changePause(change);
    const buckets = request.buckets.map((report) => this.open(report));
    this.views = request.buckets.map((report, index) => this.applyReport(report, buckets[index]));
    const granted = request.asks.map((ask, number) => this.grant(number, ask));
    const spare = this.views.map((view) => this.spareOf(view));
    for (const bucket of buckets) bucket.log = bucket.log.filter(([time]) => time + bucket.keepMs > now);
    return { reply: { outcome: 'applied', time: now, granted, spare, refusals, faults: [] }, news };
  }

  changePause({ limit, key, ms }) {
    const { name, member } = this.request.limits[limit];
    const pauses = this.backend.pauses.get(name) ?? { whole: 0, ends: new Map(), resumed: new Set() };
    this.backend.pauses.set(name, pauses);
    if (ms === undefined && key === '') this.backend.pauses.delete(name);
    else if (ms === undefined) {
      pauses.ends.delete(key);
      pauses.resumed.add(key);
    } else if (key === '') {
      pauses.whole = Math.max(pauses.whole, this.now + ms);
      pauses.resumed.clear();
    } else pauses.ends.set(key, Math.max(pauses.ends.get(key) ?? 0, this.now + ms));
    this.news.push({ news: { type: 'pause', name, key, ms, sender: this.request.sender, member } });
  }

  open({ limit, key }): Bucket {
    const { buckets } = this.backend;
    const name = this.request.limits[limit].name + key;
    if (!(buckets.get(name)?.endsAt > this.now)) buckets.set(name, new Bucket());
    buckets.get(name).expire(this.now);
    return buckets.get(name);
  }

  applyReport(report, bucket: Bucket) {
    const { now, request } = this;
    const { windows, spacingMs, spent = [], refunds = [] } = report;
    const lengths = windows.map(({ windowMs }) => windowMs);
    const keepMs = Math.max(spacingMs ?? 0, ...lengths);
    if (keepMs >= bucket.keepMs || bucket.keepUntil <= now) Object.assign(bucket, { keepMs, keepUntil: now + keepMs });
    const { name, member: number } = request.limits[report.limit];
    const isOwn = (member) => member.sender === request.sender && member.number === number;
    if (!bucket.members.some(isOwn)) bucket.members.push({ sender: request.sender, number, claim: 0, served: 0 });
    const own = bucket.members.find(isOwn);
    const isNew = own.forgetAt === undefined;
    let growth = report.claim - own.claim;
    for (let at = 0; at < spent.length; at += 3) {
      if (spent[at] <= this.applied) continue;
      bucket.record(now - spent[at + 1], spent[at + 2]);
      growth += spent[at + 2];
    }
    for (let at = 0; at < refunds.length; at += 2) {
      let left = refunds[at] + bucket.keepMs > now ? refunds[at + 1] : 0;
      for (const entry of bucket.log.filter(([time]) => time >= refunds[at])) {
        const part = Math.min(left, entry[1]);
        entry[1] -= part;
        left -= part;
      }
    }
    if (report.startedMsAgo !== undefined) bucket.startedAt = Math.max(bucket.startedAt, now - report.startedMsAgo);
    Object.assign(own, { claim: report.claim, isOpening: report.isOpening, hasSpare: false });
    own.leaseEnd = report.claim > 0 || report.isOpening ? now + request.leaseMs : undefined;
    own.forgetAt = now + 1000 + Math.min(...lengths, 4 * request.leaseMs);
    own.backlog = report.backlog && { amount: report.backlog, end: now + request.leaseMs };
    if (!report.isWaiting) own.wait = undefined;
    if (report.isDue && own.wait)
      Object.assign(own.wait, { readyAt: now, dueAt: now, heardAt: now, leavesAt: now + PING_MS, isCalled: false });
    const maxCost = Math.min(...windows.map(({ limit }) => limit));
    const served = bucket.members.filter((other) => other.wait && other !== own).map((other) => other.served);
    if (served.length > 0)
      own.served = Math.max(
        own.served,
        Math.min(...served) - (isNew ? 0 : Math.min(maxCost, spacingMs ? 8 : Infinity)),
      );
    return {
      ...report,
      name,
      bucket,
      own,
      maxCost,
      shortestMs: Math.min(...lengths),
      reachMs: Math.max(keepMs, PING_MS),
      hasGrown: growth > ROUNDING,
    };
  }

  logOf(view): SlidingLog {
    if (view.log) return view.log;
    view.log = new SlidingLog(view.windows);
    for (const [time, cost] of view.bucket.log) view.log.record(time, cost, this.now);
    return view.log;
  }

  closedMs({ name, key, spacingMs, bucket }): number {
    if (spacingMs && bucket.members.some(({ isOpening }) => isOpening)) return Infinity;
    const { whole = 0, ends = new Map(), resumed = new Set() } = this.backend.pauses.get(name) ?? {};
    const opens = [ends.get(key) ?? 0, resumed.has(key) ? 0 : whole, this.backend.recoveryEnd];
    return Math.max(this.now, ...opens, spacingMs ? bucket.startedAt + spacingMs : 0) - this.now;
  }

  roomOf(view): number {
    if (view.maxCost === 0 || this.closedMs(view) > 0) return -1;
    const { limit, used } = this.logOf(view).tightest(this.now);
    return limit - used - view.bucket.claimed;
  }

  waitMs(view, cost: number): number {
    return Math.max(this.closedMs(view), this.logOf(view).waitMs(cost + view.bucket.claimed, this.now));
  }

  isHolding({ bucket, reachMs = Infinity }, { cost, maxCost, isStarved, readyAt }): boolean {
    return (isStarved === true || bucket.claimed + cost <= maxCost + ROUNDING) && readyAt <= this.now + reachMs;
  }

  lineOf(view, own, starvedAt) {
    const { members } = view.bucket;
    const rivals = members.filter((other) => (other.wait || other.backlog) && other !== own);
    const place = { served: own.served, starvedAt, index: members.indexOf(own) };
    const ahead = rivals.filter(
      (other) => compare(placeOf(other, members), place) < 0 && (!other.wait || this.isHolding(view, other.wait)),
    );
    const owed = ({ wait, backlog, served }) =>
      Math.max(wait?.cost ?? 0, Math.min((wait?.wanted ?? 0) + (backlog?.amount ?? 0), own.served - served));
    return { rivals, ahead, reserved: sum(ahead.map((other) => (view.spacingMs ? Infinity : owed(other)))) };
  }

  startsFor(view, cost: number, starvedAt): number {
    const room = this.roomOf(view);
    const { reserved, rivals } = this.lineOf(view, view.own, starvedAt);
    if (room < -ROUNDING || reserved === Infinity) return 0;
    const turn = Math.min(room - reserved, Math.max(cost, room / (rivals.length + 1)));
    return Math.min(
      view.spacingMs ? 1 : Infinity,
      cost > 0 ? Math.max(0, Math.floor((turn + ROUNDING) / cost)) : Infinity,
    );
  }

  take(view, amount: number) {
    const { own } = view;
    own.claim += amount;
    own.served += amount;
    Object.assign(own, {
      leaseEnd: this.now + this.request.leaseMs,
      wait: undefined,
      isOpening: Boolean(view.spacingMs),
    });
    view.hasGranted = true;
  }

  grant(number: number, { buckets, costs, count, isStarved, starvedMs }): number {
    const needs = buckets.map((index, at) => ({ index, view: this.views[index], cost: costs[at] }));
    if (needs.some(({ view }) => view.hasRefused)) return 0;
    let starvedAt = starvedMs === undefined ? undefined : this.now - starvedMs;
    for (let left = count; left > 0; starvedAt = undefined) {
      const offers = needs.map(({ view, cost }) => this.startsFor(view, cost, starvedAt));
      const starts = Math.min(starvedAt === undefined ? left : 1, ...offers);
      if (starts === 0) {
        this.refuse(number, needs, offers, left, { isStarved: isStarved && left === count, starvedAt });
        return count - left;
      }
      for (const { view, cost } of needs) this.take(view, starts * cost);
      left -= starts;
    }
    return count;
  }

  refuse(ask: number, needs, offers: number[], count: number, starved) {
    const { now, request } = this;
    const { starvedAt } = starved;
    const { index, view, cost, waitMs, ahead } = needs
      .filter((_, at) => offers[at] === 0)
      .map((need) => {
        const { reserved, ahead } = this.lineOf(need.view, need.view.own, starvedAt);
        return { ...need, ahead, waitMs: this.waitMs(need.view, need.cost + reserved) };
      })
      .reduce((a, b) => (b.waitMs > a.waitMs ? b : a));
    const plainMs = this.waitMs(view, cost);
    const leases = view.bucket.members.filter((other) => other.leaseEnd && other !== view.own);
    let retryMs = waitMs < Infinity ? waitMs : plainMs + PING_MS;
    if (retryMs === Infinity) retryMs = Math.min(request.leaseMs, ...leases.map(({ leaseEnd }) => leaseEnd - now));
    for (const other of ahead) {
      if (plainMs === 0 && other.wait?.heardAt + PING_MS <= now) this.callWaiter(view, other);
      retryMs = Math.min(
        retryMs,
        (plainMs < Infinity ? plainMs : 0) + PING_MS,
        (other.wait?.leavesAt ?? other.backlog.end) - now,
      );
    }
    const knownMs = [waitMs, plainMs || Infinity].find((ms) => ms < Infinity);
    this.joinLine(view, cost, count, starved, { waitMs, plainMs, retryMs });
    for (const { view: other, cost } of starvedAt === undefined ? [] : needs) {
      const isNear = other.spacingMs
        ? knownMs <= other.spacingMs
        : (knownMs ?? 0) <= Math.max(PING_MS, other.shortestMs);
      if (other !== view && isNear) this.joinLine(other, cost, 1, starved, { waitMs: 0, plainMs: 0, retryMs });
    }
    const isHolding = this.isHolding({ bucket: view.bucket }, view.own.wait);
    this.refusals.push({ ask, bucket: index, waitMs: knownMs, retryMs, isHolding });
  }

  joinLine(view, cost, count, starved, { waitMs, plainMs, retryMs }) {
    const { now } = this;
    const { graceMs } = this.request;
    const readyAt = plainMs < Infinity ? now + plainMs : now;
    const times = { readyAt, heardAt: now, dueAt: now + waitMs, leavesAt: now + retryMs + graceMs };
    view.hasRefused = true;
    view.own.wait = { cost, wanted: cost * count, maxCost: view.maxCost, ...starved, graceMs, ...times };
    this.callSpare(view);
  }

  callSpare(view) {
    for (const other of view.bucket.members.filter((each) => each.hasSpare && each !== view.own)) {
      other.hasSpare = false;
      this.call(view, other);
    }
  }

  call({ key }, { sender, number }) {
    this.news.push({ to: sender, news: { type: 'call', member: number, key } });
  }

  callWaiter(view, member) {
    const { wait } = member;
    if (wait.isCalled) return;
    Object.assign(wait, { isCalled: true, leavesAt: Math.min(wait.leavesAt, this.now + wait.graceMs) });
    this.call(view, member);
  }

  spareOf(view): number {
    if (view.hasGrown && this.roomOf(view) < -ROUNDING) this.callSpare(view);
    const { members } = view.bucket;
    const waiters = members
      .filter(({ wait }) => wait)
      .sort((a, b) => compare(placeOf(a, members), placeOf(b, members)));
    for (const member of waiters) {
      const { cost, starvedAt, maxCost, dueAt } = member.wait;
      const holds = this.isHolding(view, member.wait);
      const reserved = holds ? this.lineOf(view, member, starvedAt).reserved : 0;
      const waitMs = view.maxCost > 0 ? this.waitMs(view, cost + reserved + (view.maxCost - maxCost)) : 0;
      if (!(member === view.own && view.hasRefused) && this.now + waitMs < dueAt - 1) this.callWaiter(view, member);
      if (holds && waitMs > 0) break;
    }
    if (waiters.length > 0) return -1;
    if (!view.hasGranted) return 0;
    const amount = Math.max(
      0,
      Math.floor(Math.min(view.spare ?? 0, (this.roomOf(view) - this.lineOf(view, view.own, undefined).reserved) / 8)),
    );
    if (amount > 0) this.take(view, amount);
    view.own.hasSpare = true;
    return amount;
  }
}
