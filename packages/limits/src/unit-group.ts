import { label, labels, refuse } from '@fyflow/core/support';
import { singleBucket, type Ticket } from './bucket.ts';
import { BucketGroup } from './bucket-group.ts';
import { ConcurrentBucket } from './concurrent-bucket.ts';

interface UnitTicket extends Ticket {
  units?: string[];
}

/** Hands out named units, such as GPUs, each to one holder at a time. A cost is a number of units. */
export class UnitGroup extends BucketGroup<UnitTicket, ConcurrentBucket> {
  /** The longest free first, so that use is spread. */
  readonly #free: string[];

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

  grantsOf(ticket: UnitTicket): string[] {
    return [...(ticket.units ?? [])];
  }
}
