export interface Balance {
  submitted: number;
  resolved: number;
  rejected: number;
  'in hand': number;
  /** Calls that the scheduler no longer has, and whose promises have not settled. */
  lost: number;
}

/** Counts calls and their promises, as a check on the scheduler's own figures. */
export class Books {
  balance: Balance = { submitted: 0, resolved: 0, rejected: 0, 'in hand': 0, lost: 0 };
  readonly #counts = { submitted: 0, resolved: 0, rejected: 0 };
  readonly #countInHand: () => number;

  constructor(countInHand: () => number) {
    this.#countInHand = countInHand;
  }

  enter(call: Promise<unknown>): void {
    this.#count('submitted');
    call.then(
      () => this.#count('resolved'),
      () => this.#count('rejected'),
    );
  }

  /** Waits a turn first: the scheduler lets go of a task at once, and its promise calls back some microtasks later. */
  async update(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    const { submitted, resolved, rejected } = this.#counts;
    const inHand = this.#countInHand();
    this.balance = { submitted, resolved, rejected, 'in hand': inHand, lost: submitted - resolved - rejected - inHand };
  }

  #count(name: 'submitted' | 'resolved' | 'rejected'): void {
    this.#counts[name]++;
    this.update();
  }
}
