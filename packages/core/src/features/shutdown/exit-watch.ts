import { ShutdownError } from '../../base/errors.ts';
import { afterTurn } from '../../base/time/turns.ts';
import { type Kernel, queueOf } from '../../kernel/kernel.ts';
import type { WorkerSet } from '../../workers/pool/worker-set.ts';

/** One `beforeExit` listener serves them all, or Node would warn at the eleventh scheduler. */
const watches = new Set<ExitWatch>();

function onBeforeExit(): void {
  for (const watch of watches) watch.windDown();
}

/**
 * When the process has nothing else to run, rejects the tasks that still wait and tears idle workers down.
 * A scheduler with no task and no worker is let go of, here and by its groups, so that it can be collected.
 */
export class ExitWatch {
  readonly #kernel: Kernel;
  /** The pools that have a worker or want one. */
  readonly #active = new Set<WorkerSet>();
  #isWatching = false;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    for (const queue of kernel.queues) queue.watchers.push(this.#watcherOf(queue.pool));
    kernel.hooks.afterDispatch.push(() => this.#update());
  }

  stop(): void {
    this.#active.clear();
    this.#update();
  }

  windDown(): void {
    const kernel = this.#kernel;
    const hasIdleWorker = [...this.#active].some(({ ready }) => ready.some((worker) => worker.slots.load === 0));
    if (!hasIdleWorker && kernel.waitingTasks().length === 0) return;
    // Through the event loop, or `beforeExit` would not fire again for whatever this sets off.
    afterTurn(() => {
      const waiting = kernel.waitingTasks();
      for (const task of waiting) {
        if (task.hasEnded) continue;
        const { pool } = queueOf(task);
        const error = pool.isHalted
          ? pool.haltError()
          : new ShutdownError('The process has nothing left that could start this task');
        kernel.fail(task, error);
      }
      // Whoever awaited those may go on to use the workers.
      if (waiting.length === 0) for (const { pool } of kernel.queues) pool.rest();
    });
  }

  #watcherOf(pool: WorkerSet): { afterTending(): void } {
    let wasActive = false;
    return {
      afterTending: () => {
        if (wasActive === (pool.workers.size > 0 || pool.wantsWorker)) return;
        wasActive = !wasActive;
        this.#active[wasActive ? 'add' : 'delete'](pool);
      },
    };
  }

  #update(): void {
    const { ledger, groups } = this.#kernel;
    const isActive = ledger.live > 0 || this.#active.size > 0;
    // Even if it was never seen active: a task can subscribe to a group and end within one dispatch.
    if (!isActive) groups.unsubscribe();
    if (isActive === this.#isWatching) return;
    this.#isWatching = isActive;
    if (!isActive && watches.delete(this) && watches.size === 0) globalThis.process?.off?.('beforeExit', onBeforeExit);
    if (isActive && watches.add(this).size === 1) globalThis.process?.on?.('beforeExit', onBeforeExit);
  }
}
