import { checkNumber, checkOptions } from '../../base/check.ts';
import { now } from '../../base/time/clock.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import type { RunObserver } from '../../kernel/task-run.ts';
import type { WorkerSet } from '../../workers/pool/worker-set.ts';
import { type ChromeTrace, type Sample, type Span, toTraceEvents } from './trace-format.ts';

/** The options of `recordTrace`. */
export interface TraceOptions {
  /** How many events to keep. Once the buffer is full, the oldest go. Default 100,000. */
  maxEvents?: number;
}

/** A recording that is under way. */
export interface TraceRecorder {
  /** What has been recorded so far. `JSON.stringify(recorder)` gives a file that Perfetto opens. */
  toJSON(): ChromeTrace;
  /** Ends the recording and returns it. */
  stop(): ChromeTrace;
}

const SAMPLE_INTERVAL_MS = 5;
const CHECKS = { maxEvents: checkNumber('a whole number, 1 or more', (n) => Number.isInteger(n) && n >= 1) };

export function record(kernel: Kernel, options: TraceOptions | undefined): TraceRecorder {
  const { maxEvents = 100_000 } = checkOptions<TraceOptions>('recordTrace', options, CHECKS);
  const ring: (Span | Sample)[] = [];
  const samples = new Map<TaskQueue, Sample>();
  let added = 0;

  const add = (record: Span | Sample): void => {
    ring[added++ % maxEvents] = record;
  };
  const addSpan = (pool: WorkerSet, span: Omit<Span, 'pool' | 'slots'>): void =>
    add({ pool: pool.name, slots: pool.settings.maxConcurrentTasks, ...span });
  const addSample = (queue: TaskQueue, end: number): void => {
    const sample = { pool: queue.pool.name, end, args: { queued: queue.counts.queued } };
    samples.set(queue, sample);
    add(sample);
  };

  const onEndIn =
    (queue: TaskQueue): RunObserver['onEnd'] =>
    ({ taskId, attempt, task, host }, outcome, ms, end) => {
      const args = { attempt, outcome, priority: task.priority, limitKey: task.visible.limitKey };
      addSpan(queue.pool, { workerId: host.workerId, category: 'task', name: taskId, end, ms, args });
      const { queued } = queue.counts;
      const last = samples.get(queue);
      if (last && (last.args.queued === queued || (end - last.end < SAMPLE_INTERVAL_MS && queued > 0))) return;
      addSample(queue, end);
    };
  const unobservers = kernel.queues.map((queue) => queue.runner.observe({ onEnd: onEndIn(queue) }));

  // One for each pool, as Node warns at a signal's eleventh listener.
  const listenings: AbortController[] = [];
  for (const { pool } of kernel.queues) {
    const listening = new AbortController();
    listenings.push(listening);
    for (const name of ['initialization', 'teardown'] as const) {
      pool.events.addEventListener(
        `worker.${name}.completed`,
        ({ detail }) =>
          addSpan(pool, {
            workerId: detail.workerId,
            category: 'worker',
            name,
            end: now(),
            ms: detail.duration,
            args: {},
          }),
        { signal: listening.signal },
      );
    }
  }

  const toJSON = (): ChromeTrace => {
    // A queue also changes while no attempt ends: it is cancelled, or it grows behind a pause or a limit.
    if (unobservers.length > 0) {
      for (const queue of kernel.queues) {
        if (queue.counts.queued !== (samples.get(queue)?.args.queued ?? 0)) addSample(queue, now());
      }
    }
    const oldest = added > maxEvents ? added % maxEvents : 0;
    const traceEvents = toTraceEvents([...ring.slice(oldest), ...ring.slice(0, oldest)]);
    return { traceEvents, displayTimeUnit: 'ms', otherData: { droppedEvents: added - ring.length } };
  };
  return {
    toJSON,
    stop() {
      const trace = toJSON();
      for (const unobserve of unobservers.splice(0)) unobserve();
      for (const listening of listenings) listening.abort();
      return trace;
    },
  };
}
