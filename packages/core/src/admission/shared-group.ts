import type { GroupListener, ResourceGroup } from '../base/resource-group.ts';
import { Gate, type GateOwner } from './gate.ts';
import { RunLengths } from './run-lengths.ts';

const LEAST_CALM_RUNS = 16;
const MOST_CALM_RUNS = 16_384;
const RUNS_PER_LOAN = 4;

const byGroup = new WeakMap<ResourceGroup, SharedGroup>();

/** Has sent tasks ahead with permits. */
export interface Borrower {
  recallLoans(): void;
}

/** What all schedulers that use one group object have in common. They wait at the same gates, under the same rule. */
export class SharedGroup implements GateOwner {
  /** Only a key that something waits for or has booked has a gate. */
  readonly gates = new Map<string | undefined, Gate>();
  readonly runLengths = new RunLengths();
  readonly borrowers = new Set<Borrower>();
  /** For those who wait for the group outside its gates. */
  onRoom: (() => void) | undefined;
  /** Groups that stand in for it. */
  readonly followers = new Set<GroupListener>();
  readonly #source: ResourceGroup;
  /** The runs that have ended since it last had no room to spare, and how many it takes before it lends again. */
  #calmRuns = 0;
  #calmNeeded = LEAST_CALM_RUNS;
  #schedulers = 0;
  #subscribers = 0;
  #unsubscribe: (() => void) | undefined;

  private constructor(source: ResourceGroup) {
    this.#source = source;
  }

  static join(source: ResourceGroup): SharedGroup {
    const shared = byGroup.get(source) ?? new SharedGroup(source);
    byGroup.set(source, shared);
    shared.#schedulers++;
    return shared;
  }

  leave(): void {
    this.#schedulers--;
  }

  get isShared(): boolean {
    return this.#schedulers > 1;
  }

  /** How many of its permits a thread may hold ahead. */
  get lendable(): number {
    return this.#calmRuns < this.#calmNeeded ? 0 : this.#calmRuns / RUNS_PER_LOAN;
  }

  noteRun(key: string | undefined, ms: number): void {
    this.#calmRuns++;
    this.runLengths.note(ms);
    this.findGate(key)?.book?.noteRun(ms);
  }

  /** Takes back every permit whose run has not begun. Returns whether there may have been any. */
  recallLoans(): boolean {
    // Or a group that binds now and then would lend and recall without end.
    if (this.#calmRuns > MOST_CALM_RUNS) this.#calmNeeded = LEAST_CALM_RUNS;
    else if (this.lendable > 0) this.#calmNeeded = Math.min(MOST_CALM_RUNS, 4 * this.#calmNeeded);
    this.#calmRuns = 0;
    if (this.borrowers.size === 0) return false;
    const borrowers = [...this.borrowers];
    this.borrowers.clear();
    for (const borrower of borrowers) borrower.recallLoans();
    return true;
  }

  findGate(key: string | undefined): Gate | undefined {
    return this.gates.size === 0 ? undefined : this.gates.get(key);
  }

  gateAt(key: string | undefined): Gate {
    let gate = this.gates.get(key);
    if (gate === undefined) {
      gate = new Gate(this, key);
      this.gates.set(key, gate);
    }
    return gate;
  }

  onUnused(key: string | undefined, gate: Gate): void {
    if (this.gates.get(key) === gate) this.gates.delete(key);
  }

  /** One subscription serves every scheduler. This and `unsubscribe` run user code. */
  subscribe(): void {
    if (this.#subscribers === 0) this.#unsubscribe = this.#source.subscribe?.(this.onChange);
    this.#subscribers++;
  }

  unsubscribe(): void {
    if (--this.#subscribers === 0) this.#unsubscribe?.();
  }

  readonly onChange: GroupListener = (key, isResize) => {
    if (isResize) this.recallLoans();
    this.onRoom?.();
    if (this.followers.size > 0) for (const follower of this.followers) follower(key, isResize);
    if (this.gates.size === 0) return;
    if (key !== undefined) this.#reopen(key, this.gates.get(key), isResize);
    else for (const [each, gate] of this.gates) this.#reopen(each, gate, isResize);
  };

  #reopen(key: string | undefined, gate: Gate | undefined, isResize = false): void {
    if (isResize) gate?.noteLimit(this.#maxCost(key));
    else gate?.open();
  }

  /** 0 if it is not known, so that every waiter is asked again and a throw is reported to its own scheduler. */
  #maxCost(key: string | undefined): number {
    try {
      return this.#source.maxCost?.(key) ?? 0;
    } catch {
      return 0;
    }
  }
}
