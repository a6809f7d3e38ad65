import { expect, test } from 'vitest';
import { crowdedHistory, troubledHistory } from './history.ts';
import { play } from './play.ts';
import { simulate } from './simulate.ts';

const SEED = 1;

test('every guarantee holds through histories of faults, cancels and live changes', async () => {
  const seen = await simulate(troubledHistory, 600, SEED);
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'a task sent ahead',
      'results read on a timer',
      'a shared result',
      'a group paused by a task',
      'a listener that calls back in',
      'room kept for a senior',
      'task.retrying',
      'task.requeue_required',
      'worker.restart_limit_exceeded',
      'CancelledError',
      'TimeoutError',
      'QueueFullError',
      'ShutdownError',
      'WorkerCrashError',
      'WorkerTerminationError',
    ]),
  );
});

test('no task is overtaken without bound by streams of its own priority', async () => {
  expect(await simulate(crowdedHistory, 200, SEED)).toContain('a task overtaken more than 16 times');
});

// Chromium lets a busy worker go on for two seconds after `terminate()`. Chance seldom comes up with this history.
test('a killed thread that lives on does not begin a task that has run elsewhere since', async () => {
  const task = { pool: 0, groups: 0, keys: ['a'], cost: 1 };
  const steps = [
    { do: 'submit', task: { ...task, attempts: [{ takes: 'for ever' }] }, copies: 1 },
    { do: 'stall', thread: 0, part: 'thread' },
    { do: 'stall', thread: 0, part: 'kill' },
    { do: 'submit', task, copies: 1 },
    { do: 'cancel', task: 0 },
    { do: 'wait', ms: 1100 },
  ].map((step) => ({ step }));
  const pool = { kind: 'shared memory', groups: 0, maxThreads: 1, maxConcurrentTasks: 2, cancelGraceMs: 20 };
  const trace: string[] = [];
  await play({ groups: [], pools: [pool], isHeard: true, listeners: [], steps }, new Set(), trace);
  expect(trace.filter((line) => /requeued t1|t1 begins/.test(line))).toEqual([
    '2020 requeued t1',
    '2020 t1 begins on p0-1',
  ]);
});
