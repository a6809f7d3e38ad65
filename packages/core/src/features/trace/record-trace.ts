import { checkNumber, checkOptions } from '../../base/check.ts';
import { now } from '../../base/time/clock.ts';
import type { Deadline } from '../../base/time/deadlines.ts';
import { type Kernel, queueOf } from '../../kernel/kernel.ts';
import type { TaskQueue } from '../../kernel/task-queue.ts';
import type { TaskRun } from '../../kernel/task-run.ts';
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
  const lateSamples = new Map<TaskQueue, Deadline>();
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

  const hasChanged = (queue: TaskQueue): boolean => queue.counts.queued !== (samples.get(queue)?.args.queued ?? 0);
  /** A queue that has emptied again by then is not worth a sample. */
  const sampleLater = (queue: TaskQueue): void => {
    if (!hasChanged(queue) || lateSamples.get(queue)?.isPending) return;
    const sample = (): void => {
      if (hasChanged(queue)) addSample(queue, now());
    };
    lateSamples.set(queue, kernel.timers.background.add(now() + SAMPLE_INTERVAL_MS, sample));
  };
  /** At most one in each interval, and one after the last change. */
  const sampleSoon = (queue: TaskQueue): void => {
    if (!hasChanged(queue)) return;
    const last = samples.get(queue);
    const time = now();
    if (!last || queue.counts.queued === 0 || time - last.end >= SAMPLE_INTERVAL_MS) addSample(queue, time);
    else sampleLater(queue);
  };
  const unobservers = kernel.queues.flatMap((queue) => {
    const watcher = { afterTending: () => sampleLater(queue) };
    queue.watchers.push(watcher);
    return [
      queue.runner.observe({
        onEnd(run, outcome, ms, end) {
          add(spanOf(run, outcome, ms, end));
          sampleSoon(queue);
        },
      }),
      () => {
        queue.watchers.splice(queue.watchers.indexOf(watcher), 1);
        lateSamples.get(queue)?.cancel();
      },
    ];
  });
  /** The runs that go on. Once it has stopped, those that did then. */
  let unended: Span[] = [];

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
    if (unobservers.length > 0) {
      unended = kernel.queues.flatMap(unendedIn).slice(0, maxEvents);
      for (const queue of kernel.queues) {
        if (hasChanged(queue)) addSample(queue, now());
      }
    }
    const oldest = added > maxEvents ? added % maxEvents : 0;
    const traceEvents = toTraceEvents([...ring.slice(oldest), ...ring.slice(0, oldest), ...unended]);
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

function spanOf({ taskId, attempt, task, host }: TaskRun, outcome: string, ms: number, end: number): Span {
  const { name, settings } = queueOf(task).pool;
  const args = { attempt, outcome, priority: task.priority, limitKey: task.visible.limitKey };
  return {
    pool: name,
    slots: settings.maxConcurrentTasks,
    workerId: host.workerId,
    category: 'task',
    name: taskId,
    end,
    ms,
    args,
  };
}

function unendedIn(queue: TaskQueue): Span[] {
  const time = now();
  return queue
    .executing()
    .map((run) => spanOf(run, run.isCurrent ? 'running' : 'abandoned', time - (run.startedAt as number), time));
}
