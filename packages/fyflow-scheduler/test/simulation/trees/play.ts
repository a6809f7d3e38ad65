import { Clock, continuations } from '../clock.ts';
import { ConcurrentLimitGroup, FyflowScheduler, KeyedConcurrentLimitGroup, RateLimitGroup } from '../source.ts';
import { Wire, wiredManager } from '../wire.ts';
import { type Call, TreeJudge, WINDOW_MS } from './judge.ts';

const NEVER = () => new Promise<never>(() => {});
const MOST_TURNS = 20_000;
const LONG_MS = 100_000;
const FLOOD = { takes: 0, children: [] };

/** How many tasks a tree has, which is what its root returns if nothing goes wrong. */
const sizeOf = ({ children }) => children.flat().reduce((sum, child) => sum + sizeOf(child), 1);

/** A scheduler on a virtual clock, whose tasks do as their specs say. */
class Forest {
  readonly clock = new Clock();
  readonly judge: TreeJudge;
  readonly wires: Wire[] = [];
  /** What has promised to settle. */
  readonly open = new Set<string>();
  readonly groups;
  scheduler;
  readonly #history;
  readonly #reach: (situation: string) => void;
  readonly #log: (line: string) => void;
  /** By the number in their payload. */
  readonly #tasks: { id: string; spec; parent?: Call; calls: Call[]; values?: number; version?: number }[] = [];
  readonly #versions = [0, 0, 0];
  #isCalm = false;

  constructor(history, seen: Set<string>, trace?: string[]) {
    const { limit, hold } = history;
    this.#history = history;
    this.#reach = (situation) => seen.add(situation);
    this.#log = (line) => trace?.push(`${this.clock.now} ${line}`);
    this.judge = new TreeJudge(limit, this.#reach);
    this.groups = {
      slots: new ConcurrentLimitGroup(limit),
      keys: new KeyedConcurrentLimitGroup(limit),
      rate: new RateLimitGroup([{ limit, windowMs: WINDOW_MS }], { hold }),
    };
  }

  start() {
    const pools = this.#history.pools.map(({ kind, ...options }, index) => {
      const slots = options.maxConcurrentTasks;
      const WorkerManager = wiredManager((events) => {
        const sharesMemory = kind === 'shared memory';
        const wire = new Wire({ sharesMemory, canPoll: sharesMemory }, () => this.#workerClass(slots, wire), events);
        this.wires.push(wire);
        return wire;
      });
      const source: any = kind === 'inline' ? this.#workerClass(slots) : 'memory:worker';
      return [
        `p${index}`,
        new WorkerManager(source, { ...options, config: { version: 0 }, cancelGraceMs: 10, maxWorkerRestarts: 1000 }),
      ];
    });
    this.scheduler = new FyflowScheduler(Object.fromEntries(pools), this.groups);
    this.scheduler.addEventListener('scheduler.error', ({ detail }) =>
      this.judge.fail('nothing throws', detail.error.stack),
    );
    this.scheduler.addEventListener('scheduler.stalled', () => {});
    for (const type of ['task.failed', 'task.cancelled'])
      this.scheduler.addEventListener(type, ({ detail: { id, cause } }) => {
        this.#log(`${type} ${id} ${cause.message}`);
        this.#reach(cause.name);
      });
  }

  /** Returns how long to let pass. */
  take(step): number | undefined {
    const { scheduler } = this;
    const index = step.pool % this.#history.pools.length;
    const pool = scheduler.pools[`p${index}`];
    this.#log(`> ${JSON.stringify(step)}`);
    if (step.do === 'run') this.#run(step.task);
    else if (step.do === 'stream') this.#expect('a stream', this.#read(step));
    else if (step.do === 'flood')
      for (let n = 0; n < 30; n++) this.#run({ ...FLOOD, pool: index, affinity: step.affinity });
    else if (step.do === 'broadcast') this.#expect('a broadcast', this.#broadcast(pool));
    else if (step.do === 'setConfig') this.#expect('setConfig', pool.setConfig({ version: ++this.#versions[index] }));
    else if (step.do === 'cancel')
      scheduler.cancel([...scheduler.tasks.keys()][step.task % scheduler.tasks.size] ?? 'none');
    else if (step.do === 'kill') this.wires.findLast((_, at) => at <= step.wire)?.die(new Error('scripted death'));
    else if (step.do === 'restart') this.#expect('a restart', pool.restartWorker(`p${index}-1`));
    else if (step.do === 'pause') {
      scheduler.pause(`p${index}`);
      this.clock.setTimeout(() => scheduler.resume(`p${index}`), step.ms);
    } else return step.ms;
  }

