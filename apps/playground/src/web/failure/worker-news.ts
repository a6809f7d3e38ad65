import { TimeoutError, type WorkerPool } from 'fyflow-scheduler';

export type Tone = 'good' | 'bad' | 'muted';

const POLL_MS = 20;

/** Tells in words what becomes of a pool's workers. */
export function reportWorkers(pool: WorkerPool, note: (tone: Tone, text: string) => void): void {
  const living = new Set<string>();

  /** A kill has no event. It shows in a worker that is gone, though it neither died nor was torn down. */
  function noteIfKilled(workerId: string): void {
    const state = pool.getWorkerStatus(workerId)?.state;
    if (state !== 'healthy' && state !== 'busy' && living.delete(workerId))
      note('bad', `${workerId} was killed: its task would not stop`);
  }

  /** A run that has timed out keeps its slot until it stops or its thread is killed. */
  function followRun(workerId: string, taskId: string): void {
    if (pool.getWorkerStatus(workerId)?.currentTasks.includes(taskId)) setTimeout(followRun, POLL_MS, workerId, taskId);
    else noteIfKilled(workerId);
  }

  pool.addEventListener('task.failed', ({ detail: { workerId, taskId, error } }) => {
    if (error instanceof TimeoutError) followRun(workerId, taskId);
  });
  pool.addEventListener('worker.initialization.started', ({ detail }) => noteIfKilled(detail.workerId));
  pool.addEventListener('worker.setup.completed', ({ detail: { workerId } }) => {
    living.add(workerId);
    note('muted', `${workerId} is ready`);
  });
  pool.addEventListener('worker.failed', ({ detail: { workerId, error } }) => {
    living.delete(workerId);
    note('bad', `${workerId} died: ${error.message}`);
  });
  pool.addEventListener('worker.teardown.started', ({ detail }) => living.delete(detail.workerId));
  pool.addEventListener('worker.initialization.failed', ({ detail: { workerId, error } }) =>
    note('bad', `${workerId} could not start: ${error.message}`),
  );
  pool.addEventListener('worker.restart_limit_exceeded', () => note('bad', 'The pool gave up for now'));
}
