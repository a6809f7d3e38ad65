import type { Need } from '../../admission/group.ts';
import { type Checks, checkOptions, duration, oneOf } from '../../base/check.ts';
import { type Deferred, defer } from '../../base/deferred.ts';
import { ShutdownError } from '../../base/errors.ts';
import { Alarm } from '../../base/time/alarm.ts';
import { now } from '../../base/time/clock.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import { obstacleAt } from '../../kernel/obstacles.ts';
import type { FyflowTask } from '../../kernel/task.ts';
import { ExitWatch } from './exit-watch.ts';

/** The options of `shutdown`. */
export interface ShutdownOptions {
  /** `true` finishes everything, `'running'` only what has started, and `false` nothing. Default true. */
  drain?: boolean | 'running';
  /** After this long, whatever is left is cancelled. */
  timeoutMs?: number;
}

const CHECKS: Checks<ShutdownOptions> = { drain: oneOf(true, false, 'running'), timeoutMs: duration };

/** A map that nobody reads for this long has been dropped, or its own loop is what awaits the shutdown. */
const UNREAD_MAP_MS = 2000;

/** The end of a scheduler: work drains or is cancelled, then workers are torn down. A later call can only hurry it. */
export class Shutdown {
  readonly #kernel: Kernel;
  readonly #exitWatch: ExitWatch;
  readonly #onClosed: () => void;
  readonly #done: Deferred<void> = defer();
  readonly #alarm = new Alarm(true);
  readonly #mapWait = new Alarm(true);
  #deadline = Infinity;
  #isHurried = false;
  #hasEnded = false;

  /** `onClosed` is called once the workers are gone. */
  constructor(kernel: Kernel, onClosed: () => void) {
    this.#kernel = kernel;
    this.#exitWatch = new ExitWatch(kernel);
    this.#onClosed = onClosed;
  }

  begin(options: unknown): Promise<void> {
    const { drain = true, timeoutMs = Infinity } = checkOptions('shutdown', options, CHECKS);
    if (this.#hasEnded) return this.#done.promise;
    if (!this.#kernel.lifecycle.isShuttingDown) this.#beginDrain();
    if (now() + timeoutMs < this.#deadline) {
      this.#deadline = now() + timeoutMs;
      this.#alarm.setAt(this.#deadline, () => this.#hurry(false));
    }
    if (drain !== true) this.#hurry(drain);
    return this.#done.promise;
  }

  #beginDrain(): void {
    const { lifecycle, hooks, idle, queues } = this.#kernel;
    lifecycle.beginShutdown();
    for (const listener of hooks.onShutdown) listener();
    hooks.onRefusal.push((task, need) => this.#rejectIfBlocked(task, need));
    idle.onProducersClosed = () => this.#stopAwaitingMaps();
    for (const queue of queues) {
      queue.setPaused(false);
      // Every waiting task is asked about again, since what it waits for may never come.
      for (const lane of queue.targets.lanes()) if (lane.entries.size > 0) lane.wake();
      queue.onHalt();
    }
    this.#closeWhenIdle();
  }

  #rejectIfBlocked(task: FyflowTask, need: Need): void {
    const obstacle = obstacleAt(need, need.group.costOf(task.costs));
    if (obstacle === undefined) return;
    const { description, cause } = obstacle;
    this.#kernel.fail(task, new ShutdownError(`The task can never start: ${description}`, { cause }));
  }

  #stopAwaitingMaps(): void {
    if (!this.#mapWait.isSet) return;
    this.#mapWait.clear();
    this.#closeWhenIdle();
  }

  /** An open map will submit more as soon as its consumer comes back, so it gets time for that. */
  #closeWhenIdle(lastReads?: number): void {
    const { idle, lifecycle } = this.#kernel;
    idle.wait(() => {
      const { openProducers, reads } = idle;
      if (openProducers === 0 || lifecycle.refusal || reads === lastReads) this.#close();
      else this.#mapWait.setIn(UNREAD_MAP_MS, () => this.#closeWhenIdle(reads));
    });
  }

  #hurry(drain: false | 'running'): void {
    const kernel = this.#kernel;
    const reason = kernel.lifecycle.refuse();
    this.#isHurried = true;
    for (const producer of kernel.idle.busyProducers) producer.halt(reason);
    if (drain)
      kernel.cancel(
        kernel.waitingTasks().filter((task) => !task.isChild),
        reason,
      );
    else kernel.cancelAll(reason);
    this.#stopAwaitingMaps();
    // The close may be under way already, and waiting for a setup.
    for (const { pool } of kernel.queues) if (pool.isClosed) pool.close(pool.settings.cancelGraceMs);
  }

  async #close(): Promise<void> {
    const kernel = this.#kernel;
    kernel.lifecycle.refuse();
    await Promise.all(
      kernel.queues.map(({ pool }) =>
        pool.close(this.#isHurried ? pool.settings.cancelGraceMs : pool.settings.teardownTimeoutMs),
      ),
    );
    // The program may close its client next, and other processes would wait a lease for this one's room.
    for (const grantor of new Set([...kernel.groups.byId.values()].map((group) => group.grantor)))
      if (grantor) await grantor.handOver();
    this.#hasEnded = true;
    this.#alarm.clear();
    this.#onClosed();
    this.#exitWatch.stop();
    kernel.stop();
    this.#done.resolve();
  }
}
