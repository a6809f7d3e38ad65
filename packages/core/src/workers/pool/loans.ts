import type { Run } from '../run.ts';

/** The runs of one worker that await children, and the descendants that run in their slots. Each such slot is a stack. */
export class Loans {
  /** The runs that have no slot of their own. */
  borrowed = 0;
  readonly #stacks = new Map<Run, Run[]>();

  get isEmpty(): boolean {
    return this.#stacks.size === 0;
  }

  open(run: Run): void {
    if (!this.#stacks.has(run)) this.#stacks.set(run, [run]);
  }

  /** The runs in its slot, the one that came first at the front. */
  stackOf(run: Run): readonly Run[] | undefined {
    return this.#stacks.get(run);
  }

  add(lender: Run, run: Run): void {
    const stack = this.#stacks.get(lender) as Run[];
    stack.push(run);
    this.#stacks.set(run, stack);
    this.borrowed++;
  }

  /** Returns the run that now has the slot, if any is left in it. */
  remove(run: Run): Run | undefined {
    const stack = this.#stacks.get(run);
    if (stack === undefined) return undefined;
    this.#stacks.delete(run);
    stack.splice(stack.lastIndexOf(run), 1);
    if (stack.length > 0) this.borrowed--;
    return stack.at(-1);
  }

  /** The runs that have lent their slot to one which has been told to stop. */
  lendersToStopped(): Set<Run> {
    const stacks = [...new Set(this.#stacks.values())];
    return new Set(stacks.flatMap((stack) => stack.slice(0, stack.findLastIndex((run) => !run.isCurrent) + 1)));
  }
}
