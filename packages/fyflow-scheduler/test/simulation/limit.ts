import {
  ConcurrentLimitGroup,
  KeyedConcurrentLimitGroup,
  KeyedRateLimitGroup,
  RateLimitGroup,
  UnitGroup,
} from './source.ts';
import type { World } from './world.ts';

export const POLL_MS = 50;

interface Permit {
  key: string | undefined;
  /** As admitted, and as it stands after `setCost`. */
  estimate: number;
  cost: number;
  /** `Infinity` while the group has been told that the run has yet to begin. */
  startedAt: number;
  takenAt: number;
  endedAt: number;
  isDebt?: boolean;
  /** As of the last rest: whether it is held for a task that has not begun, and so is room that any other may have. */
  isLent?: boolean;
}

/** One real group, and the judge's books of it: every permit in a list, and the limit worked out from that afresh. */
export class Limit {
  readonly id: string;
  readonly spec;
  readonly group;
  readonly isKeyed: boolean;
  readonly isRate: boolean;
  readonly held = new Map<unknown, Permit>();
  acquired = 0;
  subscribers = 0;
  /** The highest that the limit has been. */
  highest: number;
  /** Calls of a custom group that are still to throw. */
  faults = { method: '', times: 0 };
  /** A custom group is polled, so until then the scheduler may not know of a change. */
  unnoticedUntil = 0;
  readonly #world: World;
  /** By key; undefined stands for the whole group. */
  readonly #limits = new Map<string | undefined, number>();
  readonly #pauses = new Map<string | undefined, number>();
  /** After a refusal's pause, the starts that are allowed double in a quarter of that pause. */
  readonly #ramps = new Map<string | undefined, { from: number; doublingMs: number; starts: number }>();
  #permits: Permit[] = [];

  constructor(world: World, id: string, spec) {
    this.#world = world;
    this.id = id;
    this.spec = spec;
    this.isKeyed = spec.kind.startsWith('keyed');
    this.isRate = spec.kind === 'rate' || spec.kind === 'keyedRate';
    if (this.isRate) world.longestClosureMs = Math.max(world.longestClosureMs, ...spec.windowsMs);
    this.highest = spec.limit;
    this.#limits.set(undefined, spec.limit);
    this.group = this.#create();
    this.#watch();
  }

  limitOf(key?: string): number {
    return this.#limits.get(key) ?? this.#limits.get(undefined);
  }

  /** Each window allows one more than the one before it. */
  windows(limit: number) {
    return this.spec.windowsMs.map((windowMs, index) => ({ windowMs, limit: limit + index }));
  }

  pausedUntil(key?: string): number {
    return Math.max(this.#pauses.get(key) ?? 0, this.#pauses.get(undefined) ?? 0);
  }

  /** `wouldRecall` counts what is only lent as room. */
  fits(key: string | undefined, cost: number, wouldRecall = false): boolean {
    const { from = 0, doublingMs = 0, starts = 0 } = this.#ramps.get(key) ?? {};
    return from + doublingMs * Math.log2(starts + 1) <= this.#world.clock.now && this.#isWithin(key, cost, wouldRecall);
  }

  #isWithin(key: string | undefined, cost: number, wouldRecall = false): boolean {
    const { now } = this.#world.clock;
    const { hold, minSpacingMs } = this.spec;
    const limit = this.limitOf(key);
    if (limit === 0) return false;
    const spent = (counts: (permit: Permit) => boolean) =>
      this.#permits
        .filter(({ isLent }) => !(isLent && wouldRecall))
        .reduce((sum, permit) => (permit.key === key && counts(permit) ? sum + permit.cost : sum), 0);
    if (!this.isRate) return spent(({ endedAt }) => endedAt > now) + cost <= limit;
    if (this.pausedUntil(key) > now) return false;
    const isTooClose = (permit: Permit) =>
      permit.key === key && !permit.isDebt && permit.startedAt + minSpacingMs > now;
    if (minSpacingMs > 0 && this.#permits.some(isTooClose)) return false;
    return this.windows(limit).every(({ limit: most, windowMs }) => {
      const counts = ({ startedAt, endedAt }: Permit) =>
        hold === 'finish' ? endedAt + windowMs > now : startedAt + windowMs > now || (hold === 'run' && endedAt > now);
      return spent(counts) + cost <= most;
    });
  }

  setLimit(limit: number, key?: string) {
    if (this.spec.kind === 'units') return;
    const own = this.isKeyed ? key : undefined;
    this.#limits.set(own, limit);
    this.highest = Math.max(this.highest, limit);
    if (this.isRate) this.group.setWindows(this.windows(limit), own);
    else if (this.spec.kind === 'custom') this.unnoticedUntil = this.#world.clock.now + POLL_MS;
    else this.group.setLimit(limit, own);
  }

  #create() {
    const { kind, limit, hold, minSpacingMs } = this.spec;
    const keyFrom = (task) => task.payload.keys;
    if (kind === 'concurrent') return new ConcurrentLimitGroup(limit);
    if (kind === 'keyedConcurrent') return new KeyedConcurrentLimitGroup(limit, { keyFrom });
    if (kind === 'rate') return new RateLimitGroup(this.windows(limit), { hold, minSpacingMs });
    if (kind === 'keyedRate') return new KeyedRateLimitGroup(this.windows(limit), { hold, minSpacingMs, keyFrom });
    if (kind === 'units') return new UnitGroup(Array.from({ length: limit }, (_, unit) => `${this.id}:${unit}`));
    const answer = (method: string, value: unknown) => {
      if (this.faults.method !== method || this.faults.times === 0) return value;
      this.faults.times--;
      this.unnoticedUntil = this.#world.clock.now + POLL_MS;
      throw new Error('scripted group fault');
    };
    return {
      // As the simplest of users' groups do, it ignores the cost.
      canRun: () => answer('canRun', this.fits(undefined, 1)),
      onStart: () => answer('onStart', {}),
      onFinish() {},
      setCost() {},
      getMetrics: () => {
        const [most, running] = [this.limitOf(), this.held.size];
        return { limit: most, running, available: Math.max(0, most - running), utilization: 0 };
      },
    };
  }

