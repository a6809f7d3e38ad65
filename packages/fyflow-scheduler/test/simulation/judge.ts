import type { Job } from './job.ts';
import { checkStart, noteStandstills } from './order.ts';
import { checkOutcome } from './outcomes.ts';
import { checkProgress } from './progress.ts';
import { checkExecution, checkHoldings } from './safety.ts';
import { DEFERRAL_MS, type Execution } from './scripted-pool.ts';
import type { World } from './world.ts';

/** Follows every task through events, promises and workers, and holds the scheduler's own account against that. */
export class Judge {
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
    if (!world.history.isHeard) return;
    const on = (target, type: string, note) =>
      target.addEventListener(type, ({ detail }) => {
        try {
          world.reach(type);
          note(detail);
        } catch (error) {
          world.fail('nothing throws', error.stack);
        }
      });
    const onEach = (type: string, note) => {
      for (const scheduler of world.schedulers) on(scheduler, type, note);
    };
    const onTask = (type: string, note) =>
      onEach(type, (task) => {
        const job = world.jobs[task.payload.job];
        world.log(`${type} ${job.id} ${task.error ?? ''}`);
        this.#meet(job, task);
        if (job.isLive) note(job, task);
        else world.fail('no task settles twice', `${type} came for ${job.id}, which had ended as ${job.state}`);
      });
    onTask('task.running', (job) => this.#onStart(job));
    onTask('task.retrying', (job, task) => this.#onRetry(job, task));
    for (const type of ['task.completed', 'task.failed', 'task.cancelled']) onTask(type, (job) => this.#onEnd(job));
    onEach('scheduler.stalled', ({ reason }) => world.reach(`stalled: ${reason}`));
    onEach('scheduler.error', ({ error }) => this.onReport(error));
    for (const pool of world.pools) {
      const { manager } = pool;
      on(manager, 'worker.restart_limit_exceeded', () => (pool.hasGivenUp = true));
      on(manager, 'task.completed', () => (pool.hasGivenUp = false));
      on(manager, 'task.requeue_required', ({ taskId }) => {
        const job = [...world.open].find(({ task }) => task?.id === taskId);
        world.log(`requeued ${job.id}`);
        job.losses++;
        job.wait(0);
      });
      for (const type of ['worker.failed', 'worker.restart_limit_exceeded', 'worker.initialization.failed'])
        on(manager, type, ({ workerId, error }) => world.log(`${type} ${workerId} ${error.message}`));
    }
  }

  /** Finds the tasks that were accepted since the last look. */
  discover() {
    for (const job of this.#world.open) {
      const task = job.state === 'offered' && job.pool.scheduler.tasks.get(job.id);
      if (task) this.#meet(job, task);
    }
  }

  afterTurn() {
    this.discover();
    checkHoldings(this.#world);
    noteStandstills(this.#world);
    if (this.#world.history.isHeard) this.#checkCounters();
  }

  /** Call when nothing more will happen until time passes or the history goes on. */
  atRest() {
    checkHoldings(this.#world, true);
    if (this.#world.history.isHeard) checkProgress(this.#world);
  }

  onExecution(run: Execution) {
    this.#world.log(`${run.job.id} begins on ${run.context.workerId}`);
    this.#world.idleTurns = 0;
    checkExecution(this.#world, run);
  }

  onOutcome(job: Job, outcome: Job['outcome']) {
    job.outcome = outcome;
    checkOutcome(this.#world, job);
    if (job.state === 'offered' || !this.#world.history.isHeard) this.#world.open.delete(job);
  }

  /** For what the library reports or prints. Only the history's own faults may turn up there. */
  onReport(error) {
    if (!error.message.startsWith('scripted')) this.#world.fail('nothing throws', `It reported ${error.stack}`);
  }

  expectEnded(jobs: Iterable<Job>) {
    for (const { id, task } of jobs) {
      if (task?.state === 'pending' || task?.state === 'running')
        this.#world.fail('a cancel or a shutdown ends its tasks', `${id} is still ${task.state}`);
    }
  }

  #meet(job: Job, task) {
    job.task = task;
    job.accept();
  }

  #onStart(job: Job) {
    const world = this.#world;
    if (job.state !== 'pending') world.fail('the counters match the states', `${job.id} started while it was running`);
    noteStandstills(world);
    checkStart(world, job);
    job.state = 'running';
    job.runningSince = world.clock.now;
    job.starts++;
  }

  #onRetry(job: Job, { cause }) {
    const world = this.#world;
    const { maxRetries = 0, backoffMs } = job.spec;
    if (cause.name === 'WorkerCrashError') job.losses++;
    if (cause.name !== 'RetryAfterError') {
      if (++job.retries > maxRetries) world.fail('retries follow the policy', `${job.id} got a retry too many`);
      return job.wait(backoffMs);
    }
    const rates = job.needs.filter(({ limit }) => limit.isRate);
    const keyed = rates.filter(({ key }) => key !== undefined);
    for (const { limit, key, gate } of keyed.length > 0 ? keyed : rates) {
      world.reach('a group paused by a task');
      if (limit.pausedUntil(key) < world.clock.now + DEFERRAL_MS)
        world.fail('no limit is passed', `${job.id} was told to wait, and ${gate} is not paused`);
    }
    job.wait(rates.length > 0 ? 0 : DEFERRAL_MS);
  }

  #onEnd(job: Job) {
    const world = this.#world;
    job.state = job.task.state;
    world.tally[job.state === 'done' ? 'done' : 'failed']++;
    world.open.delete(job);
    // Whoever takes a shared run over takes its wait too.
    for (const other of world.open) if (other.isSameWork(job)) other.dueAt = Math.max(other.dueAt, job.dueAt);
  }

  #checkCounters() {
    const world = this.#world;
    const expected = { queued: 0, running: 0, done: world.tally.done, failed: world.tally.failed };
    for (const { id, state, task } of world.open) {
      if (state === 'offered') continue;
      expected[state === 'pending' ? 'queued' : 'running']++;
      if (task && task.state !== state)
        world.fail('the counters match the states', `${id} is ${task.state}, and its events say ${state}`);
    }
    const { stats } = world;
    for (const name in expected) {
      if (stats[name] !== expected[name])
        world.fail('the counters match the states', `stats.${name} is ${stats[name]}, not ${expected[name]}`);
    }
  }
}
