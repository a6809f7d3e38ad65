import { ShutdownError } from '../base/errors.ts';
import { afterTurn } from '../base/time/turns.ts';
import { PoolQueue } from '../dispatch/pool-queue.ts';
import type { Engine } from './engine.ts';
import { waitingTasks } from './live-tasks.ts';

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
  readonly #engine: Engine;
  #isWatching = false;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  update(): void {
    const { ledger, queues, groups } = this.#engine;
    const isActive = ledger.live > 0 || queues.some(({ pool }) => pool.workers.size > 0 || pool.wantsWorker);
    // Even if it was never seen active: a task can subscribe to a group and end within one flush.
    if (!isActive) for (const link of groups.byId.values()) link.rest();
    if (isActive === this.#isWatching) return;
    this.#isWatching = isActive;
    if (!isActive && watches.delete(this) && watches.size === 0) globalThis.process?.off?.('beforeExit', onBeforeExit);
    if (isActive && watches.add(this).size === 1) globalThis.process?.on?.('beforeExit', onBeforeExit);
  }

  windDown(): void {
    const { cancellation, queues } = this.#engine;
    const hasIdleWorker = queues.some(({ pool }) => pool.ready.some((worker) => worker.slots.load === 0));
    if (!hasIdleWorker && waitingTasks(this.#engine).length === 0) return;
    // Through the event loop, or `beforeExit` would not fire again for whatever this sets off.
    afterTurn(() => {
      const waiting = waitingTasks(this.#engine);
      for (const task of waiting) {
        if (task.hasEnded) continue;
        const { pool } = PoolQueue.of(task);
        const error = pool.isHalted
          ? pool.haltError()
          : new ShutdownError('The process has nothing left that could start this task');
        cancellation.reject(task, error);
      }
      // Whoever awaited those may go on to use the workers.
      if (waiting.length > 0) return;
      for (const { pool } of queues) {
        pool.isResting = true;
        for (const worker of [...pool.ready]) if (worker.slots.load === 0) worker.retire();
      }
    });
  }
}
