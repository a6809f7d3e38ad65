import { refuse } from '../base/check.ts';
import type { AttemptObserver } from '../features/observe/attempt-observer.ts';
import { observeAttempts as observe } from '../features/observe/observing.ts';
import { record, type TraceOptions, type TraceRecorder } from '../features/trace/record-trace.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { FyflowScheduler } from './scheduler.ts';

/**
 * Records each attempt, set-up and teardown, and how many tasks were queued.
 *
 * @example
 * const recorder = recordTrace(scheduler);
 * await scheduler.onIdle();
 * await writeFile('trace.json', JSON.stringify(recorder.stop()));
 */
export function recordTrace(scheduler: FyflowScheduler, options?: TraceOptions): TraceRecorder {
  return record(kernelOf(scheduler), options);
}

/**
 * Tells an observer of each attempt, and lets it give that a context. Returns the function that ends this.
 *
 * @example
 * const stop = observeAttempts(scheduler, { onAttempt: ({ task }) => ({ end: (outcome) => console.log(task.id, outcome) }) });
 */
export function observeAttempts(scheduler: FyflowScheduler, observer: AttemptObserver): () => void {
  return observe(kernelOf(scheduler), observer);
}

function kernelOf(scheduler: FyflowScheduler): Kernel {
  return scheduler?.kernel ?? refuse('The scheduler', scheduler, 'a FyflowScheduler');
}
