// The contract of the place where processes keep their limits. It applies each request in one step, on its own clock.
// Times cross as ages and waits, so no process's clock has to agree with another's.
import type { RateWindow } from '../sliding-log.ts';

/** One group of one process. Groups with the same `name` share their limit. */
export interface LimitRef {
  readonly name: string;
  /** Tells it from the other groups of its process. */
  readonly member: number;
}

/** Where a process stands in one limit, or in one key of it. All but `spent` and `refunds` replaces what it said before. */
export interface BucketReport {
  /** An index into `limits`. */
  readonly limit: number;
  /** Well-formed text; empty for a limit with no keys. */
  readonly key: string;
  /** This process's own limits. A limit on concurrency is one window of 0 ms. */
  readonly windows: readonly RateWindow[];
  readonly spacingMs: number | undefined;
  /** What counts in every window until the next report. If the lease ends first, it counts as spent at that moment. */
  readonly claim: number;
  /** Triples: the serial number of the first request that carried it, its age, and its cost. */
  readonly spent: readonly number[] | undefined;
  /** Pairs: a time on the backend's clock no later than that of what was spent, and how much of that to take back. */
  readonly refunds: readonly number[] | undefined;
  /** The age of its last start, where starts are spaced. */
  readonly startedMsAgo: number | undefined;
  /** A spaced start may come at any moment. */
  readonly isOpening: true | undefined;
  /** It keeps its place in the line. */
  readonly isWaiting: true | undefined;
  /** It knows that its turn has come, and is to be waited for. */
  readonly isDue: true | undefined;
  /** How much more it could start within a window, as its slots come free. Those that have been served more leave it that, for a lease at most. */
  readonly backlog: number | undefined;
  /** How much more than its asks it could use soon. That is only given while nobody waits. */
  readonly spare: number | undefined;
}

/** For `count` starts, each of which takes its cost from every one of the buckets or from none. */
export interface StoreAsk {
  /** Indices into the request's `buckets`. */
  readonly buckets: readonly number[];
  readonly costs: readonly number[];
  readonly count: number;
  /** For a task that keeps being overtaken: room is saved up for it, even if that takes releases. */
  readonly isStarved: true | undefined;
  /** If one bucket after another has refused it: how long it has waited. It then goes before all younger ones, at each of them. */
  readonly starvedMs: number | undefined;
}

export interface PauseChange {
  readonly limit: number;
  /** Empty for the whole limit. */
  readonly key: string;
  /** Undefined to resume. */
  readonly ms: number | undefined;
  /** Of the first request that carried it. */
  readonly serial: number;
}

export interface StoreRequest {
  readonly sender: string;
  /** Rises with each request. One that comes late or twice changes nothing. */
  readonly serial: number;
  /** The last serial number that the backend should still know of, or 0. If it does not, it has lost data. */
  readonly acknowledged: number;
  /** On the backend's clock: until when it should. */
  readonly acknowledgedUntil: number;
  /** How long it should remember this request. */
  readonly keepMs: number;
  readonly leaseMs: number;
  /** How long others wait for this process once its turn has come. */
  readonly graceMs: number;
  /** More is to come of what the backend has lost, so it goes on granting nothing for half a lease. */
  readonly isRestoring: true | undefined;
  readonly limits: readonly LimitRef[];
  readonly pauses: readonly PauseChange[];
  readonly buckets: readonly BucketReport[];
  /** In order. A bucket that has refused one gives the later ones nothing. */
  readonly asks: readonly StoreAsk[];
}

export interface StoreRefusal {
  readonly ask: number;
  readonly bucket: number;
  /** Absent if it takes a release. */
  readonly waitMs?: number;
  /** When to ask again, unless called before. */
  readonly retryMs: number;
  /** Whether room is being saved up for it. */
  readonly isHolding: boolean;
}

export interface StoreAnswer {
  readonly outcome: 'applied';
  /** On the backend's clock. */
  readonly time: number;
  /** For each ask: how many starts. */
  readonly granted: readonly number[];
  /** For each bucket: what it gets beyond its asks, or -1 if anybody waits there and it may keep nothing. */
  readonly spare: readonly number[];
  readonly refusals: readonly StoreRefusal[];
  /** Buckets that it cannot read. They are left as they are, and grant nothing. */
  readonly faults: readonly { readonly bucket: number; readonly message: string }[];
}

/** After `lost`, the backend grants nothing for one lease, and sends `lost` to every process. */
export type StoreReply = StoreAnswer | { readonly outcome: 'late' | 'lost'; readonly time: number };

export type StoreNews =
  /** To one process: its turn may have come, or somebody waits for what it holds to spare. */
  | { readonly type: 'call'; readonly member: number; readonly key: string }
  | {
      readonly type: 'pause';
      readonly name: string;
      readonly key: string;
      readonly ms?: number;
      readonly sender: string;
      readonly member: number;
    }
  | { readonly type: 'lost' };

export interface StoreListener {
  onNews(news: StoreNews): void;
  /** News may have been missed before each `true`. */
  onListening(isListening: boolean): void;
}

export interface StoreBackend {
  /** As in "Redis is out of reach". */
  readonly name: string;
  /** May reject or never settle, whether or not the request was applied. */
  exchange(request: StoreRequest): Promise<StoreReply>;
  /** Returns the function that ends it. */
  listen(sender: string, listener: StoreListener): () => void;
}
