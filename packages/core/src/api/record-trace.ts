import { refuse } from '../base/check.ts';
import { record, type TraceOptions, type TraceRecorder } from '../features/trace/record-trace.ts';
import type { FyflowScheduler } from './scheduler.ts';

/**
 * Records each attempt, set-up and teardown as it ends, and how many tasks were queued.
 *
 * @example
 * const recorder = recordTrace(scheduler);
 * await scheduler.onIdle();
 * await writeFile('trace.json', JSON.stringify(recorder.stop()));
 */
export function recordTrace(scheduler: FyflowScheduler, options?: TraceOptions): TraceRecorder {
  return record(scheduler?.kernel ?? refuse('The scheduler', scheduler, 'a FyflowScheduler'), options);
}
