import type { TerminationOptions } from '../../base/errors.ts';
import type { SpawnTaskConfig } from '../../base/options/task-options.ts';

export type WorkerKind = 'inline' | 'thread';

export interface ProgressData {
  taskId: string;
  workerId: string;
  /** From 0 to 1. */
  progress: number;
  message?: string | undefined;
  details?: any;
}

export interface WorkerEventDetail {
  workerId: string;
  workerType: WorkerKind;
  /** Epoch milliseconds. */
  timestamp: number;
}

export interface TaskEventDetail extends WorkerEventDetail {
  taskId: string;
}

export interface WorkerManagerEvents<Result = any> {
  'task.started': TaskEventDetail;
  'task.completed': TaskEventDetail & { result: Result; executionTime: number };
  'task.failed': TaskEventDetail & { error: Error; executionTime: number };
  'task.progress': TaskEventDetail & ProgressData;
  'task.spawn_request': TaskEventDetail & { spawnConfig: SpawnTaskConfig };
  'task.requeue_required': { taskId: string; workerId: string; originalError: Error };
  'worker.failed': { workerId: string; error: Error; timestamp: number; metadata: TerminationOptions };
  'worker.self_terminated': { workerId: string; metadata: TerminationOptions; timestamp: number };
  'worker.restart_limit_exceeded': { workerId: string; poolRestartCount: number; maxRestarts: number; error: Error };
  'worker.initialization.started': WorkerEventDetail;
  'worker.initialization.completed': WorkerEventDetail & { duration: number };
  'worker.initialization.failed': WorkerEventDetail & { error: Error };
  'worker.setup.started': WorkerEventDetail;
  'worker.setup.completed': WorkerEventDetail & { duration: number };
  'worker.teardown.started': WorkerEventDetail;
  'worker.teardown.completed': WorkerEventDetail & { duration: number };
  'worker.teardown.failed': WorkerEventDetail & { error: Error };
}
