import { Lane } from '../../admission/lane.ts';
import { DeadlockError } from '../../base/errors.ts';
import { now } from '../../base/time/clock.ts';
import type { Deadline } from '../../base/time/deadlines.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import { laneOf, runOf, workOf } from '../../kernel/locations.ts';
import { type Blocker, Holdings } from './holdings.ts';
import { LentGroup } from './lent-group.ts';
import type { Child, Parent } from './parent.ts';

/** A search comes this long after a change, and later if the last one took long. */
const SEARCH_AFTER_MS = 10;
const REST_FACTOR = 50;
/** Ancestors beyond these are left to the search, or a deep recursion would go through all of them at each step. */
const NEAREST_ANCESTORS = 8;

/** The parents that await children, in every scheduler, since those may share groups. */
const waiting = new Map<Parent, Kernel>();

/** Finds the children that could only start on room which waiting parents hold, and rejects enough of them to let the rest go on. */
export class Deadlocks {
  readonly #kernel: Kernel;
  #search: Deadline | undefined;
  #restMs = SEARCH_AFTER_MS;
  #count = 0;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    kernel.hooks.afterDispatch.push(() => this.noteChange());
  }

  setWaiting(parent: Parent, isWaiting: boolean): void {
    if (isWaiting === waiting.has(parent)) return;
    if (isWaiting) waiting.set(parent, this.#kernel);
    else waiting.delete(parent);
    this.#count += isWaiting ? 1 : -1;
    if (this.#count > 0) return;
    this.#search?.cancel();
    this.#search = undefined;
  }

  noteChange(): void {
    if (this.#count === 0) return;
    this.#search ??= this.#kernel.timers.foreground.add(now() + this.#restMs, () => {
      const start = now();
      this.#search = undefined;
      new Search().run();
      this.#restMs = Math.max(SEARCH_AFTER_MS, REST_FACTOR * (now() - start));
    });
  }

  /** Looks at a new child beside its own ancestors, which is where most deadlocks are. */
  checkNew(child: Child): void {
    const work = workOf(child);
    const lane = laneOf(work);
    if (!lane?.needs.some(({ group }) => !(group instanceof LentGroup)) || work.visible !== child) return;
    const holdings = new Holdings();
    let left = NEAREST_ANCESTORS;
    for (let parent: Parent | undefined = child.parent; parent?.run.isCurrent && left-- > 0; parent = parent.up) {
      endHolds(parent, lane);
      holdings.add(parent);
    }
    const blocker = holdings.findGroup(work, lane);
    if (blocker && !blocker.withheld) reject(this.#kernel, child, blocker);
  }
}

/** Ends the parent's hold on the rates that the lane needs. */
function endHolds(parent: Parent, { needs }: Pick<Lane, 'needs'>): void {
  for (const own of parent.run.permits?.needs ?? []) {
    if (own.group.canEndHold && needs.some(({ group, key }) => group.shared === own.group.shared && key === own.key))
      parent.endHold(own);
  }
}

function reject(kernel: Kernel, child: Child, { what, need }: Blocker): void {
  const isLent = need?.group instanceof LentGroup;
  const advice = !need
    ? ''
    : isLent
      ? '. It costs more than they lend it'
      : '. Raise the limit, or pass lend: true to context.run';
  const message = `Task "${child.ensureId().id}" needs ${what}, which is held by tasks that wait for their children${advice}`;
  kernel.fail(child, new DeadlockError(message));
}

/** One look at all waiting parents. Each is taken to be stuck, until one of its children is found to be able to go on. */
class Search {
  readonly #stuck = new Holdings();
  readonly #parents = new Set([...waiting.keys()].filter(({ run }) => run.isCurrent));

  run(): void {
    for (const parent of this.#parents) this.#stuck.add(parent);
    for (this.#settle(); this.#parents.size > 0; this.#settle()) {
      const passed = new Set<Parent>();
      const cycles = [...this.#parents].reverse().map((parent) => this.#findCycle(parent, passed));
      for (const cycle of cycles) if (cycle && this.#isStuck(cycle[0])) this.#break(...cycle);
    }
  }

  #break(parent: Parent, blocker: Blocker): void {
    const { need, withheld } = blocker;
    if (withheld) withheld.stopWithholding();
    else if (need?.group.canEndHold) {
      for (const holder of [...blocker.holders].filter((each) => this.#stuck.has(each))) {
        endHolds(holder, { needs: [need] });
        this.#stuck.delete(holder);
        this.#stuck.add(holder);
      }
    } else {
      // With a `dedupeKey`, tasks can await each other with no room at stake.
      const blocked = [...parent.children].map(
        (child, at) => [child, at === 0 ? blocker : this.#blockerOf(child)] as const,
      );
      const kernel = waiting.get(parent) as Kernel;
      this.#free(parent);
      for (const [child, own] of blocked) if (own) reject(kernel, child, own);
    }
  }

  /** Leaves only the parents that are stuck. The youngest come first, as their ancestors depend on them. */
  #settle(): void {
    for (let size = -1; size !== this.#parents.size; ) {
      size = this.#parents.size;
      for (const parent of [...this.#parents].reverse()) if (!this.#isStuck(parent)) this.#free(parent);
    }
  }

  #isStuck(parent: Parent): boolean {
    if (!waiting.has(parent)) return false;
    for (const child of parent.children) if (!this.#parentIn(child) && !this.#blockerOf(child)) return false;
    return true;
  }

  #free(parent: Parent): void {
    this.#parents.delete(parent);
    this.#stuck.delete(parent);
  }

  /** The child's own run, if that is stuck. */
  #parentIn(child: Child): Parent | undefined {
    const parent = runOf(workOf(child))?.children as Parent | undefined;
    return parent && this.#stuck.has(parent) ? parent : undefined;
  }

  #blockerOf(child: Child): Blocker | undefined {
    const work = workOf(child);
    const lane = work.location;
    if (!(lane instanceof Lane)) return undefined;
    const { groups } = waiting.get(child.parent) as Kernel;
    return this.#stuck.findGroup(work, lane) ?? this.#stuck.findSlot(work, lane, groups);
  }

  /** Follows who waits for whom until it comes round, and so past those that only wait behind a deadlock. Each cycle is found once. */
  #findCycle(start: Parent, passed: Set<Parent>): [Parent, Blocker] | undefined {
    const path: [Parent, Blocker | undefined][] = [];
    let parent = start;
    while (!passed.has(parent)) {
      const [child] = parent.children as Set<Child> & [Child];
      const blocker = this.#blockerOf(child);
      const [holder] = blocker?.holders ?? [];
      passed.add(parent);
      path.push([parent, blocker]);
      parent = this.#parentIn(child) ?? (holder as Parent);
    }
    const from = path.findIndex(([each]) => each === parent);
    if (from < 0) return undefined;
    const cycle = path.slice(from);
    const [victim, blocker] = cycle.find(([, each]) => each?.withheld ?? each?.need?.group.canEndHold) ??
      cycle.find(([, each]) => each) ?? [parent];
    return [victim, blocker ?? { what: 'the run that it shares by its dedupeKey', holders: [] }];
  }
}
