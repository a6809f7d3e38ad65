import type { Group, Need } from '../../admission/group.ts';
import { ignore } from '../../base/deferred.ts';
import type { OwnOptions, TaskSettings } from '../../base/options/task-options.ts';
import { queueOf } from '../../kernel/kernel.ts';
import type { Target } from '../../kernel/target.ts';
import { FyflowTask } from '../../kernel/task.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import type { Children, TaskRun } from '../../kernel/task-run.ts';
import { Loan, type Loans, realOf } from './lent-group.ts';

/** What ancestors have lent, by group. */
export type Lent = ReadonlyMap<Group, Loans>;

export interface ParentEvents {
  onChildEnd(child: Child): void;
  onSlotBack(parent: Parent): void;
  onClose(parent: Parent, failure: { reason: unknown } | undefined): void;
}

/** A task of `context.run`. */
export class Child extends FyflowTask {
  /** Both are let go of at its end. */
  declare parent: Parent;
  lent: Lent | undefined;

  constructor(
    parent: Parent,
    lent: Lent | undefined,
    own: OwnOptions,
    settings: TaskSettings,
    workerType: string,
    payload: unknown,
  ) {
    super(own, settings, workerType, payload);
    this.parent = parent;
    this.lent = lent;
  }

  override get isChild(): boolean {
    return true;
  }

  override get isAnonymous(): boolean {
    return false;
  }

  override deliver(): void {
    const hasPromise = this.resolver !== undefined;
    if (this.parent.children.delete(this)) this.parent.events.onChildEnd(this);
    this.parent = this.lent = undefined as never;
    super.deliver();
    // A parent that has failed will not await it any more.
    if (hasPromise && this.state === 'cancelled') this.onCompletePromise().catch(ignore);
  }
}

/** A run that has called `context.run`, and its place among its ancestors. */
export class Parent implements Children {
  readonly run: TaskRun;
  readonly queue: TaskQueue;
  readonly events: ParentEvents;
  /** Those that have not ended. */
  readonly children = new Set<Child>();
  /** Where its children wait, unless that is among the ordinary tasks. */
  readonly targets: Target[] = [];
  /** The rates that it no longer weighs on. */
  endedHolds: Set<Need> | undefined;
  /** Undefined once it is closed, or a chain of tasks that each start the next would keep all of them. */
  up: Parent | undefined;
  #inherited: Lent | undefined;
  #withOwn: Lent | undefined;
  /** Its nearest ancestor in each other pool. */
  #elsewhere: readonly Parent[] = [];
  /** Its nearest ancestor in its own pool, past those whose slot it is in. */
  #beside: Parent | undefined;

  /** `up` is the parent on whose behalf it runs. */
  constructor(run: TaskRun, up: Parent | undefined, inherited: Lent | undefined, events: ParentEvents) {
    const queue = queueOf(run.task);
    this.run = run;
    this.queue = queue;
    this.events = events;
    this.#inherited = inherited;
    run.host.beginLending(run);
    // Such a limit may fall below what waiting parents hold, and would never rise again.
    for (const need of run.permits?.needs ?? [])
      if (need.group.isAdaptive && !need.group.canPause) need.group.endHold(need.key, run.permits?.ticketFor(need));
    if (up === undefined) return;
    const nearest = up.nearestIn(queue);
    this.up = up;
    this.#elsewhere = up.queue === queue ? up.#elsewhere : [up, ...up.#elsewhere.filter((other) => other !== nearest)];
    this.#beside = nearest && run.host.loans.stackOf(run)?.at(-2) === nearest.run ? nearest.#beside : nearest;
  }

  /** Whether it waits, and no descendant is in its slot. */
  get isSlotIdle(): boolean {
    return this.children.size > 0 && this.run.isCurrent && this.run.host.hasSlotToLend(this.run);
  }

  /** Itself or its nearest ancestor in that pool. */
  nearestIn(queue: TaskQueue): Parent | undefined {
    return queue === this.queue ? this : this.#elsewhere.find((ancestor) => ancestor.queue === queue);
  }

  /** The first that is accepted, of itself and the ancestors in its pool that may have their slot to lend. */
  findLender(accepts: (lender: Parent) => boolean): Parent | undefined {
    for (let lender: Parent | undefined = this; lender; lender = lender.#beside) if (accepts(lender)) return lender;
    return undefined;
  }

  /** What a child may use. A rate is never lent: each start counts. */
  lentTo(lends: boolean): Lent | undefined {
    const needs = lends ? this.run.permits?.needs.filter(({ group }) => !group.canPause) : undefined;
    if (!needs?.length) return this.#inherited;
    if (this.#withOwn === undefined) {
      const lent = new Map(this.#inherited);
      for (const need of needs) {
        const open = [...(lent.get(realOf(need.group)) ?? [])].filter(([, loan]) => loan.isLive);
        lent.set(realOf(need.group), new Map(open).set(need.key, new Loan(this.run, need)));
      }
      this.#withOwn = lent;
    }
    return this.#withOwn;
  }

  /** Has its start count for its window from now on, and no longer for as long as it runs. */
  endHold(need: Need): void {
    if (this.endedHolds?.has(need)) return;
    this.endedHolds = (this.endedHolds ?? new Set()).add(need);
    const ticket = this.run.permits?.ticketFor(need);
    if (ticket !== undefined) need.group.endHold(need.key, ticket);
  }

  onSlotBack(): void {
    this.events.onSlotBack(this);
  }

  close(failure?: { reason: unknown }): void {
    for (const loans of this.#withOwn?.values() ?? []) for (const loan of loans.values()) loan.forgetIfOver();
    this.up = this.#beside = this.#inherited = this.#withOwn = undefined;
    this.#elsewhere = [];
    this.events.onClose(this, failure);
  }
}
