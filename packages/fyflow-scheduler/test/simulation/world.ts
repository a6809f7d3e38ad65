import { Clock, continuations } from './clock.ts';
import type { Job } from './job.ts';
import { Judge } from './judge.ts';
import { Limit, POLL_MS } from './limit.ts';
import { type Execution, type Instance, ScriptedPool } from './scripted-pool.ts';
import { FyflowScheduler } from './source.ts';
import type { Wire } from './wire.ts';

/** No history has this much to do between two runs. A turn that the library asks for can hold thousands of steps. */
const MOST_TURNS = 5000;
const WEIGHT_OF_OWN_TURN = 50;

/** The schedulers of a history with their groups, pools and clock, and all that has happened to them. */
export class World {
  readonly history;
  readonly clock = new Clock();
  readonly limits: Limit[];
  readonly resident: Limit;
  readonly pools: ScriptedPool[];
  readonly controllers = [new AbortController(), new AbortController()];
  readonly jobs: Job[] = [];
  /** The jobs that have not been seen to end. */
  readonly open = new Set<Job>();
  readonly lanes = new Set<string>();
  readonly instances: Instance[] = [];
  readonly executing = new Set<Execution>();
  /** Those that began within the longest window. */
  recentExecutions: Execution[] = [];
  /** Runs whose promise has settled in this turn. */
  readonly unpublished: Execution[] = [];
  /** The threads that have not exited. */
  readonly wires = new Set<Wire>();
  /** What has promised to settle, other than tasks. */
  readonly promises = new Set<{ name: string }>();
  readonly tally = { accepted: 0, done: 0, failed: 0 };
  /** One for all pools, or one for each. */
  schedulers = [];
  judge: Judge;
  /** Once set, nothing fails any more. */
  isCalm = false;
  isSubmitting = false;
  isShuttingDown = false;
  /** From this time on, a shutdown may cancel tasks. */
  hurriedAt = Infinity;
  limitsChangedAt = 0;
  doneAtCount = 0;
  /** The longest run that has ended, and the longest window, spacing or pause. */
  longestRunMs = 0;
  longestClosureMs = 0;
  /** Time that passed while the event loop stood still, which no promise of progress covers. */
  frozenMs = 0;
  /** Turns of the event loop at this moment since a run last began. */
  idleTurns = 0;
  violation: Error | undefined;
  readonly #trace: string[] | undefined;
  readonly #seen: Set<string>;

  constructor(history, seen: Set<string>, trace?: string[]) {
    this.history = history;
    this.#seen = seen;
    this.#trace = trace;
    this.resident = new Limit(this, 'gpu', { kind: 'units', limit: 2 });
    this.limits = history.groups.map((spec, index) => new Limit(this, `g${index}`, spec));
    this.pools = history.pools.map((spec, index) => new ScriptedPool(this, `p${index}`, spec));
  }

  get time(): number {
    return this.clock.now - this.frozenMs;
  }

  get stats() {
    const sum = { queued: 0, running: 0, done: 0, failed: 0 };
    for (const { stats } of this.schedulers) for (const name in sum) sum[name] += stats[name];
    return sum;
  }

  /** Call on the virtual clock. */
  start() {
    for (const pools of this.history.isSplit ? this.pools.map((pool) => [pool]) : [this.pools]) {
      const scheduler = new FyflowScheduler(
        Object.fromEntries(pools.map(({ name, manager }) => [name, manager])),
        Object.fromEntries([...this.limits, this.resident].map(({ id, group }) => [id, group])),
        { periodicRetryIntervalMs: POLL_MS },
      );
      for (const pool of pools) pool.scheduler = scheduler;
      this.schedulers.push(scheduler);
    }
    this.judge = new Judge(this);
  }

  limitsIn(bits: number): Limit[] {
    return this.limits.filter((_, index) => bits & (1 << index));
  }

  log(line: string) {
    this.#trace?.push(`${this.clock.now} ${line}`);
  }

  logStep(step) {
    if (this.#trace) this.log(`> ${JSON.stringify(step)}`);
  }

  /** Notes that a situation has come about, so that a test can tell that its histories reach it. */
  reach(situation: string) {
    this.#seen.add(situation);
  }

  /** Kept and not thrown, since the library catches what listeners and groups throw. */
  fail(invariant: string, detail: string) {
    if (!this.violation) this.log(`BROKEN: ${invariant}`);
    this.violation ??= new Error(`Broken: ${invariant}. ${detail}`);
  }

  expectToSettle(name: string, promise: Promise<unknown>) {
    const entry = { name };
    this.promises.add(entry);
    promise.then(
      () => this.promises.delete(entry),
      (error) => this.fail('nothing throws', `${name} rejected with ${error?.stack}`),
    );
  }

  /** Runs the event loop until it has nothing to do at this moment, with the judge after every turn. */
  async settle() {
    for (this.idleTurns = 0; ; this.idleTurns++) {
      await continuations();
      this.unpublished.length = 0;
      this.judge.afterTurn();
      if (this.idleTurns > MOST_TURNS) this.fail('everything finishes', 'The event loop spins while no time passes');
      if (this.violation) throw this.violation;
      if (this.clock.takeTurn()) this.idleTurns += WEIGHT_OF_OWN_TURN;
      else if (!(this.#deliver() || this.clock.ringBy(this.clock.now))) break;
    }
    this.judge.atRest();
    if (this.violation) throw this.violation;
  }

  /** Lets this long pass, or less if `isOver` says so. */
  async pass(ms: number, isOver = () => false) {
    const end = this.clock.now + ms;
    await this.settle();
    while (!isOver() && this.clock.ringBy(end)) await this.settle();
    if (isOver()) return;
    this.clock.now = end;
    await this.settle();
  }

  #deliver(): boolean {
    for (const wire of this.wires) {
      if (wire.hasExited) this.wires.delete(wire);
      else if (wire.deliver()) return true;
    }
    return false;
  }
}
