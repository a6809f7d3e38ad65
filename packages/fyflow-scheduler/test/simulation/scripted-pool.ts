import { Job } from './job.ts';
import { RetryAfterError } from './source.ts';
import { submit } from './submit.ts';
import { Wire, wiredManager } from './wire.ts';
import type { World } from './world.ts';

export const DEFERRAL_MS = 12;
const NEVER = () => new Promise(() => {});

/** One worker object, as it knows itself. */
export interface Instance {
  pool: ScriptedPool;
  context;
  wire: Wire | undefined;
  isSetUp: boolean;
  hasTerminated: boolean;
  isTornDown: boolean;
}

/** One real call of `run`. */
export interface Execution {
  job: Job;
  instance: Instance;
  context;
  script;
  startedAt: number;
  /** How it ended, once it has. */
  ending?: string;
  endedAt?: number;
  /** Whether the scheduler had given it up by its end. */
  wasAborted?: boolean;
  /** Whether its worker ended before its promise's continuation could run. */
  mayBeLost?: boolean;
  finish(): void;
}

/** A real pool whose workers do as the history says, and tell the judge what they really did. */
export class ScriptedPool {
  readonly name: string;
  readonly spec;
  readonly manager;
  readonly wires: Wire[] = [];
  /** The places that were told to rebuild, with how many such calls are unanswered. */
  readonly rebuilding = new Map<string, number>();
  scheduler;
  isPaused = false;
  /** Until a task completes, it tries one worker at a time. */
  hasGivenUp = false;
  readonly #world: World;
  readonly #errorsBeforeSetup = new Set<unknown>();
  #builds = 0;

  constructor(world: World, name: string, spec) {
    this.#world = world;
    this.name = name;
    this.spec = spec;
    const { kind, canPoll, groups, residentUnits, builds, teardown, ...options } = spec;
    const WorkerManager = wiredManager((events) => {
      const wire = new Wire({ sharesMemory: kind === 'shared memory', canPoll }, () => this.#workerClass(wire), events);
      wire.onDeath = () => {
        this.#dropUnpublished((instance) => instance.wire === wire);
        for (const run of [...world.executing]) if (run.instance.wire === wire) this.#end(run, 'died');
      };
      this.wires.push(wire);
      world.wires.add(wire);
      return wire;
    });
    this.manager = new WorkerManager(kind === 'inline' ? this.#workerClass() : ('memory:worker' as any), {
      ...options,
      groups: world.limitsIn(groups).map(({ id }) => id),
      residentGroups: residentUnits ? { [world.resident.id]: residentUnits } : {},
      residentTurnMs: 20,
      setupTimeoutMs: 300,
      teardownTimeoutMs: 80,
    });
    let hasHadWorker = false;
    this.manager.addEventListener('worker.setup.completed', () => (hasHadWorker = true));
    this.manager.addEventListener('worker.initialization.failed', ({ detail }) => {
      if (!hasHadWorker) this.#errorsBeforeSetup.add(detail.error);
    });
  }

  get isQuiet(): boolean {
    return this.isHeard && this.wires.every((wire) => wire.isQuiet && !wire.isBlocked);
  }

  /** Whether it has fewer workers that are set up than it may have. */
  get isShortOfWorkers(): boolean {
    const states = [...this.manager.getAllWorkerStatuses().values()].map(({ state }) => state);
    return states.filter((state) => state === 'healthy' || state === 'busy').length < this.spec.maxThreads;
  }