  /** Runs the event loop for this many turns, or until it has nothing to do at this moment. */
  async turn(most = MOST_TURNS) {
    for (let turns = 0; turns < most; turns++) {
      await continuations();
      if (this.judge.violation) throw this.judge.violation;
      if (this.clock.takeTurn() || this.wires.some((wire) => wire.deliver()) || this.clock.ringBy(this.clock.now))
        continue;
      // Results may lie in shared memory until the host's next look.
      if (!this.clock.timers.some(({ isCaptured }) => isCaptured)) this.judge.atRest();
      return;
    }
    if (most === MOST_TURNS) throw new Error('Broken: everything finishes. The event loop spins while no time passes');
  }

  async pass(ms: number) {
    const end = this.clock.now + ms;
    do await this.turn();
    while (this.clock.ringBy(end));
    this.clock.now = end;
  }

  async finish() {
    const { ending, isSound } = this.#history;
    if (ending === true) await this.pass(200);
    this.#log('the faults stop');
    this.#isCalm = true;
    // First without a shutdown, which would reject what can never start.
    if (ending === true) await this.pass(LONG_MS);
    if (ending !== true || this.open.size === 0)
      this.#expect('the shutdown', this.scheduler.shutdown({ drain: ending }));
    await this.pass(LONG_MS);
    for (const name of this.open) {
      const why = [...this.scheduler.tasks.keys()].map((id) => `${id}: ${this.scheduler.explain(id).message}`);
      this.judge.fail('everything finishes', `${name} has not settled. ${why.join('. ')}`);
    }
    const left = (what: string) => this.judge.fail('nothing is left', what);
    if (this.clock.timers.length > 0) left('A timer is still set');
    for (const { id } of this.judge.executing) left(`${id} still runs`);
    for (const [id, { running }] of Object.entries<any>(this.scheduler.getResourceMetrics()))
      if (running > 0) left(`${id} is still held`);
    // No public call shows these.
    const { queues, groups } = this.scheduler.kernel;
    if (queues.some(({ targets }) => targets.all.length > 1 + targets.pins.length))
      left("A parent's lanes are still there");
    if ([...groups.byId.values()].some(({ shared }) => shared.gates.size + shared.followers.size > 0))
      left('A gate is still there');
    if (isSound) this.#reach('a sound program');
  }

  #expect(name: string, promise: Promise<unknown>) {
    const entry = `${name} (${this.#tasks.length} ${this.open.size})`;
    this.open.add(entry);
    promise
      .catch((error) => {
        const isCutOff = error.name === 'ShutdownError' || error.cause?.name === 'ShutdownError';
        if (this.#history.isSound ? !isCutOff : /^(Type|Range)Error/.test(error.name))
          this.judge.fail('a sound program succeeds', `${name}: ${error.stack}`);
      })
      .then(() => this.open.delete(entry));
  }

