// The contract of the place where processes keep their limits. It applies each request in one step, on its own clock.
// Times cross as ages and waits, so no process's clock has to agree with another's.
import type { RateWindow } from '../sliding-log.ts';

/** One group of one process. Groups with the same `name` share their limit. */
export interface LimitRef {
  /** The name of the limit in the store. */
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
  /** The least time between two starts, where they are spaced. */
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
  /** What one start takes from each of those buckets. */
  readonly costs: readonly number[];
  /** How many starts it asks for. */
  readonly count: number;
  /** For a task that keeps being overtaken: room is saved up for it, even if that takes releases. */
  readonly isStarved: true | undefined;
  /** If one bucket after another has refused it: how long it has waited. It then goes before all younger ones, at each of them. */
  readonly starvedMs: number | undefined;
}

/** Pauses or resumes a limit, or one key of it, for every process. */
export interface PauseChange {
  /** An index into the request's `limits`. */
  readonly limit: number;
  /** Empty for the whole limit. */
  readonly key: string;
  /** Undefined to resume. */
  readonly ms: number | undefined;
  /** Of the first request that carried it. */
  readonly serial: number;
}

/** All that one process has to tell and to ask, applied as one step. */
export interface StoreRequest {
  /** The id of the process. */
  readonly sender: string;
  /** Rises with each request. One that comes late or twice changes nothing. */
  readonly serial: number;
  /** The last serial number that the backend should still know of, or 0. If it does not, it has lost data. */
  readonly acknowledged: number;
  /** On the backend's clock: until when it should. */
  readonly acknowledgedUntil: number;
  /** How long it should remember this request. */
  readonly keepMs: number;
  /** How long the process keeps what it holds, if it falls silent. */
  readonly leaseMs: number;
  /** How long others wait for this process once its turn has come. */
  readonly graceMs: number;
  /** More is to come of what the backend has lost, so it goes on granting nothing for half a lease. */
  readonly isRestoring: true | undefined;
  /** The groups that the rest of the request refers to. */
  readonly limits: readonly LimitRef[];
  /** The pauses to begin or to end. */
  readonly pauses: readonly PauseChange[];
  /** Where the process stands in each limit or key. */
  readonly buckets: readonly BucketReport[];
  /** In order. A bucket that has refused one gives the later ones nothing. */
  readonly asks: readonly StoreAsk[];
}

/** A bucket that had no room for an ask. */
export interface StoreRefusal {
  /** An index into the request's `asks`. */
  readonly ask: number;
  /** An index into the request's `buckets`. */
  readonly bucket: number;
  /** Absent if it takes a release. */
  readonly waitMs?: number;
  /** When to ask again, unless called before. */
  readonly retryMs: number;
  /** Whether room is being saved up for it. */
  readonly isHolding: boolean;
}

/** The reply to a request that was applied. */
export interface StoreAnswer {
  /** The request was applied. */
  readonly outcome: 'applied';
  /** On the backend's clock. */
  readonly time: number;
  /** For each ask: how many starts. */
  readonly granted: readonly number[];
  /** For each bucket: what it gets beyond its asks, or -1 if anybody waits there and it may keep nothing. */
  readonly spare: readonly number[];
  /** Why asks got less than they wanted. */
  readonly refusals: readonly StoreRefusal[];
  /** Buckets that it cannot read. They are left as they are, and grant nothing. */
  readonly faults: readonly {
    /** An index into the request's `buckets`. */
    readonly bucket: number;
    /** What is wrong with it. */
    readonly message: string;
  }[];
}

/** After `lost`, the backend grants nothing for one lease, and sends `lost` to every process. */
export type StoreReply =
  | StoreAnswer
  | {
      /** `late`: the request came late or twice, and changed nothing. `lost`: the backend has lost data. */
      readonly outcome: 'late' | 'lost';
      /** On the backend's clock. */
      readonly time: number;
    };

/** What a backend tells processes unasked. */
export type StoreNews =
  /** To one process: its turn may have come, or somebody waits for what it holds to spare. */
  | {
      /** Its turn may have come, or somebody waits for what it holds to spare. */
      readonly type: 'call';
      /** The group that is called, as in `LimitRef`. */
      readonly member: number;
      /** Empty for a limit with no keys. */
      readonly key: string;
    }
  | {
      /** A process has paused or resumed a limit. */
      readonly type: 'pause';
      /** The name of the limit. */
      readonly name: string;
      /** Empty for the whole limit. */
      readonly key: string;
      /** How long the pause lasts. Absent for a resume. */
      readonly ms?: number;
      /** The process that made the change. */
      readonly sender: string;
      /** The sender's group, as in `LimitRef`. */
      readonly member: number;
    }
  | {
      /** The backend has lost data. */
      readonly type: 'lost';
    };

/** How a backend reaches a process between its requests. */
export interface StoreListener {
  /** Called with each piece of news for this process. */
  onNews(news: StoreNews): void;
  /** News may have been missed before each `true`. */
  onListening(isListening: boolean): void;
}

/** What a database has to do to be a store. `createStore` takes one. */
export interface StoreBackend {
  /** As in "Redis is out of reach". */
  readonly name: string;
  /** May reject or never settle, whether or not the request was applied. */
  exchange(request: StoreRequest): Promise<StoreReply>;
  /** Returns the function that ends it. */
  listen(sender: string, listener: StoreListener): () => void;
}
