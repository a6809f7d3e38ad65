import type { Engine } from '../scheduler/engine.ts';
import type { Report } from '../workers/script/context.ts';
import type { Run } from './run.ts';
import { spawn } from './spawn.ts';

/** Acts on a call that a task made on its context. */
export function deliverReport(engine: Engine, run: Run, report: Report): void {
  const { events } = engine;
  const { place, pool } = run.worker;
  if (report[0] === 'spawn') spawn(engine, run, report[1]);
  else if (report[0] === 'cost') {
    // A cancelled run has still spent what it says, and a finished one has no permits left to change.
    if (run.permits?.setCost(report[1], report[2]) || !run.isCurrent) return;
    engine.reportError(new TypeError(`Task "${run.taskId}" does not hold group "${report[1]}"`), 'context.setCost');
  } else if (!run.isCurrent || !(events.hasListeners || pool.events.hasListeners)) return;
  else if (report[0] === 'message') {
    events.emit('task.message', { taskId: run.taskId, workerId: place.id, name: report[1], data: report[2] });
  } else {
    const [, progress, message, details] = report;
    if (pool.events.wants('task.progress'))
      pool.events.emit('task.progress', { ...run.describe(), progress, message, details });
    events.emit('task.progress', { taskId: run.taskId, workerId: place.id, progress, message, details });
  }
}
