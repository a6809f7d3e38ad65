import type { GroupListener, ResourceGroup, ResourceGroupMetrics, ResourceGroupStats, Usage } from '@fyflow/core';
import type { Grantor } from '@fyflow/core/support';
import type { Bucket, Buckets, Ticket } from './bucket.ts';
import type { LocalLimit, SharedLimit, StoreOptions } from './sharing.ts';

export interface GroupOptions extends StoreOptions {
  /** Makes the limit a ceiling. Beneath it the group falls on refusals and timeouts, and climbs back while tasks wait. */
  adaptive?: boolean;
}

/** How long an adaptive group keeps what it has learned of an idle key. */
export const LEARNED_TTL_MS = 60_000;

/** The group contract, written once for every kind of bucket, plain or keyed. */
export abstract class BucketGroup<T extends Ticket, B extends Bucket<T>, Store extends Buckets<B> = Buckets<B>>
  implements ResourceGroup<T>
{
  /** The id that it was given, which names it in a `store`. */
  readonly id: string | undefined;
  readonly grantor: Grantor | undefined;
  readonly isAdaptive: boolean;
  protected readonly buckets: Store;
  /** Only with a store. */
  protected readonly shared: SharedLimit | undefined;
  /** Replaced, never changed, so that a listener may unsubscribe while it is being called. */
  #listeners: readonly GroupListener[] = [];
  #acquired = 0;
  #released = 0;

  protected constructor(buckets: Store, kind: LocalLimit['kind'], { id, store, adaptive = false }: GroupOptions) {
    if (store && id === undefined) throw new TypeError('A group with a store needs an id, which names its limit there');
    this.buckets = buckets;
    this.id = id;
    this.isAdaptive = adaptive;
    this.shared = store?.join({
      group: this,
      id: id as string,
      kind,
      bucketOf: (key) => buckets.peek(key),
      buckets: () => buckets.entries(undefined),
      notify: (key) => this.notify(key, false),
      followPause: (key, ms) => this.followPause?.(key, ms),
    });
    this.grantor = this.shared?.grantor;
  }

  protected followPause?(key: string | undefined, ms: number | undefined): void;

  /** Whether this cost would fit now, under this key if the group is keyed. */
  canRun(key?: string, cost = 1): boolean {
    return this.#waitMs(key, cost) === 0;
  }

  waitMs(key?: string, cost = 1): number {
    return this.#waitMs(key, cost);
  }

  isGranted(key: string | undefined, cost: number): boolean {
    return this.shared?.isGranted(key, cost) ?? true;
  }

  maxCost(key?: string): number {
    return this.buckets.peek(key).maxCost;
  }

  room(key?: string): number {
    const bucket = this.buckets.peek(key);
    return this.shared?.waitMs(key, 0, bucket) ? 0 : bucket.metrics().available;
  }

  /** What is really used of the limit, or of one key's, and how long a pause lasts. */
  usage(key?: string): Usage {
    const bucket = this.buckets.peek(key);
    const { limit, running, ceiling } = bucket.metrics();
    return { limit, used: running, ...(ceiling !== undefined && { ceiling }), ...bucket.spending?.() };
  }

  onStart(key?: string, cost = 1): T {
    const ticket = this.change(key, 'start').take(cost);
    this.#acquired++;
    return ticket;
  }

  onFinish(key?: string, ticket?: T, isRefund = false): void {
    const bucket = this.change(key, 'release');
    bucket.release(ticket);
    this.buckets.close(key, bucket);
    if (isRefund) this.#acquired--;
    else this.#released++;
    this.notify(key, false);
  }

  /** The bucket, for a change to what is held or spent. */
  protected change(key: string | undefined, change: Parameters<SharedLimit['willChange']>[2] = 'other'): B {
    const bucket = this.buckets.open(key);
    this.shared?.willChange(key, bucket, change);
    return bucket;
  }

  protected noteNewLimit(key: string | undefined): void {
    this.shared?.noteNewLimit(key);
    this.notify(key, true);
  }

  protected notePassed(): void {
    this.#acquired++;
    this.#released++;
  }

  setCost(key: string | undefined, ticket: T, cost: number): void {
    this.change(key).setCost(ticket, cost);
    this.notify(key, false);
  }

  subscribe(listener: GroupListener): () => void {
    this.#listeners = [...this.#listeners, listener];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== listener);
    };
  }

  /** Its limit, and how much of that is in use now. */
  getMetrics(): ReturnType<Store['metrics']> & ResourceGroupMetrics {
    return this.buckets.metrics() as ReturnType<Store['metrics']>;
  }

  /** Its totals, over its life. */
  getStats(): ResourceGroupStats {
    return { totalAcquired: this.#acquired, totalReleased: this.#released };
  }

  /** Every listener is told, also after one has thrown. The first error is then thrown on. */
  protected notify(key: string | undefined, isResize: boolean): void {
    let failure: { error: unknown } | undefined;
    for (const listener of this.#listeners) {
      try {
        listener(key, isResize);
      } catch (error) {
        failure ??= { error };
      }
    }
    if (failure) throw failure.error;
  }

  #waitMs(key: string | undefined, cost: number): number {
    const bucket = this.buckets.peek(key);
    const waitMs = bucket.waitMs(cost);
    return this.shared === undefined ? waitMs : Math.max(waitMs, this.shared.waitMs(key, cost, bucket));
  }
}
