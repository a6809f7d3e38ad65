import { MemoryBackend } from '../../../../limits/test/store/memory-backend.ts';
import { Clock, continuations } from '../clock.ts';
import { Judge } from './judge.ts';
import { current, Replica } from './replica.ts';

/** The store's clock agrees with nobody's. */
const STORE_CLOCK_MS = 1_700_000_000_000.25;
const SLOW_MS = 200;
/** In a second with no start. Each run that ends and each task that comes is worth a few. */
const MOST_IDLE_REQUESTS = 150;
const MOST_TURNS = 100_000;

/** The processes, the store, and the network between them. */
export class Site {
  readonly clock = new Clock();
  readonly judge: Judge;
  /** The present life of each process. */
  readonly replicas: Replica[] = [];
  readonly lives: Replica[] = [];
  backend = new MemoryBackend();
  readOnlyUntil = 0;
  /** When the last trouble of any kind ends. */
  troubledUntil = 0;
  /** Floods have ended. */
  isCalm = false;
  violation: Error | undefined;
  #random: number;
  #burst = { starts: 0, since: 0, count: 0 };

  constructor(
    readonly history,
    readonly seen: Set<string>,
    readonly trace?: string[],
  ) {
    this.#random = history.seed;
    this.judge = new Judge(history.groups, (message) => this.fail(message));
    const { clock } = this;
    const { setTimeout, setImmediate } = clock;
    // A timer belongs to the process that set it, and so stops and dies with that.
    const owned =
      (callback, replica = current.getStore()) =>
      () =>
        replica ? replica.act(callback) : callback();
    this.later = (ms, callback) => setTimeout(() => current.exit(callback), ms);
    clock.setTimeout = (ring, ms) => setTimeout(owned(ring), ms);
    clock.setImmediate = (callback) => setImmediate(owned(callback));
  }

  /** A timer of no process. */
  readonly later: (ms: number, callback: () => void) => void;

  get storeTime(): number {
    return this.clock.now + STORE_CLOCK_MS;
  }

  log(text: string) {
    this.trace?.push(`${this.clock.now} ${text}`);
  }

  fail(message: string) {
    this.log(`BROKEN ${message}`);
    this.violation ??= new Error(`Broken: ${message}`);
  }

  start(index: number) {
    this.replicas[index] = new Replica(this, (index === 1 && this.history.fewerSlots) || this.history.slots);
    this.lives.push(this.replicas[index]);
  }

  backendFor(replica: Replica) {
    return {
      name: 'The store',
      exchange: (request) =>
        new Promise<any>((resolve, reject) => this.#carry(replica, structuredClone(request), resolve, reject)),
      listen: (sender, listener) => {
        Object.assign(replica, { sender, listener });
        this.later(this.#latency(replica), () => replica.act(() => listener.onListening(true)));
        return () => {
          replica.listener = undefined;
        };
      },
    };
  }

  /** Lets time pass, until it has or `isOver` says so. */
  async run(ms: number, isOver = () => false) {
    const { clock } = this;
    const end = clock.now + ms;
    for (let turns = 0; !this.violation; ) {
      await continuations();
      if (++turns > MOST_TURNS) this.fail('the processes spin');
      if (clock.takeTurn()) continue;
      if (isOver()) return;
      turns = 0;
      if (!clock.ringBy(end)) break;
    }
    clock.now = Math.max(clock.now, end);
  }

  #latency({ troubles }: Replica): number {
    this.#random = (Math.imul(this.#random, 1_664_525) + 1_013_904_223) >>> 0;
    const most = troubles['slow down'] > this.clock.now ? SLOW_MS : this.history.latencyMs;
    return 1 + (most - 1) * (this.#random / 2 ** 32);
  }

  #carry(replica: Replica, request, resolve, reject) {
    const { troubles } = replica;
    const answer = (settle) => this.later(this.#latency(replica), () => replica.act(settle));
    const arrive = () => {
      const { now } = this.clock;
      if (this.readOnlyUntil > now) return answer(() => reject(new Error('READONLY')));
      const { reply, news } = this.backend.apply(request, this.storeTime);
      this.#countRequest(now);
      if (this.trace)
        this.log(
          `${this.lives.indexOf(replica)} ${JSON.stringify([request.buckets, request.asks, reply, news.length])}`,
        );
      this.seen.add(`a request that is ${reply.outcome}`);
      for (const each of news) this.#publish(each);
      if (troubles['lose replies'] > now) this.seen.add('a lost reply');
      else answer(() => resolve(reply));
    };
    // A client keeps what it cannot send until it has connected again, and those may then overtake each other.
    this.later(Math.max(0, troubles['cut off'] - this.clock.now) + this.#latency(replica), arrive);
  }

  #countRequest(now: number) {
    const starts = this.judge.executions.length;
    if (starts !== this.#burst.starts || now > this.#burst.since + 1000) this.#burst = { starts, since: now, count: 0 };
    if (++this.#burst.count > MOST_IDLE_REQUESTS) this.fail('requests storm while nothing starts');
  }

  #publish({ to, news }) {
    for (const replica of this.lives) {
      const isDeaf = Math.max(replica.troubles['cut off'], replica.troubles['lose news']) > this.clock.now;
      if (isDeaf || replica.isDead || (to ?? replica.sender) !== replica.sender) continue;
      this.later(this.#latency(replica), () => replica.act(() => replica.listener?.onNews(news)));
    }
  }
}
