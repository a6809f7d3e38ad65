import { label, labels, refuse } from '@fyflow/core/support';
import { singleBucket, type Ticket } from './bucket.ts';
import { BucketGroup } from './bucket-group.ts';
import { ConcurrentBucket } from './concurrent-bucket.ts';

interface UnitTicket extends Ticket {
  /** The names of the units that it holds. */
  units?: string[];
}

/** Hands out named units, such as GPUs, each to one holder at a time. A cost is a number of units. */
export class UnitGroup extends BucketGroup<UnitTicket, ConcurrentBucket> {
  /** The longest free first, so that use is spread. */
  readonly #free: string[];

  /**
   * A worker finds the names that it holds in `context.grants`.
   *
   * @example
   * const gpus = new UnitGroup(['cuda:0', 'cuda:1']);
   */
  constructor(units: readonly string[], id?: string) {
    const names = labels('units', units);
    if (names.length === 0 || new Set(names).size < names.length) refuse('units', units, 'one or more distinct names');
    super(singleBucket(new ConcurrentBucket(names.length)), 'concurrency', {
      id: id == null ? undefined : label('id', id),
    });
    this.#free = names;
  }

  override onStart(key?: string, cost = 1): UnitTicket {
    const ticket = super.onStart(key, cost);
    ticket.units = this.#free.splice(0, cost);
    return ticket;
  }

  override onFinish(key?: string, ticket?: UnitTicket, isRefund?: boolean): void {
    this.#free.push(...(ticket?.units ?? []));
    super.onFinish(key, ticket, isRefund);
  }

  /** A unit is its holder's until the end, whatever that says it has used. */
  override setCost(): void {}

  /** The names of the units that a ticket holds. */
  grantsOf(ticket: UnitTicket): string[] {
    return [...(ticket.units ?? [])];
  }
}