  /** The arguments of a call that submits the task. */
  #submission(given, parent?: Call, values?: number) {
    const count = this.#history.pools.length;
    let spec = { ...given, pool: given.pool % count };
    if (this.#history.isSound && parent) {
      const groups = spec.groups?.filter((id) => id === 'rate' || parent.spec.groups?.includes(id));
      const limitKey = parent.spec.limitKey;
      spec = {
        ...spec,
        pool: Math.max(spec.pool, parent.spec.pool),
        affinity: undefined,
        lend: true,
        groups,
        limitKey,
      };
    }
    const number = this.#tasks.length;
    const id = `${parent?.id ?? 't'}.${number}`;
    this.#tasks.push({ id, spec, parent, calls: [], values, version: parent ? undefined : this.#versions[spec.pool] });
    const { groups: workerGroups, limitKey, affinity, priority, timeoutMs, maxRetries, lend } = spec;
    const options = {
      id,
      workerGroups,
      limitKey,
      affinity,
      priority,
      timeoutMs,
      retryPolicy: { maxRetries },
      ...(parent && { lend }),
    };
    return [`p${spec.pool}`, number, options] as const;
  }

  #run(spec) {
    const outcome = this.scheduler.run(...this.#submission(spec)).then((size) => {
      if (this.#history.isSound && size !== sizeOf(spec))
        this.judge.fail('a sound program succeeds', `It gave ${size}`);
    });
    this.#expect(this.#tasks.at(-1).id, outcome);
  }

  async #read({ task, values, readMs, leavesAt }) {
    const stream = this.scheduler.stream(...this.#submission(task, undefined, values));
    const { id, calls } = this.#tasks.at(-1);
    let read = 0;
    for await (const value of stream) {
      this.judge.onValue(calls, value, read);
      if (read++ === leavesAt) return this.#reach('a stream that is left');
      if (readMs > 0) await this.#sleep(readMs);
    }
    if (read !== values) this.judge.fail('a stream gives each value once, in order', `${id} ended after ${read}`);
  }

  async #broadcast(pool) {
    const answers = await pool.broadcast(-1);
    if (new Set(answers).size < answers.length)
      this.judge.fail('a broadcast runs once on each worker', String(answers));
    if (answers.length > 1) this.#reach('a broadcast');
  }

  #sleep(ms: number, signal?: AbortSignal) {
    return new Promise<void>((resolve) => {
      const timer = this.clock.setTimeout(resolve, ms);
      const wake = () => resolve(this.clock.clearTimeout(timer));
      if (signal?.aborted) wake();
      else signal?.addEventListener('abort', wake);
    });
  }

  #workerClass(slots: number, wire?: Wire) {
    const forest = this;
    return class {
      readonly isInline = !wire;
      readonly version: number;
      isGone = false;

      constructor({ version }) {
        this.version = version;
        if (!wire) return;
        wire.onDeath = () => {
          this.isGone = true;
          for (const call of forest.judge.executing) {
            if (call.instance === this) forest.judge.executing.delete(call);
          }
        };
      }

      run(number: number, context) {
        if (wire?.isDead) return NEVER();
        if (number < 0) return context.workerId;
        const { id, spec, parent, calls, values, version } = forest.#tasks[number];
        const call: Call = { id, spec, context, instance: this, parent, startedAt: forest.clock.now, yielded: 0 };
        forest.#log(`${id} begins on ${context.workerId}`);
        forest.judge.onBegin(call, slots);
        if (version > this.version)
          forest.judge.fail('setConfig reaches every worker', `${id} began with an old config`);
        const die = () =>
          wire ? wire.die(new Error('scripted death')) : context.terminateWithError(new Error('scripted death'));
        const isFirst = calls.push(call) === 1;
        const work = () => forest.#work(call, isFirst, die);
        return values === undefined ? forest.#guard(call, work()) : forest.#generate(call, values, work);
      }
    };
  }

  async #guard(call: Call, work: Promise<number>) {
    try {
      return await work;
    } catch (error) {
      call.hasFailed = true;
      throw error;
    } finally {
      this.#log(`${call.id} ends`);
      this.judge.executing.delete(call);
    }
  }

  async *#generate(call: Call, values: number, work: () => Promise<number>) {
    try {
      while (call.yielded < Math.floor(values / 4)) yield call.yielded++;
      await work();
      while (call.yielded < values) yield call.yielded++;
    } catch (error) {
      call.hasFailed = true;
      throw error;
    } finally {
      this.judge.executing.delete(call);
    }
  }

  async #work(call: Call, isFirst: boolean, die: () => void): Promise<number> {
    const { spec, context, instance } = call;
    const signal = spec.ignoresAbort ? undefined : context.signal;
    const ends = this.#isCalm ? undefined : spec.ends;
    let size = 1;
    if (spec.takes > 0) await this.#sleep(spec.takes, signal);
    for (const stage of spec.children) {
      if (instance.isGone) return NEVER();
      const children = stage.map((child) => context.run(...this.#submission(child, call)));
      const outcomes = Promise.all(spec.catches ? children.map((child) => child.catch(() => 0)) : children);
      if (ends === 'leaves its children') outcomes.catch(() => {});
      else for (const count of await outcomes) size += count;
    }
    if (ends === 'hangs') await this.#sleep(150, signal);
    if (ends === 'dies' || (ends === 'dies once' && isFirst)) die();
    if (ends === 'throws') throw new Error('scripted failure');
    return instance.isGone ? NEVER() : size;
  }
}

export async function playTrees(history, seen: Set<string>, trace?: string[]) {
  const forest = new Forest(history, seen, trace);
  const onRejection = (error) => forest.judge.fail('nothing throws', `Unhandled: ${error?.stack}`);
  const exitListeners = process.listeners('beforeExit');
  const { stackTraceLimit } = Error;
  process.on('unhandledRejection', onRejection);
  if (!trace) Error.stackTraceLimit = 0;
  try {
    await forest.clock.during(async () => {
      forest.start();
      for (const { step, turns } of history.steps) {
        const ms = forest.take(step);
        await (ms ? forest.pass(ms) : forest.turn(turns));
      }
      await forest.finish();
    });
  } finally {
    await new Promise((resolve) => setImmediate(resolve));
    process.off('unhandledRejection', onRejection);
    Error.stackTraceLimit = stackTraceLimit;
    for (const left of process.listeners('beforeExit'))
      if (!exitListeners.includes(left)) process.off('beforeExit', left);
  }
  if (forest.judge.violation) throw forest.judge.violation;
}