  /** Listens in on the `ResourceGroup` contract. */
  #watch() {
    const world = this.#world;
    const { clock } = world;
    const { group, held, id } = this;
    const around = (method: string, watch) => {
      if (group[method]) group[method] = watch.bind(undefined, group[method].bind(group));
    };
    const noting = (method: string, note) =>
      around(method, (real, ...args) => {
        note(...args);
        return real(...args);
      });

    around('onStart', (real, key, cost = 1) => {
      const fits = this.#isWithin(key, cost);
      if (this.#ramps.has(key)) this.#ramps.get(key).starts++;
      const ticket = real(key, cost);
      if (!fits) world.fail('no limit is passed', `${id} ${key ?? ''} admitted a cost of ${cost} that does not fit`);
      const permit = { key, estimate: cost, cost, takenAt: clock.now, startedAt: clock.now, endedAt: Infinity };
      this.#permits = this.#permits.filter(({ endedAt }) => endedAt + 100 > clock.now);
      this.#permits.push(permit);
      held.set(ticket, permit);
      this.acquired++;
      return ticket;
    });
    around('awaitStart', (real, key, ticket) => {
      const isAwaited = real(key, ticket);
      if (isAwaited) held.get(ticket).startedAt = Infinity;
      return isAwaited;
    });
    noting('onFinish', (key, ticket, isRefund) => {
      const permit = held.get(ticket);
      if (!permit || permit.key !== key)
        return world.fail('permits add up', `${id} got back a permit that was not held`);
      permit.endedAt = clock.now;
      permit.isLent = false;
      if (isRefund) this.acquired--;
      if (permit.startedAt === Infinity) this.#permits.splice(this.#permits.indexOf(permit), 1);
      held.delete(ticket);
    });
    noting('passOn', (_, ticket) => {
      if (!held.has(ticket)) world.fail('permits add up', `${id} passed on a permit that was not held`);
      world.reach('a permit passed on');
      this.acquired++;
    });
    noting('setCost', (_, ticket, cost) => {
      const permit = held.get(ticket);
      const isDebtApart = this.isRate && this.spec.hold !== 'finish' && cost > permit.cost;
      // A debt counts for one window from when it is told.
      if (isDebtApart)
        this.#permits.push({
          ...permit,
          cost: cost - permit.cost,
          startedAt: clock.now,
          endedAt: clock.now,
          isDebt: true,
        });
      else if (this.spec.kind !== 'units') permit.cost = cost;
    });
    noting('setStartTime', (_, ticket, time) => {
      if (time > clock.now) world.fail('permits add up', `${id} was told of a start in the future`);
      const permit = held.get(ticket);
      permit.startedAt = Math.max(permit.startedAt === Infinity ? permit.takenAt : permit.startedAt, time);
    });
    noting('pause', (ms, key) => {
      const own = this.isKeyed ? key : undefined;
      world.longestClosureMs = Math.max(world.longestClosureMs, ms);
      this.#pauses.set(own, Math.max(this.#pauses.get(own) ?? 0, clock.now + ms));
    });
    around('backOff', (real, key, ticket, setback) => {
      real(key, ticket, setback);
      const from = this.pausedUntil(key);
      this.#ramps.set(key, { from, doublingMs: (from - clock.now) / 4, starts: 0 });
    });
    around('subscribe', (real, listener) => {
      const unsubscribe = real(listener);
      this.subscribers++;
      return () => {
        this.subscribers--;
        unsubscribe();
      };
    });
  }
}
