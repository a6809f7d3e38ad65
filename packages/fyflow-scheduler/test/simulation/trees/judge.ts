// What the manual promises of children, streams and pinned tasks, judged by what workers really do.
export const WINDOW_MS = 10;

/** One real call of a task's function. */
export interface Call {
  id: string;
  spec;
  context;
  instance: { isInline: boolean; isGone?: boolean };
  /** The call that awaits it, and whether that has lent its groups. */
  parent: Call | undefined;
  startedAt: number;
  hasFailed?: boolean;
  yielded: number;
}

/** The child of `ancestor` that the call is, or descends from. */
function branchOf(ancestor: Call, call: Call): Call | undefined {
  return call.parent === ancestor ? call : call.parent && branchOf(ancestor, call.parent);
}

export class TreeJudge {
  readonly executing = new Set<Call>();
  violation: Error | undefined;
  readonly #limit: number;
  readonly #reach: (situation: string) => void;
  readonly #rateStarts: number[] = [];
  readonly #places = new Map<string, string>();

  constructor(limit: number, reach: (situation: string) => void) {
    this.#limit = limit;
    this.#reach = reach;
  }

  fail(invariant: string, detail: string) {
    this.violation ??= new Error(`Broken: ${invariant}. ${detail}`);
  }

  onBegin(call: Call, slots: number) {
    const { id, spec, instance, context, startedAt } = call;
    this.executing.add(call);
    const all = [...this.executing];
    // An inline run that was given up has lost its slot, though it goes on.
    const here = all.filter(
      (other) => other.instance === instance && !(instance.isInline && other.context.signal.aborted),
    );
    const inSlots = here.filter((other) => !here.some((each) => branchOf(other, each)));
    if (inSlots.length > slots)
      this.fail('a slot serves only the descendants of its task', `${id} began beside ${inSlots.map((c) => c.id)}`);
    if (here.length > slots) this.#reach('a slot that is lent');

    for (const group of ['slots', 'keys'].filter((name) => spec.groups?.includes(name))) {
      const holders = all.filter(
        (other) => other.spec.groups?.includes(group) && (group === 'slots' || other.spec.limitKey === spec.limitKey),
      );
      const using = holders.filter((holder) => !holders.some((each) => branchOf(holder, each)?.spec.lend));
      if (using.length > this.#limit) this.fail('no limit is passed', `${using.map((c) => c.id)} all use ${group}`);
      if (holders.length > this.#limit) this.#reach('a group that is lent');
    }
    if (spec.groups?.includes('rate')) {
      this.#rateStarts.push(startedAt);
      if (this.#rateStarts.at(-this.#limit - 1) > startedAt - WINDOW_MS)
        this.fail('no limit is passed', `${id} began too soon for its rate`);
    }
    if (spec.affinity !== undefined) {
      const key = `${context.workerId.split('-')[0]} ${spec.affinity}`;
      if ((this.#places.get(key) ?? context.workerId) !== context.workerId)
        this.fail('equal keys go to one place', `${id} ran on ${context.workerId}`);
      this.#places.set(key, context.workerId);
      this.#reach('a pinned task');
    }
  }

  /** Call when nothing more will happen until time passes. */
  atRest() {
    for (const { id, parent, context } of this.executing) {
      if (!(parent?.hasFailed || (this.executing.has(parent) && parent.context.signal.aborted))) continue;
      if (context.signal.aborted) this.#reach('a child cancelled with its parent');
      else this.fail('cancelling a parent cancels its children', `${id} runs on`);
    }
  }

  onValue(calls: Call[], value: number, read: number) {
    const yielders = calls.filter(({ yielded }) => yielded > 0);
    if (value !== read)
      this.fail('a stream gives each value once, in order', `${yielders[0].id} gave ${value} as number ${read}`);
    if (yielders.at(-1).yielded > 2 * read + 10)
      this.fail('a stream runs only a little ahead', `${yielders[0].id} is at ${yielders.at(-1).yielded}`);
  }
}
