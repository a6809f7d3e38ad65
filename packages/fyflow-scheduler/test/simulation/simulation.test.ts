import { expect, test } from 'vitest';
import {
  crowdedHistory,
  familyHistory,
  heldUpHistory,
  poisonedHistory,
  streamingHistory,
  troubledHistory,
} from './history.ts';
import { simulate } from './simulate.ts';

const SEED = 1;

test('every guarantee holds through histories of faults, cancels and live changes', async () => {
  const seen = await simulate(troubledHistory, 600, SEED);
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'a task sent ahead',
      'results read on a timer',
      'a shared result',
      'a packed call',
      'a group paused by a task',
      'a listener that calls back in',
      'a task that awaits a task',
      'a thread that blocks',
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

test('every guarantee holds while tasks are sent ahead with their permits', async () => {
  expect([...(await simulate(streamingHistory, 150, SEED))]).toEqual(
    expect.arrayContaining(['a task sent ahead with permits', 'a permit passed on']),
  );
});

test('no task is starved by streams of its own priority', async () => {
  expect(await simulate(crowdedHistory, 200, SEED)).toContain('a task overtaken for long');
});

test('tasks that cannot start leave the others 70% of their throughput', async () => {
  expect(await simulate(heldUpHistory, 20, SEED)).toContain('room kept for a waiting task');
});

test('a program of tasks that await tasks finishes, whatever else waits', async () => {
  expect(await simulate(familyHistory, 100, SEED)).toContain('room kept for a waiting task');
});

test('tasks that kill their workers hold no good task up', async () => {
  expect(await simulate(poisonedHistory, 40, SEED)).toContain('WorkerCrashError');
});
