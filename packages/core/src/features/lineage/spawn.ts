import { ShutdownError, toError } from '../../base/errors.ts';
import { inheritMeta } from '../../base/options/meta.ts';
import type { SpawnTaskConfig } from '../../base/options/task-options.ts';
import type { Spawning } from '../../kernel/hooks.ts';
import { type Kernel, queueOf } from '../../kernel/kernel.ts';
import { FyflowTask } from '../../kernel/task.ts';
import type { TaskRun } from '../../kernel/task-run.ts';
import { adopt } from './lineage.ts';

/** Submits the children that running tasks ask for. */
export class Spawner implements Spawning {
  readonly adopt = adopt;
  readonly #kernel: Kernel;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  onSpawn(run: TaskRun, spawnConfig: SpawnTaskConfig): void {
    const { events } = this.#kernel;
    const { kind, name } = queueOf(run.task).pool;
    if (run.isCurrent && events.wants('task.spawn_request')) {
      const parentTask = run.task.visible.ensureId();
      const request = { parentTask, spawnConfig, workerId: run.host.workerId, workerType: kind };
      if (this.#kernel.scopeBelow(run).runInAsyncScope(() => events.emitCancelable('task.spawn_request', request)))
        return;
    }
    const parent = run.task.visible;
    if (!run.isCurrent) {
      this.onSpawnLost(parent, name, spawnConfig);
      return;
    }
    try {
      const child = new FyflowTask(inheritMeta(spawnConfig, parent.meta));
      const scope = this.#kernel.scopeBelow(run);
      this.#kernel.submit(child, parent.origin === 'added' ? 'added' : 'detached', scope);
      if (!child.hasEnded) adopt(parent, child);
    } catch (error) {
      this.onSpawnLost(parent, name, spawnConfig, error);
    }
  }

  onSpawnLost(parent: FyflowTask | string, poolName: string, spawnConfig: SpawnTaskConfig, thrown?: unknown): void {
    const { events, ledger } = this.#kernel;
    // Nothing keeps an ended task of `run`, so a thread's late word of one gets a stand-in.
    const parentTask =
      typeof parent === 'string'
        ? (ledger.index.byId.get(parent) ?? new FyflowTask({ id: parent, workerType: poolName }))
        : parent.ensureId();
    const error = toError(thrown ?? `Task "${parentTask.id}" called spawnTask after its attempt had ended`);
    if (events.emit('task.spawn_failed', { parentTask, spawnConfig, error })) return;
    // Whoever cancels or shuts down expects work to be dropped.
    if (parentTask.state !== 'cancelled' && !(error instanceof ShutdownError)) {
      console.error(`fyflow: task "${parentTask.id}" could not spawn a task.`, error);
    }
  }
}
