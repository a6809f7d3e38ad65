import { recordTrace } from 'fyflow-scheduler/trace';
import { describe, expect, test } from 'vitest';
import { inBothModes, latch, nextEvent, open, record, rejection, start } from '../support/harness.ts';
import { bytesKeptByRuns, onStopwatch } from './stopwatch.ts';

const attemptsOf = (trace) => trace.traceEvents.filter(({ cat }) => cat === 'task');
const namesOf = (events) => events.map(({ name }) => name);

/** Each track's name and spans, in the order of the file. */
function tracksOf({ traceEvents }) {
  return traceEvents
    .filter(({ name, ph }) => ph === 'M' && name === 'thread_name')
    .map(({ pid, tid, args }) => ({
      name: args.name,
      spans: traceEvents.filter((event) => event.ph === 'X' && event.pid === pid && event.tid === tid),
    }));
}

/** What a trace viewer needs: whole times, a name for each process and track, and no two spans of a track at once. */
function expectValid(trace) {
  const named = trace.traceEvents.filter(({ name }) => name === 'process_name').map(({ pid }) => pid);
  for (const { name, ph, pid, tid, ts, dur = 0 } of trace.traceEvents) {
    expect(typeof name).toBe('string');
    expect(['M', 'X', 'C']).toContain(ph);
    expect(named).toContain(pid);
    expect([tid, ts, dur].filter((n) => !Number.isInteger(n) || n < 0)).toEqual([]);
  }
  const tracks = tracksOf(trace);
  expect(tracks.flatMap(({ spans }) => spans)).toHaveLength(trace.traceEvents.filter(({ ph }) => ph === 'X').length);
  for (const { spans } of tracks) {
    expect(spans.filter((span, index) => index > 0 && span.ts < spans[index - 1].ts + spans[index - 1].dur)).toEqual(
      [],
    );
  }
}

inBothModes('a trace', ({ inline }) => {
  test('has one track for each worker, with the tasks that it ran and no overlap', async () => {
    const { pool, scheduler } = start((gate) => gate && opened(gate), { inline, maxThreads: 3 });
    const recorder = recordTrace(scheduler);
    const completed = record(pool, 'task.completed');
    const gate = latch();
    const allBusy = nextEvent(scheduler, 'task.running', () => scheduler.stats.running === 3);
    const done = Promise.all(Array.from({ length: 600 }, (_, n) => scheduler.run('work', n < 3 && gate)));
    await allBusy;
    open(gate);
    await done;
    await scheduler.shutdown();

    const trace = JSON.parse(JSON.stringify(recorder));
    expectValid(trace);
    expect(attemptsOf(trace)).toHaveLength(600);
    expect(namesOf(tracksOf(trace)).sort()).toEqual(['work-1', 'work-2', 'work-3']);
    for (const { name, spans } of tracksOf(trace)) {
      const ran = completed.filter(({ workerId }) => workerId === name).map(({ taskId }) => taskId);
      expect(namesOf(spans)).toEqual(['initialization', ...ran, 'teardown']);
    }
  });

  test('gives runs that overlap in one worker a track each', async () => {
    const { scheduler } = start((gate) => opened(gate), { inline, maxThreads: 1, maxConcurrentTasks: 4 });
    const recorder = recordTrace(scheduler);
    const gate = latch();
    const allBusy = nextEvent(scheduler, 'task.running', () => scheduler.stats.running === 4);
    const done = Promise.all(Array.from({ length: 40 }, () => scheduler.run('work', gate)));
    await allBusy;
    open(gate);
    await done;
    const trace = recorder.stop();
    expectValid(trace);
    expect(attemptsOf(trace)).toHaveLength(40);
    const names = namesOf(tracksOf(trace));
    // A thread may begin its runs only after the gate has opened, and then fewer of them overlap.
    expect(names).toEqual(['work-1', 'work-1 (2)', 'work-1 (3)', 'work-1 (4)'].slice(0, inline ? 4 : names.length));
  });

  test('shows each attempt with how it ended', async () => {
    const { scheduler } = start(
      async (gate, { attempt }) => {
        if (gate) await opened(gate);
        else if (attempt === 1) throw new Error('once');
      },
      { inline, maxThreads: 1 },
    );
    const recorder = recordTrace(scheduler);
    await scheduler.run('work', null, { id: 'flaky', priority: 2, limitKey: 'a', retryPolicy: { maxRetries: 1 } });
    const running = nextEvent(scheduler, 'task.running');
    const cancelled = rejection(scheduler.run('work', latch(), { id: '"held"\n' }));
    await running;
    scheduler.cancelAll();
    await cancelled;
    expect(attemptsOf(JSON.parse(JSON.stringify(recorder)))).toMatchObject([
      { name: 'flaky', args: { attempt: 1, outcome: 'failed', priority: 2, limitKey: 'a' } },
      { name: 'flaky', args: { attempt: 2, outcome: 'done' } },
      { name: '"held"\n', args: { attempt: 1, outcome: 'interrupted' } },
      { name: '"held"\n', args: { attempt: 1, outcome: 'abandoned' } },
    ]);
  });
});

