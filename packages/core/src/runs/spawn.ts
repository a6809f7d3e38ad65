import { type AsyncScope, captureScope } from '../base/async-scope.ts';
import { ShutdownError, toError } from '../base/errors.ts';
import type { SpawnTaskConfig } from '../base/options/task-options.ts';
import type { Engine } from '../scheduler/engine.ts';
import { adopt } from '../tasks/lineage.ts';
import { FyflowTask } from '../tasks/task.ts';
import type { PoolWorker } from '../workers/pool/pool-worker.ts';
import type { Run } from './run.ts';

/** Submits the child that a running task asks for. */
export function spawn(engine: Engine, run: Run, spawnConfig: SpawnTaskConfig): void {
  const { events, intake } = engine;
  const { place, pool } = run.worker;
  if (run.isCurrent && pool.events.hasListeners)
    pool.events.emit('task.spawn_request', { ...run.describe(), spawnConfig });
  if (run.isCurrent && events.wants('task.spawn_request')) {
    const request = { parentTask: run.task.ensureId(), spawnConfig, workerId: place.id, workerType: pool.kind };
    if (events.emitCancelable('task.spawn_request', request)) return;
  }
  const parent = run.task;
  if (!run.isCurrent) {
    reportLostSpawn(engine, parent, run.worker, spawnConfig);
    return;
  }
  try {
    const child = new FyflowTask(spawnConfig);
    intake.submit(
      child,
      parent.isRetained ? 'retained' : 'transient',
      pool.kind === 'inline' ? captureScope() : (parent.scope as AsyncScope),
    );
    if (!child.hasEnded) adopt(parent, child);
  } catch (error) {
    reportLostSpawn(engine, parent, run.worker, spawnConfig, error);
  }
}

/** With no `thrown`, the spawn came after its parent's end. */
export function reportLostSpawn(
  { events, ledger }: Engine,
  parent: FyflowTask | string,
  worker: PoolWorker,
  spawnConfig: SpawnTaskConfig,
  thrown?: unknown,
): void {
  // Nothing keeps an ended task of `run`, so a thread's late word of one gets a stand-in.
  const parentTask =
    typeof parent === 'string'
      ? (ledger.index.byId.get(parent) ?? new FyflowTask({ id: parent, workerType: worker.pool.name }))
      : parent.ensureId();
  const error = toError(thrown ?? `Task "${parentTask.id}" called spawnTask after its attempt had ended`);
  if (events.emit('task.spawn_failed', { parentTask, spawnConfig, error })) return;
  // Whoever cancels or shuts down expects work to be dropped.
  if (parentTask.state !== 'cancelled' && !(error instanceof ShutdownError)) {
    console.error(`fyflow: task "${parentTask.id}" could not spawn a task.`, error);
  }
}
