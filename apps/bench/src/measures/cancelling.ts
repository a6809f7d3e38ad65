import assert from 'node:assert/strict';
import type { FyflowScheduler } from 'fyflow-scheduler';
import { AT_ONCE } from '../drivers/driver.ts';
import type { Contestant } from '../harness/suite.ts';
import { jobs } from '../work/jobs.ts';
import { counted, numbered } from '../work/workloads.ts';

const endings = {
  'running them': (scheduler) => scheduler.resume(),
  cancelAll: (scheduler) => scheduler.cancelAll(),
  'cancel by id': (scheduler, ids) => {
    for (const id of ids) scheduler.cancel(id);
  },
  'one signal': (_scheduler, _ids, controller) => controller.abort(),
} satisfies Record<string, (scheduler: FyflowScheduler, ids: string[], controller: AbortController) => unknown>;

/** The time in which a paused queue of inline no-ops is emptied one way or another, and every promise settled. */
export const emptying = (count: number, ending: keyof typeof endings): Contestant => ({
  work: `${counted(count)} queued tasks`,
  name: `fyflow, ${ending}`,
  unit: 'ms',
  async measure() {
    const { CancelledError, FyflowScheduler, FyflowTask, WorkerManager } = await import('fyflow-scheduler');
    async function timeEnding(size: number): Promise<number> {
      const scheduler = new FyflowScheduler({
        pool: WorkerManager.inline(jobs.instant, { maxConcurrentTasks: AT_ONCE }),
      });
      const controller = new AbortController();
      const options = ending === 'one signal' ? { signal: controller.signal } : {};
      const tasks = numbered(size).map(
        (payload) => new FyflowTask({ id: `task-${payload.n}`, workerType: 'pool', payload, ...options }),
      );
      const ids = tasks.map(({ id }) => id);
      scheduler.pause();
      const settling = Promise.allSettled(scheduler.addTasks(tasks, { createPromise: true }));

      const start = performance.now();
      endings[ending](scheduler, ids, controller);
      const outcomes = await settling;
      const ms = performance.now() - start;

      for (const [n, outcome] of outcomes.entries()) {
        if (ending === 'running them') assert.deepEqual(outcome, { status: 'fulfilled', value: { n } });
        else
          assert(
            outcome.status === 'rejected' && outcome.reason instanceof CancelledError,
            `task ${n} was not cancelled`,
          );
      }
      await scheduler.shutdown();
      return ms;
    }
    await timeEnding(count / 20);
    return { value: await timeEnding(count) };
  },
});