describe('recordTrace', () => {
  test('gives times in microseconds, a process for each pool, and the length of its queue', async () => {
    const { scheduler } = onStopwatch();
    const recorder = recordTrace(scheduler);
    await Promise.all([10, 20, 30].map((ms) => scheduler.run('work', ms)));
    await scheduler.run('other', 1.5);
    const trace = recorder.stop();
    const eventsOf = (pool: string, ph: string) => {
      const { pid } = trace.traceEvents.find(({ name, args }) => name === 'process_name' && args.name === pool);
      return trace.traceEvents.filter((event) => event.pid === pid && event.ph === ph && event.cat !== 'worker');
    };
    expect(eventsOf('work', 'X')).toMatchObject([
      { ts: 1_000_000, dur: 10_000 },
      { ts: 1_010_000, dur: 20_000 },
      { ts: 1_030_000, dur: 30_000 },
    ]);
    expect(eventsOf('other', 'X')).toMatchObject([{ ts: 1_060_000, dur: 1500 }]);
    expect(eventsOf('work', 'C').map(({ args }) => args.queued)).toEqual([2, 1, 0]);
  });

  test('ends each counter on the length of the queue, though no attempt has ended since it changed', async () => {
    const { scheduler } = onStopwatch();
    const recorder = recordTrace(scheduler);
    const counter = (trace) => trace.traceEvents.filter(({ ph }) => ph === 'C').map(({ args }) => args.queued);
    scheduler.pause();
    const batch = new AbortController();
    const all = Promise.allSettled([1, 2, 3].map((ms) => scheduler.run('work', ms, { signal: batch.signal })));
    expect(counter(recorder.toJSON())).toEqual([3]);
    batch.abort();
    await all;
    expect(counter(recorder.stop())).toEqual([3, 0]);

    const late = scheduler.run('work', 1);
    expect(counter(recorder.stop())).toEqual([3, 0]);
    scheduler.resume();
    await late;
  });

  test('keeps the newest maxEvents, in order, and counts the rest', async () => {
    const { scheduler } = onStopwatch();
    const [small, whole] = [recordTrace(scheduler, { maxEvents: 7 }), recordTrace(scheduler)];
    for (let n = 0; n < 100; n++) await scheduler.run('work', 1, { id: `t${n}` });
    const recorded = ({ traceEvents }) => traceEvents.filter(({ ph }) => ph !== 'M');
    expectValid(small.toJSON());
    expect(namesOf(attemptsOf(whole.toJSON()))).toEqual(Array.from({ length: 100 }, (_, n) => `t${n}`));
    expect(namesOf(recorded(small.toJSON()))).toEqual(namesOf(recorded(whole.toJSON())).slice(-7));
    expect(small.toJSON().otherData.droppedEvents).toBe(recorded(whole.toJSON()).length - 7);
    expect(whole.toJSON().otherData.droppedEvents).toBe(0);
  });

  test('takes no more memory once its buffer is full', async () => {
    const { scheduler } = onStopwatch();
    const recorder = recordTrace(scheduler, { maxEvents: 1000 });
    expect(await bytesKeptByRuns(scheduler)).toBeLessThan(800_000);
    expect(recorder.stop().otherData.droppedEvents).toBeGreaterThan(219_000);
  });

  test('stop() ends one recording and leaves the others, and may be called again', async () => {
    const { scheduler } = onStopwatch();
    const [first, second] = [recordTrace(scheduler), recordTrace(scheduler)];
    await scheduler.run('work', 1, { id: 'before' });
    const stopped = first.stop();
    await scheduler.run('other', 1, { id: 'after' });
    await scheduler.shutdown();
    expect(namesOf(attemptsOf(stopped))).toEqual(['before']);
    expect(first.stop()).toEqual(stopped);
    expect(namesOf(attemptsOf(second.stop()))).toEqual(['before', 'after']);
  });

  test('refuses what is no scheduler, and a buffer of no size', () => {
    const { scheduler } = onStopwatch();
    expect(() => recordTrace({})).toThrow(/FyflowScheduler/);
    for (const maxEvents of [0, 1.5, Infinity, '9'])
      expect(() => recordTrace(scheduler, { maxEvents })).toThrow(/maxEvents/);
  });
});
