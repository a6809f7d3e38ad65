import { expect, test } from 'vitest';
import { crowdedHistory, troubledHistory } from './history.ts';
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