  isBlocked(workerId: string): boolean {
    return this.#world.instances.some(
      ({ context, wire }) => context.workerId === workerId && wire?.isBlocked && !wire.isDead,
    );
  }

  /** Whether this is the error of a pool that gave up before it had set any worker up. */
  neverHadWorker(error): boolean {
    return this.#errorsBeforeSetup.has(error.cause);
  }

  /** Whether the host knows all that its threads have done. */
  get isHeard(): boolean {
    // While the host looks on a timer, results may lie unread in shared memory.
    const isVisitDue = this.spec.kind === 'shared memory' && this.#world.clock.timers.some((timer) => timer.isCaptured);
    if (isVisitDue) this.#world.reach('results read on a timer');
    return !isVisitDue && this.wires.every((wire) => wire.isHeard);
  }

  terminate(instance: Instance, options?) {
    this.#world.log(`${instance.context.workerId} terminates itself`);
    instance.hasTerminated = true;
    this.#dropUnpublished((other) => other === instance);
    instance.context.terminateWithError(new Error('scripted termination'), options);
  }

  #dropUnpublished(isLost: (instance: Instance) => boolean) {
    for (const run of this.#world.unpublished) if (isLost(run.instance)) run.mayBeLost = true;
  }

  #workerClass(wire?: Wire) {
    const pool = this;
    const world = this.#world;
    return class {
      readonly #instance: Instance;

      constructor(_, context) {
        this.#instance = { pool, context, wire, isSetUp: false, hasTerminated: false, isTornDown: false };
        world.instances.push(this.#instance);
      }

      async setup() {
        await pool.#hook(this.#instance, 'setup', pool.spec.builds?.[pool.#builds++]);
        this.#instance.isSetUp = true;
      }

      run(payload, context) {
        return wire?.isDead ? NEVER() : pool.#run(this.#instance, world.jobs[payload.job], context);
      }

      teardown() {
        this.#instance.isTornDown = true;
        return pool.#hook(this.#instance, 'teardown', pool.spec.teardown);
      }
    };
  }

  async #hook(instance: Instance, name: string, script = 'works') {
    const world = this.#world;
    world.log(`${instance.context.workerId} ${name} ${script}`);
    if (world.isCalm) return;
    if (script === 'slow') await new Promise((resolve) => world.clock.setTimeout(resolve as () => void, 15));
    else if (script === 'hangs') await NEVER();
    else if (script === 'terminates') this.terminate(instance);
    else if (script === 'dies' && instance.wire) instance.wire.die(new Error('scripted death'));
    else if (script !== 'works') throw new Error('scripted hook failure');
  }

  #run(instance: Instance, job: Job, context) {
    const world = this.#world;
    const { clock } = world;
    const script = (!world.isCalm && job.spec.attempts?.[job.executions.length]) || {};
    const run: Execution = { job, instance, context, script, startedAt: clock.now, finish() {} };
    world.judge.onExecution(run);
    job.executions.push(run);
    world.recentExecutions = [...world.recentExecutions.filter(({ startedAt }) => startedAt + 100 > clock.now), run];
    world.executing.add(run);
    if (script.also === 'spawns') this.#spawn(run);
    if (script.also === 'reports') context.sendProgress(0.5);
    if (script.also === 'refunds' || script.also === 'overspends') {
      const need = job.needs.find(({ limit }) => limit.isRate || limit.spec.kind === 'concurrent');
      if (need) context.setCost(need.limit.id, script.also === 'refunds' ? 0 : need.cost + 2);
    }
    const { takes = 'no time' } = script;
    if (takes === 'no time') return this.#conclude(run);

    const { wire } = instance;
    const blocks = script.blocks && wire && typeof takes === 'number';
    if (blocks) wire.block();
    if (blocks) world.reach('a thread that blocks');
    return new Promise((resolve, reject) => {
      const timer = typeof takes === 'number' ? clock.setTimeout(() => run.finish(), takes) : undefined;
      run.finish = () => {
        clock.clearTimeout(timer);
        if (run.ending) return;
        if (wire?.isBlocked && !blocks) return wire.whenFree(run.finish);
        world.unpublished.push(run);
        try {
          resolve(this.#conclude(run));
        } catch (error) {
          reject(error);
        }
        if (blocks) wire.unblock(!instance.hasTerminated);
      };
      if (takes === 'a microtask') Promise.resolve().then(run.finish);
      else if (takes === 'its children') this.#awaitChildren(run).then(run.finish);
      else if (script.obeysAbort && !blocks)
        context.signal.addEventListener('abort', () => Promise.resolve().then(run.finish));
    });
  }

  #conclude(run: Execution) {
    const { job, instance, script } = run;
    if (run.ending) return NEVER();
    let ending = this.#world.isCalm ? 'returns' : (script.ends ?? 'returns');
    if (ending === 'dies' && !instance.wire) ending = 'terminates';
    if (ending === 'dies') {
      instance.wire.die(new Error('scripted death'));
      return NEVER();
    }
    if (ending === 'terminates' || ending === 'retires') this.terminate(instance, { canRestart: ending !== 'retires' });
    this.#end(run, ending);
    if (script.also === 'spawns late') this.#world.clock.setTimeout(() => this.#spawn(run), 2);
    if (ending === 'throws') throw Object.assign(new Error('scripted failure'), { job: job.number });
    if (ending === 'defers') throw new RetryAfterError(DEFERRAL_MS);
    return { job: job.number, execution: job.executions.indexOf(run) };
  }

  #end(run: Execution, ending: string) {
    const world = this.#world;
    world.log(`${run.job.id} ${ending}`);
    run.ending = ending;
    run.endedAt = world.clock.now;
    world.longestRunMs = Math.max(world.longestRunMs, run.endedAt - run.startedAt);
    run.wasAborted = run.instance.hasTerminated || (run.script.takes !== undefined && run.context.signal.aborted);
    world.executing.delete(run);
  }

  /** Submits children one by one, and waits for each, as a task does that calls `scheduler.run`. */
  async #awaitChildren(run: Execution) {
    const { job, script } = run;
    const { pool, groups, keys } = job.spec;
    const child = script.child ?? { pool: pool + 1, groups, keys, cost: 1, attempts: [{ takes: 1 }] };
    for (let left = script.children ?? 2; left > 0; left--) {
      // Never from within the parent's own start, which on a thread would be another event loop.
      await new Promise((resolve) => this.#world.clock.setTimeout(resolve as () => void, 1));
      if (run.ending) return;
      this.#world.reach('a task that awaits a task');
      await submit(this.#world, new Job(this.#world, { ...child, via: 'run' }));
    }
  }

  #spawn({ job, context, script }: Execution) {
    const { pool, groups, keys, cost } = job.spec;
    const child = new Job(this.#world, { pool: pool + 1, groups, keys, cost, attempts: [{ takes: script.takes }] });
    child.parent = job;
    context.spawnTask({ ...child.options, workerType: child.pool.name, payload: child.payload });
  }
}
