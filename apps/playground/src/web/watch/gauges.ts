import type { Usage, WorkerPool } from 'fyflow-scheduler';
import type { Gauge } from '../scene.ts';

export function groupGauge(name: string, usage: Usage, color: string): Gauge {
  return { name, color, ...usage };
}

export function poolGauge(name: string, pool: WorkerPool, color: string): Gauge {
  const used = [...pool.getAllWorkerStatuses().values()].reduce(
    (sum, { currentTasks }) => sum + currentTasks.length,
    0,
  );
  return { name, used, limit: pool.capacity, color };
}
