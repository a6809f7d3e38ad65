import type { GroupListener, ResourceGroup, ResourceGroupMetrics, ResourceGroupStats } from '@fyflow/core';
import type { Bucket, Buckets, Ticket } from './bucket.ts';

/** The group contract, written once for every kind of bucket, plain or keyed. */
export abstract class BucketGroup<T extends Ticket, B extends Bucket<T>, Store extends Buckets<B> = Buckets<B>>
  implements ResourceGroup<T>
{
  readonly id: string | undefined;
  protected readonly buckets: Store;
  /** Replaced, never changed, so that a listener may unsubscribe while it is being called. */
  #listeners: readonly GroupListener[] = [];
  #acquired = 0;
  #released = 0;

  protected constructor(buckets: Store, id: string | undefined) {
    this.buckets = buckets;
    this.id = id;
  }

  canRun(key?: string, cost = 1): boolean {
    return this.buckets.peek(key).waitMs(cost) === 0;
  }

  waitMs(key?: string, cost = 1): number {
    return this.buckets.peek(key).waitMs(cost);
  }

  maxCost(key?: string): number {
    return this.buckets.peek(key).maxCost;
  }

  room(key?: string): number {
    return this.buckets.peek(key).metrics().available;
  }

  onStart(key?: string, cost = 1): T {
    const ticket = this.buckets.open(key).take(cost);
    this.#acquired++;
    return ticket;
  }

  onFinish(key?: string, ticket?: T, isRefund = false): void {
    const bucket = this.buckets.open(key);
    bucket.release(ticket);
    this.buckets.close(key, bucket);
    if (isRefund) this.#acquired--;
    else this.#released++;
    this.notify(key, false);
  }

  protected notePassed(): void {
    this.#acquired++;
    this.#released++;
  }

  setCost(key: string | undefined, ticket: T, cost: number): void {
    this.buckets.open(key).setCost(ticket, cost);
    this.notify(key, false);
  }

  subscribe(listener: GroupListener): () => void {
    this.#listeners = [...this.#listeners, listener];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== listener);
    };
  }

  getMetrics(): ReturnType<Store['metrics']> & ResourceGroupMetrics {
    return this.buckets.metrics() as ReturnType<Store['metrics']>;
  }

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
}
